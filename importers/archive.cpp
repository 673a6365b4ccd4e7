#include "importers/archive.h"

#include "importers/text/text_stream.h"
#include "model/core/error.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QFile>

#include <archive.h>
#include <archive_entry.h>

namespace stepscope {
namespace {

constexpr std::uint64_t kMostEntries = 1'000'000;

class ArchiveReader {
public:
    ArchiveReader(Path file, const std::stop_token& stop)
        : m_file(std::move(file)), m_stop(stop), m_archive(archive_read_new(), archive_read_free)
    {
        archive_read_support_filter_gzip(m_archive.get());
        archive_read_support_format_tar(m_archive.get());
        archive_read_support_format_zip(m_archive.get());
        check(archive_read_open_filename(m_archive.get(), m_file.c_str(), m_buffer.size()));
    }

    void unpackInto(const Path& folder)
    {
        archive_entry* entry = nullptr;
        for (std::uint64_t count = 1; check(archive_read_next_header(m_archive.get(), &entry)) != ARCHIVE_EOF;
             ++count) {
            if (count > kMostEntries)
                throw Error(m_file, QCoreApplication::translate(
                                        "Archive", "It has more than %1 entries, which is the limit.")
                                        .arg(kMostEntries));
            const char* written = archive_entry_pathname(entry);
            const Path name = Path(written ? written : "unnamed-" + std::to_string(count))
                                  .relative_path()
                                  .lexically_normal();
            const bool isPlain = archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry);
            if (isPlain && name.has_filename() && *name.begin() != ".." && name != ".")
                copyEntry(folder / name, archive_entry_mtime(entry));
        }
    }

private:
    la_ssize_t check(la_ssize_t status) const
    {
        if (status < 0 && status != ARCHIVE_WARN)
            throw Error(m_file, QCoreApplication::translate("Archive", "Cannot unpack the archive: %1")
                                    .arg(QString::fromUtf8(archive_error_string(m_archive.get()))));
        return status;
    }

    void copyEntry(const Path& target, std::time_t modified)
    {
        std::filesystem::create_directories(target.parent_path());
        QFile copy(target);
        bool isWritten = copy.open(QIODevice::WriteOnly | QIODevice::Unbuffered);
        for (la_ssize_t size = 0; isWritten && (size = archive_read_data(m_archive.get(), m_buffer.data(),
                                                                         m_buffer.size())) != 0;) {
            check(size < 0 ? ARCHIVE_FATAL : size);
            throwIfStopped(m_stop);
            checkExpansion(m_file, archive_filter_bytes(m_archive.get(), -1), m_bytesOut += size);
            isWritten = copy.write(m_buffer.data(), size) == size;
        }
        if (!isWritten)
            throw Error(target, QCoreApplication::translate("Archive", "Cannot write to the index folder: %1")
                                    .arg(copy.errorString()));
        copy.setFileTime(QDateTime::fromSecsSinceEpoch(modified),
                         QFile::FileModificationTime); // Fingerprints, and so marks, outlast the copy.
    }

    Path m_file;
    const std::stop_token& m_stop;
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
    std::string m_buffer = std::string(256 << 10, '\0');
    std::uint64_t m_bytesOut = 0;
};

} // namespace

bool isArchive(const Path& file)
{
    constexpr std::size_t kTarMagicOffset = 257;
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored))
        return false;
    const std::string head = readHead(file, kTarMagicOffset + 5);
    return head.starts_with("PK\x03\x04") ||
           (head.size() > kTarMagicOffset && head.substr(kTarMagicOffset) == "ustar" &&
            contains(head, {"\0", 1}));
}

Path unpack(const Path& file, const IndexFolder& folder, const std::stop_token& stop)
{
    return folder.folderMadeBy(fingerprint(file, {file}),
                               [&](const Path& target) { ArchiveReader(file, stop).unpackInto(target); });
}

} // namespace stepscope

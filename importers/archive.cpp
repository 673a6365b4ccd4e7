#include "importers/archive.h"

#include "importers/support/format.h"
#include "model/core/inflater.h"

#include <QCoreApplication>

#include <archive.h>
#include <archive_entry.h>

namespace stepscope {
namespace {

constexpr std::uint64_t kMostEntries = 1'000'000;
constexpr std::uint64_t kTarBlock = 512;
constexpr std::string_view kZipMagic = "PK\x03\x04";

struct ArchiveText {
    Q_DECLARE_TR_FUNCTIONS(Archive)
};

class ArchiveReader {
public:
    ArchiveReader(Path file, const std::stop_token& stop) : m_file(std::move(file)), m_stop(stop)
    {
        // A zip file is read by the list at its end, so that a cut one cannot pass for whole.
        archive_read_support_format_zip_seekable(m_archive.get());
        archive_read_support_format_tar(m_archive.get());
        archive_read_set_format_option(m_archive.get(), "tar", "read_concatenated_archives", "1");
        const std::string magic = File::toRead(m_file).readAt(0, Sighting::kHeadBytes);
        if (magic.starts_with(kZipMagic)) {
            check(archive_read_open_filename(m_archive.get(), m_file.c_str(), kTarBlock * 8));
        } else {
            m_tar.emplace(m_file);
            check(archive_read_open(m_archive.get(), this, nullptr, supply, nullptr));
        }
    }

    /// The name of the next plain file that stays within the archive.
    std::optional<Path> nextFile()
    {
        while (nextEntry()) {
            const char* written = archive_entry_pathname(m_entry);
            if (!written)
                fail(ArchiveText::tr("The name of a member is not valid in the encoding that it declares."));
            Path name = Path(written).relative_path().lexically_normal();
            const bool isPlain =
                archive_entry_filetype(m_entry) == AE_IFREG && !archive_entry_hardlink(m_entry);
            if (isPlain && name.has_filename() && *name.begin() != ".." && name != ".")
                return name;
        }
        return std::nullopt;
    }

    /// Of the current file. Empty at its end.
    std::string_view read(std::size_t size)
    {
        m_piece.resize(size);
        const la_ssize_t count = archive_read_data(m_archive.get(), m_piece.data(), size);
        check(count < 0 ? ARCHIVE_FATAL : ARCHIVE_OK);
        throwIfStopped(m_stop);
        checkExpansion(m_file, archive_filter_bytes(m_archive.get(), -1), m_bytesOut += count);
        return {m_piece.data(), std::size_t(count)};
    }

    std::int64_t modified() const { return archive_entry_mtime(m_entry); }
    /// How much has to be read through to reach the next member. A zip file needs none.
    std::uint64_t bytesToNextMember() const { return m_tar ? m_supplied + archive_entry_size(m_entry) : 0; }

private:
    bool nextEntry()
    {
        throwIfStopped(m_stop);
        if (++m_entries > kMostEntries)
            throw Error(
                m_file,
                ArchiveText::tr("It has more than %1 entries, which is the limit.").arg(kMostEntries));
        if (m_entry)
            check(archive_read_data_skip(m_archive.get()));
        const auto endOfMembers = std::uint64_t(archive_filter_bytes(m_archive.get(), 0));
        if (check(archive_read_next_header(m_archive.get(), &m_entry)) != ARCHIVE_EOF)
            return true;
        // libarchive takes a tar file that stops between two members for whole.
        if (m_tar && m_supplied < endOfMembers + kTarBlock)
            fail(ArchiveText::tr("It is cut short, so members may be missing."));
        return false;
    }

    static la_ssize_t supply(archive* /*archive*/, void* data, const void** bytes)
    {
        ArchiveReader& reader = *static_cast<ArchiveReader*>(data);
        try {
            reader.m_input.resize(
                std::clamp<std::size_t>(reader.m_supplied, Sighting::kHeadBytes, 256 << 10));
            const std::size_t count = reader.m_tar->read(reader.m_input.data(), reader.m_input.size());
            throwIfStopped(reader.m_stop);
            if (reader.m_tar->damagedAt())
                reader.fail(ArchiveText::tr("Its compressed data is cut short or damaged."));
            *bytes = reader.m_input.data();
            reader.m_supplied += count;
            return la_ssize_t(count);
        } catch (...) { // It must not pass through libarchive.
            reader.m_failure = std::current_exception();
            return ARCHIVE_FATAL;
        }
    }

    int check(int status) const
    {
        if (m_failure)
            std::rethrow_exception(m_failure);
        if (status >= 0 || status == ARCHIVE_WARN)
            return status;
        const char* reason = archive_error_string(m_archive.get());
        if (!reason || std::string_view(reason).contains("Unrecognized archive format"))
            fail(ArchiveText::tr("It is cut short, so members may be missing."));
        fail(toQString(trimmed(reason)));
    }

    [[noreturn]] void fail(const QString& reason) const
    {
        throw Error(m_file, ArchiveText::tr("Cannot unpack the archive: %1").arg(reason));
    }

    platform::Utf8Locale m_locale; ///< libarchive converts names to the locale's encoding, or drops them.
    Path m_file;
    const std::stop_token& m_stop;
    std::optional<Inflater> m_tar;
    std::string m_input;
    std::unique_ptr<archive, int (*)(archive*)> m_archive{archive_read_new(), archive_read_free};
    archive_entry* m_entry = nullptr;
    std::string m_piece;
    std::uint64_t m_entries = 0;
    std::uint64_t m_supplied = 0;
    std::uint64_t m_bytesOut = 0;
    std::exception_ptr m_failure;
};

void unpackInto(const Path& folder, ArchiveReader& reader)
{
    while (const auto name = reader.nextFile()) {
        const Path target = folder / *name;
        std::filesystem::create_directories(target.parent_path());
        std::filesystem::remove(target); // A later member replaces one of its name.
        File copy =
            File::toWrite(folder.parent_path(), platform::createFile(target, std::filesystem::perms(0666)));
        for (std::string_view piece; !(piece = reader.read(256 << 10)).empty();)
            copy.write(piece);
        platform::setModified(target, reader.modified()); // So that the fingerprint outlasts the copy.
    }
}

} // namespace

bool startsArchive(std::string_view head)
{
    constexpr std::size_t kTarMagicOffset = 257;
    return head.starts_with(kZipMagic) ||
           (head.size() > kTarMagicOffset && head.substr(kTarMagicOffset).starts_with("ustar") &&
            head.substr(0, kTarMagicOffset).contains('\0'));
}

bool hasArchiveEnding(const Path& file)
{
    return isOneOf(lowerCase(withoutCompressionEnding(file).extension().native()),
                   {".zip", ".tar", ".tgz", ".tzst", ".txz", ".tbz2"});
}

Path withoutArchiveEnding(const Path& file)
{
    return withoutCompressionEnding(file).replace_extension();
}

bool seemsToHoldProfile(const Path& archive, bool atAGlance, const std::stop_token& stop)
{
    constexpr int kGlancedMembers = 16;
    constexpr std::uint64_t kGlancedBytes = 16 << 10;
    ArchiveReader reader(archive, stop);
    for (int count = 1; const auto name = reader.nextFile(); ++count) {
        const std::string_view head = reader.read(Sighting::kHeadBytes);
        if (hasArchiveEnding(*name) || std::ranges::any_of(allFormats(), [&](const Format& format) {
                return format.suggestsProfile(*name, head);
            }))
            return true;
        if (atAGlance && (count == kGlancedMembers || reader.bytesToNextMember() > kGlancedBytes))
            break;
    }
    return false;
}

Path unpack(const Path& archive, const IndexFolder& folder, bool again, const std::stop_token& stop)
{
    return folder.folderMadeBy(
        fingerprint(archive, {archive}), {archive},
        [&](const Path& target) {
            ArchiveReader reader(archive, stop);
            unpackInto(target, reader);
        },
        again);
}

} // namespace stepscope

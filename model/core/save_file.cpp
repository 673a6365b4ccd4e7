#include "model/core/save_file.h"

#include <QCoreApplication>
#include <QRandomGenerator>
#include <QScopeGuard>

#include <archive.h>
#include <archive_entry.h>

namespace stepscope {
namespace {

namespace fs = std::filesystem;

using Write = std::function<void(const TextSink&)>;

void writeCompressed(File& file, const Write& write)
{
    static const std::map<std::string, const char*> filters = {
        {".gz", "gzip"}, {".zst", "zstd"}, {".xz", "xz"}, {".bz2", "bzip2"}};
    const std::unique_ptr<archive, int (*)(archive*)> stream(archive_write_new(), archive_write_free);
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    const auto check = [&](la_ssize_t status) {
        if (status < 0)
            throw Error(file.path(), QCoreApplication::translate("File", "Cannot write the file: %1.")
                                         .arg(qt_error_string(archive_errno(stream.get()))));
    };
    archive_entry_set_filetype(entry.get(), AE_IFREG);
    check(archive_write_set_format_raw(stream.get()));
    check(archive_write_add_filter_by_name(stream.get(),
                                           filters.at(lowerCase(file.path().extension().native()))));
    check(archive_write_set_filter_option(stream.get(), nullptr, "compression-level", "2"));
    check(archive_write_set_bytes_in_last_block(stream.get(), 1));
    check(archive_write_open_fd(stream.get(), file.descriptor()));
    check(archive_write_header(stream.get(), entry.get()));
    write([&](std::string_view text) { check(archive_write_data(stream.get(), text.data(), text.size())); });
    check(archive_write_close(stream.get()));
}

void replace(const Path& name, const std::function<void(File&)>& write)
{
    std::error_code error;
    const Path target = fs::weakly_canonical(name, error); // A link keeps leading to the file.
    const fs::file_status before = fs::status(target, error);
    if (fs::exists(before)) // Renaming would also replace a file that is write-protected.
        File::toWrite(name, platform::openToAppend(target));
    const Path draft =
        target.parent_path() / (".stepscope-" + std::to_string(QRandomGenerator::global()->generate64()));
    File file = File::toWrite(name, platform::createFile(draft, fs::perms(0666)));
    const auto removeDraft = qScopeGuard([&] { fs::remove(draft, error); });
    if (fs::exists(before))
        fs::permissions(draft, before.permissions(), error);
    write(file);
    file.flush();
    if (fs::rename(draft, target, error); error)
        throw Error(name, QCoreApplication::translate("File", "Cannot write the file: %1.")
                              .arg(toQString(error.message())));
}

void saveThrough(const Path& file, const std::function<void(File&)>& write)
{
    const auto descriptor = platform::descriptorNamed(file);
    if (std::error_code absent; !descriptor && !fs::is_other(file, absent))
        return replace(file, write);
    File stream =
        File::toWrite(file, descriptor ? platform::duplicate(*descriptor) : platform::openToAppend(file));
    write(stream);
}

} // namespace

void saveFile(const Path& file, const Write& write)
{
    if (withoutCompressionEnding(file) == file)
        return saveBytes(file, write);
    saveThrough(file, [&](File& open) { writeCompressed(open, write); });
}

void saveBytes(const Path& file, const Write& write)
{
    saveThrough(file, [&](File& open) { write([&](std::string_view bytes) { open.write(bytes); }); });
}

} // namespace stepscope

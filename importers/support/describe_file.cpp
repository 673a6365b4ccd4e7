#include "importers/support/describe_file.h"

#include "importers/support/database_file.h"
#include "importers/support/file_names.h"
#include "importers/support/json_outline.h"
#include "importers/support/text_stream.h"
#include "model/core/inflater.h"

#include <QCoreApplication>

#include <cerrno>

namespace stepscope {

namespace {

constexpr std::size_t kLookedAtBytes = 1 << 20;

bool endsInsideJson(std::string_view head)
{
    const JsonOutline outline = jsonOutlineOf(head);
    const bool isWhole = head.size() < kLookedAtBytes;
    return outline != JsonOutline::NotJson && outline != JsonOutline::Closed &&
           (isWhole || head.back() == '\0');
}

/// What profilers write and Stepscope does not read. Empty for anything else.
QString describeOtherProfile(const Path& file, std::string_view head)
{
    const std::string schema = schemaOf(file, head);
    if (makesTable(schema, "KERN ") || makesTable(schema, "OPS ") || makesTable(schema, "HIP "))
        return QCoreApplication::translate(
            "Formats",
            "It is a database of the first rocprof. Open the results.json beside it, or record with rocprofv3 --runtime-trace.");
    if (makesTable(schema, "compute_workload"))
        return QCoreApplication::translate(
            "Formats",
            "It holds rocprof-compute's metrics, which have no timeline. Record with rocprofv3 --runtime-trace.");
    if (startsDatabase(head))
        return QCoreApplication::translate(
            "Formats", "It is an SQLite database without the tables of a known profiler.");
    if (trimmed(head).starts_with('{') && head.substr(0, 64).contains("\"rocprofiler-sdk-tool\""))
        return QCoreApplication::translate(
            "Formats",
            "It is rocprofv3's own JSON, which is not read. Record with --output-format rocpd instead.");
    if (head.size() > 1 && head[0] == '\x80' && head[1] >= 2 && head[1] <= 5)
        return QCoreApplication::translate(
            "Formats", "It is a pickle, but no snapshot of the allocator. Nothing in it was run.");
    const std::string name = plainName(file);
    if (name.ends_with(".qdstrm"))
        return QCoreApplication::translate(
            "Formats",
            "It is an unfinished recording of Nsight Systems. NVIDIA's QdstrmImporter makes a report of it.");
    if (name.ends_with(".xplane.riegeli"))
        return QCoreApplication::translate(
            "Formats",
            "It is a continuous capture, which is not read. Record with jax.profiler.trace instead.");
    if (name.ends_with(".xplane.pb") && head.contains("\xEF\xBF\xBD"))
        return QCoreApplication::translate(
            "Formats",
            "It was converted as if it were text, which cannot be undone. Copy the original again.");
    return {};
}

} // namespace

bool isBrokenJson(const Path& file)
{
    const std::string head = readHead(file, kLookedAtBytes);
    return jsonOutlineOf(head) == JsonOutline::NotJson || endsInsideJson(head);
}

QString describeFile(const Path& file)
{
    if (std::error_code absent;
        std::filesystem::is_symlink(file, absent) && !std::filesystem::exists(file, absent))
        return QCoreApplication::translate("Formats", "It is a link to %1, which is not there.")
            .arg(pathText(std::filesystem::read_symlink(file, absent)));
    if (!platform::isReadable(file))
        return QCoreApplication::translate("Formats", "It cannot be read: %1.").arg(qt_error_string(errno));
    const std::string head = readHead(file, kLookedAtBytes);
    const std::string_view text = trimmed(head);
    if (text.empty() && isCompressed(File::toRead(file).readAt(0, 16)))
        return QCoreApplication::translate("Formats", "Its compressed data is empty, cut short or damaged.");
    if (text.empty())
        return QCoreApplication::translate("Formats", "It is empty.");
    if (text.find_first_not_of('\0') == std::string_view::npos)
        return QCoreApplication::translate(
            "Formats", "It starts with nothing but zeros, as after a crash or an unfinished copy.");
    if (const QString other = describeOtherProfile(file, head); !other.isEmpty())
        return other;
    if (endsInsideJson(head))
        return QCoreApplication::translate("Formats", "It is JSON that is cut short before any event.");
    if (text.starts_with('<'))
        return QCoreApplication::translate(
            "Formats", "It seems to be a web page or XML, perhaps saved by a failed download.");
    if (text.starts_with("version https://git-lfs"))
        return QCoreApplication::translate("Formats",
                                           "It seems to be a Git LFS pointer, and not the file itself.");
    if (text.starts_with('{') && text.contains("\"schema\"") && text.contains("\"nodes\""))
        return QCoreApplication::translate(
            "Formats", "It seems to be a PyTorch execution trace, which has no timeline.");
    if (text.starts_with('{') || text.starts_with('['))
        return QCoreApplication::translate("Formats",
                                           "It seems to be JSON with neither traceEvents nor events.");
    for (const std::string_view magic : {"\x04\x22\x4D\x18", "7z\xBC\xAF", "Rar!"}) {
        if (head.starts_with(magic))
            return QCoreApplication::translate(
                "Formats",
                "It seems to be packed with something other than gzip, zstd, xz, bzip2, zip or tar. Unpack it first.");
    }
    if (head.starts_with("PK\x03\x04"))
        return QCoreApplication::translate("Formats",
                                           "It is a zip file with no profile in it, as checkpoints are.");
    if (text.find('\0') != std::string_view::npos)
        return QCoreApplication::translate("Formats", "It seems to be a binary file.");
    if (lowerCase(file.filename().native()).contains(".csv"))
        return QCoreApplication::translate(
            "Formats", "Tables are known by the names that profilers give them, such as kernel_details.csv.");
    return QCoreApplication::translate("Formats", "It seems to be text of another kind.");
}

} // namespace stepscope

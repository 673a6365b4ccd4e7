#include "model/user/notebook_names.h"

#include "model/core/decimal.h"
#include "model/core/hash.h"
#include "model/core/inflater.h"
#include "model/store/far_side.h"
#include "model/store/index_folder.h"

#include <QRegularExpression>

#include <chrono>

namespace stepscope {
namespace {

constexpr std::size_t kHashDigits = 32;
constexpr std::size_t kNamingBytes = 256 << 10;

std::string nameOf(const std::string& hash, std::size_t length, std::optional<int> rank)
{
    const std::string name = hash + '-' + std::to_string(length) + ".json";
    return rank ? notebookNameOfRank(name, *rank) : name;
}

std::vector<std::size_t> lengthsIn(const std::set<std::string>& names)
{
    std::set<std::size_t> lengths;
    for (std::string_view name : names) {
        name.remove_prefix(std::min(name.size(), kHashDigits + 1));
        if (const auto length = parseInteger(name.substr(0, name.find_first_of("-."))); length > 0)
            lengths.insert(*length);
    }
    return {lengths.begin(), lengths.end()};
}

/// The files that version 1 took into a fingerprint, whatever later importers read besides.
bool wasReadByVersion1(const SourceFiles& source, const Path& file)
{
    static const QRegularExpression ascend(
        QStringLiteral(
            R"(^((trace_view|kernel_details|step_trace_time|analysis|communication(_matrix)?|memory_record|operator_memory|)"
            R"(npu_module_mem|static_op_mem|profiler_(info|metadata)|ascend_(pytorch|mindspore)_profiler|msprof|)"
            R"(op_(summary|statistic))(_slice)?[_\d]*\.(json|csv|db)|info\.json\.\d+)(\.gz)?$)"),
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression mindspore(QStringLiteral(
        R"(^(profiler_info|dynamic_shape_info|step_trace(_raw_\d+_detail_time|_point_info)?|device_queue_profiling|)"
        R"(dataset(_iterator_profiling)?|minddata_(aicpu|getnext_profiling|pipeline_(raw|summary)|cpu_utilization)|)"
        R"(pipeline_profiling|(aicore|pynative_op)_intermediate_\d+_(type|detail)|framework_raw|aicpu_intermediate|)"
        R"([cg]pu_op_(type|detail)_info|gpu_activity_data|flops(_summary|_scope)?|(ascend_|gpu_)?timeline_(display|summary)|)"
        R"((ascend|gpu)_cluster_analyse_[a-z-]+|hccl_raw|memory_usage_(summary|details))[_\d]*\.(json|csv|txt)$)"));
    if (file == source.location)
        return true;
    return (source.formatName == "ascend" ? ascend : mindspore).match(pathText(file.filename())).hasMatch();
}

/// Its format, its part, and a hash of its files' names, sizes, times in nanoseconds and ends.
std::string version1FactsOf(const SourceFiles& source)
{
    std::string facts;
    for (const Path& file : source.files) {
        if (!wasReadByVersion1(source, file))
            continue;
        facts +=
            (file == source.location ? file.filename() : file.lexically_relative(source.location)).native() +
            '\0';
        const auto status = platform::status(file);
        if (!status || !platform::isReadable(file))
            continue;
        std::error_code ignored;
        const auto changed = std::chrono::file_clock::to_sys(std::filesystem::last_write_time(file, ignored));
        facts += std::to_string(status->size) + ' ' +
                 std::to_string(changed.time_since_epoch() / std::chrono::nanoseconds(1)) +
                 hashOfEnds(file, status->size);
    }
    // It read a trace of several ranks as one.
    return source.formatName + (source.formatName == "trace" ? "" : source.part) + hashText(facts);
}

std::vector<std::string> namesAtLengths(const RankEntry& entry, const std::vector<std::size_t>& lengths)
{
    std::vector<std::string> found;
    for (const Path& file : lengths.empty() ? std::vector<Path>() : entry.files) {
        const std::string head =
            platform::isReadable(file) ? inflatedHead(file, kNamingBytes) : std::string();
        RunningHash hash;
        std::size_t hashed = 0;
        for (const std::size_t length : lengths) {
            if (length > head.size())
                break;
            hash.add(std::string_view(head).substr(hashed, length - hashed));
            hashed = length;
            found.insert(found.end(),
                         {nameOf(hash.text(), length, {}), nameOf(hash.text(), length, entry.number)});
        }
    }
    return found;
}

NotebookNames namesInFiles(const RankEntry& entry, const std::vector<std::size_t>& lengths)
{
    constexpr std::uint64_t kLargestPacked = 16 << 20;
    NotebookNames names{.others = namesAtLengths(entry, lengths)};
    for (const std::size_t index : markedSourcesOf(entry)) {
        const Path& file = entry.sources[index].mainFile;
        const std::string name =
            notebookNameFor(file, entry.sharesMainFile ? std::optional(entry.number) : std::nullopt);
        names.homes.push_back({entry.rank->summary().sourceSpans[index], name});
        for (Path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
            const Path packed = folder / kPackedMarksFolder / name;
            if (const auto status = platform::status(packed);
                status && status->isRegular && status->size <= kLargestPacked)
                names.packed.push_back(readIfThere(packed).value_or(""));
        }
    }
    return names;
}

const FarWork<std::vector<std::size_t>, NotebookNames>
    kFarNames("notebook-names",
              [](const RunPtr& run, const std::vector<std::size_t>& lengths, const std::stop_token&) {
                  return namesInFiles(run->ranks.at(0), lengths);
              });

} // namespace

std::string notebookNameFor(const Path& file, std::optional<int> rank)
{
    std::string head = inflatedHead(file, kNamingBytes);
    // A trace that grows writes over its closing brackets.
    head.resize(head.find_last_not_of("]}, \t\r\n") + 1);
    return nameOf(hashText(head), head.size(), rank);
}

std::string notebookNameOfRank(std::string name, int rank)
{
    return name.insert(name.rfind('.'), "-rank" + std::to_string(rank));
}

std::vector<std::size_t> markedSourcesOf(const RankEntry& entry)
{
    const auto& spans = entry.rank->summary().sourceSpans;
    const bool hasSlices = std::ranges::any_of(spans, &std::optional<TimeSpan>::has_value);
    std::vector<std::size_t> places;
    for (std::size_t index = 0; index < entry.sources.size(); ++index) {
        if (!entry.sources[index].mainFile.empty() && (!hasSlices || spans[index]))
            places.push_back(index);
    }
    return places;
}

bool NotebookNames::isSound() const
{
    static const QRegularExpression kName(QStringLiteral(R"(\A[0-9a-f]{32}-\d+(-rank-?\d+)?\.json\z)"));
    return std::ranges::all_of(homes,
                               [](const Home& home) { return kName.match(toQString(home.name)).hasMatch(); });
}

NotebookNames notebookNamesOf(const RankEntry& entry, const std::set<std::string>& names)
{
    // Only lengths travel, as the names tell which profiles the user has.
    const Far far(*entry.rank, entry.number);
    return far ? kFarNames.ask(far, lengthsIn(names)) : namesInFiles(entry, lengthsIn(names));
}

bool isVersion1Name(std::string_view name)
{
    return name.size() > kHashDigits && name.substr(kHashDigits) == ".json";
}

std::vector<std::string> version1NamesOf(const RankEntry& entry, const std::set<std::string>& names)
{
    if (std::ranges::none_of(names, isVersion1Name))
        return {};
    std::vector<std::string> facts;
    std::ranges::transform(entry.sources, std::back_inserter(facts), version1FactsOf);
    // Captures may have come or gone at either end, or have been ranks of their own.
    std::vector<std::string> found;
    for (std::size_t first = 0; first < facts.size(); ++first) {
        RunningHash hash;
        for (const std::string& each : std::span(facts).subspan(first)) {
            hash.add(each);
            if (names.contains(hash.text() + ".json"))
                found.push_back(hash.text() + ".json");
        }
    }
    return found;
}

} // namespace stepscope

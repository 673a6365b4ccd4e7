#include "tests/support/traces.h"

#include "model/store/arguments.h"
#include "model/store/scan.h"

#include <QProcess>
#include <random>

namespace stepscope::test {

Json slicesOf(const RunPtr& run)
{
    std::vector<std::tuple<Nanos, Nanos, std::string>> sorted;
    for (const Json& row : rows(run, "slices"))
        sorted.emplace_back(row["start_ns"], row["duration_ns"], row["name"]);
    std::ranges::sort(sorted);
    Json slices = Json::array();
    for (const auto& [start, duration, name] : sorted)
        slices.push_back({name, start, duration});
    return slices;
}

std::vector<std::string> noteKinds(const RunPtr& run)
{
    std::vector<std::string> kinds;
    for (const Json& row : rows(run, "notes"))
        kinds.push_back(row["kind"]);
    std::ranges::sort(kinds);
    return kinds;
}

Json everythingIn(const RunPtr& run)
{
    Json all;
    for (const char* report : {"ranks", "notes", "slices", "steps", "compute", "compute-detail",
                               "communication", "communication-detail"})
        all[report] = rows(run, report);
    for (const RankEntry& entry : run->ranks) {
        all["errors"].push_back(!entry.error.isEmpty());
        if (!entry.rank)
            continue;
        ArgumentReader arguments(*entry.rank);
        const auto tracks = entry.rank->tracks();
        for (const Track& track : tracks->all) {
            if (track.kind == TrackKind::Counter)
                continue;
            scanNested(*entry.rank, track, kAllTime, {}, [&](const Slice& slice) {
                all["events"].push_back({slice.id, slice.self, slice.flags,
                                         Json::parse(arguments.json(slice.id), nullptr, false).dump()});
            });
        }
        scanArrows(*entry.rank, kAllTime, [&](const Arrow& arrow) {
            all["arrows"].push_back({arrow.fromTime, arrow.toTime, arrow.fromTrack, arrow.toTrack});
        });
    }
    return all;
}

std::string gzipped(std::string_view text)
{
    QProcess gzip;
    gzip.start(QStringLiteral("gzip"), {QStringLiteral("-n")});
    gzip.write(text.data(), qint64(text.size()));
    gzip.closeWriteChannel();
    gzip.waitForFinished(-1);
    return gzip.readAllStandardOutput().toStdString();
}

int openDamagedCopies(const std::string& bytes, int copies)
{
    std::mt19937 random(bytes.size());
    const Workspace workspace;
    int opened = 0;
    for (int copy = 0; copy < copies; ++copy) {
        std::string damaged = copy % 3 == 0 ? bytes.substr(0, random() % bytes.size()) : bytes;
        for (int count = 0; count < copy % 3 * 2; ++count) {
            // Most of a small database is zeros, where damage shows nothing.
            std::size_t at = random() % damaged.size();
            while (damaged[at] == '\0')
                at = random() % damaged.size();
            damaged[at] = char(random() % 4 == 0 ? 0xFF : random());
        }
        try {
            const RunPtr run = workspace.open(workspace.write(std::to_string(copy) + "/profile", damaged));
            if (!run->ranks.front().rank)
                continue;
            for (const char* report : {"findings", "kernels", "flows", "device-operators"})
                rows(run, report);
            everythingIn(run);
            ++opened;
        } catch (const Error&) {
            continue;
        }
    }
    return opened;
}

std::string failureOf(const Workspace& workspace, const Path& path)
{
    try {
        const RunPtr run = workspace.open(path);
        for (const RankEntry& entry : run->ranks) {
            if (!entry.error.isEmpty())
                return entry.error.toStdString();
        }
        return {};
    } catch (const Error& error) {
        return error.what();
    }
}

std::string rankTrace(int rank, int step, int operators, int worldSize)
{
    const Nanos start = step * 1'000'000;
    Json events = {{{"ph", "X"},
                    {"cat", "user_annotation"},
                    {"name", "ProfilerStep#" + std::to_string(step)},
                    {"ts", start},
                    {"dur", 500'000}}};
    for (int index = 0; index < operators; ++index)
        events.push_back(
            {{"ph", "X"}, {"cat", "cpu_op"}, {"name", "aten::mm"}, {"ts", start + 10 * index}, {"dur", 5}});
    return Json{{"distributedInfo", {{"rank", rank}, {"world_size", worldSize}}}, {"traceEvents", events}}
        .dump();
}

Json loadedAndFailed(const RunPtr& run)
{
    Json numbers = {Json::array(), Json::array()};
    for (const RankEntry& entry : run->ranks)
        numbers[entry.rank ? 0 : 1].push_back(entry.number);
    return numbers;
}

} // namespace stepscope::test

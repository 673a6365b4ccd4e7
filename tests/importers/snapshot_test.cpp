#include "model/rank/memory/block_columns.h"
#include "model/store/rank.h"
#include "tests/support/torch_trace.h"
#include "tests/support/traces.h"

#include <bit>
#include <random>
#include <ranges>

using namespace stepscope;
using namespace stepscope::test;
using namespace std::string_literals;

namespace {

constexpr std::int64_t kMebibyte = 1 << 20;
constexpr std::int64_t kBase = 0x7f00'0000'0000;

std::string littleEndian(std::int64_t number, int length)
{
    return {std::bit_cast<std::array<char, 8>>(number).data(), std::size_t(length)};
}

std::string pickled(const Json& value, std::string_view key = {})
{
    if (value.is_string())
        return 'X' + littleEndian(std::ssize(value.get<std::string>()), 4) + value.get<std::string>();
    if (value.is_boolean())
        return value.get<bool>() ? "\x88" : "\x89";
    if (value.is_number())
        return "\x8a\x08" + littleEndian(value.get<std::int64_t>(), 8);
    std::string items;
    for (const auto& each : value.items())
        items += (value.is_object() ? pickled(each.key()) : "") + pickled(each.value(), each.key());
    return value.is_object()          ? "}(" + items + 'u'
           : key == "segment_pool_id" ? items + '\x86'
                                      : "](" + items + 'e';
}

Json framesAt(int line)
{
    return Json::array({{{"filename", "train.py"}, {"line", line}, {"name", "forward"}}});
}

/// A snapshot with the keys that torch/csrc/cuda/Module.cpp writes. Addresses and sizes are in MiB.
struct Dump {
    Json segments = Json::array();
    Json history = Json::array();
    std::int64_t microseconds = 1'700'000'000'000'000;

    /// A negative size is a free block. A live one was allocated by the line of its number, from 1.
    Json& addSegment(std::int64_t address, const std::vector<std::int64_t>& sizes)
    {
        Json blocks = Json::array();
        std::int64_t total = 0;
        for (const std::int64_t size : sizes) {
            blocks.push_back({{"address", kBase + (address + total) * kMebibyte},
                              {"size", std::abs(size) * kMebibyte},
                              {"requested_size", std::abs(size) * kMebibyte},
                              {"state", size > 0 ? "active_allocated" : "inactive"},
                              {"frames", framesAt(int(blocks.size()) + 1)}});
            total += std::abs(size);
        }
        return segments.emplace_back(Json{{"device", 0},
                                          {"address", kBase + address * kMebibyte},
                                          {"total_size", total * kMebibyte},
                                          {"stream", 0},
                                          {"segment_type", "large"},
                                          {"segment_pool_id", {0, 0}},
                                          {"blocks", blocks}});
    }
    Json& add(const char* action, std::int64_t address, std::int64_t size)
    {
        return history.emplace_back(Json{{"action", action},
                                         {"addr", kBase + address * kMebibyte},
                                         {"size", size * kMebibyte},
                                         {"stream", 0},
                                         {"time_us", microseconds += 10},
                                         {"frames", framesAt(50)}});
    }
    void fail(std::int64_t size, std::int64_t left)
    {
        Json& entry = add("oom", 0, size);
        entry.erase("addr");
        entry["device_free"] = left * kMebibyte;
    }
    std::string bytes() const
    {
        return "\x80\x02}(" + pickled("segments") + pickled(segments) + pickled("device_traces") +
               pickled(Json::array({history})) + "u.";
    }
    RunPtr open(const Workspace& workspace, const char* name = "dump.pickle") const
    {
        return workspace.open(workspace.write(name, bytes()));
    }
};

/// Blocks of 2 to 9 MiB come and go in places of one segment. `levels` gets what is allocated after each
/// entry.
Dump randomDump(unsigned seed, std::vector<std::int64_t>& levels)
{
    constexpr std::int64_t kSlot = 12;
    std::mt19937 random(seed);
    std::vector<std::int64_t> places(8);
    Dump dump;
    for (int turn = 0; turn < 60; ++turn) {
        const auto slot = std::int64_t(random() % places.size());
        std::int64_t& size = places[slot];
        const bool frees = size > 0;
        const std::int64_t named = frees ? size : 2 + std::int64_t(random() % 8);
        size = frees ? 0 : named;
        for (const char* action :
             frees ? std::vector{"free_requested", "free_completed"} : std::vector{"alloc"}) {
            dump.add(action, slot * kSlot, named);
            levels.push_back(std::ranges::fold_left(places, 0, std::plus()) * kMebibyte);
        }
    }
    std::vector<std::int64_t> sizes;
    for (const std::int64_t size : places)
        sizes.append_range(size > 0 ? std::vector{size, size - kSlot} : std::vector{-kSlot});
    dump.addSegment(0, sizes);
    return dump;
}

bool mentions(const Json& text, std::string_view part)
{
    return text.get<std::string>().contains(part);
}

} // namespace

class SnapshotTest : public QObject {
    Q_OBJECT

private slots:
    void aHistoryThatStartsAnywhereGivesTheTrueLevels()
    {
        for (unsigned seed = 0; seed < 20; ++seed) {
            std::vector<std::int64_t> truth;
            Dump dump = randomDump(seed, truth);
            const std::ptrdiff_t lost = std::ptrdiff_t(seed) * 3;
            dump.history.erase(dump.history.begin(), dump.history.begin() + lost);
            const Workspace workspace;
            const RunPtr run = dump.open(workspace);
            COMPARE_JSON(noteKinds(run), Json::array());
            const Rank& rank = *run->ranks[0].rank;
            const DeviceMemory device = rank.result<MemoryUse>()->devices.at(0);
            const auto curves = curvesOf(rank, device);
            for (std::size_t index = 0; index < dump.history.size(); ++index) {
                const Nanos time =
                    dump.history[index]["time_us"].get<Nanos>() * 1000 - rank.summary().clockBase;
                QCOMPARE(levelAt(curves->levels, time + 999)->allocated, truth.at(index + lost));
            }
            // However few the pixels, the picture reaches the peak.
            const BlockView view{{curves->levels.front().time, curves->levels.back().time + 1},
                                 0,
                                 96 * kMebibyte,
                                 1 + int(seed),
                                 2 + 5 * int(seed)};
            const auto blocks = blocksOf(rank, device);
            std::int64_t highest = 0;
            for (const BlockColumn& column : blockColumns(*blocks, *curves, view)) {
                const std::int64_t top = column.pieces.empty() ? 0 : column.pieces.back().high;
                QCOMPARE(top, levelAt(curves->levels, column.time)->allocated);
                highest = std::max(highest, top);
            }
            QCOMPARE(highest, device.peaks.allocated->bytes);
        }
    }

    void aFailureIsBlamedOnLiveTensorsOrOnFragmentation()
    {
        const Workspace workspace;
        Dump full;
        full.addSegment(0, {500, 300, 150, 40, -10});
        full.fail(200, 20);
        const Json filled = rows(full.open(workspace, "full.pickle"), "findings").at(0);
        COMPARE_JSON(filled["rule"], "out-of-memory");
        COMPARE_JSON(filled["subject"], "train.py(50): forward");
        COMPARE_JSON(filled["cost_bytes"], 170 * kMebibyte);
        QVERIFY(mentions(filled["message"], "request of 200 MiB, as live tensors"));
        QVERIFY(mentions(
            filled["detail"],
            "train.py(1): forward (500 MiB), train.py(2): forward (300 MiB), train.py(3): forward (150 MiB)."));

        Dump split;
        split.addSegment(0, {100, -150, 100, -150, 100, -150});
        split.fail(200, 20);
        const Json fragmented = rows(split.open(workspace, "split.pickle"), "findings").at(0);
        QVERIFY(mentions(fragmented["message"], "through fragmentation"));
        QVERIFY(mentions(fragmented["advice"], "PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True"));
        COMPARE_JSON(fragmented["cost_bytes"], 450 * kMebibyte);
    }

    void aGraphPoolIsNoWaste()
    {
        const Workspace workspace;
        Dump dump;
        dump.addSegment(0, {100, -150, 100, -150, 100, -150});
        dump.add("alloc", 0, 100);
        const auto rules = [](const RunPtr& run) { return valuesUnder(rows(run, "findings"), "rule"); };
        QVERIFY(std::ranges::contains(rules(dump.open(workspace, "default.pickle")), "fragmentation"));
        dump.segments[0]["segment_pool_id"] = {0, 3};
        const RunPtr run = dump.open(workspace, "graph.pickle");
        QVERIFY(!std::ranges::contains(rules(run), "fragmentation"));
        const Json segment = rows(run, "memory-segments").at(0);
        COMPARE_JSON(segment["pool"], "(0, 3)");
        COMPARE_JSON(segment["largest_free_bytes"], 150 * kMebibyte);
    }

    void anythingButDataIsRefused()
    {
        const Workspace workspace;
        const std::string start = "\x80\x02}(" + pickled("device_traces") + "]" + pickled("x");
        auto failureWith = [&, files = 0](const std::string& rest) mutable {
            return failureOf(workspace,
                             workspace.write(std::to_string(++files) + ".pickle", start + rest + "u."));
        };
        for (const char opcode : "c\x93Rbio\x81\x92PQ\x82\x83\x84"s)
            QVERIFY(failureWith(opcode + "collections\nOrderedDict\n"s).contains("not plain data"));
        QVERIFY(failureWith("h\x07").contains("damaged"));
        QVERIFY(failureWith(std::string(1000, '(')).contains("limit"));
        QVERIFY(failureWith("X\xff\xff\xff\x7f").contains("limit"));
        // A list that holds itself.
        const std::string cycle = failureWith("]q\x01h\x01"s + 'a');
        QVERIFY2(cycle.empty() || cycle.contains(".pickle"), cycle.c_str());
    }

    void aCutFileGivesWhatItHolds()
    {
        std::vector<std::int64_t> levels;
        const std::string bytes = randomDump(1, levels).bytes();
        const Workspace workspace;
        const RunPtr run = workspace.open(workspace.write("cut.pickle", bytes.substr(0, bytes.size() / 2)));
        COMPARE_JSON(noteKinds(run), Json::array({"cut-snapshot"}));
        COMPARE_JSON(rows(run, "memory", {.options = {{"device", "CUDA:0"}}}).at(0)["peak_allocated_bytes"],
                     levels.back());
        QVERIFY(openDamagedCopies(bytes, 150) > 0);
    }

    void snapshotsJoinTheTracesOfTheirRanks()
    {
        const Workspace workspace;
        for (const int rank : {0, 1}) {
            Dump dump;
            dump.addSegment(0, {10 + rank, -5});
            dump.add("alloc", 0, 10 + rank);
            workspace.write("run/trace" + std::to_string(rank) + ".pt.trace.json", rankTrace(rank, 1, 1, 2));
            workspace.write("run/snapshot_rank" + std::to_string(rank) + ".pkl.gz", gzipped(dump.bytes()));
        }
        workspace.write("run/optimizer.pkl", "\x80\x02}(" + pickled("state") + pickled(1) + "u.");
        const RunPtr run = workspace.open("run");
        COMPARE_JSON(valuesUnder(rows(run, "steps"), "rank"), {0, 1});
        COMPARE_JSON(valuesUnder(rows(run, "memory"), "peak_allocated_bytes"),
                     {10 * kMebibyte, 11 * kMebibyte});
        COMPARE_JSON(rows(run, "notes"), Json::array());
    }
};

QTEST_GUILESS_MAIN(SnapshotTest)
#include "snapshot_test.moc"

#include "resources/demo/demo.h"
#include "resources/demo/noise.h"
#include "resources/demo/writers.h"

#include <QDirIterator>
#include <QJsonDocument>
#include <QTemporaryDir>
#include <QTest>

#include <map>

using namespace stepscope::demo;

namespace {

/// A small job with every kind of parallelism that `seed` happens to give it.
Job randomJob(std::uint64_t seed)
{
    const auto upTo = [seed](std::uint64_t key, int most) { return 1 + int(scramble({seed, key}) % most); };
    return {.seed = seed,
            .tensorParallel = upTo(1, 2),
            .pipelineParallel = upTo(2, 3),
            .dataParallel = 1 + upTo(3, 4),
            .ranksPerHost = upTo(4, 8),
            .steps = 1 + upTo(5, 3),
            .layers = upTo(6, 2),
            .noise = 0.01 * upTo(7, 5)};
}

Nanos computingTime(const Capture& capture)
{
    Nanos time = 0;
    for (const Call& call : capture.calls)
        time += call.op->computes() ? call.device.duration() : 0;
    return time;
}

/// Each file's modification time and content, by its path within `folder`.
std::map<QString, std::pair<QDateTime, QByteArray>> snapshot(const QTemporaryDir& folder)
{
    std::map<QString, std::pair<QDateTime, QByteArray>> files;
    for (QDirIterator entry(folder.path(), QDir::Files, QDirIterator::Subdirectories); entry.hasNext();) {
        QFile file(entry.next());
        if (file.open(QIODevice::ReadOnly))
            files[file.fileName().mid(folder.path().size())] = {entry.fileInfo().lastModified(),
                                                                file.readAll()};
    }
    return files;
}

} // namespace

class SimulationTest : public QObject {
    Q_OBJECT

private slots:
    void workFollowsItsLaunchAndStreamsRunOneThingAtATime()
    {
        for (std::uint64_t seed = 0; seed < 30; ++seed) {
            const Job job = randomJob(seed);
            const Capture capture = Simulation(job).capture(int(seed % job.ranks()));
            Nanos hostFree = 0;
            std::map<bool, Nanos> streamFree;
            for (const Call& call : capture.calls) {
                QVERIFY(hostFree <= call.host.start && call.host.start < call.launch.start);
                QVERIFY(call.launch.end < call.host.end && call.launch.end < call.device.start);
                const bool background =
                    call.op->communicates() && capture.exchanges[call.exchange].group.axis == Axis::Data;
                QVERIFY(streamFree[background] <= call.device.start && call.device.duration() > 0);
                hostFree = call.host.end;
                streamFree[background] = call.device.end;
            }
            QVERIFY(std::max(streamFree[false], streamFree[true]) < capture.span.end);
        }
    }

    void communicationEndsTogetherAfterTheLastArrival()
    {
        for (std::uint64_t seed = 0; seed < 30; ++seed) {
            Job job = randomJob(seed);
            job.clockOffsets = {0, -7'000'000, 3'000'000'000};
            const Simulation simulation(job);
            job.clockOffsets.resize(job.ranks());
            std::map<std::pair<int, int>, std::vector<Span>> operations;
            std::map<std::pair<int, int>, std::size_t> members;
            for (const int rank : simulation.capturedRanks()) {
                const Capture capture = simulation.capture(rank);
                const Nanos offset = job.clockOffsets[job.hostOf(rank)];
                for (const Call& call : capture.calls) {
                    if (!call.op->communicates())
                        continue;
                    const Exchange& exchange = capture.exchanges[call.exchange];
                    const std::pair key(exchange.group.id, exchange.sequence);
                    operations[key].push_back({call.device.start - offset, call.device.end - offset});
                    members[key] = exchange.partner < 0 ? exchange.group.size : 2;
                    for (const Transfer& transfer : exchange.transfers)
                        QVERIFY(transfer.peerArrival < transfer.span.start &&
                                transfer.span.end < call.device.end);
                }
            }
            QVERIFY(!operations.empty());
            for (const auto& [key, spans] : operations) {
                QCOMPARE(spans.size(), members[key]);
                for (const Span& span : spans)
                    QVERIFY(span.end == spans.front().end && span.start < span.end);
            }
        }
    }

    void healthyDevicesAreBusy()
    {
        for (const int ranks : {1, 2, 8, 1024}) {
            const Capture capture = Simulation({.dataParallel = ranks}).capture(ranks - 1);
            QVERIFY(computingTime(capture) > capture.span.duration() * 97 / 100);
            QCOMPARE(capture.memory.back().allocated, residentBytes);
        }
    }

    void plantsCostWhatWasAskedFor()
    {
        for (std::uint64_t seed = 0; seed < 65; ++seed) {
            const auto cause = Cause(seed % (int(Cause::SlowConversion) + 1));
            if (cause == Cause::MemoryGrowth)
                continue;
            Job job = randomJob(seed);
            job.pipelineParallel += cause == Cause::PipelineBubble;
            const Nanos healthy = Simulation(job).meanStep();
            const double share = 0.25 + 0.15 * wobble(seed);
            job.plants = {{.cause = cause, .share = share, .rank = int(seed % job.ranks())}};

            const Simulation simulation(job);

            const Nanos cost = simulation.truth().costPerStep;
            QVERIFY2(std::abs(double(cost) / double(healthy) / share - 1) <= 0.02,
                     std::to_string(seed).c_str());
            QCOMPARE(simulation.meanStep() - healthy, cost);
        }
    }

    void memoryGrowsOnThePlantedRankAlone()
    {
        const Simulation simulation({.dataParallel = 2,
                                     .steps = 5,
                                     .plants = {{.cause = Cause::MemoryGrowth, .share = 0.125, .rank = 1}}});

        QCOMPARE(simulation.truth().bytesPerStep, residentBytes / 8);
        QCOMPARE(simulation.capture(1).memory.back().allocated, residentBytes + 5 * residentBytes / 8);
        QCOMPARE(simulation.capture(0).memory.back().allocated, residentBytes);
    }

    void refusesImpossibleJobs()
    {
        for (const Job& job :
             {Job{.steps = 0}, Job{.captured = {1}}, Job{.plants = {{.cause = Cause::SlowLink}}}})
            QVERIFY_THROWS_EXCEPTION(std::invalid_argument, Simulation{job});
    }

    void writesStrictJsonForTheCapturedRanksOnly()
    {
        const Simulation simulation({.tensorParallel = 2,
                                     .pipelineParallel = 2,
                                     .dataParallel = 32,
                                     .captured = {3, 127},
                                     .steps = 2,
                                     .microBatches = 2});
        for (const auto& [format, filesPerRank] :
             {std::pair{Format::Kineto, 1U}, {Format::Ascend, 9U}, {Format::MindSpore, 13U}}) {
            const QTemporaryDir folder;
            writeRun(simulation, format, folder.path().toStdString());
            const auto files = snapshot(folder);
            QCOMPARE(files.size(), 2 * filesPerRank);
            for (const auto& [name, file] : files)
                QVERIFY2(!name.endsWith(".json") || !QJsonDocument::fromJson(file.second).isNull(),
                         qPrintable(name));
        }
    }

    void theDemoIsTheSameEveryTime()
    {
        const QTemporaryDir first;
        const QTemporaryDir second;
        stepscope::writeDemo(first.path().toStdString());
        stepscope::writeDemo(second.path().toStdString());

        QCOMPARE(QDir(first.path()).entryList({"*_ascend_ms"}).size(), 8);
        QVERIFY(snapshot(first) == snapshot(second));
    }
};

QTEST_GUILESS_MAIN(SimulationTest)
#include "simulation_test.moc"

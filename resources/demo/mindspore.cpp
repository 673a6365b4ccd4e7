#include "resources/demo/mindspore.h"

#include "resources/demo/noise.h"

#include <algorithm>
#include <cmath>

namespace stepscope::demo {
namespace {

constexpr Nanos millisecond = 1'000'000;
constexpr int queueCapacity = 16;
constexpr int mapWorkers = 4;

struct Load {
    int queueDepth;
    int cpuPerWorker;
};

struct PipelineOperator {
    std::string_view type;
    int workers;
    int capacity; ///< Of its output queue; 0 for an inline operator.
    Load healthy;
    Load starved;
};

/// In the order of their ids; each reads from the next.
constexpr std::array<PipelineOperator, 6> pipeline{{{"DataQueueOp", 1, 0, {0, 8}, {0, 6}},
                                                    {"EpochCtrlOp", 0, 0, {0, 0}, {0, 0}},
                                                    {"BatchOp", 1, queueCapacity, {14, 31}, {0, 26}},
                                                    {"MapOp", mapWorkers, 64, {56, 42}, {0, 97}},
                                                    {"ShuffleOp", 1, 16, {14, 12}, {15, 9}},
                                                    {"MindRecordOp", 2, 64, {58, 34}, {62, 27}}}};

struct Batch {
    Span wait;      ///< Of the training loop.
    Nanos previous; ///< When the batch before it was handed over.

    bool late() const { return wait.duration() > 2 * millisecond; }
};

std::vector<Batch> batchesOf(const Capture& capture)
{
    std::vector<Batch> batches;
    for (const Range& range : capture.ranges) {
        if (range.kind == RangeKind::Loader)
            batches.push_back({range.span, batches.empty() ? capture.span.start : batches.back().wait.end});
    }
    return batches;
}

class PipelineWriter {
public:
    PipelineWriter(const Job& job, const Capture& capture, const std::filesystem::path& folder)
        : m_seed(scramble({job.seed, std::uint64_t(capture.rank)})), m_capture(capture), m_folder(folder),
          m_batches(batchesOf(capture)), m_starved(m_batches.front().late()),
          m_interval(std::max<Nanos>(20, capture.span.duration() / millisecond / 5000))
    {
    }

    void writeQueues() const
    {
        TextFile host(path("device_queue_profiling_", ".txt"));
        TextFile device(path("minddata_aicpu_", ".txt"));
        int number = 0;
        for (const Batch& batch : m_batches) {
            ++number;
            const Nanos stamp = batch.wait.end / millisecond;
            const Nanos get = batch.late() ? (batch.wait.end - batch.previous) / millisecond - 1 : 2;
            const int depth =
                batch.late() ? 0 : std::min(queueCapacity, int(16 + 3 * wobble(m_seed, number)));
            host << "0 0 " << number << " " << get << " " << stamp << "\n"
                 << "0 1 " << number << " 1 " << stamp << "\n"
                 << "0 2 " << number << " " << get + 1 << " " << stamp << "\n"
                 << "1 " << queueCapacity << " " << number << " " << depth << " " << stamp << "\n";
            device << "GetNext_dequeue_wait " << batch.wait.start / 1000 << " " << batch.wait.end / 1000
                   << " " << depth / 3 << "\n";
        }
        host.close();
        device.close();
    }

    void writeOperators()
    {
        TextFile file(path("pipeline_profiling_", ".json"));
        file << R"({"sampling_interval":)" << m_interval << R"(,"op_info":[)";
        for (std::size_t id = 0; id < pipeline.size(); ++id) {
            const PipelineOperator& op = pipeline[id];
            file << (id > 0 ? "," : "") << R"({"op_id":)" << id << R"(,"op_type":")" << op.type
                 << R"(","num_workers":)" << op.workers;
            if (id + 1 < pipeline.size())
                file << R"(,"children":[)" << id + 1 << "]";
            if (op.capacity > 0) {
                const int depth = loadOf(op).queueDepth;
                file << R"(,"metrics":{"output_queue":{"length":)" << op.capacity << R"(,"size":)"
                     << samples(depth, depth > 0 ? op.capacity / 8.0 : 0.8, op.capacity) << "}}";
            }
            file << "}";
        }
        file << "]}";
        file.close();
    }

    void writeCpuUse()
    {
        TextFile file(path("minddata_cpu_utilization_", ".json"));
        file << R"({"cpu_processor_num":64,"sampling_interval":)" << m_interval << R"(,"time_stamp":[)";
        for (Nanos sample = 0; sample < sampleCount(); ++sample)
            file << (sample > 0 ? "," : "") << m_capture.span.start / millisecond + sample * m_interval;
        const std::vector<int> user = samples(36, 4, 100);
        const std::vector<int> system = samples(5, 2, 100);
        const std::vector<int> io = samples(1, 1, 100);
        std::vector<int> idle(user.size());
        for (std::size_t sample = 0; sample < idle.size(); ++sample)
            idle[sample] = 100 - user[sample] - system[sample] - io[sample];
        file << R"(],"device_info":{"user_utilization":)" << user << R"(,"sys_utilization":)" << system
             << R"(,"io_utilization":)" << io << R"(,"idle_utilization":)" << idle
             << R"(,"context_switch_count":)" << samples(900, 120, 2000) << R"(,"runnable_process":)"
             << samples(24, 4, 64) << R"(},"process_info":{"user_utilization":)"
             << samples(m_starved ? 590 : 390, 30, 6400) << R"(,"sys_utilization":)" << samples(20, 6, 6400)
             << R"(},"op_info":[)";
        for (std::size_t id = 0; id < pipeline.size(); ++id) {
            const int workers = pipeline[id].workers;
            const int cpu = loadOf(pipeline[id]).cpuPerWorker * workers;
            file << (id > 0 ? "," : "") << R"({"op_id":)" << id << R"(,"metrics":{"user_utilization":)"
                 << samples(cpu - workers, 2 * workers, 100 * workers) << R"(,"sys_utilization":)"
                 << samples(workers, workers, 100) << "}}";
        }
        file << "]}";
        file.close();
    }

private:
    std::filesystem::path path(const std::string& stem, const std::string& extension) const
    {
        return m_folder / (stem + std::to_string(m_capture.rank) + extension);
    }

    Load loadOf(const PipelineOperator& op) const { return m_starved ? op.starved : op.healthy; }
    Nanos sampleCount() const { return m_capture.span.duration() / millisecond / m_interval + 1; }

    std::vector<int> samples(int usual, double spread, int limit)
    {
        std::vector<int> values(sampleCount());
        for (int& value : values)
            value = std::clamp(usual + int(std::lround(spread * wobble(m_seed, ++m_draws))), 0, limit);
        return values;
    }

    std::uint64_t m_seed;
    std::uint64_t m_draws = 0;
    const Capture& m_capture;
    const std::filesystem::path& m_folder;
    std::vector<Batch> m_batches;
    bool m_starved;
    Nanos m_interval; ///< Between samples, in milliseconds.
};

} // namespace

void writePipelineFiles(const Job& job, const Capture& capture, const std::filesystem::path& folder)
{
    PipelineWriter writer(job, capture, folder);
    writer.writeQueues();
    writer.writeOperators();
    writer.writeCpuUse();
}

void writeDatasetEvents(const Capture& capture, TraceEvents& events)
{
    const std::vector<Batch> batches = batchesOf(capture);
    int tid = capture.pid + 70;
    for (std::size_t id = 2; id < pipeline.size(); ++id) {
        const PipelineOperator& op = pipeline[id];
        const std::string name =
            "Dataset::" + std::string(op.type) + "(" + std::to_string(id) + ")::WorkerProcess";
        for (int worker = 0; worker < op.workers; ++worker) {
            const Track thread{capture.pid, ++tid};
            events.nameThread(thread, "Thread " + std::to_string(tid));
            for (const Batch& batch : batches) {
                const double busy = (batch.late() ? op.starved : op.healthy).cpuPerWorker / 100.0 +
                                    0.02 * wobble(tid, batch.previous);
                const Nanos end = batch.previous + Nanos(busy * double(batch.wait.end - batch.previous));
                events.slice({}, name, thread, {batch.previous, end}) << R"("custom_info":{}}})";
            }
        }
    }
}

} // namespace stepscope::demo

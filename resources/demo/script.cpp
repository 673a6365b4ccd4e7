#include "resources/demo/script.h"

#include <algorithm>
#include <ranges>

namespace stepscope::demo {
namespace {

constexpr Nanos layerTime = 75'000'000; // Forward and backward; only scales the strengths.
constexpr Nanos operatorHostTime = 70'000;
constexpr std::int64_t bucketBytes = 192 << 20;
constexpr std::int64_t lastBucketBytes = 12 << 20;
constexpr std::int64_t activationBytes = 8 << 20;

class ScriptWriter {
public:
    ScriptWriter(const Job& job, int rank, std::span<const double> strengths)
        : m_job(job), m_rank(rank), m_stage(job.stageOf(rank)), m_strengths(strengths),
          m_microBatches(job.microBatches > 0 ? job.microBatches
                                              : std::max(1, 8 * (job.pipelineParallel - 1)))
    {
    }

    Script write() &&
    {
        enter(RangeKind::Step, "ProfilerStep#");
        enter(RangeKind::PythonFrame, "train.py(212): train_step");
        prepare();
        for (int batch = 0; batch < m_microBatches; ++batch)
            forward();
        enter(RangeKind::PythonFrame, "torch/_tensor.py(525): backward");
        m_inBackward = true;
        for (int batch = 0; batch < m_microBatches; ++batch)
            backward(batch + 1 == m_microBatches);
        m_inBackward = false;
        leave();
        update();
        leave();
        leave();
        return std::move(m_script);
    }

private:
    /// The summed strength of the plants of `cause` that reach this rank.
    double strength(Cause cause) const
    {
        const bool local = cause == Cause::SlowRankInput || cause == Cause::SlowRankHost ||
                           cause == Cause::SlowRankOperator || cause == Cause::MemoryGrowth;
        double sum = 0;
        for (std::size_t index = 0; index < m_strengths.size(); ++index) {
            const Plant& plant = m_job.plants[index];
            if (plant.cause == cause && (!local || plant.rank == m_rank))
                sum += m_strengths[index];
        }
        return sum;
    }

    /// The time that `cause` adds to each of the `places` in a layer where it strikes.
    Nanos perLayer(Cause cause, int places) const { return Nanos(strength(cause) * layerTime / places); }
    Nanos perMicroBatch(Cause cause) const { return perLayer(cause, 1) * m_job.layers; }
    Nanos perStep(Cause cause) const { return perMicroBatch(cause) * m_microBatches; }

    /// This stage's work, relative to that of a balanced one.
    double stageLoad() const
    {
        double load = 1;
        for (std::size_t index = 0; index < m_strengths.size(); ++index) {
            const Plant& plant = m_job.plants[index];
            if (plant.cause == Cause::PipelineBubble && m_job.pipelineParallel > 1) {
                const bool heavy = m_job.stageOf(plant.rank) == m_stage;
                load += heavy ? m_strengths[index] : -m_strengths[index] / (m_job.pipelineParallel - 1);
            }
        }
        return std::max(load, 0.05);
    }

    void enter(RangeKind kind, std::string name, Nanos host = 8000, int onlyInStep = -1)
    {
        m_script.push_back({Action::Enter, host, onlyInStep, kind, std::move(name)});
    }

    void leave(int onlyInStep = -1) { m_script.push_back({Action::Leave, 5000, onlyInStep}); }

    Instruction& call(const Operator& op)
    {
        return m_script.emplace_back(Instruction{
            .host = operatorHostTime, .op = &op, .onBackwardThread = m_inBackward, .device = op.duration});
    }

    void callInModel(const Operator& op)
    {
        constexpr int places = 2 * operators::layer.size();
        const Nanos afterSync = perLayer(Cause::BlockingSync, places);
        if (m_job.hasSideStream && &op == &operators::residual.forward)
            m_script.push_back({Action::AwaitSideStream});
        Instruction& instruction = call(op);
        instruction.onSideStream = m_job.hasSideStream && &op == &operators::attention.forward;
        instruction.bytes = op.bytes / m_microBatches;
        instruction.host += perLayer(Cause::HostBound, places) + perLayer(Cause::SlowRankHost, places);
        // The host's usual work is hidden behind the kernel before; a synchronisation lays all of it bare.
        instruction.host += afterSync > 0 ? afterSync : op.duration / 4;
        instruction.device = Nanos(double(op.duration) * stageLoad());
        if (&op == &operators::attention.forward)
            instruction.device += perLayer(Cause::SlowRankOperator, 1);
        if (afterSync > 0)
            call(operators::item);
    }

    void communicate(const Operator& op, Axis axis, std::int64_t bytes, int partnerStage = 0)
    {
        const Group group = groupOf(m_job, m_rank, axis);
        const int partner = group.positionOf(m_rank) + partnerStage;
        if (group.size == 1 || partner < 0 || partner >= group.size)
            return;
        Instruction& instruction = call(op);
        instruction.axis = axis;
        instruction.bytes = bytes;
        instruction.partnerStage = partnerStage;
    }

    void prepare()
    {
        enter(RangeKind::Annotation, "Optimizer.zero_grad#AdamW.zero_grad");
        call(operators::zeroGradients);
        leave();
        enter(RangeKind::PythonFrame, "train.py(148): get_batch");
        enter(RangeKind::Loader,
              m_job.loaderWorkers > 0 ? "enumerate(DataLoader)#_MultiProcessingDataLoaderIter.__next__"
                                      : "enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__",
              600'000 + perStep(Cause::InputBound) + perStep(Cause::SlowRankInput));
        leave();
        call(operators::upload);
        leave();
        for (std::size_t index = 0; index < m_strengths.size(); ++index) {
            const Plant& plant = m_job.plants[index];
            if (plant.cause != Cause::SlowStep || m_strengths[index] == 0)
                continue;
            const double pause = m_strengths[index] * layerTime * m_job.layers * m_microBatches * m_job.steps;
            enter(RangeKind::Annotation, "gc.collect", Nanos(pause), plant.step);
            leave(plant.step);
        }
    }

    void forward()
    {
        enter(RangeKind::Annotation, "DistributedDataParallel.forward");
        enter(RangeKind::PythonFrame, "nn.Module: Transformer_0");
        communicate(operators::receive, Axis::Pipeline, activationBytes, -1);
        if (m_stage == 0)
            callInModel(operators::embedding.forward);
        for (int layer = 0; layer < m_job.layers; ++layer) {
            enter(RangeKind::PythonFrame,
                  "nn.Module: DecoderLayer_" + std::to_string(m_stage * m_job.layers + layer));
            for (const Differentiable* op : operators::layer)
                callInModel(op->forward);
            communicate(operators::allReduce, Axis::Tensor, activationBytes);
            leave();
        }
        call(operators::cast).device += perMicroBatch(Cause::SlowConversion);
        if (const Nanos duration = perMicroBatch(Cause::SlowUnit))
            call(operators::indexPut).device = duration;
        if (m_stage + 1 == m_job.pipelineParallel)
            callInModel(operators::loss.forward);
        communicate(operators::send, Axis::Pipeline, activationBytes, 1);
        leave();
        leave();
    }

    void backward(bool reducesGradients)
    {
        communicate(operators::receive, Axis::Pipeline, activationBytes, 1);
        if (m_stage + 1 == m_job.pipelineParallel)
            callInModel(operators::loss.backward);
        for (int layer = 0; layer < m_job.layers; ++layer) {
            for (const Differentiable* op : std::views::reverse(operators::layer)) {
                callInModel(op->backward);
                // A bucket fills in mid-layer, so the rest of the layer hides its all-reduce.
                if (reducesGradients && op == &operators::expansion)
                    communicate(operators::allReduce, Axis::Data, bucketBytes);
            }
            communicate(operators::allReduce, Axis::Tensor, activationBytes);
        }
        if (m_stage == 0)
            callInModel(operators::embedding.backward);
        communicate(operators::send, Axis::Pipeline, activationBytes, -1);
        if (reducesGradients) {
            constexpr int bytesPerNano = 24;
            const std::int64_t surplus = perStep(Cause::ExposedCommunication) * bytesPerNano / 4096 * 4096;
            communicate(operators::allReduce, Axis::Data, lastBucketBytes + surplus);
        }
    }

    void update()
    {
        m_script.push_back({Action::AwaitGradients});
        enter(RangeKind::Annotation, "Optimizer.step#AdamW.step");
        enter(RangeKind::PythonFrame, "torch/optim/adamw.py(176): step");
        call(operators::gradientNorm);
        call(operators::adam);
        leave();
        leave();
        enter(RangeKind::PythonFrame, "train.py(187): log_metrics");
        if (const std::int64_t bytes = leakedBytes(strength(Cause::MemoryGrowth))) {
            Instruction& leak = call(operators::clone);
            leak.bytes = bytes;
            leak.leaks = true;
        }
        if (m_job.readsLoss)
            call(operators::item);
        leave();
    }

    const Job& m_job;
    int m_rank;
    int m_stage;
    std::span<const double> m_strengths;
    int m_microBatches;
    bool m_inBackward = false;
    Script m_script;
};

} // namespace

Script writeScript(const Job& job, int rank, std::span<const double> strengths)
{
    return ScriptWriter(job, rank, strengths).write();
}

std::int64_t leakedBytes(double strength)
{
    constexpr int granule = 512;
    return std::int64_t(strength * residentBytes) / granule * granule;
}

} // namespace stepscope::demo

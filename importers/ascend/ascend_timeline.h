#pragma once

#include "importers/ascend/hccl.h"
#include "importers/pytorch/torch_names.h"
#include "importers/trace/dialect.h"

namespace stepscope {

/// The meaning of trace_view.json and msprof_*.json.
class AscendTimeline final : public TraceDialect {
public:
    /// `isExpected`: the file's place says that it is Ascend's, whatever it holds. The events of
    /// `otherDevices` are dropped.
    explicit AscendTimeline(bool isExpected = false, std::vector<int> otherDevices = {})
        : m_isAscend(isExpected), m_otherDevices(std::move(otherDevices))
    {
    }

    std::vector<std::string_view> argumentKeys() const override;
    bool watches(const Label& label) override;
    void observe(TraceEvent& event, RankWriter& writer) override;
    bool claim(RankWriter& writer) override;
    void observeArrow(const Arrow& arrow, RankWriter& writer) override;

    /// For a trace that stands alone.
    void complete(RankWriter& writer) override;
    /// Takes note of a slice from any kind of export. Only the device's tasks have a type.
    void addSlice(const NewSlice& slice, const Label& label, std::optional<std::string_view> taskType);

    /// For a rank that has no kernel table.
    void addKernelsOfSlices(RankWriter& writer);

    /// Gives a table's kernels their slice and launch.
    void link(std::span<Kernel> kernels, RankWriter& writer);

    /// The step of the device's work in the files that follow, where each holds one.
    void setIteration(StepNumber iteration) { m_iteration = iteration; }
    HcclLog& hccl() { return m_hccl; }

private:
    /// A slice that would be a row of the kernel table.
    struct Task {
        Nanos start = 0;
        Nanos duration = 0;
        EventId id = kNoEvent;
        StepNumber iteration = kNoStep;
        LabelId label = 0;
        TrackId track = 0;
        std::uint32_t core = 0; ///< In m_cores.
    };
    struct Launch {
        Nanos start = 0; ///< Of the work.
        Nanos call = 0;
        TrackId track = 0;
        TrackId callTrack = 0;
    };

    void describeTracks(RankWriter& writer);
    bool isOfOtherDevice(const TraceEvent& event, RankWriter& writer) const;
    void observeCommunication(const TraceEvent& event, const Label& label);

    void sortTasks();
    void findLaunches(std::span<Kernel> kernels, RankWriter& writer);

    bool m_isAscend;
    std::vector<int> m_otherDevices;
    StepNumber m_iteration = kNoStep;
    HcclLog m_hccl;
    TorchSteps m_steps;
    StringPool m_cores;
    std::vector<Task> m_tasks;
    std::vector<Launch> m_runtimeLaunches;
    std::vector<Launch> m_operatorLaunches;
    std::vector<TrackId> m_operationTracks;
    std::vector<Role> m_taskRoles; ///< By label.
};

} // namespace stepscope

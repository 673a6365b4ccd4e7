#pragma once

#include "importers/pytorch/torch_names.h"
#include "importers/trace/dialect.h"

namespace stepscope {

/// The meaning of trace_view.json and msprof_*.json.
class AscendTimeline final : public TraceDialect {
public:
    /// `isExpected`: the file's place says that it is Ascend's, whatever it holds.
    explicit AscendTimeline(bool isExpected = false) : m_isAscend(isExpected) {}

    std::vector<std::string_view> argumentKeys() const override { return {"Task Type"}; }
    bool watches(const Label& label) override;
    void observe(TraceEvent& event, RankWriter& writer) override;
    bool claim(RankWriter& writer) override;
    void observeArrow(const Arrow& arrow, RankWriter& writer) override;

    /// Adds kernels from the device's slices, for a rank that has no kernel table.
    void complete(RankWriter& writer) override;

    /// Gives a table's kernels their track and launch and, if asked, their step.
    void link(std::span<Kernel> kernels, bool assignSteps, RankWriter& writer);

private:
    /// A slice that would be a row of the kernel table.
    struct Task {
        Nanos start = 0;
        Nanos duration = 0;
        EventId id = kNoEvent;
        LabelId label = 0;
        TrackId track = 0;
        std::uint32_t core = 0; ///< In m_cores.
    };
    struct Launch {
        Arrow arrow;
        bool isFramework = false; ///< From the operator, and not from the runtime call that it led to.
    };

    void describeTracks(RankWriter& writer);
    void sortTasks();
    void findLaunch(Kernel& kernel) const;

    bool m_isAscend;
    TorchSteps m_steps;
    StringPool m_cores;
    std::vector<Task> m_tasks;
    std::vector<Launch> m_launches;
    std::vector<TrackId> m_operationTracks;
    std::vector<Role> m_taskRoles; ///< By label.
};

} // namespace stepscope

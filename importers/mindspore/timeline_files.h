#pragma once

#include "importers/mindspore/profile_files.h"
#include "importers/trace/dialect.h"
#include "model/rank/reported/timeline_figures.h"

#include <set>

namespace stepscope::mindspore {

/// The display timeline of a classic folder, and its summary.
class TimelineFiles final : private TraceDialect {
public:
    void readEvents(ProfileFiles& files);
    void finish(ProfileFiles& files);

private:
    enum class TrackUse : std::uint8_t {
        Steps,
        Scopes,
        Overlap,
        Communication,
        HostOperators,
        GpuOperators,
        AiCpu,
        Device
    };
    struct Execution {
        Kernel kernel;
        LabelId label = 0;
        TextId type = 0;
    };

    std::vector<std::string_view> argumentKeys() const override { return {"type"}; }
    bool watches(const Label& /*label*/) override { return true; }
    void observe(TraceEvent& event, RankWriter& writer) override;
    bool claim(RankWriter& writer) override;

    TrackUse useOf(TrackId track, RankWriter& writer);
    void addKernels(RankWriter& writer);

    bool m_onAscend = true;
    bool m_hasEvents = false;
    std::vector<TrackUse> m_uses; ///< By track.
    std::vector<Execution> m_executions;
    Nanos m_total = 0;
    std::int64_t m_count = 0;
    std::set<TrackId> m_streams;
    std::set<LabelId> m_labels;
};

} // namespace stepscope::mindspore

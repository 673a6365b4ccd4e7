#include "importers/trace/frame_dialect.h"

#include <algorithm>

namespace stepscope {
namespace {

class FrameDialect final : public TraceDialect {
public:
    bool watches(const Label& label) override { return label.category == "frame"; }

    void observe(TraceEvent& event, RankWriter& /*writer*/) override
    {
        if (event.phase == 'X')
            m_frames.push_back({{event.start, event.start + event.duration}, event.id, event.label});
    }

    bool claim(RankWriter& writer) override
    {
        std::ranges::stable_sort(m_frames, {}, [](const Landmark& frame) { return frame.span.begin; });
        StepNumber number = 0;
        for (const Landmark& frame : m_frames) {
            writer.labels().traits[frame.label].phase = Phase::Step;
            writer.addStep(++number, frame.span);
        }
        return !m_frames.empty();
    }

private:
    std::vector<Landmark> m_frames;
};

} // namespace

std::unique_ptr<TraceDialect> frameDialect()
{
    return std::make_unique<FrameDialect>();
}

} // namespace stepscope

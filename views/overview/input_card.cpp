#include "model/rank/steps/step_trace.h"
#include "views/charts/flow_diagram.h"
#include "views/overview/card.h"

#include <QAbstractButton>

#include <algorithm>

namespace stepscope {
namespace {

bool hasFault(const std::vector<FlowStage>& stages)
{
    return std::ranges::any_of(stages, &FlowStage::atFault);
}

/// Of the ranks with a stage at fault, the one with the longest step interval.
const RankEntry* mostStarved(const Run& run, const std::stop_token& stop)
{
    const RankEntry* worst = nullptr;
    Nanos longest = -1;
    for (const RankEntry& entry : run.ranks) {
        throwIfStopped(stop);
        if (entry.isPending())
            return nullptr;
        if (!entry.rank || !hasFault(inputFlow(*entry.rank)))
            continue;
        const auto average = entry.rank->result<AverageStep>();
        const Nanos interval = average ? average->figures.times.interval : 0;
        if (interval > longest) {
            longest = interval;
            worst = &entry;
        }
    }
    return worst;
}

class InputCard final : public Card {
    Q_DECLARE_TR_FUNCTIONS(InputCard)

public:
    InputCard(Workbench& bench, FlowDiagram* diagram)
        : Card(bench, tr("Data pipeline"), diagram,
               {ProfilePart::Queues,
                tr("No input queues, data loader or copies to the device were recorded."),
                Topic::RecordInput}),
          m_diagram(diagram), m_followsFault(bench.rank() == bench.run()->ranks.front().number)
    {
        setObjectName(QStringLiteral("input-card"));
        m_switchLink = addLink({}, [this] {
            m_followsFault = m_shownRank == this->bench().rank();
            reload();
        });
        addLink(tr("Details"),
                [this] { this->bench().showPage(QStringLiteral("pipeline"), {}, m_shownRank); });
        connect(&bench, &Workbench::changed, this, [this](Changes changes) {
            m_followsFault =
                m_followsFault && (changes.testFlag(Change::Run) || !changes.testFlag(Change::Rank));
        });
    }

private:
    Read reader() override
    {
        return [this, run = bench().run(),
                followsFault = m_followsFault](const Rank& rank, const std::stop_token& stop) -> Show {
            std::vector<FlowStage> stages = inputFlow(rank);
            if (stages.empty())
                return {};
            const RankEntry* starved = hasFault(stages) ? nullptr : mostStarved(*run, stop);
            if (starved && followsFault)
                stages = inputFlow(*starved->rank);
            return [this, stages, followsFault,
                    other = starved ? std::optional(starved->number) : std::nullopt] {
                show(stages, other, followsFault);
            };
        };
    }

    /// One starved rank holds up all the others, so it is shown until the user asks for a certain rank.
    void show(const std::vector<FlowStage>& stages, std::optional<int> starved, bool followsFault)
    {
        const bool showsOther = starved && followsFault;
        m_shownRank = showsOther ? *starved : bench().rank();
        setSubtitle(
            (showsOther ? tr("rank %1, which waits longest for data") : tr("rank %1")).arg(m_shownRank));
        m_switchLink->setVisible(starved.has_value());
        m_switchLink->setText(showsOther ? tr("Show rank %1").arg(bench().rank())
                                         : tr("Rank %1 waits for data").arg(starved.value_or(0)));
        setExplanation(flowExplanation(stages));
        m_diagram->setStages(stages);
    }

    void clear() override
    {
        m_shownRank = bench().rank();
        setSubtitle({});
        setExplanation(flowExplanation({}));
        m_switchLink->hide();
    }

    FlowDiagram* m_diagram;
    QAbstractButton* m_switchLink;
    bool m_followsFault;
    int m_shownRank = 0;
};

} // namespace

Card* makeInputCard(Workbench& bench)
{
    return new InputCard(bench, new FlowDiagram);
}

} // namespace stepscope

#include "views/ranks/ranks_page.h"

#include "views/ranks/breakdown_section.h"
#include "views/ranks/free_time_section.h"
#include "views/ranks/kernel_sections.h"
#include "views/ranks/rank_map_section.h"
#include "views/shell/image_export.h"

#include <QBoxLayout>

#include <utility>

namespace stepscope {
namespace {

class RanksPage final : public Page {
    Q_DECLARE_TR_FUNCTIONS(RanksPage)

public:
    explicit RanksPage(Workbench& bench)
        : Page(bench), m_breakdown(new BreakdownSection(bench)), m_map(new RankMapSection(bench)),
          m_freeTime(new FreeTimeSection(bench)), m_computing(KernelSection::computing(bench)),
          m_communication(KernelSection::communication(bench)),
          m_steps(new ReportTable(
              bench, {.name = QStringLiteral("steps"),
                      .title = tr("Steps"),
                      .columns = {"rank", "step", "span_us", "computing_us", "not_overlapped_us",
                                  "overlapped_us", "free_us", "copying_us", "launched_computing_us"},
                      .fitRows = 10,
                      .emptyText = tr("No steps are recorded.")}))
    {
        auto* steps = new Section(tr("Steps"), m_steps);
        steps->setSubtitle(tr("the numbers behind the bars"));
        steps->setCollapsible();
        steps->setCollapsed(true);
        QVBoxLayout* column = makeScrollingColumn();
        for (Section* section :
             std::initializer_list<Section*>{m_breakdown, m_computing, m_communication, m_freeTime, steps})
            column->addWidget(section);
        // Where the bars cannot show all ranks, the map leads to the others.
        constexpr std::size_t kFewRanks = 16;
        column->insertWidget(column->indexOf(bench.run()->ranks.size() > kFewRanks
                                                 ? static_cast<Section*>(m_computing)
                                                 : m_freeTime),
                             m_map);
        m_map->arranged = [this](std::vector<int> ranks) { m_breakdown->setOrder(std::move(ranks)); };
        column->addStretch(1);
        addCommand(CommandMenu::Export, tr("The chart of the ranks…"), {},
                   [this] { exportImage(this->bench(), QStringLiteral("ranks.png"), *m_breakdown); });
        addCommand(CommandMenu::Export, tr("The map of ranks by step…"), {}, [this] {
            exportImage(this->bench(), QStringLiteral("rank-map.png"),
                        *m_map->findChild<QWidget*>(QStringLiteral("rank-map")));
        });
    }

private:
    void refresh(Changes changes) override
    {
        m_breakdown->refresh(changes);
        m_map->refresh(changes);
        if (changes.testAnyFlags(Change::Run | Change::Step))
            m_steps->loadReport("steps", {.step = bench().step()});
        // Other ranks that finish loading must not disturb the open tables.
        const RankEntry& entry = *bench().rankEntry();
        const bool isSameData = std::exchange(m_shownRank, entry.rank) == entry.rank && entry.rank;
        if (!isSameData || changes.testFlag(Change::Step)) {
            m_computing->refresh();
            m_communication->refresh();
            m_freeTime->refresh();
        }
    }

    BreakdownSection* m_breakdown;
    RankMapSection* m_map;
    FreeTimeSection* m_freeTime;
    KernelSection* m_computing;
    KernelSection* m_communication;
    ReportTable* m_steps;
    std::shared_ptr<const Rank> m_shownRank;
};

} // namespace

Page* makeRanksPage(Workbench& bench)
{
    return new RanksPage(bench);
}

} // namespace stepscope

#include "views/overview/overview_page.h"

#include "views/compare/comparison_section.h"
#include "views/overview/card.h"
#include "views/overview/findings_panel.h"
#include "views/overview/key_figures.h"

#include <QBoxLayout>

#include <array>

namespace stepscope {
namespace {

class OverviewPage final : public Page {
public:
    explicit OverviewPage(Workbench& bench)
        : Page(bench), m_comparison(new ComparisonSection(bench)), m_figures(new KeyFigures(bench)),
          m_cards{makeStepTraceCard(bench, *this), makeInputCard(bench), makeOperatorsCard(bench),
                  makeTimelineCard(bench, *this)}
    {
        const auto [stepTrace, input, operators, timeline] = m_cards;
        auto* lastRow = new QHBoxLayout;
        lastRow->setSpacing(48);
        lastRow->addWidget(operators, 3, Qt::AlignTop);
        lastRow->addWidget(timeline, 2, Qt::AlignTop);

        QVBoxLayout* column = makeScrollingColumn();
        column->addWidget(m_comparison);
        column->addWidget(makeFindingsPanel(bench, m_figures));
        column->addWidget(stepTrace);
        column->addWidget(input);
        column->addLayout(lastRow);
        column->addStretch(1);
    }

private:
    void refresh(Changes changes) override
    {
        if (changes.testAnyFlags(Change::Run | Change::Rank | Change::Step))
            m_figures->refresh();
        if (changes.testAnyFlags(Change::Run | Change::Rank | Change::Step | Change::Baseline))
            m_comparison->refresh();
        for (Card* card : m_cards)
            card->refresh(changes);
    }

    ComparisonSection* m_comparison;
    KeyFigures* m_figures;
    std::array<Card*, 4> m_cards;
};

} // namespace

Page* makeOverviewPage(Workbench& bench)
{
    return new OverviewPage(bench);
}

} // namespace stepscope

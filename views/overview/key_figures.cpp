#include "views/overview/key_figures.h"

#include "views/look/widgets.h"

#include <QGridLayout>
#include <QLabel>

#include <algorithm>

namespace stepscope {
KeyFigures::KeyFigures(Workbench& bench) : m_bench(bench), m_grid(new QGridLayout(this))
{
    setObjectName(QStringLiteral("key-figures"));
    m_grid->setContentsMargins(0, 0, 0, 0);
    m_grid->setHorizontalSpacing(32);
    m_grid->setVerticalSpacing(2);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void KeyFigures::refresh()
{
    const RankEntry* entry = m_bench.rankEntry();
    m_jobs.run(
        [rank = entry ? entry->rank : nullptr, step = m_bench.step()](const std::stop_token&) {
            return rank ? keyFiguresOf(*rank, step) : std::vector<KeyFigure>();
        },
        [this](std::vector<KeyFigure> figures) {
            if (!figures.empty() && m_bench.run() && m_bench.run()->ranks.size() > 1)
                figures.front().caption = tr("%1, rank %2").arg(figures.front().caption).arg(m_bench.rank());
            showFigures(figures);
        });
}

void KeyFigures::showFigures(const std::vector<KeyFigure>& figures)
{
    qDeleteAll(findChildren<QLabel*>());
    for (int column = 0; const KeyFigure& figure : figures) {
        for (int row = 0; QLabel* label : {makeLabel(figure.value, TextStyle::Headline),
                                           makeLabel(figure.caption, TextStyle::Small)}) {
            label->setToolTip(plainToolTip(figure.definition));
            m_grid->addWidget(label, row++, column);
        }
        ++column;
    }
}

} // namespace stepscope

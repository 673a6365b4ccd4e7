#include "views/timeline/range_panel.h"

#include "model/timeline/range_statistics.h"
#include "views/look/widgets.h"
#include "views/tables/report_table.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QLabel>

namespace stepscope {

RangePanel::RangePanel(Workbench& bench, TimelineState& state, QWidget* parent)
    : QWidget(parent), m_state(state), m_length(makeLabel({}, TextStyle::Heading)),
      m_detail(makeLabel({}, TextStyle::Muted)),
      m_widen(makeLink(tr("Measure all tracks"),
                       [this] { m_state.setRange(MeasuredRange{m_state.range()->span}); })),
      m_table(new ReportTable(bench, {.name = QStringLiteral("timeline-range"),
                                      .title = tr("Slices in the range"),
                                      .sortKey = "total_us",
                                      .barKey = "self_us",
                                      .emptyText = tr("No slice of these tracks lies in the range.")}))
{
    auto* heading = new QHBoxLayout;
    heading->setSpacing(16);
    for (QLabel* label : {m_length, m_detail}) {
        label->setWordWrap(false);
        heading->addWidget(label);
    }
    heading->addWidget(m_widen);
    heading->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 4, 16, 4);
    layout->setSpacing(4);
    layout->addLayout(heading);
    layout->addWidget(m_table, 1);

    connect(m_table, &ReportTable::rowActivated, this, [this, &bench](std::size_t row) {
        bench.setFindText(toQString(plainText(m_table->table()->cell(row, 0), Unit::Text)));
    });
    connect(&state, &TimelineState::changed, this, [this](Aspects aspects) {
        if (aspects.testAnyFlags(Aspect::Range | Aspect::Rows) && !m_state.isRangeDragged())
            showRange();
    });
}

void RangePanel::showRange()
{
    const auto& range = m_state.range();
    m_widen->setVisible(range && !range->rows.empty());
    if (!range) {
        m_table->setTable(nullptr);
        return;
    }
    std::vector<TrackChoice> choices = m_state.tracksOf(*range);
    std::size_t tracks = 0;
    for (const TrackChoice& choice : choices)
        tracks += choice.tracks.size();
    const TimeSpan span = range->span;
    m_length->setText(formatExactTime(clampedDifference(span.end, span.begin)));
    m_detail->setText(tr("From %1 to %2, on %Ln tracks", nullptr, int(tracks))
                          .arg(formatExactTime(span.begin), formatExactTime(span.end)));
    m_table->load([choices = std::move(choices), span](const std::stop_token& stop) {
        return rangeStatistics(choices, span, stop);
    });
}

} // namespace stepscope

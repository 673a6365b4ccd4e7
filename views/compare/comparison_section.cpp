#include "views/compare/comparison_section.h"

#include "model/core/quantities.h"
#include "model/run/comparison.h"
#include "views/look/section.h"
#include "views/look/widgets.h"
#include "views/shell/report_export.h"
#include "views/tables/report_table.h"

#include <QGridLayout>
#include <QLabel>
#include <QPainter>

#include <array>

namespace stepscope {
namespace {

/// A difference as a bar from zero, over a band that shows the noise. The bars of a table share one range.
class DeltaBar final : public QWidget {
public:
    DeltaBar(const Difference& difference, TimeSpan range, Meaning meaning)
        : m_difference(difference), m_range(range), m_meaning(meaning)
    {
        setFixedHeight(Theme::rowHeight());
        setMinimumWidth(80);
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = Theme::current();
        const auto xOf = [this](Nanos time) {
            return int(double(time - m_range.begin) * (width() - 1) /
                       double(std::max<Nanos>(1, m_range.length())));
        };
        const auto between = [&](Nanos from, Nanos to, int inset) {
            return QRect(QPoint(xOf(std::min(from, to)), inset),
                         QPoint(xOf(std::max(from, to)), height() - 1 - inset));
        };
        QPainter painter(this);
        if (m_difference.noise)
            painter.fillRect(between(-*m_difference.noise, *m_difference.noise, 2), theme.panel);
        painter.fillRect(between(0, m_difference.delta(), height() / 4), theme.fill(m_meaning));
        painter.fillRect(between(0, 0, 0), theme.muted);
    }

    Difference m_difference;
    TimeSpan m_range;
    Meaning m_meaning;
};

} // namespace

ComparisonSection::ComparisonSection(Workbench& bench)
    : m_bench(bench), m_section(new Section(tr("Comparison"))),
      m_headline(makeLabel({}, TextStyle::Headline)), m_explanation(makeLabel({}, TextStyle::Muted)),
      m_split(new QWidget), m_grid(new QGridLayout(m_split)),
      m_table(new ReportTable(bench, {.name = QStringLiteral("compare"),
                                      .title = tr("Changes by operator"),
                                      .hidden = {"baseline_calls", "current_calls"},
                                      .fitRows = 6,
                                      .followsFind = true,
                                      .emptyText = tr("Neither side has operators.")}))
{
    m_headline->setObjectName(QStringLiteral("comparison-headline"));
    m_explanation->setObjectName(QStringLiteral("comparison-explanation"));
    for (QLabel* label : {m_headline, m_explanation}) {
        label->setWordWrap(true);
        label->setMinimumWidth(1);
        m_section->addBody(label, 0);
    }
    m_grid->setContentsMargins(0, 8, 0, 8);
    m_grid->setHorizontalSpacing(24);
    m_grid->setVerticalSpacing(0);
    m_grid->setColumnStretch(5, 1);

    m_section->addBody(m_split, 0);
    m_section->addBody(m_table, 0);
    m_section->addLink(tr("Operators"), [&bench] { bench.showPage(QStringLiteral("operators")); });
    m_section->addLink(tr("Flame graph"), [&bench] { bench.showPage(QStringLiteral("call-tree")); });
    m_section->addLink(tr("Export as a web page"), [&bench] { exportReport(bench); });
    m_section->addLink(tr("Stop comparing"), [&bench] { bench.setBaseline(nullptr); });
    connect(m_table, &ReportTable::rowActivated, this, [this](std::size_t row) {
        m_bench.showPage(QStringLiteral("operators"),
                         toQString(plainText(m_table->table()->cell(row, 0), Unit::Text)));
    });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_section);
    hide();
}

void ComparisonSection::refresh()
{
    const RunPtr baseline = m_bench.baseline();
    setVisible(bool(baseline));
    if (!baseline)
        return m_jobs.cancel();
    m_section->setSubtitle(tr("%1 against %2").arg(m_bench.scopeText(), toQString(baseline->name)));
    if (m_headline->text().isEmpty())
        m_headline->setText(tr("Comparing…"));
    m_jobs.run([run = m_bench.run(), scope = m_bench.scope()](
                   const std::stop_token& stop) { return compare(*run, scope, *scope.baseline, stop); },
               [this](const Comparison& comparison) { showComparison(comparison); },
               [this](const QString& message) {
                   showComparison({});
                   m_headline->setText(message);
               });
}

void ComparisonSection::showComparison(const Comparison& comparison)
{
    m_headline->setText(asHeadline(comparison.headline()));
    m_explanation->setText(comparison.explanation());
    m_table->setTable(comparisonTable(comparison));
    m_table->sortBy("delta_us", !comparison.isFaster());
    qDeleteAll(m_split->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    if (!comparison.meanStep)
        return;

    std::vector<StepPartChange> rows = comparison.parts;
    rows.insert(rows.begin(), {*comparison.meanStep, {}, tr("Mean step")});
    TimeSpan range;
    for (const StepPartChange& row : rows) {
        const Nanos noise = row.noise.value_or(0);
        range = range.hull({std::min(row.delta(), -noise), std::max(row.delta(), noise)});
    }
    for (int column = 1; const QString& title : {tr("Baseline"), tr("Current"), tr("Difference")})
        m_grid->addWidget(makeLabel(title, TextStyle::Small), 0, column++, Qt::AlignRight);
    constexpr std::array kMeanings = {Meaning::Host, Meaning::Compute, Meaning::Communication, Meaning::Host};
    for (int line = 1; const StepPartChange& row : rows) {
        const TextStyle style = line == 1 ? TextStyle::Strong : TextStyle::Body;
        QLabel* title = makeLabel(row.title, style);
        title->setIndent(line == 1 ? 0 : 12);
        m_grid->addWidget(title, line, 0);
        m_grid->addWidget(makeLabel(formatDuration(row.baseline), style), line, 1, Qt::AlignRight);
        m_grid->addWidget(makeLabel(formatDuration(row.current), style), line, 2, Qt::AlignRight);
        m_grid->addWidget(
            makeLabel(formatDelta(row.delta()), row.isNoise() ? TextStyle::Muted : TextStyle::Strong), line,
            3, Qt::AlignRight);
        if (row.isNoise() && row.delta() != 0)
            m_grid->addWidget(makeLabel(tr("within the noise"), TextStyle::Muted), line, 4);
        m_grid->addWidget(new DeltaBar(row, range, kMeanings[line - 1]), line, 5);
        ++line;
    }
}

} // namespace stepscope

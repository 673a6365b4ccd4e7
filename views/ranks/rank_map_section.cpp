#include "views/ranks/rank_map_section.h"

#include "model/core/quantities.h"
#include "model/run/collectives.h"
#include "views/charts/heat_map.h"
#include "views/look/widgets.h"
#include "views/ranks/sizes_editor.h"
#include "views/tables/report_table.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>

#include <cmath>

namespace stepscope {
namespace {

Meaning meaningOf(Measure measure)
{
    switch (measure) {
    case Measure::NotOverlapped:
    case Measure::Overlapped:
    case Measure::Bubble:
    case Measure::PointToPoint:
    case Measure::Collective:
    case Measure::Wait:
    case Measure::Caused:
        return Meaning::Communication;
    case Measure::Computing:
    case Measure::Body:
    case Measure::Work:
        return Meaning::Compute;
    case Measure::Interval:
        return Meaning::Input;
    case Measure::PeakMemory:
    case Measure::MemoryShare:
        return Meaning::Copy;
    default:
        return Meaning::Host;
    }
}

QString titleOf(Measure measure)
{
    return QCoreApplication::translate("Reports", columnOf(measure).title.c_str());
}

QString formatMeasure(double value, Measure measure, bool isDifference = false)
{
    const Unit unit = columnOf(measure).unit;
    const double size = std::abs(value);
    const QString text = unit == Unit::Bytes     ? formatBytes(std::llround(size))
                         : unit == Unit::Percent ? formatShare(size, 100)
                                                 : formatDuration(std::llround(size));
    return value < 0 ? u'−' + text : isDifference && value > 0 ? u'+' + text : text;
}

/// Replaces the items, and keeps the choice if it is still offered.
void offer(QComboBox& box, const std::vector<std::pair<QString, int>>& items, int otherwise)
{
    const QVariant chosen = box.property("chosen");
    box.clear();
    for (const auto& [text, value] : items)
        box.addItem(text, value);
    const int kept = box.findData(chosen);
    box.setCurrentIndex(std::max(0, chosen.isValid() && kept >= 0 ? kept : box.findData(otherwise)));
}

} // namespace

RankMapSection::RankMapSection(Workbench& bench)
    : Section(tr("Ranks by step")), m_bench(bench), m_map(new HeatMap(tr("Ranks by step"))),
      m_table(new ReportTable(
          bench, {.name = QStringLiteral("balance"),
                  .title = tr("Ranks side by side"),
                  .columns = {"rank", "stage", "computing_us", "computing_over_stage_us",
                              "free_over_stage_us", "bubble_us", "point_to_point_us", "caused_wait_us"},
                  .fitRows = 5}))
{
    setObjectName(QStringLiteral("rank-map-section"));
    setExplanation(tr(
        "Click a cell to select its rank and step; double-click to see it on the timeline. Drag to zoom."));
    setCollapsible();
    m_map->setObjectName(QStringLiteral("rank-map"));
    addBody(makeControls(), 0);
    addBody(m_map, 0);
    addBody(m_table, 0);
    m_map->clicked = [this](const HeatCell& cell) {
        const int rank = m_columns[cell.column];
        const std::optional<StepNumber> step = m_rows[cell.row];
        m_bench.setRank(rank);
        m_bench.setStep(step);
    };
    m_map->activated = [this](const HeatCell& cell) {
        const RankEntry& entry = *m_measures->run()->find(m_columns[cell.column]);
        const Step* step = m_rows[cell.row] ? entry.rank->summary().findStep(*m_rows[cell.row]) : nullptr;
        if (const auto span = step ? step->window : entry.rank->summary().extent)
            m_bench.showPlace({entry.number, *span});
    };
}

QWidget* RankMapSection::makeControls()
{
    auto* controls = new QWidget;
    auto* row = new QHBoxLayout(controls);
    row->setContentsMargins({});
    const auto addBox = [&](const char* name, const QString& title) {
        auto* box = new QComboBox;
        box->setObjectName(QLatin1String(name));
        box->setAccessibleName(title);
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        box->setMaxVisibleItems(int(kMeasureCount));
        connect(box, &QComboBox::activated, this, [this, box] {
            box->setProperty("chosen", box->currentData());
            draw();
        });
        row->addWidget(box);
        return box;
    };
    const auto addCheck = [&](const char* name, const QString& text) {
        auto* check = new QCheckBox(text);
        check->setObjectName(QLatin1String(name));
        connect(check, &QCheckBox::toggled, this, [this] { draw(); });
        row->addWidget(check);
        return check;
    };
    m_measure = addBox("measure", tr("Measure"));
    m_grouping = addBox("grouping", tr("Grouping"));
    m_sorts = addCheck("sorts", tr("Highest first"));
    m_againstStage = addCheck("against-stage", tr("Against its stage"));
    m_againstStage->setToolTip(
        plainToolTip(tr("Subtracts the median of the rank's pipeline stage, as stages do different work.")));
    row->addStretch();
    m_sizes = new SizesEditor(*m_bench.run());
    m_sizes->changed = [this] { measure(); };
    m_sizes->hide();
    row->addWidget(m_sizes);
    return controls;
}

void RankMapSection::refresh(Changes changes)
{
    if (changes.testFlag(Change::Run))
        measure();
    else if (changes.testAnyFlags(Change::Step | Change::Theme))
        draw();
    else
        showSelection();
}

void RankMapSection::measure()
{
    m_jobs.run(
        [run = m_bench.run(), typed = m_sizes->typed()](const std::stop_token& stop) {
            return std::make_shared<const RankMeasures>(run, typed, stop);
        },
        [this](std::shared_ptr<const RankMeasures> measures) {
            m_measures = std::move(measures);
            offerChoices();
            draw();
        });
}

void RankMapSection::offerChoices()
{
    std::vector<std::pair<QString, int>> measures;
    for (int measure = 0; measure < int(kMeasureCount); ++measure) {
        if (m_measures->isRecorded(Measure(measure)))
            measures.emplace_back(titleOf(Measure(measure)), measure);
    }
    // It opens on the measure in which some rank stands out most from its stage.
    const auto excess = [this](Measure measure) {
        const std::vector<std::optional<double>> values = m_measures->values(measure, {}, true);
        return values.empty() ? std::nullopt : std::ranges::max(values);
    };
    offer(*m_measure, measures,
          int(excess(Measure::Free) > excess(Measure::Computing) ? Measure::Free : Measure::Computing));

    const auto divides = [this](RankGrouping grouping) {
        for (std::size_t index = 0; index < m_measures->ranks().size(); ++index) {
            if (m_measures->groupOf(index, grouping) != m_measures->groupOf(0, grouping))
                return true;
        }
        return false;
    };
    std::vector<std::pair<QString, int>> groupings{{tr("Not grouped"), int(RankGrouping::None)}};
    for (const auto& [text, grouping] : {std::pair(tr("By host"), RankGrouping::Host),
                                         {tr("By pipeline stage"), RankGrouping::Stage},
                                         {tr("By tensor-parallel group"), RankGrouping::Tensor},
                                         {tr("By pipeline-parallel group"), RankGrouping::Pipeline},
                                         {tr("By data-parallel group"), RankGrouping::Data}}) {
        if (divides(grouping))
            groupings.emplace_back(text, int(grouping));
    }
    offer(*m_grouping, groupings, int(RankGrouping::Stage));
    m_grouping->setVisible(groupings.size() > 1);
    m_againstStage->setText(divides(RankGrouping::Stage) ? tr("Against its stage")
                                                         : tr("Against the median"));
    const bool isSeveral = m_measures->ranks().size() > 1;
    m_againstStage->setVisible(isSeveral);
    m_sorts->setVisible(isSeveral);
    m_sizes->setVisible(isSeveral && !m_measures->layout().isComplete());
    m_sizes->suggest(*m_measures);
    setVisible(!measures.empty() && (isSeveral || m_measures->run()->stepNumbers().size() > 1));
}

Measure RankMapSection::chosenMeasure() const
{
    return Measure(m_measure->currentData().toInt());
}

RankGrouping RankMapSection::chosenGrouping() const
{
    return RankGrouping(m_grouping->currentData().toInt());
}

QString RankMapSection::groupName(std::size_t index) const
{
    const std::optional<int> group = m_measures->groupOf(index, chosenGrouping());
    if (!group)
        return {};
    if (chosenGrouping() == RankGrouping::Host)
        return toQString(m_measures->ranks()[index].entry->rank->summary().host);
    return (chosenGrouping() == RankGrouping::Stage ? tr("Stage %1") : tr("Group of rank %1")).arg(*group);
}

void RankMapSection::draw()
{
    if (!m_measures)
        return;
    const Measure measure = chosenMeasure();
    const bool isDifference = m_againstStage->isChecked();
    const std::vector<std::size_t> order = m_measures->order(
        chosenGrouping(), m_sorts->isChecked() ? m_measures->values(measure, m_bench.step(), isDifference)
                                               : std::vector<std::optional<double>>());
    HeatData data{.rowTitle = tr("Step"), .columnTitle = tr("Rank"), .meaning = meaningOf(measure)};
    QStringList groups;
    m_columns.clear();
    for (const std::size_t index : order) {
        groups.append(groupName(index));
        if (chosenGrouping() != RankGrouping::None &&
            (data.bands.empty() || data.bands.back().name != groups.back()))
            data.bands.push_back({int(m_columns.size()), groups.back()});
        m_columns.push_back(m_measures->ranks()[index].entry->number);
        data.columns.append(QString::number(m_columns.back()));
    }
    m_rows.clear();
    const auto addRow = [&](std::optional<StepNumber> step) {
        const std::vector<std::optional<double>> values = m_measures->values(measure, step, isDifference);
        const std::size_t before = data.cells.size();
        for (std::size_t column = 0; column < order.size(); ++column) {
            if (const auto value = values[order[column]])
                data.cells.push_back({int(m_rows.size()), int(column), *value});
        }
        if (data.cells.size() == before)
            return;
        m_rows.push_back(step);
        data.rows.append(step ? QString::number(*step) : tr("All"));
    };
    for (const StepNumber step : m_measures->run()->stepNumbers()) {
        if (step != kNoStep)
            addRow(step);
    }
    if (m_rows.size() != 1)
        addRow(std::nullopt);
    data.format = [measure, isDifference](double value) {
        return formatMeasure(value, measure, isDifference);
    };
    data.describe = [ranks = m_columns, steps = m_rows, groups](const HeatCell& cell) {
        const QString place = steps[cell.row]
                                  ? tr("Rank %1, step %2").arg(ranks[cell.column]).arg(*steps[cell.row])
                                  : tr("Rank %1, all steps").arg(ranks[cell.column]);
        return groups[cell.column].isEmpty() ? place : place + QStringLiteral(" · ") + groups[cell.column];
    };
    m_map->setData(std::move(data));
    m_measure->setToolTip(plainToolTip(columnOf(measure).explanation()));
    m_table->load([measures = m_measures, step = m_bench.step()](const std::stop_token&) {
        return balanceTable(measures, {.step = step});
    });

    constexpr qsizetype kLongestList = 60;
    const std::vector<int> missing = m_measures->missingRanks();
    const QString list = toQString(rankListText(missing));
    setSubtitle(missing.empty()              ? QString()
                : list.size() > kLongestList ? tr("%Ln ranks were not captured", nullptr, int(missing.size()))
                                             : tr("not captured: %1").arg(list));
    showSelection();
    if (arranged)
        arranged(m_columns);
}

QString RankMapSection::factsOfRank() const
{
    const auto& ranks = m_measures->ranks();
    const auto own = std::ranges::find(ranks, m_bench.rank(),
                                       [](const RankMeasures::OfRank& each) { return each.entry->number; });
    if (own == ranks.end() || ranks.size() < 2)
        return {};
    QStringList facts;
    for (const Measure measure : {Measure::Computing, Measure::Free}) {
        if (const auto over = m_measures->values(measure, m_bench.step(), true)[own - ranks.begin()])
            facts.append(titleOf(measure) + u' ' + formatMeasure(*over, measure, true));
    }
    if (facts.empty())
        return {};
    const bool hasStages = m_grouping->findData(int(RankGrouping::Stage)) >= 0;
    QString text =
        own->stage && hasStages
            ? tr("Rank %1 against the median of stage %2: %3.")
                  .arg(m_bench.rank())
                  .arg(*own->stage)
                  .arg(facts.join(tr(", ")))
            : tr("Rank %1 against the median rank: %2.").arg(m_bench.rank()).arg(facts.join(tr(", ")));
    const auto bubble = own->value(Measure::Bubble, m_bench.step());
    const auto exposed = own->value(Measure::PointToPoint, m_bench.step());
    if (bubble && exposed > 0)
        text += u' ' +
                tr("Its bubble is %1 and its exposed point-to-point time %2.")
                    .arg(formatMeasure(*bubble, Measure::Bubble), formatMeasure(*exposed, Measure::Bubble));
    else if (bubble > 0)
        text += u' ' + tr("Its bubble is %1.").arg(formatMeasure(*bubble, Measure::Bubble));
    return text;
}

void RankMapSection::showSelection()
{
    if (!m_measures)
        return;
    const auto column = std::ranges::find(m_columns, m_bench.rank());
    const auto row = std::ranges::find(m_rows, m_bench.step());
    m_map->setSelected(column == m_columns.end()
                           ? std::nullopt
                           : std::optional(QPoint(int(column - m_columns.begin()),
                                                  row == m_rows.end() ? -1 : int(row - m_rows.begin()))));
    setRemark(factsOfRank());
    m_table->selectWhere("rank", std::to_string(m_bench.rank()));
}

} // namespace stepscope

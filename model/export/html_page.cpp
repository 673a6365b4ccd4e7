#include "model/export/html_page.h"

#include "model/core/quantities.h"
#include "model/core/save_file.h"
#include "model/export/html.h"
#include "model/export/html_timeline.h"
#include "model/findings/finding.h"
#include "model/rank/reported/operator_types.h"
#include "model/rank/steps/step_picture.h"
#include "model/rank/steps/step_times.h"
#include "model/reports/catalog.h"
#include "model/run/comparison.h"
#include "model/table/readable_text.h"
#include "model/table/row_query.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

using namespace html;

constexpr std::size_t kTopRows = 12;
constexpr std::size_t kMostRanks = 64;

const char* classOf(StepPart part)
{
    switch (part) {
    case StepPart::Interval:
        return "input";
    case StepPart::Backward:
        return "backward";
    case StepPart::Tail:
    case StepPart::Optimizer:
        return "optimizer";
    case StepPart::BeforeOptimizer:
    case StepPart::AfterOptimizer:
        return "tail";
    case StepPart::Communication:
        return "communication";
    default:
        return "compute";
    }
}

class HtmlPage {
    Q_DECLARE_TR_FUNCTIONS(HtmlPage)

public:
    HtmlPage(const RunPtr& run, const Scope& scope, const std::stop_token& stop)
        : m_run(run), m_scope(scope), m_stop(stop), m_ranks(scope.ranksOf(*run))
    {
        const Diagnosis diagnosis = diagnose(run, scope.step, stop);
        QStringList about{toQString(run->name), tr("%Ln ranks", nullptr, int(m_ranks.size()))};
        if (scope.step)
            about << tr("step %1").arg(*scope.step);
        if (diagnosis.stepTime)
            about << tr("step time %1").arg(formatDuration(*diagnosis.stepTime));
        if (run->madeUp)
            about << tr("all figures are made up");
        m_body << tag("div", about.join(u" · "), "muted");
        if (scope.baseline)
            addComparison(compare(*run, scope, *scope.baseline, stop));
        addFindings(diagnosis);
        if (m_ranks.empty())
            return;
        const auto atFault = std::ranges::find(
            m_ranks, diagnosis.findings.empty() ? std::nullopt : diagnosis.findings.front().rank,
            &RankEntry::number);
        const RankEntry& shown = atFault == m_ranks.end() ? *m_ranks.front() : **atFault;
        addPlan(diagnosis);
        addEvidence(diagnosis, shown);
        if (diagnosis.isReplayed)
            addReport(tr("Critical path"), tr("the work that sets the length of a step"), "critical-path", {},
                      {"name", "kind", "time_us", "percent"}, "time_us");
        addStepTrace(shown);
        addRanks();
        addReport(tr("Collectives"), tr("by group, kind and size"), "bandwidth", {},
                  {"group", "kind", "count", "bytes", "transfer_us", "bus_gbps"}, "transfer_us");
        addReport(tr("Longest waits in collectives"), {}, "collectives", {},
                  {"name", "group", "step", "awaited_rank", "wait_us", "transfer_us", "bytes"}, "wait_us");
        addReport(
            tr("Operators by shape"), tr("rank %1").arg(shown.number), "device-operators", {shown.number},
            {"name", "input_shapes", "count", "device_us", "tflops", "gbps", "peak_percent"}, "device_us");
        addTypes(shown);
        addOperators(shown);
    }

    const Html& body() const { return m_body; }

private:
    void addFindings(const Diagnosis& diagnosis)
    {
        m_body << (m_scope.baseline ? heading(tr("This run by itself"), diagnosis.headline())
                                    : tag("h1", diagnosis.headline()))
               << tag("p", diagnosis.explanation(), "muted");
        Html rows;
        for (const Finding& finding : diagnosis.findings) {
            Html text = tag("b", finding.title);
            if (&finding != diagnosis.findings.data())
                text << tag("div", finding.detail, "muted");
            rows << tag("tr", tag("td", severityTitle(finding.severity),
                                  finding.severity == Severity::Problem ? "problem" : "muted")
                                  << tag("td", tag("b", diagnosis.costText(finding)))
                                  << tag("td", text << tag("div", finding.advice), "text wide"));
        }
        m_body << tag("table", rows);
        Html obstacles;
        for (const QString& obstacle : diagnosis.obstacles())
            obstacles << tag("li", obstacle);
        if (!obstacles.markup().isEmpty())
            m_body << tag("details", tag("summary", tr("What could not be checked")) << tag("ul", obstacles),
                          "muted");
    }

    void addPlan(const Diagnosis& diagnosis)
    {
        QList<QStringList> rows;
        for (const PlannedFix& fix : diagnosis.plan)
            rows << QStringList{diagnosis.findings[fix.finding].title, formatDuration(fix.gain),
                                formatDuration(fix.stepTime)};
        if (!rows.isEmpty())
            m_body << heading(tr("Plan"), tr("the fixes in their best order"))
                   << table({tr("Fix"), tr("Wins"), tr("Step time after it")}, rows);
    }

    void addEvidence(const Diagnosis& diagnosis, const RankEntry& otherwise)
    {
        if (diagnosis.findings.empty())
            return;
        const Finding& finding = diagnosis.findings.front();
        const RankEntry* entry =
            finding.evidence.place ? m_run->find(finding.evidence.place->rank) : &otherwise;
        if (std::ranges::contains(m_ranks, entry))
            m_body << evidencePicture(*entry, finding);
    }

    /// The top rows of a report, in those of its columns that have values.
    void addReport(const QString& title, const QString& subtitle, std::string_view report,
                   std::vector<int> ranks, std::initializer_list<std::string_view> keys,
                   std::string_view sortKey)
    {
        const TablePtr all = reportNamed(report).rows(m_run, {std::move(ranks), m_scope.step}, m_stop);
        const std::size_t sorted = *all->findColumn(sortKey);
        RowOrder top =
            selectRows(*all, {.ranges = {{sorted, 1}}, .sortColumn = sorted, .descending = true}, m_stop);
        top.resize(std::min(top.size(), kTopRows));
        const std::vector<bool> recorded = recordedColumns(*all, top);
        QStringList titles;
        QList<QStringList> rows(std::ssize(top));
        qsizetype textColumns = 0;
        for (const std::string_view key : keys) {
            const std::size_t index = *all->findColumn(key);
            if (!recorded[index])
                continue;
            const Column& column = all->columns()[index];
            titles << columnHeading(column);
            textColumns += column.unit == Unit::Text ? 1 : 0;
            for (qsizetype row = 0; row < rows.size(); ++row) {
                const Cell cell = all->cell(top[row], index);
                rows[row] << (key == "name" ? operatorTitle(plainText(cell, Unit::Text))
                                            : readableText(cell, column));
            }
        }
        if (!top.empty())
            m_body << heading(title, subtitle) << table(titles, rows, textColumns);
    }

    void addComparison(const Comparison& comparison)
    {
        const auto row = [](const QString& name, const Difference& difference) {
            const QString delta = formatDelta(difference.delta());
            return QStringList{name, formatDuration(difference.baseline), formatDuration(difference.current),
                               difference.isNoise() ? tr("%1 (noise)").arg(delta) : delta};
        };
        QList<QStringList> rows;
        if (comparison.meanStep)
            rows << row(tr("Mean step"), *comparison.meanStep);
        for (const StepPartChange& part : comparison.parts)
            rows << row(part.title, part);
        std::vector<OperatorChange> changes = comparison.operators;
        std::erase_if(changes, [](const OperatorChange& change) { return change.isNoise(); });
        std::ranges::stable_sort(changes, {},
                                 [](const OperatorChange& change) { return -std::abs(change.delta()); });
        for (const OperatorChange& change : std::span(changes).first(std::min(kTopRows, changes.size())))
            rows << row(operatorTitle(change.key.name), change);
        m_body << tag("h1", comparison.headline()) << tag("p", comparison.explanation(), "muted")
               << table({tr("Per step"), tr("Baseline"), tr("Current"), tr("Difference")}, rows);
    }

    void addStepTrace(const RankEntry& entry)
    {
        std::optional<StepFigures> figures;
        if (!m_scope.step) {
            if (const auto average = entry.rank->result<AverageStep>())
                figures = average->figures;
        } else if (const auto trace = entry.rank->result<StepTrace>()) {
            figures = trace->figuresOf(*m_scope.step);
        }
        if (!figures)
            return;
        const StepPicture picture = pictureOf(*figures);
        const auto barsOf = [&](const std::vector<StepItem>& items) {
            Html bars;
            for (const StepItem& item : items) {
                const TimeSpan span{std::max<Nanos>(0, item.start),
                                    std::min(picture.total, item.start + item.duration)};
                if (item.part != StepPart::Gap && span.length() > 0)
                    bars << bar(classOf(item.part),
                                item.name.empty() ? partTitle(item.part) : operatorTitle(item.name), span,
                                picture.total);
            }
            return bars;
        };
        Html lanes = lane(tr("Step"), barsOf(picture.phases), formatDuration(picture.total));
        for (const StepPicture::Stream& stream : picture.streams)
            lanes << lane(stream.name.empty() ? partTitle(StepPart::Communication)
                                              : operatorTitle(stream.name),
                          barsOf(stream.items));
        m_body << heading(tr("Step trace"),
                          (m_scope.step ? tr("rank %1") : tr("rank %1, average step")).arg(entry.number))
               << tag("table", lanes, "bars");
    }

    void addRanks()
    {
        std::vector<std::pair<int, Breakdown>> means;
        Nanos longest = 0;
        for (const RankEntry* entry : m_ranks) {
            if (const MeanStep mean = meanStepOf(entry->rank->summary(), m_scope.step); mean.parts) {
                means.emplace_back(entry->number,
                                   Breakdown{mean.time, mean.parts->computing, mean.parts->notOverlapped});
                longest = std::max(longest, means.back().second.span);
            }
        }
        if (means.empty())
            return;
        QString subtitle = tr("mean step");
        if (means.size() > kMostRanks) {
            subtitle = tr("mean step of the %1 of %2 ranks that wait least for the others")
                           .arg(kMostRanks)
                           .arg(means.size());
            std::ranges::stable_sort(means, {}, [](const auto& each) { return each.second.notOverlapped; });
            means.resize(kMostRanks);
        }
        const std::pair<const char*, QString> parts[] = {
            {"compute", tr("Computing")},
            {"communication", tr("Communication, not overlapped")},
            {"idle", tr("Idle")}};
        Html lanes;
        for (const auto& [number, mean] : means) {
            const Nanos edges[] = {0, mean.computing, mean.computing + mean.notOverlapped, mean.span};
            Html bars;
            for (std::size_t part = 0; part < std::size(parts); ++part)
                bars << bar(parts[part].first, parts[part].second, {edges[part], edges[part + 1]}, longest);
            lanes << lane(tr("Rank %1").arg(number), bars, formatDuration(mean.span));
        }
        Html legend;
        for (const auto& [cssClass, title] : parts)
            legend << tag("i", {}, (std::string("key ") + cssClass).c_str()) << title;
        m_body << heading(tr("Ranks"), subtitle) << tag("table", lanes, "bars") << tag("p", legend, "muted");
    }

    void addTypes(const RankEntry& entry)
    {
        const std::vector<UnitTypes> units = operatorTypes(*entry.rank, m_scope.step);
        if (units.empty())
            return;
        QList<QStringList> rows;
        for (const TypeTotal& type : topTypes(units.front().types, kTopRows)) {
            rows << QStringList{type.type.empty() ? tr("Other") : operatorTitle(type.type),
                                formatCount(type.count), formatDuration(type.total),
                                formatShare(double(type.total), double(units.front().total()))};
        }
        m_body << heading(tr("Operators by type"), tr("rank %1").arg(entry.number))
               << table({tr("Type"), tr("Calls"), tr("Total"), tr("Share")}, rows);
    }

    void addOperators(const RankEntry& entry)
    {
        const std::vector<Operator> all = operatorsOf(*entry.rank, {.step = m_scope.step}, m_stop);
        const auto addKind = [&](WorkKind kind, const QString& title) {
            QList<QStringList> rows;
            const QString missing = QStringLiteral("–");
            for (const Operator& each : all) {
                if (each.key.kind == kind && std::size_t(rows.size()) < kTopRows)
                    rows << QStringList{
                        operatorTitle(each.key.name), each.count ? formatCount(*each.count) : missing,
                        formatDuration(each.cost()), each.mean ? formatDuration(*each.mean) : missing};
            }
            if (!rows.isEmpty())
                m_body << heading(title, tr("rank %1").arg(entry.number))
                       << table({tr("Name"), tr("Calls"), tr("Self time"), tr("Mean call")}, rows);
            return !rows.isEmpty();
        };
        const bool hasKernels = addKind(WorkKind::Device, tr("Top kernels"));
        if (!addKind(WorkKind::Host, tr("Top host operators")) && !hasKernels)
            addKind(WorkKind::Other, tr("Top events"));
    }

    RunPtr m_run;
    const Scope& m_scope;
    std::stop_token m_stop;
    std::vector<const RankEntry*> m_ranks;
    Html m_body;
};

} // namespace

void saveHtmlPage(const RunPtr& run, const Scope& scope, const Path& file, const std::stop_token& stop)
{
    const QString page = html::document(toQString(run->name) + QStringLiteral(" – Stepscope"),
                                        HtmlPage(run, scope, stop).body());
    throwIfStopped(stop);
    saveFile(file, [&](const TextSink& sink) { sink(page.toStdString()); });
}

} // namespace stepscope

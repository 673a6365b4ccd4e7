#include "model/share/html_page.h"

#include "model/analysis/step_picture.h"
#include "model/compare/comparison.h"
#include "model/findings/finding.h"
#include "model/overview/operator_types.h"
#include "model/reports/quantities.h"
#include "model/reports/table_writers.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

constexpr std::size_t kTopRows = 12;
constexpr std::size_t kMostRanks = 64;

constexpr auto kStyle = R"(
:root{color-scheme:light dark;--canvas:#fff;--text:#1b1f24;--muted:#59616c;--line:#dde0e4;--error:#b3261e;
--compute:#215fb3;--on-compute:#fff;--backward:#29b9ff;--optimizer:#019567;--communication:#eaa829;
--input:#964226;--on-input:#fff;--idle:#dde0e4}
@media(prefers-color-scheme:dark){:root{--canvas:#1b1d21;--text:#e4e7eb;--muted:#9da5b0;--line:#363a41;
--error:#ff8a80;--compute:#2d78dd;--on-compute:#000;--backward:#bbdfff;--optimizer:#0dbb84;
--communication:#fcd64f;--input:#b95f32;--on-input:#000;--idle:#363a41}}
body{font:14px/1.45 system-ui,sans-serif;background:var(--canvas);color:var(--text);max-width:1100px;
margin:32px auto;padding:0 24px;print-color-adjust:exact}
h1{font-size:22px;margin:4px 0}h2{font-size:16px;margin:32px 0 8px}p{margin:4px 0 12px}
h2 span{font-size:14px;font-weight:400;margin-left:8px}.muted,th,h2 span{color:var(--muted)}
table{width:100%;border-collapse:collapse}th{font-weight:400;font-size:12px}
td,th{padding:5px 8px;text-align:right;white-space:nowrap;vertical-align:top;
border-bottom:1px solid var(--line);font-variant-numeric:tabular-nums}
.text{text-align:left;white-space:normal;overflow-wrap:anywhere}.wide{width:100%}
.bars td{border:0;padding:2px 8px}.bars td:first-child{text-align:left}.problem{color:var(--error)}
.lane{position:relative;height:22px}.lane div{position:absolute;height:100%;overflow:hidden;color:#000;
text-align:center;font-size:12px;line-height:22px;box-shadow:inset -1px 0 var(--canvas)}
.key{display:inline-block;width:10px;height:10px;margin:0 4px 0 12px}
.lane .compute,.compute{background:var(--compute);color:var(--on-compute)}.backward{background:var(--backward)}
.optimizer{background:var(--optimizer)}.tail{background:#8ccfbb}
.communication{background:var(--communication)}
.lane .input{background:var(--input);color:var(--on-input)}.lane .idle,.idle{background:var(--idle);color:var(--text)}
)";

/// Markup. Text becomes it only by being escaped.
class Html {
public:
    Html() = default;
    Html(const QString& text) : m_markup(toQString(printable(text.toStdString())).toHtmlEscaped()) {}

    static Html element(const char* tag, const Html& content, const QString& attributes = {})
    {
        Html html;
        html.m_markup = QStringLiteral("<%1%2>%3</%1>")
                            .arg(QLatin1String(tag), attributes.isEmpty() ? QString() : u' ' + attributes,
                                 content.m_markup);
        return html;
    }
    Html& operator<<(const Html& more)
    {
        m_markup += more.m_markup;
        return *this;
    }
    const QString& markup() const { return m_markup; }

private:
    QString m_markup;
};

Html tag(const char* name, const Html& content, const char* cssClass = nullptr)
{
    return Html::element(name, content,
                         cssClass ? QStringLiteral("class=\"%1\"").arg(QLatin1String(cssClass)) : QString());
}

Html heading(const QString& title, const QString& subtitle)
{
    return tag("h2", Html(title) << tag("span", subtitle));
}

/// The first column is text, and the others are numbers.
Html table(const QStringList& titles, const QList<QStringList>& rows)
{
    const auto line = [](const char* cell, const QStringList& texts) {
        Html cells;
        for (qsizetype column = 0; column < texts.size(); ++column)
            cells << tag(cell, texts[column], column == 0 ? "text wide" : nullptr);
        return tag("tr", cells);
    };
    Html lines = line("th", titles);
    for (const QStringList& row : rows)
        lines << line("td", row);
    return tag("table", lines);
}

Html bar(const char* cssClass, const QString& title, TimeSpan span, Nanos whole)
{
    const auto percent = [whole](Nanos time) {
        return 100 * double(time) / double(std::max<Nanos>(1, whole));
    };
    const QString duration = formatDuration(span.length());
    const QString label = title + u' ' + duration;
    constexpr double kPercentPerLetter = 0.8;
    const auto fits = [&](const QString& text) {
        return percent(span.length()) > kPercentPerLetter * double(text.size());
    };
    return Html::element("div",
                         fits(label)      ? label
                         : fits(duration) ? duration
                                          : QString(),
                         QStringLiteral("class=\"%1\" style=\"left:%2%;width:%3%\" title=\"%4\"")
                             .arg(QLatin1String(cssClass), QString::number(percent(span.begin), 'f', 3),
                                  QString::number(percent(span.length()), 'f', 3), Html(label).markup()));
}

Html lane(const QString& title, const Html& bars, const QString& total = {})
{
    return tag("tr", tag("td", title, "muted")
                         << tag("td", tag("div", bars, "lane"), "wide") << tag("td", total));
}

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
        : m_scope(scope), m_stop(stop), m_ranks(scope.ranksOf(*run))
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
        addFindings(diagnosis);
        if (scope.baseline)
            addComparison(compare(*run, scope, *scope.baseline, stop));
        if (m_ranks.empty())
            return;
        const auto atFault = std::ranges::find(
            m_ranks, diagnosis.findings.empty() ? std::nullopt : diagnosis.findings.front().rank,
            &RankEntry::number);
        const RankEntry& shown = atFault == m_ranks.end() ? *m_ranks.front() : **atFault;
        addStepTrace(shown);
        addRanks();
        addTypes(shown);
        addOperators(shown);
    }

    const Html& body() const { return m_body; }

private:
    void addFindings(const Diagnosis& diagnosis)
    {
        m_body << tag("h1", diagnosis.headline()) << tag("p", diagnosis.explanation(), "muted");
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
        m_body << heading(tr("Comparison"), comparison.baselineName)
               << tag("p", comparison.headline() + u' ' + comparison.explanation())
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
            const RankSelection selection{{entry->rank.get()}, {}, m_scope.step};
            if (const auto sum = entry->rank->summary().breakdown(m_scope.step)) {
                means.emplace_back(entry->number,
                                   Breakdown{selection.perStep(sum->span), selection.perStep(sum->computing),
                                             selection.perStep(sum->notOverlapped)});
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
            {"idle", tr("Free")}};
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

    const Scope& m_scope;
    std::stop_token m_stop;
    std::vector<const RankEntry*> m_ranks;
    Html m_body;
};

} // namespace

void saveHtmlPage(const RunPtr& run, const Scope& scope, const Path& file, const std::stop_token& stop)
{
    const QString page =
        QStringLiteral(
            "<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
            "<meta name=\"viewport\" content=\"width=device-width\">\n%1\n<style>%2</style></head>\n%3</html>\n")
            .arg(tag("title", toQString(run->name) + QStringLiteral(" – Stepscope")).markup(),
                 QLatin1String(kStyle), tag("body", HtmlPage(run, scope, stop).body()).markup());
    throwIfStopped(stop);
    saveFile(file, [&](const TextSink& sink) { sink(page.toStdString()); });
}

} // namespace stepscope

#include "model/export/html.h"

#include "model/core/quantities.h"
#include "model/core/text.h"

#include <algorithm>

namespace stepscope::html {
namespace {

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
.text{text-align:left;white-space:normal;overflow-wrap:anywhere;min-width:11em}
.wide{width:100%}
.bars td{border:0;padding:2px 8px}.bars td:first-child{text-align:left}.problem{color:var(--error)}
.lane{position:relative;height:22px}.lane div{position:absolute;height:100%;overflow:hidden;color:#000;
text-align:center;font-size:12px;line-height:22px;box-shadow:inset -1px 0 var(--canvas)}
.key{display:inline-block;width:10px;height:10px;margin:0 4px 0 12px}
.lane .compute,.compute{background:var(--compute);color:var(--on-compute)}.backward{background:var(--backward)}
.optimizer{background:var(--optimizer)}.tail{background:#8ccfbb}
.host{background:#c3b4e8}.copy{background:#d99ac5}
.trace .lane{height:18px}.trace td{padding:1px 8px}
.trace .lane div{min-width:1px;white-space:nowrap;line-height:18px}.trace .lane .thin{box-shadow:none}
.lane .evidence{background:var(--error);color:var(--canvas)}
.communication{background:var(--communication)}
.lane .input{background:var(--input);color:var(--on-input)}.lane .idle,.idle{background:var(--idle);color:var(--text)}
)";

/// It shows the first of the labels that fits, and the very first when it is pointed at.
Html placed(const char* cssClass, const QStringList& labels, TimeSpan span, Nanos whole)
{
    const auto percent = [whole](Nanos time) {
        return 100 * double(time) / double(std::max<Nanos>(1, whole));
    };
    constexpr double kPercentPerLetter = 0.8;
    const auto fitting = std::ranges::find_if(labels, [&](const QString& text) {
        return percent(span.length()) > kPercentPerLetter * double(text.size());
    });
    return Html::element("div", fitting == labels.end() ? QString() : *fitting,
                         QStringLiteral("class=\"%1\" style=\"left:%2%;width:%3%\" title=\"%4\"")
                             .arg(QLatin1String(cssClass), QString::number(percent(span.begin), 'f', 3),
                                  QString::number(percent(span.length()), 'f', 3),
                                  Html(labels.front()).markup()));
}

} // namespace

Html::Html(const QString& text) : m_markup(toQString(printable(text.toStdString())).toHtmlEscaped()) {}

Html Html::element(const char* tag, const Html& content, const QString& attributes)
{
    Html html;
    html.m_markup =
        QStringLiteral("<%1%2>%3</%1>")
            .arg(QLatin1String(tag), attributes.isEmpty() ? QString() : u' ' + attributes, content.m_markup);
    return html;
}

Html& Html::operator<<(const Html& more)
{
    m_markup += more.m_markup;
    return *this;
}

Html tag(const char* name, const Html& content, const char* cssClass)
{
    return Html::element(name, content,
                         cssClass ? QStringLiteral("class=\"%1\"").arg(QLatin1String(cssClass)) : QString());
}

Html heading(const QString& title, const QString& subtitle)
{
    return tag("h2", Html(title) << tag("span", subtitle));
}

Html table(const QStringList& titles, const QList<QStringList>& rows, qsizetype textColumns)
{
    const auto line = [textColumns](const char* cell, const QStringList& texts) {
        Html cells;
        for (qsizetype column = 0; column < texts.size(); ++column)
            cells << tag(cell, texts[column],
                         column >= textColumns ? nullptr
                         : textColumns == 1    ? "text wide"
                                               : "text");
        return tag("tr", cells);
    };
    Html lines = line("th", titles);
    for (const QStringList& row : rows)
        lines << line("td", row);
    return tag("table", lines);
}

Html bar(const char* cssClass, const QString& title, TimeSpan span, Nanos whole)
{
    const QString duration = formatDuration(span.length());
    return placed(cssClass, {title + u' ' + duration, duration}, span, whole);
}

Html piece(const char* cssClass, const QString& title, TimeSpan span, Nanos whole)
{
    return placed(cssClass, {title}, span, whole);
}

Html lane(const QString& title, const Html& bars, const QString& total)
{
    return tag("tr", tag("td", title, "muted")
                         << tag("td", tag("div", bars, "lane"), "wide") << tag("td", total));
}

QString document(const QString& title, const Html& body)
{
    return QStringLiteral(
               "<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\">\n"
               "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
               "<meta name=\"viewport\" content=\"width=device-width\">\n%1\n<style>%2</style></head>\n%3</html>\n")
        .arg(tag("title", title).markup(), QLatin1String(kStyle), tag("body", body).markup());
}

} // namespace stepscope::html

#include "views/timeline/slice_panel.h"

#include "model/core/decimal.h"
#include "model/core/quantities.h"
#include "model/timeline/slice_lookup.h"
#include "views/look/widgets.h"
#include "views/timeline/histogram_view.h"
#include "views/timeline/strip.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QTextBrowser>

namespace stepscope {
namespace {

constexpr std::size_t kBins = 24;
constexpr std::size_t kDeepestStack = 200;
constexpr std::size_t kMostArguments = 500;
constexpr std::size_t kLongestValue = 20'000;
constexpr qsizetype kLongestLink = 90;

/// Text from a profile, with its lines.
QString escaped(std::string_view text)
{
    QStringList lines;
    for (const QByteArray& line : QByteArray::fromStdString(std::string(text.substr(0, kLongestValue)))
                                      .replace("\r\n", "\n")
                                      .split('\n'))
        lines += toQString(printable(line.toStdString())).toHtmlEscaped();
    return lines.join(QStringLiteral("<br>")) +
           (text.size() > kLongestValue ? QStringLiteral("…") : QString());
}

QString muted(const QString& html)
{
    return QStringLiteral("<span style='color:%1'>%2</span>").arg(Theme::current().muted.name(), html);
}

QString line(const QString& html, int spaceAbove = 0)
{
    return QStringLiteral("<p style='margin:%1px 0 4px 0'>%2</p>").arg(QString::number(spaceAbove), html);
}

/// Names and values, both already HTML.
QString tableOf(const std::vector<std::pair<QString, QString>>& rows, int spaceAbove = 0)
{
    QString html =
        QStringLiteral("<table cellspacing='0' cellpadding='0' style='margin-top:%1px'>").arg(spaceAbove);
    for (const auto& [name, value] : rows) {
        html +=
            QStringLiteral(
                "<tr><td style='padding:0 16px 4px 0; white-space:%1'>%2</td><td style='padding-bottom:4px'>%3</td></tr>")
                .arg(name.size() < 28 ? QStringLiteral("nowrap") : QStringLiteral("normal"), muted(name),
                     value);
    }
    return html + QStringLiteral("</table>");
}

} // namespace

SlicePanel::SlicePanel(TimelineState& state, QWidget* parent)
    : QWidget(parent), m_state(state), m_title(makeLabel({}, TextStyle::Heading)),
      m_place(makeLabel({}, TextStyle::Muted)),
      m_facts(makeBrowser(QStringLiteral("timeline-facts"), tr("Times"))), m_histogram(new HistogramView),
      m_arguments(makeBrowser(QStringLiteral("timeline-arguments"), tr("Arguments"))),
      m_relatives(makeBrowser(QStringLiteral("timeline-relatives"), tr("Flow and call stack")))
{
    m_title->setObjectName(QStringLiteral("timeline-slice-name"));
    auto* heading = new QHBoxLayout;
    heading->setSpacing(16);
    for (QLabel* label : {m_title, m_place}) {
        label->setWordWrap(false);
        label->setMinimumWidth(1);
        heading->addWidget(label, 0, Qt::AlignBaseline);
    }
    heading->addStretch();
    auto* columns = new QHBoxLayout;
    columns->setSpacing(24);
    columns->addWidget(m_facts, 10);
    columns->addWidget(m_histogram, 8);
    columns->addWidget(m_arguments, 11);
    columns->addWidget(m_relatives, 10);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 4, 16, 4);
    layout->setSpacing(8);
    layout->addLayout(heading);
    layout->addLayout(columns, 1);

    connect(m_relatives, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        if (const std::size_t index = link.path().toUInt(); index < m_targets.size())
            m_state.select(m_targets[index], TimelineState::Follow::Zoom);
    });
    connect(&state, &TimelineState::changed, this, [this](Aspects aspects) {
        if (aspects.testFlag(Aspect::Selection))
            showSelection();
        else if (aspects.testFlag(Aspect::Flows))
            loadRelatives();
    });
    showSelection();
}

QTextBrowser* SlicePanel::makeBrowser(const QString& name, const QString& title)
{
    auto* browser = new QTextBrowser(this);
    browser->setObjectName(name);
    browser->setAccessibleName(title);
    browser->setFrameShape(QFrame::NoFrame);
    browser->setOpenLinks(false);
    browser->setFocusPolicy(Qt::TabFocus); // A click on a link leaves the keys with the tracks.
    browser->viewport()->setAutoFillBackground(false);
    browser->document()->setDocumentMargin(0);
    browser->setMinimumHeight(1);
    return browser;
}

void SlicePanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showSelection();
}

void SlicePanel::resizeEvent(QResizeEvent* /*event*/)
{
    showTitle();
}

void SlicePanel::showTitle()
{
    const auto& selected = m_state.selection();
    if (!selected) {
        m_title->clear();
        m_place->setText(tr("Click a slice to inspect it, or drag across the tracks to measure a range."));
        return;
    }
    const ShownRank& shown = *m_state.rankNumbered(selected->ref.rank);
    const QString name = shownName(shown.track(selected->ref.track), selected->label);
    m_title->setText(m_title->fontMetrics().elidedText(name, Qt::ElideMiddle, width() * 2 / 3));
    m_title->setToolTip(plainToolTip(name));
    m_place->setText(shown.title() + QStringLiteral(" · ") +
                     shown.outline->entries[selected->ref.track].title.left(100));
}

void SlicePanel::showSelection()
{
    showTitle();
    const auto& selected = m_state.selection();
    m_title->setVisible(selected.has_value());
    if (!selected) {
        for (JobRunner* jobs : {&m_readingArguments, &m_readingRelatives, &m_counting, &m_replaying})
            jobs->cancel();
        for (QTextBrowser* browser : {m_facts, m_arguments, m_relatives})
            browser->clear();
        m_histogram->setHistogram({}, 0, {});
        return;
    }
    m_launched = m_slack = std::nullopt;
    showFacts();
    loadRelatives();
    const SliceRef ref = selected->ref;
    m_replaying.run([run = m_state.run(), shown = *m_state.rankNumbered(ref.rank),
                     ref](const std::stop_token& stop) { return slackOf(run, shown, ref, stop); },
                    [this](std::optional<Nanos> slack) {
                        m_slack = slack;
                        showFacts();
                    });
    m_readingArguments.run([shown = *m_state.rankNumbered(ref.rank),
                            ref](const std::stop_token& stop) { return detailsOf(shown, ref, stop); },
                           [this](const SliceDetails& details) { showDetails(details); });

    m_histogram->setHistogram({}, 0, {});
    m_counting.run(
        [ranks = m_state.ranks(), label = selected->label](const std::stop_token& stop) {
            std::vector<TrackChoice> choices;
            for (const ShownRank& shown : ranks) {
                choices.push_back(eventTracksOf(shown));
                if (shown.outline->summary != kNoTrack)
                    choices.back().tracks.push_back(shown.outline->summary);
            }
            return Search(std::move(choices), sameAs(label), stop).histogram(kBins, stop);
        },
        [this, ref](DurationHistogram histogram) {
            const QString title = m_state.ranks().size() > 1 ? tr("The same event on %Ln ranks (%1)", nullptr,
                                                                  int(m_state.ranks().size()))
                                                             : tr("The same event (%1)");
            const QString count = formatCount(histogram.count);
            m_histogram->setHistogram(std::move(histogram), ref.slice.duration, title.arg(count));
        });
}

void SlicePanel::showFacts()
{
    const auto& [ref, label] = *m_state.selection();
    const ShownRank& shown = *m_state.rankNumbered(ref.rank);
    std::vector<std::pair<QString, QString>> facts{
        {tr("Start"), formatExactTime(shown.toAxis(ref.slice.start))}};
    if (shown.track(ref.track).kind != TrackKind::Instants) {
        facts.emplace_back(tr("Duration"), formatExactTime(ref.slice.duration));
        facts.emplace_back(tr("Self time"), formatExactTime(ref.slice.self));
    }
    if (m_launched)
        facts.emplace_back(tr("Device time"), formatExactTime(*m_launched));
    if (m_slack)
        facts.emplace_back(tr("Slack"),
                           *m_slack == 0 ? tr("None: on the critical path") : formatDuration(*m_slack));
    if (ref.track != shown.outline->summary) {
        if (!label.category.empty())
            facts.emplace_back(tr("Category"), escaped(label.category));
        std::string written;
        appendScaled(written, ref.slice.start, 3);
        facts.emplace_back(tr("Timestamp"), toQString(written + "\u00a0µs"));
    }
    QString html = tableOf(facts);
    if ((ref.slice.flags & Unfinished) != 0)
        html += line(tr("It began and never ended."));
    if ((ref.slice.flags & BadDuration) != 0)
        html += line(tr("Its duration in the file is unusable."));
    m_facts->setHtml(html);
}

void SlicePanel::showDetails(const SliceDetails& details)
{
    m_launched = details.launched;
    showFacts();
    std::vector<std::pair<QString, QString>> rows;
    rows.reserve(details.origin.size());
    for (const auto& [title, text] : details.origin)
        rows.emplace_back(title.toHtmlEscaped(), escaped(text));
    const QString origin = rows.empty() ? QString() : tableOf(rows);
    rows.clear();
    const std::vector<ArgumentText>& arguments = details.arguments;
    for (const ArgumentText& argument :
         std::span(arguments).first(std::min(arguments.size(), kMostArguments)))
        rows.emplace_back(escaped(argument.key), escaped(argument.value));
    QString html =
        origin +
        line(muted(arguments.empty() ? tr("No arguments") : tr("Arguments")), origin.isEmpty() ? 0 : 10) +
        tableOf(rows, 4);
    if (arguments.size() > kMostArguments)
        html += line(muted(tr("%Ln more are not shown.", nullptr, int(arguments.size() - kMostArguments))));
    m_arguments->setHtml(html);
}

void SlicePanel::loadRelatives()
{
    if (!m_state.selection())
        return;
    const SliceRef ref = m_state.selection()->ref;
    m_readingRelatives.run(
        [shown = *m_state.rankNumbered(ref.rank), ref, flows = m_state.flows()](const std::stop_token&) {
            const auto labels = shown.rank->labels();
            const auto add = [&](std::vector<Link>& links, const std::vector<SliceRef>& refs) {
                for (const SliceRef& each : refs)
                    links.push_back({each, shownName(shown.track(each.track), labels->at(each.slice.label))});
            };
            Relatives relatives;
            add(relatives.chain, {flows.before.rbegin(), flows.before.rend()});
            add(relatives.chain, {ref});
            add(relatives.chain, flows.after);
            add(relatives.others, flows.others);
            // A kernel has no stack of its own.
            std::optional<SliceRef> launch = launchOf(shown, ref);
            if (launch && (flows.before.empty() || flows.before.front() != launch))
                add(relatives.stack, {*launch});
            if (!launch && ref.slice.depth == 0 && !flows.before.empty())
                launch = flows.before.front();
            relatives.isStackOfLaunch = launch.has_value();
            add(relatives.stack, ancestorsOf(shown, launch.value_or(ref), kDeepestStack));
            return relatives;
        },
        [this](const Relatives& relatives) { showRelatives(relatives); });
}

void SlicePanel::showRelatives(const Relatives& relatives)
{
    QString html;
    m_targets.clear();
    const auto addSection = [&](const QString& title, const std::vector<Link>& links,
                                const QString& between) {
        if (links.empty())
            return;
        html += line(muted(title), html.isEmpty() ? 0 : 10);
        for (const Link& link : links) {
            QString text = (link.name.size() > kLongestLink ? link.name.left(kLongestLink) + u'…' : link.name)
                               .toHtmlEscaped();
            if (link.ref != m_state.selection()->ref) {
                text = QStringLiteral("<a href='slice:%1' style='color:%2; text-decoration:none'>%3</a>")
                           .arg(QString::number(m_targets.size()), Theme::current().link.name(), text);
                m_targets.push_back(link.ref);
            }
            html += QStringLiteral("<p style='margin:0 0 4px 0; white-space:nowrap'>%1%2</p>")
                        .arg(&link == links.data() ? QString() : muted(between), text);
        }
    };
    if (relatives.chain.size() > 1)
        addSection(tr("Flow"), relatives.chain, QStringLiteral("→ "));
    addSection(tr("Also linked with"), relatives.others, {});
    addSection(relatives.isStackOfLaunch ? tr("Call stack of its origin") : tr("Call stack"), relatives.stack,
               {});
    m_relatives->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_relatives->setHtml(html);
}

} // namespace stepscope

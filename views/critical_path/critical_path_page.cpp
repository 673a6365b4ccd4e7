#include "views/critical_path/critical_path_page.h"

#include "model/core/quantities.h"
#include "model/reports/replay_reports.h"
#include "model/run/comparison.h"
#include "views/charts/stacked_rows.h"
#include "views/critical_path/what_if_editor.h"
#include "views/look/legend.h"
#include "views/look/section.h"
#include "views/look/state_panel.h"
#include "views/look/widgets.h"
#include "views/shell/job_runner.h"
#include "views/tables/report_table.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QLabel>

namespace stepscope {
namespace {

struct PathAnswer {
    CriticalPath recorded;
    std::optional<CriticalPath> predicted;
    Prediction prediction;
    QString refusal; ///< Why the change could not be played.
};

std::optional<PathAnswer> answerOf(const RunPtr& run, std::optional<StepNumber> step, const WhatIf& change,
                                   const std::stop_token& stop)
{
    const auto replay = replayOf(run, step, stop);
    if (!replay)
        return std::nullopt;
    PathAnswer answer{criticalPathOf(*replay, {}, replay->unchanged(), {step}),
                      {},
                      predictionOf(*replay, replay->unchanged(), {step})};
    if (change.isEmpty())
        return answer;
    try {
        const Schedule schedule = replay->play(change, stop);
        answer.predicted = criticalPathOf(*replay, change, schedule, {step});
        answer.prediction = predictionOf(*replay, schedule, {step});
    } catch (const UsageError& error) {
        answer.refusal = failureText(error);
    }
    return answer;
}

class CriticalPathPage final : public Page {
    Q_DECLARE_TR_FUNCTIONS(CriticalPathPage)

public:
    explicit CriticalPathPage(Workbench& bench)
        : Page(bench), m_editor(new WhatIfEditor([this] { load(); })),
          m_table(new ReportTable(bench, {.name = QStringLiteral("critical-path"),
                                          .title = tr("On the path"),
                                          .columns = {"name", "kind", "time_us", "percent", "rank"},
                                          .barKey = "time_us",
                                          .followsFind = true,
                                          .scaleKey = "name"})),
          m_list(new Section(tr("On the path"), m_table))
    {
        m_headline->setObjectName(QStringLiteral("path-headline"));
        m_bars->setObjectName(QStringLiteral("path-bars"));
        for (QLabel* label : {m_headline, m_explanation}) {
            label->setWordWrap(true);
            label->setMinimumWidth(1);
        }
        m_list->setExplanation(tr(
            "The chain of work through threads, streams and ranks that sets the step's length. Only work on it shortens the step."));
        m_list->addLink(tr("Show on the timeline"), [&bench] { bench.showCriticalPath(); });
        auto* question = new Section(tr("What if"), m_editor);
        question->setFixedWidth(fontMetrics().averageCharWidth() * 44);
        m_reset = question->addLink(tr("Reset"), [this] { m_editor->clear(); });

        auto* below = new QHBoxLayout;
        below->setSpacing(32);
        below->addWidget(m_list, 1);
        below->addWidget(question);
        auto* content = new QWidget;
        auto* column = new QVBoxLayout(content);
        column->setContentsMargins(24, 20, 24, 8);
        column->setSpacing(2);
        column->addWidget(m_headline);
        column->addWidget(m_explanation);
        column->addSpacing(14);
        column->addWidget(m_bars);
        column->addSpacing(6);
        column->addWidget(m_legend);
        column->addSpacing(20);
        column->addLayout(below, 1);
        m_states = new StatePanel(content);
        auto* whole = new QVBoxLayout(this);
        whole->setContentsMargins({});
        whole->addWidget(m_states);
        addCommand(CommandMenu::Export, tr("Table as CSV…"), {}, [this] { m_table->exportCsv(); });
    }

    /// A name to scale.
    void select(const QString& subject) override
    {
        if (!subject.isEmpty())
            m_editor->addFactor(QString(subject).remove(QStringLiteral("nn.Module: ")));
    }

private:
    void refresh(Changes changes) override
    {
        if (changes.testAnyFlags(Change::Run | Change::Step | Change::Theme))
            load();
    }

    void load()
    {
        if (std::ranges::any_of(bench().run()->ranks, &RankEntry::isPending)) {
            m_jobs.cancel();
            return m_states->showLoading(tr("The path follows once all ranks have loaded."));
        }
        m_editor->setHasManyRanks(bench().run()->ranks.size() > 1);
        m_jobs.run([run = bench().run(), step = bench().step(), change = m_editor->whatIf()](
                       const std::stop_token& stop) { return answerOf(run, step, change, stop); },
                   [this](const std::optional<PathAnswer>& answer) {
                       if (answer && !answer->recorded.totals.empty())
                           showAnswer(*answer);
                       else
                           m_states->showNotRecorded(
                               tr("There are no steps with kernels or operators to replay."),
                               bench().advice(Topic::RecordTimeline));
                   },
                   [this](const QString& message) { m_states->showFailed(message); });
    }

    static StackedRows::Row barOf(const QString& name, const CriticalPath& path)
    {
        const Theme& theme = Theme::current();
        Nanos waiting = 0;
        for (const CriticalPath::Total& total : path.totals)
            waiting += total.awaitsUncapturedRank() ? total.time : 0;
        StackedRows::Row row{name, {}, formatDuration(path.step)};
        const auto add = [&](const QString& title, const QColor& color, Nanos time) {
            if (time > 0)
                row.parts.push_back({title, color, double(time), formatDuration(time)});
        };
        for (const auto& [kind, time] : path.byKind())
            add(pathKindTitle(kind), theme.fill(kind), time - (kind == PathKind::Transfer ? waiting : 0));
        add(tr("Waiting for ranks that were not captured"),
            Theme::mix(theme.fill(PathKind::Transfer), theme.canvas, 0.5), waiting);
        return row;
    }

    /// The largest part, and the largest name in it.
    static QString limitOf(const CriticalPath& path)
    {
        const std::vector<StackedRows::Part> parts = barOf({}, path).parts;
        if (parts.empty())
            return {};
        const StackedRows::Part& part = *std::ranges::max_element(parts, {}, &StackedRows::Part::value);
        const QString share =
            tr("%1 is %2 of the path").arg(part.name, formatShare(part.value, double(path.step)));
        const auto top = std::ranges::find_if(path.totals, [&](const CriticalPath::Total& each) {
            return pathKindTitle(each.kind) == part.name && !each.awaitsUncapturedRank() &&
                   !each.name.starts_with('(');
        });
        return top == path.totals.end() || double(top->time) < part.value / 10
                   ? share
                   : tr("%1, led by %2 with %3")
                         .arg(share, operatorTitle(top->name), formatDuration(top->time));
    }

    void showAnswer(const PathAnswer& answer)
    {
        const Prediction& prediction = answer.prediction;
        const CriticalPath& shown = answer.predicted ? *answer.predicted : answer.recorded;
        std::vector<StackedRows::Row> bars{barOf(tr("Recorded"), answer.recorded)};
        QStringList sentences{answer.refusal};
        if (answer.predicted) {
            bars.push_back(barOf(tr("Predicted"), shown));
            const Nanos size = std::abs(prediction.gain());
            const QString step = formatDuration(prediction.predicted);
            const QString text = prediction.gain() > 0 ? tr("The step would take %1: %2 (%3) less")
                                                       : tr("The step would take %1: %2 (%3) more");
            m_headline->setText(size <= prediction.replayed / 2000
                                    ? tr("The step would still take %1").arg(step)
                                    : text.arg(step, formatDuration(size),
                                               formatShare(double(size), double(prediction.replayed))));
            sentences << tr("What limits it then: %1.").arg(limitOf(shown));
        } else {
            m_headline->setText(limitOf(shown));
            sentences << tr("The replay of the unchanged step takes %1, and the recorded step %2.")
                             .arg(formatDuration(prediction.replayed), formatDuration(prediction.recorded));
        }
        sentences << prediction.doubt();
        sentences.removeAll(QString());
        m_explanation->setText(sentences.join(u' '));
        std::vector<Legend::Entry> entries;
        for (const StackedRows::Part& part : bars.back().parts)
            entries.push_back({part.name + u' ' + part.figure, part.color});
        m_bars->setRows(std::move(bars));
        m_legend->setEntries(std::move(entries));
        QStringList names;
        for (const CriticalPath::Total& total : answer.recorded.totals)
            names << toQString(total.name);
        names.removeAll(QStringLiteral("(outside operators)"));
        names.removeDuplicates();
        m_editor->setNames(names);
        m_reset->setVisible(answer.predicted || !answer.refusal.isEmpty());
        m_list->setSubtitle(answer.predicted ? tr("as predicted, in one step") : tr("in one step"));
        m_table->setTable(criticalPathTable(shown));
        m_states->showContent();
    }

    QLabel* m_headline = makeLabel({}, TextStyle::Headline);
    QLabel* m_explanation = makeLabel({}, TextStyle::Muted);
    StackedRows* m_bars = new StackedRows(tr("The critical path by kind"), Theme::rowHeight() + 10);
    Legend* m_legend = new Legend;
    WhatIfEditor* m_editor;
    ReportTable* m_table;
    Section* m_list;
    QAbstractButton* m_reset = nullptr;
    StatePanel* m_states = nullptr;
    JobRunner m_jobs{this};
};

} // namespace

Page* makeCriticalPathPage(Workbench& bench)
{
    return new CriticalPathPage(bench);
}

} // namespace stepscope

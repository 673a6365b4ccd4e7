#pragma once

#include "model/table/report.h"

#include <QObject>

#include <functional>
#include <optional>
#include <vector>

namespace stepscope {

enum class Change {
    Run = 1,  ///< A new snapshot: more ranks have loaded, or the files were read again.
    Rank = 2, ///< rank() or ranks().
    Step = 4,
    Baseline = 8,
    Find = 16,
    Theme = 32,
};
Q_DECLARE_FLAGS(Changes, Change)

/// What all pages share: the open run, the part of it that is selected, and the way to other pages.
class Workbench : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// Never null while a page exists, and it has at least one rank, which may be pending or have failed.
    const RunPtr& run() const { return m_run; }
    /// Null unless the user compares.
    const RunPtr& baseline() const { return m_baseline; }
    int rank() const { return m_rank; }
    const RankEntry* rankEntry() const;
    /// For pages that take many ranks. Rising, and rank() is among them.
    const std::vector<int>& ranks() const { return m_ranks; }
    /// Nothing: all steps.
    std::optional<StepNumber> step() const { return m_step; }
    const QString& findText() const { return m_findText; }

    /// Of rank(), with the step and the baseline. Clear its `ranks` to get the whole run.
    Scope scope() const;
    /// "rank 11, step 12" or "rank 11", for the subtitle of a section.
    QString scopeText() const;
    /// That of the rank's own profiler.
    QString advice(Topic topic) const;

    void setRun(RunPtr run);
    void setBaseline(RunPtr baseline);
    /// If several ranks are chosen and it is one of them, they stay.
    void setRank(int rank);
    void setRanks(std::vector<int> ranks);
    void setStep(std::optional<StepNumber> step);
    void setFindText(const QString& text);

    /// Goes to a page by its name on the command line, and passes `subject` to its Page::select(). Back
    /// returns to the page, ranks and step of now, so pass the new rank and step here.
    void showPage(const QString& name, const QString& subject = {}, std::optional<int> rank = {},
                  std::optional<StepNumber> step = {});
    /// Goes to the critical path, with a factor for this operator, kernel, module or annotation.
    void askWhatIf(const QString& name) { showPage(QStringLiteral("critical-path"), name); }
    /// Goes to the timeline, with the place's rank among those chosen.
    void showPlace(const Place& place);
    /// Goes to the timeline with these ranks, whose summaries it keeps in view. The first becomes rank().
    void showSideBySide(const std::vector<int>& ranks, std::optional<StepNumber> step = {});
    /// Goes to the timeline, and dims all that is off the critical path.
    void showCriticalPath();
    const QString& page() const { return m_page; }
    bool canGoBack() const { return !m_history.empty(); }
    void goBack();

    using Writer = std::function<void(const Path& file, const std::stop_token&)>;
    void setOutputCheck(OutputCheck check) { m_checkOutput = std::move(check); }
    /// Throws Error for a file that must not be replaced. For any thread; exportTo() applies it.
    std::function<void(const Path&)> outputCheck() const;
    /// Asks where to save. `filter` is as for QFileDialog. Empty if the user declines.
    Path askSavePath(const QString& suggestedName, const QString& filter);
    /// Runs `write` on another thread, with Cancel in the status bar, and shows how it ended.
    void exportTo(const Path& file, Writer write);
    /// askSavePath(), then exportTo().
    void exportFile(const QString& suggestedName, const QString& filter, Writer write);
    bool isExporting() const;
    void cancelExports();

signals:
    void changed(stepscope::Changes changes);
    void pageRequested(const QString& name, const QString& subject);
    void placeRequested(const stepscope::Place& place);
    void sideBySideRequested();
    void criticalPathRequested();
    void exportsChanged();
    /// Anyone may emit these three. The status bar shows a message, and a banner a failure.
    void message(const QString& text);
    void failed(const QString& text);
    void indexDamaged();

private:
    struct Visit {
        QString page;
        int rank = 0;
        std::vector<int> ranks;
        std::optional<StepNumber> step;
    };
    void choose(int rank, std::vector<int> ranks);
    void remember();

    RunPtr m_run;
    RunPtr m_baseline;
    int m_rank = 0;
    std::vector<int> m_ranks;
    std::optional<StepNumber> m_step;
    QString m_findText;
    QString m_page;
    std::vector<Visit> m_history;
    OutputCheck m_checkOutput = [](const Path&, const std::vector<RunPtr>&) {};
};

} // namespace stepscope

// Outside the namespace, where they would hide the operators that combine Qt's keys.
Q_DECLARE_OPERATORS_FOR_FLAGS(stepscope::Changes)

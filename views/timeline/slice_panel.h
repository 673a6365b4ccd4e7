#pragma once

#include "model/timeline/argument_list.h"
#include "model/timeline/slice_details.h"
#include "views/timeline/timeline_state.h"

#include <QCoreApplication>
#include <QWidget>

class QLabel;
class QTextBrowser;

namespace stepscope {

class HistogramView;

/// The selected slice: its times, how it compares with its like, its arguments, its flow and its call stack.
class SlicePanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(SlicePanel)

public:
    explicit SlicePanel(TimelineState& state, QWidget* parent = nullptr);

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Link {
        SliceRef ref;
        QString name;
    };
    /// The slices that the selected one leads to.
    struct Relatives {
        std::vector<Link> chain; ///< In the order of cause and effect, with the selected one.
        std::vector<Link> others;
        std::vector<Link> stack; ///< Innermost first.
        bool isStackOfLaunch = false;
    };

    QTextBrowser* makeBrowser(const QString& name, const QString& title);
    void showSelection();
    void showTitle();
    void showFacts();
    void showDetails(const SliceDetails& details);
    void loadRelatives();
    void showRelatives(const Relatives& relatives);

    TimelineState& m_state;
    QLabel* m_title;
    QLabel* m_place;
    QTextBrowser* m_facts;
    HistogramView* m_histogram;
    QTextBrowser* m_arguments;
    QTextBrowser* m_relatives;
    std::vector<SliceRef> m_targets; ///< Of the links in m_relatives.
    JobRunner m_readingArguments{this};
    JobRunner m_readingRelatives{this};
    JobRunner m_counting{this};
    JobRunner m_replaying{this};
    std::optional<Nanos> m_launched;
    std::optional<Nanos> m_slack;
};

} // namespace stepscope

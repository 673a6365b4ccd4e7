#pragma once

#include <QWidget>

class QAbstractButton;
class QLabel;

namespace stepscope {

struct RankEntry;

/// Shows its content, or in its place why there is none. It starts out loading.
class StatePanel : public QWidget {
    Q_OBJECT

public:
    enum class State { Content, Loading, NotRecorded, FilteredOut, Failed };

    explicit StatePanel(QWidget* content, QWidget* parent = nullptr);

    void showContent();
    void showLoading(const QString& text = {});
    /// `remedy` names the profiler option that would record it.
    void showNotRecorded(const QString& what, const QString& remedy = {});
    /// Offers Clear, which emits clearRequested().
    void showFilteredOut();
    void showFailed(const QString& message);
    /// If the rank is pending, has failed or is null, says so and returns true. Otherwise changes nothing.
    bool showIfUnavailable(const RankEntry* entry);

    State state() const { return m_state; }
    /// The message shown, if any.
    QString text() const;

signals:
    void clearRequested();

private:
    void showState(State state, const QString& title, const QString& detail);

    State m_state = State::Loading;
    QWidget* m_content;
    QWidget* m_message;
    QLabel* m_title;
    QLabel* m_detail;
    QAbstractButton* m_clear;
};

} // namespace stepscope

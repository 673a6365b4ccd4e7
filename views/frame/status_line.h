#pragma once

#include <QTimer>
#include <QWidget>

class QAbstractButton;
class QLabel;
class QProgressBar;

namespace stepscope {

class Workbench;

/// The bottom of the window: the run's size and notes, passing messages, and progress with Cancel.
class StatusLine : public QWidget {
    Q_OBJECT

public:
    explicit StatusLine(Workbench& bench);

    /// `fraction` is below 0 if it is not known. An empty text hides the progress.
    void showProgress(const QString& text, double fraction = -1);

signals:
    void notesRequested();
    void cancelRequested();

private:
    QLabel* m_size;
    QAbstractButton* m_notes;
    QLabel* m_message;
    QLabel* m_activity;
    QProgressBar* m_bar;
    QAbstractButton* m_cancel;
    QLabel* m_madeUp;
    QTimer m_messageTimer;
};

} // namespace stepscope

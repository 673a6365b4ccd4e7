#pragma once

#include <QWidget>

#include <functional>

class QLabel;

namespace stepscope {

/// A message across the top of the page, which the user can dismiss. It starts out hidden.
class Banner : public QWidget {
    Q_OBJECT

public:
    enum class Tone { Notice, Failure };

    Banner(const char* name, Tone tone);

    void setAction(const QString& text, std::function<void()> act);
    /// Empty hides it.
    void setText(const QString& text);
    /// Empty while it is hidden.
    QString text() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone;
    QLabel* m_label;
};

} // namespace stepscope

#pragma once

#include <QWidget>

#include <functional>

class QAbstractButton;
class QHBoxLayout;
class QLabel;
class QVBoxLayout;

namespace stepscope {

/// A heading with a muted subtitle and links at its right, above a body. Also the card of a dashboard.
class Section : public QWidget {
    Q_OBJECT

public:
    explicit Section(const QString& title, QWidget* body = nullptr, QWidget* parent = nullptr);

    void setTitle(const QString& title);
    void setSubtitle(const QString& subtitle);
    /// The heading's tooltip.
    void setExplanation(const QString& text);
    /// A muted sentence under the heading. Empty hides it.
    void setRemark(const QString& text);
    QAbstractButton* addLink(const QString& text, std::function<void()> clicked);
    /// At the right of the heading: a legend or a selector.
    void addControl(QWidget* control);
    /// Below what is there.
    void addBody(QWidget* body, int stretch = 1);

    /// Gives the heading an arrow that folds the body away.
    void setCollapsible();
    void setCollapsed(bool collapsed);

private:
    QAbstractButton* m_title;
    QLabel* m_subtitle;
    QLabel* m_remark;
    QHBoxLayout* m_heading;
    QWidget* m_body;
    QVBoxLayout* m_bodyLayout;
};

} // namespace stepscope

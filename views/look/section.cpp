#include "views/look/section.h"

#include "views/look/widgets.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QLabel>
#include <QPainter>

namespace stepscope {
namespace {

/// Checkable if the section folds, and then checked while it is open.
class Title final : public QAbstractButton {
public:
    Title()
    {
        setFont(Theme::font(TextStyle::Heading));
        setFocusPolicy(Qt::NoFocus);
        setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    }

    QSize sizeHint() const override
    {
        return {indent() + fontMetrics().horizontalAdvance(text()) + 2, Theme::rowHeight()};
    }

private:
    int indent() const { return isCheckable() ? 18 : 0; }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = Theme::current();
        QPainter painter(this);
        if (isCheckable())
            paintChevron(painter, QRectF(0, 0, 10, height()), isChecked(), theme.muted);
        painter.setPen(hasFocus() ? theme.link : theme.text);
        painter.drawText(rect().adjusted(indent(), 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(text(), Qt::ElideMiddle, width() - indent()));
    }
};

} // namespace

Section::Section(const QString& title, QWidget* body, QWidget* parent)
    : QWidget(parent), m_title(new Title), m_subtitle(makeLabel({}, TextStyle::Muted)),
      m_remark(makeLabel({}, TextStyle::Muted)), m_heading(new QHBoxLayout), m_body(new QWidget),
      m_bodyLayout(new QVBoxLayout(m_body))
{
    m_subtitle->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_heading->setSpacing(12);
    m_heading->addWidget(m_title);
    m_heading->addWidget(m_subtitle, 1);
    m_remark->setWordWrap(true);
    m_bodyLayout->setContentsMargins({});
    m_bodyLayout->setSpacing(6);
    m_bodyLayout->addWidget(m_remark);
    m_remark->hide();

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(6);
    column->addLayout(m_heading);
    column->addWidget(m_body, 1);
    setTitle(title);
    if (body)
        addBody(body);
}

void Section::setTitle(const QString& title)
{
    m_title->setText(title);
    setAccessibleName(title);
}

void Section::setSubtitle(const QString& subtitle)
{
    m_subtitle->setText(subtitle);
}

void Section::setExplanation(const QString& text)
{
    m_title->setToolTip(plainToolTip(text));
    setAccessibleDescription(text);
}

void Section::setRemark(const QString& text)
{
    m_remark->setText(text);
    m_remark->setVisible(!text.isEmpty());
}

QAbstractButton* Section::addLink(const QString& text, std::function<void()> clicked)
{
    QAbstractButton* link = makeLink(text, std::move(clicked));
    addControl(link);
    return link;
}

void Section::addControl(QWidget* control)
{
    m_heading->addWidget(control);
}

void Section::addBody(QWidget* body, int stretch)
{
    m_bodyLayout->addWidget(body, stretch);
}

void Section::setCollapsible()
{
    m_title->setCheckable(true);
    m_title->setChecked(true);
    m_title->setFocusPolicy(Qt::TabFocus);
    m_title->setCursor(Qt::PointingHandCursor);
    m_title->updateGeometry();
    connect(m_title, &QAbstractButton::toggled, m_body, &QWidget::setVisible);
}

void Section::setCollapsed(bool collapsed)
{
    m_title->setChecked(!collapsed);
}

} // namespace stepscope

#include "views/frame/banner.h"

#include "views/look/widgets.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QLabel>
#include <QPainter>

namespace stepscope {

Banner::Banner(const char* name, Tone tone) : m_tone(tone), m_label(makeLabel())
{
    setObjectName(name);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_label->setWordWrap(true);
    m_label->setMinimumWidth(1);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(46, 6, 24, 7);
    line->setSpacing(16);
    line->addWidget(m_label, 1);
    line->addWidget(makeLink(tr("Dismiss"), [this] { hide(); }));
    hide();
}

void Banner::setAction(const QString& text, std::function<void()> act)
{
    static_cast<QHBoxLayout*>(layout())->insertWidget(1, makeLink(text, std::move(act)));
}

void Banner::setText(const QString& text)
{
    m_label->setText(text);
    setVisible(!text.isEmpty());
}

QString Banner::text() const
{
    return isHidden() ? QString() : m_label->text();
}

void Banner::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::current();
    const QColor accent = m_tone == Tone::Failure ? theme.error : theme.link;
    QPainter painter(this);
    painter.fillRect(rect(), Theme::mix(theme.canvas, accent, 0.08));
    painter.fillRect(0, height() - 1, width(), 1, theme.hairline);
    const QRectF badge(24, (height() - 15) / 2.0, 14, 14);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(accent);
    painter.drawEllipse(badge);
    QFont mark = Theme::font(TextStyle::Strong);
    mark.setPixelSize(11);
    painter.setFont(mark);
    painter.setPen(theme.canvas);
    painter.drawText(badge, Qt::AlignCenter,
                     m_tone == Tone::Failure ? QStringLiteral("!") : QStringLiteral("i"));
}

} // namespace stepscope

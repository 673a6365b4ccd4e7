#include "views/look/widgets.h"

#include <QAbstractButton>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>

#include <algorithm>

namespace stepscope {
namespace {

class Link final : public QAbstractButton {
public:
    explicit Link(QWidget* parent) : QAbstractButton(parent)
    {
        setCursor(Qt::PointingHandCursor);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    }

    QSize sizeHint() const override { return fontMetrics().size(Qt::TextSingleLine, text()) + QSize(2, 4); }

private:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        QFont shown = font();
        shown.setUnderline(isEnabled() && (underMouse() || hasFocus()));
        painter.setFont(shown);
        painter.setPen(palette().color(QPalette::Link));
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextSingleLine, text());
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            click();
        else
            QAbstractButton::keyPressEvent(event);
    }
};

QString asMarkup(const QString& text)
{
    // Rich text wraps at spaces only, and a kernel's name may have none in thousands of characters.
    constexpr int kLongestWord = 70;
    constexpr int kLongestText = 2000;
    QString broken;
    int word = 0;
    for (const QChar character : QStringView(text).left(kLongestText)) {
        word = character.isSpace() ? 0 : word + 1;
        if (word > kLongestWord && !character.isLowSurrogate()) {
            broken += u'\n';
            word = 1;
        }
        broken += character;
    }
    if (text.size() > kLongestText)
        broken += u'…';
    return broken.toHtmlEscaped().replace(u'\n', QStringLiteral("<br>"));
}

QString asParagraph(const QString& markup)
{
    constexpr int kLongestUnwrapped = 80;
    const bool wraps = std::ranges::any_of(markup.split(QStringLiteral("<br>")), [](const QString& line) {
        return line.size() > kLongestUnwrapped && line.contains(u' ');
    });
    return QStringLiteral("<p style='white-space:%1'>%2</p>")
        .arg(QLatin1String(wraps ? "pre-wrap" : "pre"), markup);
}

} // namespace

QLabel* makeLabel(const QString& text, TextStyle style, QWidget* parent)
{
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setFont(Theme::font(style));
    if (style == TextStyle::Muted || style == TextStyle::Small)
        label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QString asHeadline(const QString& sentence)
{
    return sentence.endsWith(u'.') || sentence.endsWith(u'。') ? sentence.chopped(1) : sentence;
}

QAbstractButton* makeLink(const QString& text, std::function<void()> clicked, QWidget* parent)
{
    auto* link = new Link(parent);
    link->setText(text);
    QObject::connect(link, &QAbstractButton::clicked, link, std::move(clicked));
    return link;
}

std::vector<QAbstractButton*> linksIn(const QWidget& widget)
{
    std::vector<QAbstractButton*> links;
    for (QAbstractButton* button : widget.findChildren<QAbstractButton*>()) {
        if (dynamic_cast<Link*>(button) && button->isVisible())
            links.push_back(button);
    }
    return links;
}

QWidget* makeHairline(QWidget* parent)
{
    auto* line = new QWidget(parent);
    line->setFixedHeight(1);
    line->setBackgroundRole(QPalette::Mid);
    line->setAutoFillBackground(true);
    return line;
}

QString plainToolTip(const QString& text)
{
    return text.isEmpty() ? QString() : asParagraph(asMarkup(text));
}

QString plainToolTip(const QString& heading, const QString& text)
{
    return asParagraph("<b>" + asMarkup(heading) + "</b>" +
                       (text.isEmpty() ? QString() : "<br>" + asMarkup(text)));
}

void paintChevron(QPainter& painter, const QRectF& box, bool open, const QColor& color)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(color, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.translate(box.center());
    painter.rotate(open ? 0 : -90);
    painter.drawPolyline(QPolygonF({{-4, -2}, {0, 2}, {4, -2}}));
    painter.restore();
}

} // namespace stepscope

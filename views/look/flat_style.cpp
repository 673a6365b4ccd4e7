#include "views/look/flat_style.h"

#include "views/look/widgets.h"

#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

namespace stepscope {
namespace {

constexpr int kScrollBarExtent = 10;

void paintRounded(QPainter& painter, const QRectF& box, double radius, const QBrush& fill,
                  const QPen& outline = Qt::NoPen)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline);
    painter.setBrush(fill);
    painter.drawRoundedRect(box, radius, radius);
    painter.restore();
}

/// The box of a field or button.
void paintField(QPainter& painter, const QStyleOption& option, bool showsFocus, const QBrush& fill)
{
    const Theme& theme = Theme::current();
    const bool hovered = option.state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled);
    const QColor outline = Theme::mix(theme.hairline, theme.muted, hovered ? 0.5 : 0.08);
    paintRounded(painter, QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5), 4, fill,
                 showsFocus ? theme.link : outline);
}

bool hasKeyboardFocus(const QStyleOption& option)
{
    return option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

class FlatStyle final : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        const Theme& theme = Theme::current();
        switch (element) {
        case PE_PanelButtonCommand:
        case PE_PanelButtonTool:
            return paintField(*painter, *option, hasKeyboardFocus(*option),
                              option->state.testAnyFlags(State_Sunken | State_On) ? theme.selection
                                                                                  : theme.canvas);
        case PE_PanelLineEdit:
            if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
                frame && frame->lineWidth > 0)
                paintField(*painter, *option, option->state.testFlag(State_HasFocus), theme.canvas);
            return;
        case PE_PanelMenu:
            painter->fillRect(option->rect, theme.canvas);
            [[fallthrough]];
        case PE_Frame:
        case PE_FrameMenu:
            return paintRounded(*painter, QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), 0, Qt::NoBrush,
                                theme.hairline);
        case PE_FrameFocusRect:
            if (option->state.testFlag(State_KeyboardFocusChange))
                paintField(*painter, *option, true, Qt::NoBrush);
            return;
        case PE_IndicatorCheckBox:
        case PE_IndicatorItemViewItemCheck:
            return paintCheck(*painter, *option);
        case PE_IndicatorBranch:
            if (option->state.testFlag(State_Children))
                paintChevron(*painter, option->rect, option->state.testFlag(State_Open), theme.muted);
            return;
        case PE_PanelScrollAreaCorner:
        case PE_FrameStatusBarItem:
        case PE_FrameTabWidget:
        case PE_FrameTabBarBase:
            return;
        default:
            QProxyStyle::drawPrimitive(element, option, painter, widget);
        }
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override
    {
        const Theme& theme = Theme::current();
        const QRect box = option->rect;
        switch (element) {
        case CE_Splitter:
            return painter->fillRect(box, theme.hairline);
        case CE_MenuBarEmptyArea:
            return painter->fillRect(box, theme.panel);
        case CE_MenuBarItem:
            painter->fillRect(box, theme.panel);
            if (option->state.testFlag(State_Selected))
                paintRounded(*painter, box, 4, theme.selection);
            // NOLINTNEXTLINE(bugprone-parent-virtual-call): only the text, without Fusion's frame.
            return QCommonStyle::drawControl(element, option, painter, widget);
        case CE_HeaderSection:
            painter->fillRect(box, theme.canvas);
            [[fallthrough]];
        case CE_HeaderEmptyArea:
            return painter->fillRect(box.left(), box.bottom(), box.width(), 1, theme.hairline);
        case CE_TabBarTabShape:
            if (option->state.testFlag(State_Selected))
                painter->fillRect(box.left() + 4, box.bottom() - 1, box.width() - 8, 2, theme.link);
            return;
        case CE_ProgressBarGroove:
            return paintRounded(*painter, box, 3, theme.hairline);
        case CE_ProgressBarContents:
            if (const auto* bar = qstyleoption_cast<const QStyleOptionProgressBar*>(option);
                bar && bar->maximum > 0)
                paintRounded(*painter,
                             QRectF(box.x(), box.y(), double(box.width()) * bar->progress / bar->maximum,
                                    box.height()),
                             3, theme.link);
            return;
        default:
            QProxyStyle::drawControl(element, option, painter, widget);
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override
    {
        const Theme& theme = Theme::current();
        if (control == CC_ComboBox) {
            paintField(*painter, *option, hasKeyboardFocus(*option), theme.canvas);
            paintChevron(*painter, subControlRect(control, option, SC_ComboBoxArrow, widget), true,
                         theme.muted);
        } else if (control == CC_SpinBox) {
            paintField(*painter, *option, option->state.testFlag(State_HasFocus), theme.canvas);
            for (const SubControl part : {SC_SpinBoxUp, SC_SpinBoxDown}) {
                const QRectF button = subControlRect(control, option, part, widget);
                if (button.isEmpty())
                    continue;
                painter->save();
                painter->translate(button.center());
                painter->scale(0.75, part == SC_SpinBoxUp ? -0.75 : 0.75);
                paintChevron(*painter, {}, true, theme.muted);
                painter->restore();
            }
        } else if (control == CC_ScrollBar) {
            const QRect slider = subControlRect(control, option, SC_ScrollBarSlider, widget);
            const bool active = option->state.testAnyFlags(State_MouseOver | State_Sunken);
            paintRounded(*painter, slider.adjusted(2, 2, -2, -2), 3,
                         Theme::mix(theme.hairline, theme.muted, active ? 0.7 : 0.25));
        } else {
            QProxyStyle::drawComplexControl(control, option, painter, widget);
        }
    }

    QRect subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                         const QWidget* widget) const override
    {
        if (const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
            bar && control == CC_ScrollBar)
            return scrollBarPart(*bar, part);
        const QRect box = QProxyStyle::subControlRect(control, option, part, widget);
        if (control == CC_ComboBox && part == SC_ComboBoxEditField)
            return box.adjusted(5, 0, 0, 0);
        return control == CC_ComboBox && part == SC_ComboBoxArrow ? box.translated(-3, 0) : box;
    }

    QRect subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const override
    {
        const QRect box = QProxyStyle::subElementRect(element, option, widget);
        const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
        return element == SE_LineEditContents && frame && frame->lineWidth > 0 ? box.adjusted(6, 0, -4, 0)
                                                                               : box;
    }

    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                           const QWidget* widget) const override
    {
        const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
        if (type == CT_ComboBox || type == CT_LineEdit || type == CT_PushButton || type == CT_SpinBox)
            return {size.width() + 14, Theme::rowHeight() + 2};
        return type == CT_ItemViewItem ? size.expandedTo({0, Theme::rowHeight()}) : size;
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override
    {
        switch (metric) {
        case PM_ScrollBarExtent:
            return kScrollBarExtent;
        case PM_SplitterWidth:
            return 1;
        case PM_ToolTipLabelFrameWidth:
            return 6;
        case PM_MenuBarHMargin:
            return 8;
        case PM_MenuVMargin:
            return 4;
        default:
            return QProxyStyle::pixelMetric(metric, option, widget);
        }
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override
    {
        const bool isOff = hint == SH_ComboBox_Popup || hint == SH_EtchDisabledText ||
                           hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_UnderlineShortcut;
        return isOff ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
    }

    void polish(QWidget* widget) override
    {
        QProxyStyle::polish(widget);
        if (widget->inherits("QScrollBar")) // It has no groove, so what is behind it shows.
            widget->setAttribute(Qt::WA_OpaquePaintEvent, false);
    }
    using QProxyStyle::polish;

private:
    static void paintCheck(QPainter& painter, const QStyleOption& option)
    {
        const Theme& theme = Theme::current();
        const QRectF box = QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5);
        const bool on = option.state.testFlag(State_On);
        paintRounded(painter, box, 3, on ? theme.link : theme.canvas, on ? theme.link : theme.muted);
        if (!on)
            return;
        const QPointF middle = box.center();
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme.canvas, 1.6));
        painter.drawPolyline(
            QPolygonF({middle + QPointF(-3.5, 0), middle + QPointF(-1, 2.5), middle + QPointF(3.5, -3)}));
        painter.restore();
    }

    /// A scroll bar without arrow buttons.
    static QRect scrollBarPart(const QStyleOptionSlider& bar, SubControl part)
    {
        const bool horizontal = bar.orientation == Qt::Horizontal;
        const int length = horizontal ? bar.rect.width() : bar.rect.height();
        const double whole = std::max(1.0, double(bar.maximum) - bar.minimum + bar.pageStep);
        const int slider = std::min(length, std::max(28, int(length * (bar.pageStep / whole))));
        const int start = sliderPositionFromValue(bar.minimum, bar.maximum, bar.sliderPosition,
                                                  length - slider, bar.upsideDown);
        const auto stretch = [&](int from, int to) {
            return horizontal ? QRect(from, 0, to - from, bar.rect.height())
                              : QRect(0, from, bar.rect.width(), to - from);
        };
        switch (part) {
        case SC_ScrollBarGroove:
            return stretch(0, length);
        case SC_ScrollBarSubPage:
            return stretch(0, start);
        case SC_ScrollBarSlider:
            return stretch(start, start + slider);
        case SC_ScrollBarAddPage:
            return stretch(start + slider, length);
        default:
            return {};
        }
    }
};

} // namespace

QStyle* makeFlatStyle()
{
    return new FlatStyle;
}

} // namespace stepscope

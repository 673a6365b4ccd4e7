#include "views/frame/page_sidebar.h"

#include "views/frame/page_list.h"
#include "views/look/theme.h"
#include "views/shell/workbench.h"

#include <QCoreApplication>
#include <QFile>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QSvgRenderer>

namespace stepscope {
namespace {

constexpr int kIconSize = 16;
constexpr int kTextIndent = 34;

void paintIcon(QPainter& painter, const char* name, const QRect& box, const QColor& color)
{
    QFile file(QStringLiteral(":/icons/%1.svg").arg(QLatin1String(name)));
    if (file.open(QIODevice::ReadOnly))
        QSvgRenderer(file.readAll().replace("currentColor", color.name().toLatin1())).render(&painter, box);
}

class EntryDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override
    {
        return {0, Theme::rowHeight() + 8};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Theme& theme = Theme::current();
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        const QRect box = option.rect.adjusted(8, 2, -8, -2);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (selected || option.state.testFlag(QStyle::State_MouseOver)) {
            painter->setPen(option.state.testFlag(QStyle::State_HasFocus) ? QPen(theme.link)
                                                                          : QPen(Qt::NoPen));
            painter->setBrush(Theme::mix(theme.panel, theme.selection, selected ? 1 : 0.45));
            painter->drawRoundedRect(box, 5, 5);
        }
        paintIcon(*painter, allPages()[std::size_t(index.row())].name,
                  QRect(box.left() + 9, box.center().y() + 1 - kIconSize / 2, kIconSize, kIconSize),
                  selected ? theme.link : theme.muted);
        painter->setFont(Theme::font(selected ? TextStyle::Strong : TextStyle::Body));
        painter->setPen(theme.text);
        painter->drawText(box.adjusted(kTextIndent, 0, 0, 0), Qt::AlignVCenter, index.data().toString());
        painter->restore();
    }
};

} // namespace

PageSidebar::PageSidebar(Workbench& bench)
{
    setObjectName("pages");
    setAccessibleName(QCoreApplication::translate("Pages", "Pages"));
    setItemDelegate(new EntryDelegate(this));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::TabFocus);
    setFixedWidth(preferredWidth());
    setViewportMargins(0, 10, 0, 0);
    viewport()->setAutoFillBackground(false);
    viewport()->setAttribute(Qt::WA_Hover);
    for (const PageEntry& page : allPages())
        addItem(page.title());

    connect(this, &QListWidget::currentRowChanged, this, [&bench](int row) {
        if (row >= 0 && bench.page() != QLatin1String(allPages()[std::size_t(row)].name))
            bench.showPage(QLatin1String(allPages()[std::size_t(row)].name));
    });
    connect(&bench, &Workbench::pageRequested, this, [this](const QString& name) {
        if (const PageEntry* page = findPage(name))
            setCurrentRow(int(page - allPages().data()));
    });
}

int PageSidebar::preferredWidth()
{
    const QFontMetrics metrics(Theme::font(TextStyle::Strong));
    int widest = 7 * metrics.height();
    for (const PageEntry& page : allPages())
        widest = std::max(widest, metrics.horizontalAdvance(page.title()));
    return widest + kTextIndent + 22;
}

} // namespace stepscope

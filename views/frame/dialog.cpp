#include "views/frame/dialog.h"

#include "views/look/widgets.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QTreeWidget>

namespace stepscope {

Dialog::Dialog(QWidget* parent, const char* name, const QString& title)
    : QDialog(parent), m_column(new QVBoxLayout(this)), m_buttons(new QDialogButtonBox)
{
    setObjectName(name);
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    m_column->setContentsMargins(20, 16, 20, 16);
    m_column->setSpacing(10);
    m_column->addWidget(makeLabel(title, TextStyle::Heading));
    m_column->addWidget(m_buttons);
    connect(m_buttons->addButton(tr("Close"), QDialogButtonBox::RejectRole), &QPushButton::clicked, this,
            &QDialog::reject);
}

void Dialog::add(QWidget* part)
{
    m_column->insertWidget(m_column->count() - 1, part);
}

QLabel* Dialog::addText(const QString& text, TextStyle style)
{
    QLabel* label = makeLabel(text, style);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    add(label);
    return label;
}

QTreeWidget* Dialog::addList(const QString& name)
{
    auto* list = new QTreeWidget;
    list->setAccessibleName(name);
    list->setColumnCount(2);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setTextElideMode(Qt::ElideMiddle);
    add(list);
    return list;
}

QPushButton* Dialog::addButton(const QString& text)
{
    return m_buttons->addButton(text, QDialogButtonBox::ActionRole);
}

void Dialog::openAt(int width, int height)
{
    resize(width, std::max(height, m_column->totalHeightForWidth(width)));
    open();
}

void Dialog::paintEvent(QPaintEvent* /*event*/)
{
    // Not every desktop frames a dialog.
    QPainter painter(this);
    painter.setPen(Theme::current().hairline);
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

} // namespace stepscope

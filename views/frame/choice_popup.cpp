#include "views/frame/choice_popup.h"

#include "views/look/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListView>
#include <QPainter>
#include <QStyledItemDelegate>

#include <algorithm>

namespace stepscope {
namespace {

constexpr int kRemarkRole = Qt::AccessibleDescriptionRole;
constexpr int kCheckBoxWidth = 26;

class ChoiceModel final : public QAbstractListModel {
public:
    explicit ChoiceModel(Choices all) : choices(std::move(all)) { narrow({}); }

    /// To the rows that contain every word.
    void narrow(const QString& typed)
    {
        const QStringList words = typed.split(u' ', Qt::SkipEmptyParts);
        beginResetModel();
        rows.clear();
        for (int row = 0; row < choices.count; ++row) {
            if (std::ranges::all_of(words, [&](const QString& word) {
                    return choices.text(row).contains(word, Qt::CaseInsensitive);
                }))
                rows.push_back(row);
        }
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : int(rows.size()); }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const int row = rows[std::size_t(index.row())];
        if (role == Qt::DisplayRole)
            return choices.text(row);
        if (role == kRemarkRole && choices.remark)
            return choices.remark(row);
        if (role == Qt::CheckStateRole && choices.isChecked)
            return choices.isChecked(row) ? Qt::Checked : Qt::Unchecked;
        return {};
    }

    Choices choices;
    std::vector<int> rows;
};

class ChoiceDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, Theme::current().selection);
        QStyleOptionViewItem inset = option;
        inset.rect.adjust(4, 0, 0, 0);
        inset.state &= ~(QStyle::State_Selected | QStyle::State_HasFocus);
        QStyledItemDelegate::paint(painter, inset, index);
        painter->setPen(Theme::current().muted);
        painter->drawText(option.rect.adjusted(0, 0, -8, 0), Qt::AlignRight | Qt::AlignVCenter,
                          index.data(kRemarkRole).toString());
    }
};

class ChoicePopup final : public QFrame {
public:
    ChoicePopup(Choices choices, QWidget* parent) : QFrame(parent, Qt::Popup), m_model(std::move(choices))
    {
        constexpr int kMostRows = 14;
        setObjectName("choices");
        setAttribute(Qt::WA_DeleteOnClose);
        setAttribute(Qt::WA_NoMouseReplay);
        setFrameShape(StyledPanel);
        m_field->setPlaceholderText(m_model.choices.prompt);
        m_field->setAccessibleName(m_model.choices.prompt);
        m_field->installEventFilter(this);
        m_list->setAccessibleName(m_model.choices.prompt);
        m_list->setModel(&m_model);
        m_list->setItemDelegate(new ChoiceDelegate(m_list));
        m_list->setUniformItemSizes(true);
        m_list->setFrameShape(NoFrame);
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->setMouseTracking(true);
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_list->setFixedHeight(std::min(m_model.choices.count, kMostRows) * Theme::rowHeight());
        m_list->viewport()->installEventFilter(this);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(4, 4, 4, 4);
        column->setSpacing(4);
        column->addWidget(m_field);
        column->addWidget(m_list);
        connect(m_list, &QListView::entered, m_list, &QListView::setCurrentIndex);
        connect(m_field, &QLineEdit::textChanged, this, [this](const QString& typed) {
            m_model.narrow(typed);
            m_list->setCurrentIndex(m_model.index(0));
        });
    }

    void showAt(QPoint at, int width)
    {
        setGeometry(QRect(at, QSize(width, sizeHint().height())));
        show();
        m_field->setFocus();
        m_list->setCurrentIndex(m_model.index(m_model.choices.current));
    }

private:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (watched == m_field && event->type() == QEvent::KeyPress)
            return handleKey(*static_cast<QKeyEvent*>(event));
        if (watched == m_field || event->type() != QEvent::MouseButtonRelease)
            return false;
        const auto& mouse = *static_cast<QMouseEvent*>(event);
        const QPoint at = mouse.position().toPoint();
        act(m_list->indexAt(at), at.x() < kCheckBoxWidth || mouse.modifiers().testFlag(Qt::ControlModifier));
        return true;
    }

    bool handleKey(QKeyEvent& event)
    {
        switch (event.key()) {
        case Qt::Key_Up:
        case Qt::Key_Down:
        case Qt::Key_PageUp:
        case Qt::Key_PageDown:
            QApplication::sendEvent(m_list, &event);
            return true;
        case Qt::Key_Space:
            if (!m_model.choices.toggle)
                return false;
            act(m_list->currentIndex(), true);
            return true;
        case Qt::Key_Return:
        case Qt::Key_Enter:
            if (m_model.choices.takeTyped && m_model.choices.takeTyped(m_field->text()))
                close();
            else
                act(m_list->currentIndex(), false);
            return true;
        default:
            return false;
        }
    }

    void act(const QModelIndex& index, bool toggles)
    {
        if (!index.isValid())
            return;
        const int row = m_model.rows[std::size_t(index.row())];
        if (toggles && m_model.choices.toggle) {
            m_model.choices.toggle(row);
            return m_list->viewport()->update();
        }
        // Later, as the choice may open a dialog, and this popup is deleted meanwhile.
        QMetaObject::invokeMethod(
            parent(), [choose = m_model.choices.choose, row] { choose(row); }, Qt::QueuedConnection);
        close();
    }

    ChoiceModel m_model;
    QLineEdit* m_field = new QLineEdit;
    QListView* m_list = new QListView;
};

} // namespace

void showChoices(Choices choices, QWidget* parent, QPoint at, int width)
{
    (new ChoicePopup(std::move(choices), parent))->showAt(at, width);
}

} // namespace stepscope

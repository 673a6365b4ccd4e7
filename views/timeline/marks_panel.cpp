#include "views/timeline/marks_panel.h"

#include "views/look/widgets.h"

#include <QAbstractButton>
#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QTreeWidget>

#include <algorithm>

namespace stepscope {

MarksPanel::MarksPanel(TimelineState& state, QWidget* tracks, QWidget* parent)
    : QWidget(parent), m_state(state), m_list(new QTreeWidget)
{
    m_list->setObjectName(QStringLiteral("timeline-marks"));
    m_list->setAccessibleName(tr("Marks"));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setRootIsDecorated(false);
    m_list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_list->setHeaderLabels({tr("Note"), tr("Rank"), tr("Start"), tr("Length")});
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setDefaultSectionSize(10 * fontMetrics().height());
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);

    const auto currentRow = [this] { return m_list->indexOfTopLevelItem(m_list->currentItem()); };
    const auto rename = [this] {
        if (m_list->currentItem())
            m_list->editItem(m_list->currentItem(), 0);
    };
    const auto remove = [this, currentRow] { replace(currentRow(), std::nullopt); };
    auto* footer = new QHBoxLayout;
    footer->setSpacing(16);
    footer->addWidget(
        makeLabel(tr("M marks the selection. Marks are kept with your data, apart from the index."),
                  TextStyle::Muted),
        1);
    const auto offer = [&](const QString& text, Qt::Key key, const std::function<void()>& act) {
        footer->addWidget(makeLink(text, act));
        QAction* action = m_list->addAction(text, key, this, act);
        action->setShortcutContext(Qt::WidgetShortcut);
    };
    offer(tr("Edit note"), Qt::Key_F2, rename);
    offer(tr("Remove"), Qt::Key_Delete, remove);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 4, 16, 4);
    layout->addWidget(m_list, 1);
    layout->addLayout(footer);

    const auto goTo = [this](QTreeWidgetItem* item) {
        const Listed& listed = m_marks[m_list->indexOfTopLevelItem(item)];
        const TimeSpan span = m_state.ranks()[listed.rank].toAxis(listed.mark.span);
        const Viewport& view = m_state.view();
        m_state.jumpTo(span.begin < span.end ? Viewport::around(span, 0.6)
                                             : view.panned(view.shareOf(span.begin) - 0.5));
    };
    connect(m_list, &QTreeWidget::itemClicked, this, goTo);
    connect(m_list, &QTreeWidget::itemActivated, this, goTo);
    connect(m_list, &QTreeWidget::itemDoubleClicked, this, rename);
    connect(m_list, &QTreeWidget::itemChanged, this,
            [this](QTreeWidgetItem* item) { replace(m_list->indexOfTopLevelItem(item), item->text(0)); });
    connect(
        m_list->itemDelegate(), &QAbstractItemDelegate::closeEditor, tracks,
        [this, tracks] {
            if (m_list->hasFocus())
                tracks->setFocus();
        },
        Qt::QueuedConnection);
    connect(&state, &TimelineState::changed, this, [this](Aspects aspects) {
        if (aspects.testFlag(Aspect::Marks))
            showMarks();
    });
}

void MarksPanel::showMarks()
{
    m_marks.clear();
    for (std::uint32_t rank = 0; rank < m_state.ranks().size(); ++rank) {
        for (const Mark& mark : m_state.notebook(rank).marks)
            m_marks.push_back({rank, mark});
    }
    const auto startOf = [this](const Listed& listed) {
        return m_state.ranks()[listed.rank].toAxis(listed.mark.span.begin);
    };
    std::ranges::stable_sort(m_marks, {}, startOf);

    // Items are reused, as this also runs while one of them reports its new note.
    const QSignalBlocker blocker(m_list);
    while (m_list->topLevelItemCount() > count())
        delete m_list->topLevelItem(count());
    for (int row = 0; row < count(); ++row) {
        const Listed& listed = m_marks[row];
        QTreeWidgetItem* item =
            row < m_list->topLevelItemCount() ? m_list->topLevelItem(row) : new QTreeWidgetItem(m_list);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setText(0, listed.mark.note);
        item->setText(1, QString::number(m_state.ranks()[listed.rank].number));
        item->setText(2, formatExactTime(startOf(listed)));
        item->setText(3, formatExactTime(clampedDifference(listed.mark.span.end, listed.mark.span.begin)));
    }
}

void MarksPanel::addMark(Nanos otherwise)
{
    if (m_state.ranks().empty())
        return;
    const auto& selected = m_state.selection();
    const auto& range = m_state.range();
    std::uint32_t rank = range && !range->rows.empty() ? range->rows.front().rank : 0;
    if (selected)
        rank = m_state.indexOf(*m_state.rankNumbered(selected->ref.rank));
    const TimeSpan span =
        m_state.ranks()[rank].toOwn(m_state.selectedSpan().value_or(TimeSpan{otherwise, otherwise}));
    const auto isThere = [&](const Listed& listed) {
        return listed.rank == rank && listed.mark.span == span;
    };
    if (std::ranges::none_of(m_marks, isThere)) {
        const Mark mark{span,
                        selected ? toQString(selected->label.name).left(80) : tr("Mark %1").arg(count() + 1)};
        m_state.edit(rank, [&](Notebook& notebook) { notebook.marks.push_back(mark); });
    }
    QTreeWidgetItem* item =
        m_list->topLevelItem(int(std::ranges::find_if(m_marks, isThere) - m_marks.begin()));
    m_list->setCurrentItem(item);
    m_list->editItem(item, 0);
}

void MarksPanel::replace(int row, const std::optional<QString>& note)
{
    if (row < 0)
        return;
    const Listed listed = m_marks[row];
    m_state.edit(listed.rank, [&](Notebook& notebook) {
        const auto mark = std::ranges::find(notebook.marks, listed.mark);
        if (mark != notebook.marks.end() && note)
            mark->note = *note;
        else if (mark != notebook.marks.end())
            notebook.marks.erase(mark);
        else if (note) // Another window has removed it, or it could not be saved before.
            notebook.marks.push_back({listed.mark.span, *note});
    });
}

} // namespace stepscope

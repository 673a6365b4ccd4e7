#include "views/common/report_table.h"

#include "model/reports/table_writers.h"
#include "views/common/job_runner.h"
#include "views/common/state_panel.h"
#include "views/common/table_columns.h"
#include "views/common/table_jobs.h"
#include "views/common/table_painting.h"
#include "views/common/table_view.h"
#include "views/common/widgets.h"

#include <stepscope/recorder.h>

#include <QAbstractButton>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>

namespace stepscope {
namespace {

class Backdrop final : public QWidget {
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(Theme::current().panel);
        painter.drawRoundedRect(rect(), 6, 6);
    }
};

struct Selection {
    RowIdentity identity;
    bool expand = false;
};

/// What a job brings back.
struct Arrival {
    TablePtr table;
    std::shared_ptr<const RowOrder> rows;
    std::optional<TableFacts> facts;               ///< Of a new table.
    std::map<std::size_t, std::size_t> renumbered; ///< Rows of the old table in the new one.
    std::optional<std::size_t> rowToSelect;
};

} // namespace

class ReportTable::Parts {
public:
    Parts(ReportTable& owner, Workbench& bench, TableSetup setup)
        : q(owner), bench(bench), setup(std::move(setup)), view(new TableView(this->setup.fitRows)),
          columns(*view, this->setup), states(new StatePanel(view)), sortKey(this->setup.sortKey),
          descending(this->setup.descending)
    {
    }

    void layOut();
    void addCommands();
    void connectParts();
    void request();
    void show(Arrival arrival);
    void showCount();
    void copyRows();
    void popUp(const std::function<void(QMenu&)>& fill, QPoint at);
    Workbench::Writer csvWriter() const;
    TableQuery query() const;

    ReportTable& q;
    Workbench& bench;
    TableSetup setup;
    TableView* view;
    TableColumns columns;
    StatePanel* states;
    QWidget* footer = new QWidget;
    QLabel* count = makeLabel({}, TextStyle::Small);
    QLineEdit* filter = new QLineEdit;
    JobRunner jobs{&q};
    JobRunner copying{&q};

    std::string sortKey;
    bool descending;
    Source source; ///< Until its table has arrived.
    TableFacts facts;
    std::optional<Selection> selection; ///< Until it has been made.
    std::vector<std::string> identityKeys;
};

void ReportTable::Parts::layOut()
{
    count->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    filter->setPlaceholderText(tr("Filter"));
    filter->setAccessibleName(tr("Filter of the table %1").arg(setup.title));
    filter->setFont(Theme::font(TextStyle::Small));
    filter->setFixedSize(200, Theme::rowHeight());
    QAbstractButton* link = makeLink(tr("Export CSV"), [this] { q.exportCsv(); });
    link->setFont(Theme::font(TextStyle::Small));
    auto* line = new QHBoxLayout(footer);
    line->setContentsMargins(kCellPadding, 4, setup.nested ? 6 : 0, setup.nested ? 6 : 0);
    line->setSpacing(12);
    line->addWidget(count, 1);
    line->addWidget(link);
    line->addWidget(filter);

    QWidget* holder = setup.nested ? new Backdrop : new QWidget;
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins(0, setup.nested ? 2 : 0, 0, setup.nested && !setup.footer ? 6 : 0);
    column->setSpacing(0);
    column->addWidget(states, 1);
    column->addWidget(footer);
    footer->hide();
    auto* whole = new QVBoxLayout(&q);
    whole->setContentsMargins({});
    whole->addWidget(holder);
    if (setup.fitRows > 0)
        q.setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    q.setFocusProxy(view);
}

/// The window lists the view's actions in its Table menu.
void ReportTable::Parts::addCommands()
{
    const auto add = [this](const QString& text, const QKeySequence& keys, std::function<void()> triggered) {
        QAction* action = view->addAction(text, keys);
        action->setShortcutContext(Qt::WidgetShortcut);
        connect(action, &QAction::triggered, &q, [this, triggered = std::move(triggered)] {
            if (q.table())
                triggered();
        });
    };
    add(tr("Copy the rows"), QKeySequence::Copy, [this] { copyRows(); });
    add(tr("Copy the cell"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, [this] {
        if (const QModelIndex at = view->currentIndex(); at.isValid())
            QGuiApplication::clipboard()->setText(toQString(
                plainText(view->rows().cell(at.row(), at.column()), view->rows().column(at.column()).unit)));
    });
    add(tr("Sort by this column"), Qt::CTRL | Qt::Key_Down, [this] {
        emit view->horizontalHeader()->sectionClicked(
            view->currentIndex().isValid() ? view->currentIndex().column() : view->firstColumn());
    });
    add(tr("Filter the rows"), Qt::CTRL | Qt::SHIFT | Qt::Key_F, [this] {
        footer->show();
        filter->setFocus();
    });
    add(tr("Choose the columns…"), {},
        [this] { popUp([this](QMenu& menu) { columns.fillMenu(menu); }, view->mapToGlobal(QPoint())); });
    add(tr("Export the table as CSV…"), Qt::CTRL | Qt::Key_E, [this] { q.exportCsv(); });
}

void ReportTable::Parts::connectParts()
{
    QHeaderView* header = view->horizontalHeader();
    connect(header, &QHeaderView::sectionClicked, &q, [this](int section) {
        const Column& column = view->rows().column(section);
        q.sortBy(column.key, column.key == sortKey ? !descending
                                                   : isNumeric(column) && column.unit != Unit::Id &&
                                                         !column.key.starts_with("start"));
    });
    header->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(header, &QWidget::customContextMenuRequested, &q, [this, header](QPoint at) {
        popUp([this](QMenu& menu) { columns.fillMenu(menu); }, header->mapToGlobal(at));
    });
    view->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(view->selectionModel(), &QItemSelectionModel::currentRowChanged, &q, [this] {
        if (const auto row = view->currentRow())
            emit q.currentRowChanged(*row);
    });
    connect(view, &TableView::rowActivated, &q, [this](std::size_t row) {
        const auto place = q.table()->place(row);
        emit q.rowActivated(row);
        if (place)
            bench.showPlace(*place);
    });
    connect(filter, &QLineEdit::textChanged, &q, [this] { request(); });
    connect(states, &StatePanel::clearRequested, &q, [this] {
        filter->clear();
        if (setup.followsFind)
            bench.setFindText({});
    });
    if (setup.followsFind) {
        connect(&bench, &Workbench::changed, &q, [this](Changes changes) {
            if (changes.testFlag(Change::Find))
                request();
        });
    }
}

TableQuery ReportTable::Parts::query() const
{
    TableQuery query{sortKey, descending};
    for (const QString& text : {filter->text(), setup.followsFind ? bench.findText() : QString()}) {
        if (!text.trimmed().isEmpty())
            query.texts.push_back(text.trimmed().toStdString());
    }
    return query;
}

void ReportTable::Parts::request()
{
    if (!source && !q.table())
        return;
    std::map<std::size_t, RowIdentity> kept;
    if (source && q.table() && !identityKeys.empty()) {
        for (const std::size_t row : view->openRows())
            kept[row] = identityOf(*q.table(), row, identityKeys);
    }
    jobs.run(
        [source = source, table = q.table(), query = query(), barKey = setup.barKey, kept,
         selection = selection](const std::stop_token& stop) {
            Arrival arrival{.table = source ? source(stop) : table};
            if (!arrival.table)
                return arrival;
            arrival.rows = arrangeRows(*arrival.table, query, stop);
            if (source)
                arrival.facts = studyTable(*arrival.table, barKey, stop);
            for (const auto& [row, identity] : kept) {
                if (const auto found = findRow(*arrival.table, identity, stop))
                    arrival.renumbered[row] = *found;
            }
            if (selection)
                arrival.rowToSelect = findRow(*arrival.table, selection->identity, stop);
            return arrival;
        },
        [this](Arrival arrival) { show(std::move(arrival)); },
        [this](const QString& message) {
            q.setTable(nullptr);
            states->showFailed(message);
        });
}

void ReportTable::Parts::show(Arrival arrival)
{
    source = nullptr;
    const bool isSameTable = arrival.table == q.table();
    const bool isLoad = arrival.facts.has_value();
    const int scrolledAcross = view->horizontalScrollBar()->value();
    if (isLoad || !arrival.table)
        facts = arrival.facts.value_or(TableFacts());
    view->setRows(arrival.table, arrival.table ? arrival.rows : std::make_shared<const RowOrder>(),
                  [&](std::size_t row) -> std::optional<std::size_t> {
                      const auto found = arrival.renumbered.find(row);
                      if (found != arrival.renumbered.end())
                          return found->second;
                      return isSameTable ? std::optional(row) : std::nullopt;
                  });
    const auto columnOf = [&](const std::string& key) {
        const auto column = arrival.table ? arrival.table->findColumn(key) : std::nullopt;
        return column ? int(*column) : -1;
    };
    view->setBar(columnOf(setup.barKey), facts.barTotal);
    view->horizontalHeader()->setSortIndicator(columnOf(sortKey),
                                               descending ? Qt::DescendingOrder : Qt::AscendingOrder);
    columns.arrange(facts.recorded);
    view->horizontalScrollBar()->setValue(scrolledAcross);
    if (!isLoad)
        view->verticalScrollBar()->setValue(0);
    showCount();

    const auto wanted = std::exchange(selection, std::nullopt);
    if (wanted && arrival.rowToSelect) {
        const QModelIndex index =
            view->rows().index(view->rows().shownRow(*arrival.rowToSelect), view->firstColumn());
        view->setCurrentIndex(index);
        if (wanted->expand)
            view->setOpen(*arrival.rowToSelect, true);
        view->doItemsLayout();
        view->scrollTo(index, QAbstractItemView::PositionAtTop);
    }
    if (isLoad)
        emit q.loaded();
}

void ReportTable::Parts::showCount()
{
    const int all = q.table() ? int(q.table()->rowCount()) : 0;
    const int shown = view->rows().rowCount();
    footer->setVisible(all > 0 && (setup.footer || filter->hasFocus() || !filter->text().isEmpty()));
    if (all == 0)
        return states->showNotRecorded({}, setup.emptyText.isEmpty() ? tr("There are no rows.")
                                                                     : setup.emptyText);
    QString text =
        shown == all ? tr("%Ln rows", nullptr, all) : tr("%L1 of %Ln rows", nullptr, all).arg(shown);
    if (shown > 0 && q.table()->place(view->rows().tableRow(0)))
        text += " · " + tr("double-click a row to see it on the timeline");
    count->setText(text);
    if (shown == 0)
        states->showFilteredOut();
    else
        states->showContent();
}

void ReportTable::Parts::copyRows()
{
    std::vector<std::pair<int, int>> ranges;
    for (const QItemSelectionRange& range : view->selectionModel()->selection())
        ranges.emplace_back(range.top(), range.bottom() + 1);
    copying.run(
        [table = q.table(), order = view->rows().rows(), ranges,
         shown = columns.shown()](const std::stop_token& stop) mutable {
            // With moved columns, several ranges cover the same rows.
            std::ranges::sort(ranges);
            RowOrder rows;
            int next = 0;
            for (const auto& [begin, end] : ranges) {
                for (next = std::max(next, begin); next < end; ++next)
                    rows.push_back((*order)[std::size_t(next)]);
            }
            return clipboardText(*table, rows, shown, stop);
        },
        [](const QString& text) {
            if (!text.isEmpty())
                QGuiApplication::clipboard()->setText(text);
        });
}

void ReportTable::Parts::popUp(const std::function<void(QMenu&)>& fill, QPoint at)
{
    auto* menu = new QMenu(&q);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fill(*menu);
    menu->popup(at);
}

/// It arranges the rows itself, as a sort or filter that was just asked for may not be on screen yet.
Workbench::Writer ReportTable::Parts::csvWriter() const
{
    return
        [source = source, table = q.table(), query = query()](const Path& file, const std::stop_token& stop) {
            if (const TablePtr rows = source ? source(stop) : table)
                saveTable({*rows, *arrangeRows(*rows, query, stop)}, file, stop);
        };
}

ReportTable::ReportTable(Workbench& bench, TableSetup setup, QWidget* parent)
    : QWidget(parent), m_parts(std::make_unique<Parts>(*this, bench, std::move(setup)))
{
    setObjectName(m_parts->setup.name);
    m_parts->view->setAccessibleName(m_parts->setup.title);
    m_parts->layOut();
    m_parts->addCommands();
    m_parts->connectParts();
}

ReportTable::~ReportTable()
{
    // Its widgets outlive the parts, and may still signal.
    for (QObject* child : findChildren<QObject*>())
        child->disconnect(this);
}

void ReportTable::load(Source source)
{
    m_parts->source = std::move(source);
    if (!table())
        m_parts->states->showLoading();
    m_parts->request();
}

void ReportTable::loadReport(std::string_view report, const Scope& scope)
{
    load([name = std::string(report), run = m_parts->bench.run(), scope](const std::stop_token& stop) {
        STEPSCOPE_TASK("report", "name", name);
        return reportNamed(name).rows(run, scope, stop);
    });
}

void ReportTable::setTable(TablePtr table)
{
    if (table)
        return load([table = std::move(table)](const std::stop_token&) { return table; });
    m_parts->jobs.cancel();
    m_parts->show({});
}

const TablePtr& ReportTable::table() const
{
    return m_parts->view->rows().table();
}

void ReportTable::setEmptyText(const QString& text)
{
    m_parts->setup.emptyText = text;
    if (m_parts->states->state() == StatePanel::State::NotRecorded)
        m_parts->showCount();
}

void ReportTable::setExpander(std::vector<std::string> identityKeys, Expander expander)
{
    m_parts->identityKeys = std::move(identityKeys);
    m_parts->view->setRowContent(
        [this, expander = std::move(expander)](std::size_t row) { return expander(*table(), row); });
}

void ReportTable::setExpanded(std::size_t row, bool expanded)
{
    if (table() && row < table()->rowCount())
        m_parts->view->setOpen(row, expanded);
}

void ReportTable::selectWhere(const std::string& key, const std::string& value, bool expand)
{
    m_parts->selection = {{{key, value}}, expand};
    m_parts->filter->clear();
    m_parts->request();
}

std::optional<std::size_t> ReportTable::currentRow() const
{
    return m_parts->view->currentRow();
}

void ReportTable::sortBy(const std::string& key, bool descending)
{
    m_parts->sortKey = key;
    m_parts->descending = descending;
    m_parts->request();
}

void ReportTable::setFilter(const QString& text)
{
    m_parts->filter->setText(text);
}

void ReportTable::exportCsv()
{
    if (table())
        m_parts->bench.exportFile(m_parts->setup.name + ".csv", tr("CSV table (*.csv)"),
                                  m_parts->csvWriter());
}

void ReportTable::exportCsvTo(const Path& file)
{
    if (table())
        m_parts->bench.exportTo(file, m_parts->csvWriter());
}

QTableView* ReportTable::view() const
{
    return m_parts->view;
}

} // namespace stepscope

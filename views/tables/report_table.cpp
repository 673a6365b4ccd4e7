#include "views/tables/report_table.h"

#include "model/reports/catalog.h"
#include "model/table/table_writers.h"
#include "views/look/state_panel.h"
#include "views/look/widgets.h"
#include "views/shell/job_runner.h"
#include "views/shell/report_export.h"
#include "views/tables/table_columns.h"
#include "views/tables/table_commands.h"
#include "views/tables/table_jobs.h"
#include "views/tables/table_painting.h"
#include "views/tables/table_view.h"

#include <stepscope/recorder.h>

#include <QAbstractButton>
#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QScrollBar>
#include <cmath>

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
    std::optional<std::size_t> row; ///< In place of the identity.
};

/// What a job brings back.
struct Arrival {
    TablePtr table;
    std::shared_ptr<const RowOrder> rows;
    std::optional<TableFacts> facts;               ///< Of a new table.
    std::map<std::size_t, std::size_t> renumbered; ///< Rows of the old table in the new one.
    std::optional<std::size_t> rowToSelect;
    std::shared_ptr<RowTree> tree; ///< If the rows are all there, in their own order.
};

} // namespace

class ReportTable::Parts {
public:
    Parts(ReportTable& owner, Workbench& bench, TableSetup setup)
        : q(owner), bench(bench), setup(std::move(setup)), view(new TableView(this->setup.fitRows)),
          columns(*view, this->setup), states(new StatePanel(view))
    {
    }

    void layOut();
    void addCommands();
    void connectParts();
    void request();
    void show(Arrival arrival);
    void showCount();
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

    Source source; ///< Until its table has arrived.
    TableFacts facts;
    std::optional<Selection> selection; ///< Until it has been made.
    std::vector<std::string> identityKeys;
};

void ReportTable::Parts::layOut()
{
    count->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    filter->setPlaceholderText(tr("Filter"));
    filter->setToolTip(tr("A text, or a comparison such as >100, 1ms..5ms or count>3"));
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

void ReportTable::Parts::addCommands()
{
    addTableCommands(*view, columns);
    view->addCommand(tr("Filter the rows"), Qt::CTRL | Qt::SHIFT | Qt::Key_F, [this] {
        footer->show();
        filter->setFocus();
    });
    if (!setup.scaleKey.empty()) {
        view->addCommand(tr("What if this were faster"), {}, [this] {
            if (const auto row = q.currentRow())
                bench.askWhatIf(toQString(
                    plainText(q.table()->cell(*row, *q.table()->findColumn(setup.scaleKey)), Unit::Text)));
        });
    }
    view->addCommand(tr("Export the table as CSV…"), Qt::CTRL | Qt::Key_E, [this] { q.exportCsv(); });
}

void ReportTable::Parts::connectParts()
{
    connect(&columns, &TableColumns::sortChanged, &q, [this] { request(); });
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
    TableQuery query{.orders = columns.sortOrders(), .barKey = setup.barKey};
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
        [source = source, table = q.table(), query = query(), treeKey = setup.treeKey, kept,
         selection = selection](const std::stop_token& stop) {
            Arrival arrival{.table = source ? source(stop) : table};
            if (!arrival.table)
                return arrival;
            arrival.rows = arrangeRows(*arrival.table, query, stop);
            if (source)
                arrival.facts = studyTable(*arrival.table, query.barKey, stop);
            if (query.texts.empty() && firstThatApplies(query.orders, *arrival.table).key.empty())
                arrival.tree = RowTree::of(arrival.table, treeKey);
            for (const auto& [row, identity] : kept) {
                if (const auto found = findRow(*arrival.table, identity, stop))
                    arrival.renumbered[row] = *found;
            }
            if (selection)
                arrival.rowToSelect =
                    selection->row ? selection->row : findRow(*arrival.table, selection->identity, stop);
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
    view->setTree(arrival.tree);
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
    view->setBar(columnOf(setup.barKey), facts.fullBar);
    const SortOrder order =
        arrival.table ? firstThatApplies(columns.sortOrders(), *arrival.table) : SortOrder();
    view->horizontalHeader()->setSortIndicator(columnOf(order.key),
                                               order.descending ? Qt::DescendingOrder : Qt::AscendingOrder);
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
    if (const auto range = comparisonIn(filter->text().trimmed().toStdString(), *q.table(), query())) {
        const Column& column = q.table()->columns()[range->column];
        const auto endText = [&](double value) {
            const bool isWhole = column.unit != Unit::Real && column.unit != Unit::Percent;
            return cellText(isWhole ? Cell(std::int64_t(std::llround(value))) : Cell(value), column);
        };
        text +=
            " · " +
            (std::isinf(range->most) ? tr("%1 from %2").arg(column.name(), endText(range->least))
             : std::isinf(range->least)
                 ? tr("%1 up to %2").arg(column.name(), endText(range->most))
                 : tr("%1 from %2 to %3").arg(column.name(), endText(range->least), endText(range->most)));
    } else if (shown > 0 && q.table()->place(view->rows().tableRow(0)))
        text += " · " + tr("double-click a row to see it on the timeline");
    count->setText(text);
    if (shown == 0)
        states->showFilteredOut();
    else
        states->showContent();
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
    m_parts->view->setRowTitle(m_parts->setup.rowTitle);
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

void ReportTable::setExpander(std::vector<std::string> identityKeys, Expander expander)
{
    m_parts->identityKeys = std::move(identityKeys);
    m_parts->view->setRowContent(
        [this, expander = std::move(expander)](std::size_t row) { return expander(*table(), row); });
}

void ReportTable::selectRow(std::size_t row)
{
    m_parts->selection = {{}, false, row};
    m_parts->filter->clear();
    m_parts->request();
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
    m_parts->columns.setOwnSort({key, descending});
}

void ReportTable::resetColumns()
{
    m_parts->columns.reset();
}

void ReportTable::setFilter(const QString& text)
{
    m_parts->filter->setText(text);
}

void ReportTable::exportCsv()
{
    if (table())
        exportCsvFile(m_parts->bench, m_parts->setup.name, m_parts->csvWriter());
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

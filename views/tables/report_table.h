#pragma once

#include "views/shell/workbench.h"

#include <QWidget>

#include <memory>

class QTableView;

namespace stepscope {

struct TableSetup {
    QString name;  ///< Not translated: the object name, the key of its saved columns and the CSV file's name.
    QString title; ///< For screen readers and menus.
    std::vector<std::string> columns; ///< Keys shown at first, in this order. Empty: all but `hidden`.
    std::vector<std::string> hidden;
    std::string sortKey; ///< Empty: the table's own order.
    bool descending = true;
    std::string barKey; ///< The column with a bar in each row.
    int fitRows = 0;    ///< As tall as its rows, up to this many, and its open rows. 0: it fills its space.
    bool footer = true; ///< Row count, hint, filter and Export CSV. Without, they are in the context menu.
    bool followsFind = false; ///< The find field filters it too.
    bool nested = false;      ///< On a rounded panel, as inside an open row.
    QString emptyText;        ///< Shown when it has no rows. Name the profiler option that would record them.
    std::string scaleKey;     ///< The column whose text a what-if can scale, if any.
    std::string treeKey; ///< A column of paths, which show as a tree while nothing sorts or filters them.
    QString rowTitle;    ///< For a table of one row: shown in place of its first column.
};

/// Shows any Table, however long: sorts, filters, moves, resizes and hides columns, copies and exports CSV,
/// all off the GUI thread. Columns with no value are hidden. Activating a row that has a Place shows it on
/// the timeline. It shows its own loading, empty, filtered-out and failed states. Rows are the Table's
/// numbers.
class ReportTable : public QWidget {
    Q_OBJECT

public:
    using Source = std::function<TablePtr(const std::stop_token&)>;
    /// Makes what an open row shows, at its size hint's height: usually a nested ReportTable with `fitRows`.
    using Expander = std::function<QWidget*(const Table& table, std::size_t row)>;

    ReportTable(Workbench& bench, TableSetup setup, QWidget* parent = nullptr);
    ~ReportTable() override;

    /// `source` runs on another thread. The old rows stay until the new ones arrive.
    void load(Source source);
    void loadReport(std::string_view report, const Scope& scope);
    /// Null clears it.
    void setTable(TablePtr table);
    /// Null until loaded.
    const TablePtr& table() const;

    /// Rows with the same values under `identityKeys` stay open when the table is loaded again.
    void setExpander(std::vector<std::string> identityKeys, Expander expander);

    /// Selects the first row with this plainText() under `key`, now or once the rows being loaded arrive.
    void selectWhere(const std::string& key, const std::string& value, bool expand = false);
    /// Likewise.
    void selectRow(std::size_t row);
    std::optional<std::size_t> currentRow() const;
    /// In place of the setup's order. One that the user has chosen goes first.
    void sortBy(const std::string& key, bool descending);
    /// Forgets how the user has sorted, moved, resized and hidden them.
    void resetColumns();
    void setFilter(const QString& text);

    /// Asks for a file, and writes every column of the rows shown, in their order.
    void exportCsv();
    void exportCsvTo(const Path& file);

    /// Its model's columns are the Table's.
    QTableView* view() const;

signals:
    void loaded();
    void currentRowChanged(std::size_t row);
    /// By double-click or Enter.
    void rowActivated(std::size_t row);

private:
    class Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace stepscope

#pragma once

#include "views/tables/report_table.h"
#include "views/tables/table_jobs.h"
#include "views/tables/table_preferences.h"

#include <QTimer>

class QMenu;

namespace stepscope {

class TableView;

/// Decides which columns of a view show, in what order and how wide, and which one sorts the rows. It
/// keeps what the user changes.
class TableColumns : public QObject {
    Q_OBJECT

public:
    TableColumns(TableView& view, TableSetup setup);
    ~TableColumns() override;

    /// After the view got a table. `recorded` says which columns have any value.
    void arrange(std::vector<bool> recorded);

    /// From left to right.
    std::vector<std::size_t> shown() const;
    void fillMenu(QMenu& menu);
    /// Past the next column shown, to the left for -1 and to the right for 1.
    void move(int column, int direction);
    /// Forgets all that the user has changed.
    void reset();

    /// The user's choice, and then the table's own.
    std::vector<SortOrder> sortOrders() const;
    /// As a click on its heading does: a second time turns the order round.
    void sortBy(int column);
    void setOwnSort(const SortOrder& sort);

signals:
    void sortChanged();

private:
    bool isWanted(const std::string& key) const;
    QString keyOf(int column) const;
    void putInOrder();
    void measure();
    void fit();
    void save();

    TableView& m_view;
    TableSetup m_setup;
    std::vector<bool> m_recorded;
    std::vector<int> m_naturalWidths;
    TablePreferences m_chosen;
    QTimer m_saveTimer;
    bool m_isArranging = false;
};

} // namespace stepscope

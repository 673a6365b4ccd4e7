#pragma once

#include "views/common/report_table.h"

#include <QTimer>
#include <QVariantMap>

class QMenu;

namespace stepscope {

class TableView;

/// Decides which columns of a view show, in what order and how wide, and keeps what the user changes.
class TableColumns : public QObject {
public:
    TableColumns(TableView& view, TableSetup setup);
    ~TableColumns() override;

    /// After the view got a table. `recorded` says which columns have any value.
    void arrange(std::vector<bool> recorded);

    /// From left to right.
    std::vector<std::size_t> shown() const;
    void fillMenu(QMenu& menu);

private:
    bool isWanted(const std::string& key) const;
    QString keyOf(int column) const;
    void measure();
    void fit();
    void save() const;

    TableView& m_view;
    TableSetup m_setup;
    std::vector<bool> m_recorded;
    std::vector<int> m_naturalWidths;
    QVariantMap m_chosenVisibility; ///< By key.
    QVariantMap m_chosenWidths;
    QTimer m_saveTimer;
    bool m_isArranging = false;
};

} // namespace stepscope

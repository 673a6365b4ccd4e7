#pragma once

#include "model/user/saved_queries.h"

#include <QCoreApplication>
#include <QTreeWidget>

#include <functional>

namespace stepscope {

/// Lists the examples, the saved queries, and the tables with their columns.
class QueryLibrary final : public QTreeWidget {
    Q_DECLARE_TR_FUNCTIONS(QueryLibrary)

public:
    QueryLibrary();

    // These four throw Error if the file of saved queries cannot be used.
    void loadSaved();
    void save(const QString& name, const QString& sql);
    void removeCurrent();
    bool hasSaved(const QString& name) const;

    /// Empty unless a saved query is selected.
    QString currentSavedName() const;

    std::function<void(const QString& sql)> queryChosen;
    std::function<void(const QString& name)> columnChosen;

private:
    QTreeWidgetItem* addGroup(const QString& title);

    SavedQueries m_store;
    QTreeWidgetItem* m_saved;
};

} // namespace stepscope

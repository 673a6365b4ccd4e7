#pragma once

#include "model/core/text.h"

#include <QMap>
#include <QString>

#include <vector>

namespace stepscope {

/// The user's named queries, in one versioned file. Each call reads the file anew, so windows do not undo
/// each other's changes. A file that cannot be understood gives an Error and is left as it is.
class SavedQueries {
public:
    /// By default in the user's data folder.
    SavedQueries();
    explicit SavedQueries(Path file) : m_file(std::move(file)) {}

    /// SQL by name.
    QMap<QString, QString> load() const;
    void save(const QString& name, const QString& sql) const;
    void remove(const QString& name) const;

private:
    void write(const QMap<QString, QString>& queries) const;

    Path m_file;
};

struct ExampleQuery {
    QString title;
    QString sql;
};

std::vector<ExampleQuery> exampleQueries();

} // namespace stepscope

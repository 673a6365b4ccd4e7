#pragma once

#include <QStringList>
#include <QVariantMap>

namespace stepscope {

/// What the user has changed of a table's columns, by their keys.
struct TablePreferences {
    QVariantMap shown;
    QVariantMap widths;
    QStringList order; ///< From left to right.
    QString sortKey;
    bool descending = false;

    /// `table` is its untranslated name. One without a name is not remembered.
    static TablePreferences load(const QString& table);
    void save(const QString& table) const;
};

} // namespace stepscope

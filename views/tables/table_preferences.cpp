#include "views/tables/table_preferences.h"

#include "views/look/settings.h"

namespace stepscope {

TablePreferences TablePreferences::load(const QString& table)
{
    Settings settings;
    settings.beginGroup("tables/" + table);
    return {.shown = settings.value("shown").toMap(),
            .widths = settings.value("widths").toMap(),
            .order = settings.value("order").toStringList(),
            .sortKey = settings.value("sortKey").toString(),
            .descending = settings.value("descending").toBool()};
}

void TablePreferences::save(const QString& table) const
{
    if (table.isEmpty())
        return;
    Settings settings;
    settings.beginGroup("tables/" + table);
    settings.setValue("shown", shown);
    settings.setValue("widths", widths);
    settings.setValue("order", order);
    settings.setValue("sortKey", sortKey);
    settings.setValue("descending", descending);
}

} // namespace stepscope

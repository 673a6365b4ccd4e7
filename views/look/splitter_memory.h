#pragma once

#include "views/look/settings.h"

#include <QSplitter>

namespace stepscope {

/// Restores the sizes that the user last chose under `key`, if any, and saves them when they change.
inline void rememberSizes(QSplitter* splitter, const QString& key)
{
    splitter->restoreState(Settings().value(key).toByteArray());
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [splitter, key] { Settings().setValue(key, splitter->saveState()); });
}

} // namespace stepscope

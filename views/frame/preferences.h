#pragma once

#include "views/look/theme.h"

#include <QString>

// What the View menu chooses, and the next start restores.
namespace stepscope {

ThemeChoice savedTheme();
void saveTheme(ThemeChoice choice);

/// "en" or "zh_CN". Empty: the system's.
QString savedLanguage();
void saveLanguage(const QString& language);

} // namespace stepscope

#include "views/frame/preferences.h"

#include "views/look/settings.h"

namespace stepscope {
namespace {

/// By ThemeChoice.
QStringList themeNames()
{
    return {QStringLiteral("system"), QStringLiteral("light"), QStringLiteral("dark")};
}

} // namespace

ThemeChoice savedTheme()
{
    return ThemeChoice(std::max<qsizetype>(0, themeNames().indexOf(Settings().value("theme").toString())));
}

void saveTheme(ThemeChoice choice)
{
    Settings().setValue("theme", themeNames().at(int(choice)));
}

QString savedLanguage()
{
    return Settings().value("language").toString();
}

void saveLanguage(const QString& language)
{
    Settings().setValue("language", language);
}

} // namespace stepscope

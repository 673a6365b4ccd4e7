#pragma once

#include <QString>

namespace stepscope {

/// Installs the embedded translations in place of any before: "en", "zh_CN", or empty for the system's.
/// English is a translation too, for its plurals. The application object must exist.
void installLanguage(const QString& language = {});
/// "en" or "zh_CN".
std::string installedLanguage();

} // namespace stepscope

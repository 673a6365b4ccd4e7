#pragma once

#include <QSettings>

namespace stepscope {

/// The user's preferences. Each version of their layout has its own group, so that no release misreads or
/// overwrites what another has saved.
class Settings : public QSettings {
public:
    Settings() { beginGroup(QStringLiteral("version1")); }
};

} // namespace stepscope

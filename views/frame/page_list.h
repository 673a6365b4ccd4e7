#pragma once

#include <QString>

#include <span>

namespace stepscope {

class Page;
class Workbench;

struct PageEntry {
    const char* name; ///< On the command line, and of its icon.
    const char* untranslatedTitle;
    Page* (*make)(Workbench&);
    const char* shortcut;

    QString title() const;
};

/// In the order shown.
std::span<const PageEntry> allPages();
/// Null if there is none of that name.
const PageEntry* findPage(const QString& name);

} // namespace stepscope

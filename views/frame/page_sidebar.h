#pragma once

#include <QListWidget>

namespace stepscope {

class Workbench;

/// The list of pages at the window's left.
class PageSidebar : public QListWidget {
public:
    explicit PageSidebar(Workbench& bench);

    static int preferredWidth();
};

} // namespace stepscope

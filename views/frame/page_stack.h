#pragma once

#include "views/shell/page.h"

#include <QStackedWidget>

#include <map>

namespace stepscope {

/// Shows the page that the workbench asks for, and makes it if that is the first time.
class PageStack : public QStackedWidget {
    Q_OBJECT

public:
    explicit PageStack(Workbench& bench);

    /// Null while no run is open.
    Page* currentPage() const;
    /// Destroys the pages, which stops their jobs.
    void clear();

signals:
    void pageShown(stepscope::Page* page);

private:
    void showPage(const QString& name, const QString& subject);

    Workbench& m_bench;
    std::map<QString, Page*> m_pages;
};

} // namespace stepscope

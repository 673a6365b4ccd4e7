#include "views/frame/page_stack.h"

#include "views/frame/page_list.h"
#include "views/frame/page_sidebar.h"

namespace stepscope {

PageStack::PageStack(Workbench& bench) : m_bench(bench)
{
    // A page that wants more room must not push the window past the screen.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(&bench, &Workbench::pageRequested, this, &PageStack::showPage);
    connect(&bench, &Workbench::placeRequested, this, [this](const Place& place) {
        if (Page* page = currentPage())
            page->showPlace(place);
    });
}

Page* PageStack::currentPage() const
{
    return static_cast<Page*>(currentWidget());
}

void PageStack::clear()
{
    for (const auto& [name, page] : std::exchange(m_pages, {}))
        delete page;
    emit pageShown(nullptr);
}

void PageStack::showPage(const QString& name, const QString& subject)
{
    const PageEntry* entry = findPage(name);
    if (!entry || !m_bench.run())
        return;
    Page*& page = m_pages[name];
    if (!page) {
        page = entry->make(m_bench);
        page->setObjectName(name + "-page");
        page->setAccessibleName(entry->title());
        addWidget(page);
    }
    const QWidget* focused = window()->focusWidget();
    const bool takesFocus = page != currentWidget() || focused == this || !focused;
    QWidget* last = page->focusWidget(); // Changing the page would hand the focus to any of its controls.
    setCurrentWidget(page);
    if (takesFocus &&
        !dynamic_cast<const PageSidebar*>(focused)) // There, the arrow keys leaf through the pages.
        (last ? last : page)->setFocus();
    page->catchUp();
    emit pageShown(page);
    if (!subject.isEmpty())
        page->select(subject);
}

} // namespace stepscope

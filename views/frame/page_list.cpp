#include "views/frame/page_list.h"

#include "views/call_tree/call_tree_page.h"
#include "views/communication/communication_page.h"
#include "views/critical_path/critical_path_page.h"
#include "views/efficiency/efficiency_page.h"
#include "views/memory/memory_page.h"
#include "views/operators/operators_page.h"
#include "views/overview/overview_page.h"
#include "views/pipeline/pipeline_page.h"
#include "views/ranks/ranks_page.h"
#include "views/sql/sql_page.h"
#include "views/timeline/timeline_page.h"

#include <QCoreApplication>

namespace stepscope {

QString PageEntry::title() const
{
    return QCoreApplication::translate("Pages", untranslatedTitle);
}

std::span<const PageEntry> allPages()
{
    static constexpr PageEntry kPages[] = {
        {"overview", QT_TRANSLATE_NOOP("Pages", "Overview"), makeOverviewPage, "Ctrl+1"},
        {"critical-path", QT_TRANSLATE_NOOP("Pages", "Critical path"), makeCriticalPathPage, "Alt+1"},
        {"efficiency", QT_TRANSLATE_NOOP("Pages", "Efficiency"), makeEfficiencyPage, "Alt+2"},
        {"ranks", QT_TRANSLATE_NOOP("Pages", "Ranks"), makeRanksPage, "Ctrl+2"},
        {"timeline", QT_TRANSLATE_NOOP("Pages", "Timeline"), makeTimelinePage, "Ctrl+3"},
        {"operators", QT_TRANSLATE_NOOP("Pages", "Operators"), makeOperatorsPage, "Ctrl+4"},
        {"communication", QT_TRANSLATE_NOOP("Pages", "Communication"), makeCommunicationPage, "Ctrl+5"},
        {"pipeline", QT_TRANSLATE_NOOP("Pages", "Data pipeline"), makePipelinePage, "Ctrl+6"},
        {"memory", QT_TRANSLATE_NOOP("Pages", "Memory"), makeMemoryPage, "Ctrl+7"},
        {"call-tree", QT_TRANSLATE_NOOP("Pages", "Call tree"), makeCallTreePage, "Ctrl+8"},
        {"sql", QT_TRANSLATE_NOOP("Pages", "SQL"), makeSqlPage, "Ctrl+9"},
    };
    return kPages;
}

const PageEntry* findPage(const QString& name)
{
    for (const PageEntry& page : allPages()) {
        if (name == QLatin1String(page.name))
            return &page;
    }
    return nullptr;
}

} // namespace stepscope

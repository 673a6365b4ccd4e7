#include "views/frame/page_list.h"

#include "views/call_tree/call_tree_page.h"
#include "views/communication/communication_page.h"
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
        {"overview", QT_TRANSLATE_NOOP("Pages", "Overview"), makeOverviewPage},
        {"ranks", QT_TRANSLATE_NOOP("Pages", "Ranks"), makeRanksPage},
        {"timeline", QT_TRANSLATE_NOOP("Pages", "Timeline"), makeTimelinePage},
        {"operators", QT_TRANSLATE_NOOP("Pages", "Operators"), makeOperatorsPage},
        {"communication", QT_TRANSLATE_NOOP("Pages", "Communication"), makeCommunicationPage},
        {"pipeline", QT_TRANSLATE_NOOP("Pages", "Data pipeline"), makePipelinePage},
        {"memory", QT_TRANSLATE_NOOP("Pages", "Memory"), makeMemoryPage},
        {"call-tree", QT_TRANSLATE_NOOP("Pages", "Call tree"), makeCallTreePage},
        {"sql", QT_TRANSLATE_NOOP("Pages", "SQL"), makeSqlPage},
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

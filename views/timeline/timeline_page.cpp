#include "views/timeline/timeline_page.h"

namespace stepscope {
namespace {

class TimelinePage final : public Page {
public:
    using Page::Page;

private:
    void refresh(Changes /*changes*/) override {}
};

} // namespace

Page* makeTimelinePage(Workbench& bench)
{
    return new TimelinePage(bench);
}

} // namespace stepscope

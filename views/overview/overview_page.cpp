#include "views/overview/overview_page.h"

namespace stepscope {
namespace {

class OverviewPage final : public Page {
public:
    using Page::Page;

private:
    void refresh(Changes /*changes*/) override {}
};

} // namespace

Page* makeOverviewPage(Workbench& bench)
{
    return new OverviewPage(bench);
}

} // namespace stepscope

#include "views/call_tree/call_tree_page.h"

namespace stepscope {
namespace {

class CallTreePage final : public Page {
public:
    using Page::Page;

private:
    void refresh(Changes /*changes*/) override {}
};

} // namespace

Page* makeCallTreePage(Workbench& bench)
{
    return new CallTreePage(bench);
}

} // namespace stepscope

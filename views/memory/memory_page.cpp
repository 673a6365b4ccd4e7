#include "views/memory/memory_page.h"

namespace stepscope {
namespace {

class MemoryPage final : public Page {
public:
    using Page::Page;

private:
    void refresh(Changes /*changes*/) override {}
};

} // namespace

Page* makeMemoryPage(Workbench& bench)
{
    return new MemoryPage(bench);
}

} // namespace stepscope

#include "views/ranks/ranks_page.h"

namespace stepscope {
namespace {

class RanksPage final : public Page {
public:
    using Page::Page;

private:
    void refresh(Changes /*changes*/) override {}
};

} // namespace

Page* makeRanksPage(Workbench& bench)
{
    return new RanksPage(bench);
}

} // namespace stepscope

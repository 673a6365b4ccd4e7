#include "views/operators/operators_page.h"

namespace stepscope {
namespace {

class OperatorsPage final : public Page {
public:
    using Page::Page;

private:
    void refresh(Changes /*changes*/) override {}
};

} // namespace

Page* makeOperatorsPage(Workbench& bench)
{
    return new OperatorsPage(bench);
}

} // namespace stepscope

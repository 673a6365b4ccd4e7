#include "views/sql/sql_page.h"

namespace stepscope {
namespace {

class SqlPage final : public Page {
public:
    using Page::Page;

private:
    void refresh(Changes /*changes*/) override {}
};

} // namespace

Page* makeSqlPage(Workbench& bench)
{
    return new SqlPage(bench);
}

} // namespace stepscope

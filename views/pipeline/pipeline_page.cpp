#include "views/pipeline/pipeline_page.h"

namespace stepscope {
namespace {

class PipelinePage final : public Page {
public:
    using Page::Page;

private:
    void refresh(Changes /*changes*/) override {}
};

} // namespace

Page* makePipelinePage(Workbench& bench)
{
    return new PipelinePage(bench);
}

} // namespace stepscope

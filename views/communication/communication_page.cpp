#include "views/communication/communication_page.h"

namespace stepscope {
namespace {

class CommunicationPage final : public Page {
public:
    using Page::Page;

private:
    void refresh(Changes /*changes*/) override {}
};

} // namespace

Page* makeCommunicationPage(Workbench& bench)
{
    return new CommunicationPage(bench);
}

} // namespace stepscope

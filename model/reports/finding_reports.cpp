#include "model/reports/catalog.h"

namespace stepscope {

std::vector<Report> findingReports()
{
    return {};
}

} // namespace stepscope

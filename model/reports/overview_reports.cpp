#include "model/reports/catalog.h"

namespace stepscope {

std::vector<Report> overviewReports()
{
    return {};
}

} // namespace stepscope

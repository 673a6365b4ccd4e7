#include "model/reports/catalog.h"

namespace stepscope {

std::vector<Report> operatorReports()
{
    return {};
}

} // namespace stepscope

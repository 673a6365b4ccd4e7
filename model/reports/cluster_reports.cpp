#include "model/reports/catalog.h"

namespace stepscope {

std::vector<Report> clusterReports()
{
    return {};
}

} // namespace stepscope

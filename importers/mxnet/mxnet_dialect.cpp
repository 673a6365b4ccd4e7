#include "importers/mxnet/mxnet_dialect.h"

namespace stepscope {

std::unique_ptr<TraceDialect> mxnetDialect()
{
    return nullptr;
}

} // namespace stepscope

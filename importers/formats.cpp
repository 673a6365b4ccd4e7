#include "importers/ascend/ascend_advice.h"
#include "importers/ascend/ascend_format.h"
#include "importers/ascend/ascend_timeline.h"
#include "importers/mindspore/mindspore_advice.h"
#include "importers/mindspore/mindspore_format.h"
#include "importers/mxnet/mxnet_advice.h"
#include "importers/mxnet/mxnet_dialect.h"
#include "importers/nsight/nsight_advice.h"
#include "importers/nsight/nsight_format.h"
#include "importers/onedal/onedal_advice.h"
#include "importers/onedal/onedal_format.h"
#include "importers/perfetto/perfetto_format.h"
#include "importers/pytorch/kineto_dialect.h"
#include "importers/pytorch/pytorch_advice.h"
#include "importers/rocm/rocm_advice.h"
#include "importers/rocm/rocm_format.h"
#include "importers/snapshot/snapshot_format.h"
#include "importers/support/format.h"
#include "importers/trace/frame_dialect.h"
#include "importers/trace/trace_format.h"
#include "importers/xplane/xplane_advice.h"
#include "importers/xplane/xplane_format.h"

namespace stepscope {

Source Source::at(const Path& location, std::vector<Path> files, std::optional<int> rank)
{
    Source source;
    source.location = location;
    source.files = std::move(files);
    source.rank = rank;
    return source;
}

const std::vector<Format>& allFormats()
{
    static const std::vector<Format> formats = {mindsporeFormat(), ascendFormat(), nsightFormat(),
                                                rocmFormat(),      xplaneFormat(), perfettoFormat(),
                                                snapshotFormat(),  traceFormat(),  onedalFormat()};
    return formats;
}

std::vector<std::unique_ptr<TraceDialect>> allDialects(RankWriter& writer)
{
    std::vector<std::unique_ptr<TraceDialect>> dialects;
    dialects.push_back(std::make_unique<AscendTimeline>());
    dialects.push_back(kinetoDialect(writer));
    dialects.push_back(mxnetDialect());
    dialects.push_back(frameDialect());
    std::erase(dialects, nullptr);
    return dialects;
}

AdviceTable adviceFor(std::string_view source)
{
    static const std::map<std::string_view, AdviceTable> tables = {
        {"pytorch", pytorchAdvice()}, {"ascend", ascendAdvice()}, {"mindspore", mindsporeAdvice()},
        {"mxnet", mxnetAdvice()},     {"onedal", onedalAdvice()}, {"nsight", nsightAdvice()},
        {"rocm", rocmAdvice()},       {"xplane", xplaneAdvice()}, {"snapshot", snapshotAdvice()}};
    const auto found = tables.find(source);
    return found == tables.end() ? AdviceTable() : found->second;
}

} // namespace stepscope

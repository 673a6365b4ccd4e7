#pragma once

#include "model/rank/operators/operators.h"
#include "model/store/arguments.h"

#include <memory>

namespace stepscope {

/// Reads from a call's arguments what operator tables show. For one thread.
class CallArguments {
public:
    explicit CallArguments(const Rank& rank);
    ~CallArguments();
    Q_DISABLE_COPY_MOVE(CallArguments)

    /// Of a host operator. Empty if they are not recorded.
    std::string inputShapes(const Label& label, EventId event);

    /// Adds every argument of the kernel that measures something, as opposed to naming it.
    void addMetrics(const Kernel& kernel, std::map<std::string, OperatorMetric>& metrics);

private:
    struct Parser;
    ArgumentReader m_reader;
    std::unique_ptr<Parser> m_parser;
};

} // namespace stepscope

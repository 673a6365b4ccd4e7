#pragma once

#include "tests/support/workspace.h"

namespace stepscope::test {

/// A small PyTorch trace. Times are in microseconds.
class TorchTrace {
public:
    explicit TorchTrace(int process = 100) : m_process(process) {}

    TorchTrace& host(const char* category, const std::string& name, int start, int duration,
                     const Json& arguments = Json::object(), int thread = 1)
    {
        events.push_back({{"ph", "X"},
                          {"cat", category},
                          {"name", name},
                          {"pid", m_process},
                          {"tid", thread},
                          {"ts", start},
                          {"dur", duration},
                          {"args", arguments}});
        return *this;
    }
    TorchTrace& range(const std::string& name, int start, int duration)
    {
        return host("user_annotation", name, start, duration);
    }
    /// Launched at `launch`, unless that is negative.
    TorchTrace& kernel(const std::string& name, int launch, int start, int duration,
                       Json arguments = Json::object(), int thread = 1)
    {
        arguments.emplace("device", 0);
        arguments.emplace("stream", 7);
        arguments["correlation"] = launch < 0 ? 0 : ++correlation;
        if (launch >= 0)
            host("cuda_runtime", "cudaLaunchKernel", launch, 2, {{"correlation", correlation}}, thread);
        events.push_back({{"ph", "X"},
                          {"cat", "kernel"},
                          {"name", name},
                          {"pid", arguments["device"]},
                          {"tid", arguments["stream"]},
                          {"ts", start},
                          {"dur", duration},
                          {"args", arguments}});
        return *this;
    }
    std::string text(std::optional<int> rank = {}) const
    {
        Json trace{{"traceEvents", events}};
        if (rank)
            trace["distributedInfo"] = {{"rank", *rank}};
        return trace.dump();
    }

    Json events = Json::array();
    int correlation = 0;

private:
    int m_process;
};

/// One column of a report's rows.
inline Json valuesUnder(const Json& rows, const char* key)
{
    Json values = Json::array();
    for (const Json& row : rows)
        values.push_back(row.at(key));
    return values;
}

} // namespace stepscope::test

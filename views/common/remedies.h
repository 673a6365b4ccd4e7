#pragma once

#include <QCoreApplication>

// How to record what more than one page or card can lack.
namespace stepscope {

inline QString timelineRemedy()
{
    return QCoreApplication::translate(
        "Remedies",
        "It takes a trace file: from on_trace_ready or export_chrome_trace() in PyTorch, from analyse() in MindSpore, or from ONEDAL_VERBOSE=4. Open the profiler's whole output folder.");
}

inline QString pipelineRemedy()
{
    return QCoreApplication::translate(
        "Remedies",
        "Profile MindSpore with data_process=True. In PyTorch, iterate the DataLoader inside the profiled steps.");
}

} // namespace stepscope

#pragma once

#include "model/core/kernels.h"

#include <string>
#include <vector>

namespace stepscope {

/// The compute kernels that one step launched on one core.
struct CoreTotal {
    static constexpr bool kColumnar = true;
    StepNumber step = kNoStep;
    std::uint32_t core = 0; ///< Into KernelTotals::cores.
    std::uint64_t count = 0;
    Nanos duration = 0;
};

struct CommunicationTotal {
    static constexpr bool kColumnar = true;
    StepNumber step = kNoStep;
    std::uint64_t count = 0;
    Nanos sum = 0;        ///< Of the operations' durations.
    Nanos covered = 0;    ///< Their union.
    Nanos overlapped = 0; ///< The part of the union during computing.
};

/// The kernels of one name, in all steps.
struct KernelNameTotal {
    std::string name;
    std::string type;
    std::string core;
    KernelClass kind = KernelClass::Compute;
    std::uint32_t traits = 0;
    std::uint64_t count = 0;
    Nanos duration = 0;
};

struct KernelTotals {
    static constexpr const char* kResultName = "kernel-totals";
    std::vector<std::string> cores;
    std::vector<CoreTotal> compute;                ///< By step, those in no step first.
    std::vector<CommunicationTotal> communication; ///< Likewise.
    CommunicationTotal allCommunication;
};

/// Per name and core, longest first. Communication is per type, as its names are numbered.
struct KernelNameTotals {
    static constexpr const char* kResultName = "kernel-name-totals";
    std::vector<KernelNameTotal> all;
};

KernelNameTotals totalsByName(const KernelTable& table);

} // namespace stepscope

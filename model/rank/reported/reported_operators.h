#pragma once

#include "model/core/time.h"

#include <optional>
#include <string>
#include <vector>

// Operator statistics that a profiler has already totalled. They cover the whole capture and have no steps.
namespace stepscope {

/// In the order in which the overview prefers them.
enum class OperatorUnit : std::uint8_t { AiCore, PyNative, Gpu, Cpu, AiCpu, GpuKernel };

/// "ai_core", "pynative", "gpu", "cpu", "ai_cpu" or "gpu_kernel".
const char* unitKey(OperatorUnit unit);

struct TypeTotal {
    std::string type;
    std::uint64_t count = 0;
    Nanos total = 0;
};

/// Small. operatorTypes() in operator_types.h also serves ranks without it.
struct ReportedTypes {
    static constexpr const char* kResultName = "reported-types";
    struct Group {
        OperatorUnit unit = OperatorUnit::AiCore;
        std::vector<TypeTotal> types; ///< Longest first, ties in file order.
    };
    std::vector<Group> groups; ///< By unit.
};

struct Flops {
    std::optional<double> megaFlop;           ///< Work, in millions of operations.
    std::optional<double> gigaFlopPerSecond;  ///< Rate.
    std::optional<double> utilizationPercent; ///< Of the unit's peak rate.
};

/// Empty text is "not recorded".
struct ReportedOperator {
    OperatorUnit unit = OperatorUnit::AiCore;
    std::string name;
    std::string fullName; ///< With its scope. Of a GPU kernel, that of its operator.
    std::string type;
    std::string subgraph;
    std::string taskType; ///< Or, on the GPU and the host, the side that ran it.
    std::string stream;
    std::string blockDim;
    std::string gridDim;
    std::string inputs; ///< Type, shape and format of each tensor, apart by semicolons.
    std::string outputs;
    std::optional<std::int64_t> count;
    std::optional<Nanos> total;
    std::optional<Nanos> mean;
    std::optional<Nanos> min;
    std::optional<Nanos> max;
    std::optional<Nanos> meanDispatch; ///< On the AI CPU.
    std::optional<Nanos> kernelTime;   ///< Of a GPU operator: the time and number of its CUDA activities.
    std::optional<std::int64_t> kernelCount;
    Flops flops; ///< Of both units together. Utilization is known only where the file does not split them.
    Flops cubeFlops;
    Flops vectorFlops;
};

struct ReportedOperators {
    static constexpr const char* kResultName = "reported-operators";
    std::vector<ReportedOperator> all; ///< Each unit's in file order.
};

/// Of one step of the whole network.
struct FlopsSummary {
    static constexpr const char* kResultName = "flops";
    Flops total;
    Flops cube;
    Flops vector;
};

/// How the work divides among nested name scopes, for a Sankey diagram.
struct FlopsScopes {
    static constexpr const char* kResultName = "flops-scopes";
    struct Link {
        std::string source;
        std::string target;
        double megaFlop = 0;
    };
    std::vector<Link> links;
};

} // namespace stepscope

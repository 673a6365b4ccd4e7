#pragma once

#include "model/rank/device/work_class.h"

#include <optional>
#include <string>
#include <vector>

namespace stepscope {

/// The arithmetic that a product's peak depends on.
enum class Precision : std::uint8_t { Unknown, Double, Float, TensorFloat, Half, Byte };

struct Tensor {
    std::vector<std::int64_t> sides;
    int bits = 0; ///< Of an element. 0: it is no tensor, or its type is not known.
    bool isInteger = false;
    bool isPresent = false; ///< A scalar or an absent argument is not.
    double stored = 0;      ///< Its elements, without those that a stride of 0 repeats.

    double elements() const;
    double bytes() const { return stored * bits / 8; }
};

/// A call's arguments, in order.
struct CallInputs {
    std::vector<Tensor> inputs;
    std::vector<Tensor> outputs;            ///< Where they are recorded.
    std::vector<std::string> scalars;       ///< As `inputs`, or empty.
    std::vector<std::vector<Tensor>> lists; ///< Likewise: the tensors of each list.
};

/// The least that one call must do. A multiply-add is 2 FLOPs, and each tensor is read or written once.
struct CallCost {
    std::optional<double> flops; ///< Of products only.
    std::optional<double> bytes;
    double largest = 0;       ///< The elements of its largest tensor.
    int bits = 0;             ///< Of the narrowest type among those of that size.
    int operands = 0;         ///< The inputs of that size.
    std::int64_t oddSide = 0; ///< A side of a matrix that is no multiple of 8.
    Precision precision = Precision::Unknown;
};

/// From the arguments of a PyTorch operator's event, which are JSON.
CallInputs torchInputs(std::string_view json);
CallCost torchCost(std::string_view name, std::string_view kernel, WorkClass kind, const CallInputs& call);

/// From the arguments of a compiled kernel, which are JSON.
CallCost compiledCost(WorkClass kind, std::string_view json);

/// From a kernel's own shapes, as Ascend records them.
CallInputs kernelInputs(const KernelTable& table, const KernelSpec& spec);
CallCost ascendCost(std::string_view type, WorkClass kind, const CallInputs& call);

} // namespace stepscope

#pragma once

#include "resources/demo/job.h"

#include <array>
#include <string_view>

namespace stepscope::demo {

enum class Role { Compute, Upload, Readback, AllReduce, Send, Receive };

/// An operator of the model, and what each kind of device calls its kernel.
struct Operator {
    Role role = Role::Compute;
    std::string_view name;
    std::string_view cudaKernel;
    std::string_view ascendType;
    std::string_view ascendCore;
    std::string_view inputs; ///< Shapes: `;` separates tensors and `,` dimensions.
    std::string_view output;
    Nanos duration = 0;            ///< On the device.
    std::int64_t bytes = 0;        ///< Kept for the backward pass, or copied.
    std::string_view autogradNode; ///< Set for operators of the backward pass.

    bool computes() const { return role == Role::Compute; }
    bool copies() const { return role == Role::Upload || role == Role::Readback; }
    bool communicates() const { return !computes() && !copies(); }
};

struct Differentiable {
    Operator forward;
    Operator backward;
};

namespace operators {

extern const Differentiable embedding, norm, projection, attention, expansion, activation, contraction,
    residual, loss;
extern const Operator zeroGradients, upload, cast, indexPut, clone, gradientNorm, adam, item, allReduce, send,
    receive;

/// One decoder layer, in forward order.
inline constexpr std::array layer{&norm,       &projection,  &attention, &expansion,
                                  &activation, &contraction, &residual};

} // namespace operators
} // namespace stepscope::demo

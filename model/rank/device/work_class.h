#pragma once

#include "model/core/kernels.h"

#include <QString>

#include <string_view>

namespace stepscope {

/// What a kernel computes.
enum class WorkClass : std::uint8_t {
    MatrixProduct,
    Convolution,
    Attention,
    Normalisation,
    Elementwise,
    Reduction,
    Optimizer,
    Copy,
    Communication,
    Other,
};
constexpr std::size_t kWorkClasses = std::size_t(WorkClass::Other) + 1;

/// From the name of a compute kernel, of its type or of an operator.
WorkClass classOfName(std::string_view name);
/// Also by its operator, which may be empty, and by the phase that launched it.
WorkClass classOfKernel(const KernelTable& table, const KernelSpec& spec, std::string_view op, Phase phase);

constexpr bool multipliesMatrices(WorkClass kind)
{
    return kind <= WorkClass::Attention;
}

/// "matrix product". Never translated.
std::string_view classKey(WorkClass kind);
/// Translated, for the start of a sentence or a legend.
QString classTitle(WorkClass kind);

/// Which units a product ran on, as far as its kernel's name tells.
enum class Cores : std::uint8_t { Unknown, Tensor, Plain };
Cores coresOfKernel(std::string_view name);
/// The width of the numbers that a product's kernel reads, as far as its name tells, or 0.
int bitsOfProductKernel(std::string_view name);

} // namespace stepscope

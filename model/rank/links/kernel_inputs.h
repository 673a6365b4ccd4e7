#pragma once

#include "model/core/hash_map.h"
#include "model/core/string_pool.h"
#include "model/rank/links/links.h"

namespace stepscope {

/// The shapes and types of what kernels read: their own where the profile has them, else their operator's.
/// Semicolons separate tensors, and commas their dimensions.
class KernelInputs {
public:
    /// Reads the arguments of the operators of `kernels`, which are the rank's.
    KernelInputs(const Rank& rank, std::span<const Kernel* const> kernels, const std::stop_token& stop);

    std::string_view shapes(const Kernel& kernel) const
    {
        return text(kernel, &KernelSpec::inputShapes, &Texts::first);
    }
    std::string_view types(const Kernel& kernel) const
    {
        return text(kernel, &KernelSpec::inputTypes, &Texts::second);
    }

private:
    using Texts = std::pair<std::uint32_t, std::uint32_t>;
    std::string_view text(const Kernel& kernel, TextId KernelSpec::* own,
                          std::uint32_t Texts::* operators) const;

    std::shared_ptr<const KernelTable> m_table;
    std::shared_ptr<const KernelOrigins> m_origins;
    StringPool m_texts;
    HashMap<EventId, Texts> m_byOperator;
};

/// The shapes and the types among an operator's arguments, in that form.
std::pair<std::string, std::string> inputTextsOf(const std::string& json);

} // namespace stepscope

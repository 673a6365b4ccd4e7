#pragma once

#include "model/core/labels.h"

#include <span>

namespace stepscope {

/// What makes a label, with a hash that another thread can work out beforehand.
struct LabelKey {
    LabelKey(std::string_view name, std::string_view category)
        : name(name), category(category), hash(hashOf(name, category))
    {
    }

    std::string_view name;
    std::string_view category;
    std::uint32_t hash;
};

/// Numbers the labels of a rank that is being written, in order of first appearance.
class LabelBook {
public:
    LabelId idOf(const LabelKey& key);
    /// Quicker than one at a time once the labels outgrow the processor's caches.
    std::vector<LabelId> idsOf(std::span<const LabelKey> keys);

    const std::shared_ptr<Labels>& labels() const { return m_labels; }

private:
    std::shared_ptr<Labels> m_labels = std::make_shared<Labels>();
    IdTable m_ids;
    IdTable m_categoryIds;
};

} // namespace stepscope

#include "model/store/label_book.h"

#include "model/core/large_vector.h"

namespace stepscope {

LabelId LabelBook::idOf(const LabelKey& key)
{
    Labels& all = *m_labels;
    const LabelId id = m_ids.idOf(key.hash, [&](LabelId known) {
        return all.names[known] == key.name && all.categories[all.traits[known].category] == key.category;
    });
    if (id < all.size())
        return id;
    const std::uint32_t category = m_categoryIds.idOf(
        hashOf(key.category), [&](std::uint32_t known) { return all.categories[known] == key.category; });
    if (category == all.categories.size())
        all.categories.add(key.category);
    all.names.add(key.name);
    appendLarge(all.traits, {category});
    return id;
}

std::vector<LabelId> LabelBook::idsOf(std::span<const LabelKey> keys)
{
    constexpr std::size_t kLookAhead = 8;
    std::vector<LabelId> ids(keys.size());
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (index + kLookAhead < keys.size())
            m_ids.prefetch(keys[index + kLookAhead].hash);
        ids[index] = idOf(keys[index]);
    }
    return ids;
}

} // namespace stepscope

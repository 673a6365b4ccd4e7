#include "model/rank/reported/missing_parts.h"

#include "model/store/rank.h"

#include <algorithm>

namespace stepscope {

QString MissingPart::text() const
{
    return Note{.message = message, .detail = detail}.text();
}

std::optional<MissingPart> whyMissing(const Rank& rank, ProfilePart part)
{
    const auto missing = rank.result<MissingParts>();
    if (!missing)
        return std::nullopt;
    const auto found = std::ranges::find(missing->all, part, &MissingPart::part);
    return found == missing->all.end() ? std::nullopt : std::optional(*found);
}

} // namespace stepscope

#include "model/core/hash.h"

#include <QByteArray>

#include <xxhash.h>

namespace stepscope {
namespace {

std::string digitsOf(XXH128_hash_t hash)
{
    XXH128_canonical_t digest;
    XXH128_canonicalFromHash(&digest, hash);
    return QByteArray(reinterpret_cast<const char*>(digest.digest), sizeof digest.digest)
        .toHex()
        .toStdString();
}

} // namespace

std::string hashText(std::string_view text)
{
    return digitsOf(XXH3_128bits(text.data(), text.size()));
}

RunningHash::RunningHash() : m_state(XXH3_createState(), XXH3_freeState)
{
    if (XXH3_128bits_reset(static_cast<XXH3_state_t*>(m_state.get())) != XXH_OK)
        throw std::bad_alloc();
}

void RunningHash::add(std::string_view piece)
{
    XXH3_128bits_update(static_cast<XXH3_state_t*>(m_state.get()), piece.data(), piece.size());
}

std::string RunningHash::text() const
{
    return digitsOf(XXH3_128bits_digest(static_cast<const XXH3_state_t*>(m_state.get())));
}

} // namespace stepscope

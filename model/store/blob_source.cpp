#include "model/store/blob_source.h"

#include "model/store/codec.h"

namespace stepscope {

std::optional<std::string> BlobSource::bytesOf(const BlobKey& key)
{
    const std::optional<Parts> parts = read(key);
    if (!parts)
        return std::nullopt;
    auto bytes = codec::decompress(*parts);
    if (!bytes)
        failDamaged();
    return bytes;
}

} // namespace stepscope

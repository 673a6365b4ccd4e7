#pragma once

#include "model/core/text.h"
#include "model/core/tracks.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace stepscope {

class FarSide;

/// A result by name, or without a name a blob by id. `layout` is the codec::kLayout of its type.
struct BlobKey {
    BlobId blob = 0;
    std::string name;
    std::uint64_t layout = 0;
};

/// Where one rank's index is read from. Safe to share between threads.
class BlobSource {
public:
    /// Each is the output of codec::compress.
    using Parts = std::vector<std::string>;

    BlobSource() = default;
    virtual ~BlobSource() = default;
    Q_DISABLE_COPY_MOVE(BlobSource)

    /// Nothing if there is no result of that name. Throws DamagedIndex, or Error if the index may be sound
    /// but cannot be read now.
    virtual std::optional<Parts> read(const BlobKey& key) = 0;
    /// These will be read next, which is slow one by one from another host.
    virtual void expect(std::span<const BlobId> /*blobs*/, std::uint64_t /*layout*/) {}
    /// Removes what is kept of it here, and throws DamagedIndex.
    [[noreturn]] virtual void failDamaged() = 0;

    /// Its entry in the index folder.
    virtual const Path& path() const = 0;
    /// Tells it from every other index, also from one that has replaced it.
    virtual std::uint64_t id() const = 0;
    /// Null if it lies on this host.
    virtual FarSide* farSide() const { return nullptr; }

    /// Decompressed, for a codec::Decoder.
    std::optional<std::string> bytesOf(const BlobKey& key);
};

} // namespace stepscope

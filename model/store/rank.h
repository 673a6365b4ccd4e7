#pragma once

#include "model/core/rank_summary.h"
#include "model/core/tracks.h"
#include "model/store/codec.h"

#include <memory>
#include <string_view>

namespace stepscope {

class DecodedCache;
class IndexFile;

/// One rank's index, for reading from any thread. All but summary() may wait for the disk, and may throw
/// DamagedIndex.
class Rank {
public:
    Rank(std::shared_ptr<IndexFile> file, std::shared_ptr<DecodedCache> cache, RankSummary summary);
    ~Rank();
    Q_DISABLE_COPY_MOVE(Rank)

    static std::shared_ptr<const Rank> open(const Path& index, std::shared_ptr<DecodedCache> cache);

    const RankSummary& summary() const { return m_summary; }

    /// The same for the same source files wherever they are mounted, in every release.
    std::string identity() const;

    // Never null.
    std::shared_ptr<const Labels> labels() const;
    std::shared_ptr<const Tracks> tracks() const;
    std::shared_ptr<const KernelTable> kernels() const;

    KeptLabel label(LabelId id) const;

    /// What RankWriter::store() stored under this name, or null.
    template <typename T>
    std::shared_ptr<const T> result(std::string_view name = T::kResultName) const
    {
        return std::static_pointer_cast<const T>(load(0, name, decodeAs<T>));
    }

    /// A blob that is likely to be wanted again soon.
    template <typename T>
    std::shared_ptr<const T> cachedBlob(BlobId blob) const
    {
        return std::static_pointer_cast<const T>(load(blob, {}, decodeAs<T>));
    }

    /// For scans, which would only flood the cache. A vector passed again keeps its memory.
    template <typename T>
    void readBlob(BlobId blob, T& value) const
    {
        codec::Decoder(blobBytes(blob).data()).get(value);
    }

private:
    friend class RankWriter;
    using Decode = std::shared_ptr<const void> (*)(codec::Decoder&);

    template <typename T>
    static std::shared_ptr<const void> decodeAs(codec::Decoder& decoder)
    {
        auto value = std::make_shared<T>();
        decoder.get(*value);
        return value;
    }

    std::shared_ptr<const void> load(BlobId blob, std::string_view name, Decode decode) const;
    std::string blobBytes(BlobId blob) const;

    std::shared_ptr<IndexFile> m_file;
    std::shared_ptr<DecodedCache> m_cache;
    RankSummary m_summary;
    // Only while the rank is being written, when they are not in the file yet.
    std::shared_ptr<const Labels> m_labels;
    std::shared_ptr<const Tracks> m_tracks;
    std::shared_ptr<const KernelTable> m_kernels;
};

} // namespace stepscope

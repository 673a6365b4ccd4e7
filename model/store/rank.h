#pragma once

#include "model/core/advice.h"
#include "model/core/rank_summary.h"
#include "model/core/tracks.h"
#include "model/store/blob_source.h"
#include "model/store/codec.h"

#include <memory>
#include <string_view>

namespace stepscope {

class DecodedCache;

/// One rank's index, for reading from any thread. All but summary() may wait for the disk, and may throw
/// DamagedIndex.
class Rank {
public:
    Rank(std::shared_ptr<BlobSource> file, std::shared_ptr<DecodedCache> cache, RankSummary summary);
    ~Rank();
    Q_DISABLE_COPY_MOVE(Rank)

    static std::shared_ptr<const Rank> open(std::shared_ptr<BlobSource> index,
                                            std::shared_ptr<DecodedCache> cache,
                                            AdviceTable (*adviceFor)(std::string_view source));

    const RankSummary& summary() const { return m_summary; }

    BlobSource& index() const { return *m_file; }
    const Path& indexFile() const { return m_file->path(); }
    /// In the words of its own profiler. It never waits.
    QString advice(Topic topic) const { return adviceOn(topic, m_advice); }

    // Never null.
    std::shared_ptr<const Labels> labels() const;
    std::shared_ptr<const Tracks> tracks() const;
    std::shared_ptr<const KernelTable> kernels() const;

    KeptLabel label(LabelId id) const;

    /// What RankWriter::store() stored under this name, or null.
    template <typename T>
    std::shared_ptr<const T> result(std::string_view name = T::kResultName) const
    {
        return std::static_pointer_cast<const T>(load(0, name, codec::kLayout<T>, decodeAs<T>));
    }

    /// A blob that is likely to be wanted again soon.
    template <typename T>
    std::shared_ptr<const T> cachedBlob(BlobId blob) const
    {
        return std::static_pointer_cast<const T>(load(blob, {}, codec::kLayout<T>, decodeAs<T>));
    }

    /// For scans, which would only flood the cache. A vector passed again keeps its memory.
    template <typename T>
    void readBlob(BlobId blob, T& value) const
    {
        read(blob, {}, codec::kLayout<T>, [&](codec::Decoder& decoder) { decoder.getWhole(value); });
    }

private:
    friend class RankWriter;
    using Decode = std::shared_ptr<const void> (*)(codec::Decoder&);

    template <typename T>
    static std::shared_ptr<const void> decodeAs(codec::Decoder& decoder)
    {
        auto value = std::make_shared<T>();
        decoder.getWhole(*value);
        return value;
    }

    std::shared_ptr<const void> load(BlobId blob, std::string_view name, std::uint64_t layout,
                                     Decode decode) const;
    /// By name, or without one by id. False if there is no result of that name.
    bool read(BlobId blob, std::string_view name, std::uint64_t layout,
              const std::function<void(codec::Decoder&)>& decode) const;

    std::shared_ptr<BlobSource> m_file;
    std::shared_ptr<DecodedCache> m_cache;
    RankSummary m_summary;
    AdviceTable m_advice;
    // Only while the rank is being written, when they are not in the file yet.
    std::shared_ptr<const Labels> m_labels;
    std::shared_ptr<const Tracks> m_tracks;
    std::shared_ptr<const KernelTable> m_kernels;
};

} // namespace stepscope

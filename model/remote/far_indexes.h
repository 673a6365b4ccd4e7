#pragma once

#include "model/remote/session.h"
#include "model/store/index_folder.h"

#include <set>

namespace stepscope::remote {

/// The indexes of one run on another host. Blobs travel in batches, and are kept in the index folder here.
class FarIndexes : public std::enable_shared_from_this<FarIndexes> {
public:
    FarIndexes(std::shared_ptr<Session> session, IndexFolder folder)
        : m_session(std::move(session)), m_folder(std::move(folder))
    {
    }

    /// The order in which to read ahead.
    void list(std::vector<std::uint64_t> indexes);
    std::shared_ptr<BlobSource> sourceOf(std::uint64_t index);
    /// Brings those that are not here yet, in one round trip.
    void fetch(std::vector<BlobWish> wishes, const std::stop_token& stop = {});
    Path folderOf(std::uint64_t index) const;

private:
    class Source;
    using Blob = ReadBlobs::value_type;

    Blob read(const BlobWish& wish);
    std::vector<BlobWish> withLikelyNext(const BlobWish& wish);
    ReadBlobs bring(const Reading& reading, const std::stop_token& stop);
    Path fileOf(const BlobWish& wish) const;
    void keep(const BlobWish& wish, const Blob& blob) const;

    std::shared_ptr<Session> m_session;
    IndexFolder m_folder;
    std::mutex m_mutex;
    std::vector<std::uint64_t> m_indexes;
    std::set<std::string> m_missedNames;
};

} // namespace stepscope::remote

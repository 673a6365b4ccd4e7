#include "model/store/rank.h"

#include "model/core/error.h"
#include "model/store/decoded_cache.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

template <typename T>
std::shared_ptr<const T> orEmpty(std::shared_ptr<const T> result)
{
    return result ? std::move(result) : std::make_shared<const T>();
}

} // namespace

Rank::Rank(std::shared_ptr<BlobSource> file, std::shared_ptr<DecodedCache> cache, RankSummary summary)
    : m_file(std::move(file)), m_cache(std::move(cache)), m_summary(std::move(summary))
{
}

Rank::~Rank()
{
    m_cache->forget(this);
}

std::shared_ptr<const Rank> Rank::open(std::shared_ptr<BlobSource> index, std::shared_ptr<DecodedCache> cache,
                                       AdviceTable (*adviceFor)(std::string_view))
{
    auto rank = std::make_shared<Rank>(std::move(index), std::move(cache), RankSummary());
    if (!rank->read(0, RankSummary::kResultName, codec::kLayout<RankSummary>,
                    [&](codec::Decoder& decoder) { decoder.getWhole(rank->m_summary); }))
        rank->m_file->failDamaged();
    rank->m_advice = adviceFor(rank->m_summary.source);
    return rank;
}

std::shared_ptr<const Labels> Rank::labels() const
{
    return m_labels ? m_labels : orEmpty(result<Labels>());
}

KeptLabel Rank::label(LabelId id) const
{
    const auto all = labels();
    return {all->at(id), all};
}

std::shared_ptr<const Tracks> Rank::tracks() const
{
    return m_tracks ? m_tracks : orEmpty(result<Tracks>());
}

std::shared_ptr<const KernelTable> Rank::kernels() const
{
    return m_kernels ? m_kernels : orEmpty(result<KernelTable>());
}

std::shared_ptr<const void> Rank::load(BlobId blob, std::string_view name, std::uint64_t layout,
                                       Decode decode) const
{
    const DecodedCache::Key key{this, blob, name};
    std::shared_ptr<const void> value = m_cache->find(key);
    if (!value) {
        read(blob, name, layout, [&](codec::Decoder& decoder) {
            value = decode(decoder);
            m_cache->insert(key, value, decoder.allocated());
        });
    }
    return value;
}

bool Rank::read(BlobId blob, std::string_view name, std::uint64_t layout,
                const std::function<void(codec::Decoder&)>& decode) const
{
    const std::optional<std::string> bytes = m_file->bytesOf({blob, std::string(name), layout});
    if (!bytes)
        return false;
    try {
        codec::Decoder decoder(*bytes);
        decode(decoder);
    } catch (const codec::Malformed&) {
        m_file->failDamaged();
    }
    return true;
}

} // namespace stepscope

#include "model/store/rank.h"

#include "model/core/error.h"
#include "model/store/decoded_cache.h"
#include "model/store/index_file.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

template <typename T>
std::shared_ptr<const T> orEmpty(std::shared_ptr<const T> result)
{
    return result ? std::move(result) : std::make_shared<const T>();
}

} // namespace

Rank::Rank(std::shared_ptr<IndexFile> file, std::shared_ptr<DecodedCache> cache, RankSummary summary)
    : m_file(std::move(file)), m_cache(std::move(cache)), m_summary(std::move(summary))
{
}

Rank::~Rank()
{
    m_cache->forget(this);
}

std::shared_ptr<const Rank> Rank::open(const Path& index, std::shared_ptr<DecodedCache> cache)
{
    auto file = std::make_shared<IndexFile>(index, IndexFile::Mode::Read);
    const auto bytes = file->read(RankSummary::kResultName);
    if (!bytes)
        throw DamagedIndex(index, QCoreApplication::translate("Rank", "The index is incomplete."));
    RankSummary summary;
    codec::Decoder(bytes->data()).get(summary);
    return std::make_shared<const Rank>(std::move(file), std::move(cache), std::move(summary));
}

std::string Rank::identity() const
{
    const std::string name = m_file->path().filename();
    return name.substr(0, name.find('-'));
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

std::shared_ptr<const void> Rank::load(BlobId blob, std::string_view name, Decode decode) const
{
    const DecodedCache::Key key{this, blob, name};
    if (auto cached = m_cache->find(key))
        return cached;
    const std::optional<std::string> bytes = name.empty() ? m_file->read(blob) : m_file->read(name);
    if (!bytes)
        return nullptr;
    codec::Decoder decoder(bytes->data());
    auto value = decode(decoder);
    m_cache->insert(key, value, decoder.allocated());
    return value;
}

std::string Rank::blobBytes(BlobId blob) const
{
    return m_file->read(blob);
}

} // namespace stepscope

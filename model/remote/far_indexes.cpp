#include "model/remote/far_indexes.h"

#include "model/core/hash.h"

#include <format>

namespace stepscope::remote {

class FarIndexes::Source final : public BlobSource {
public:
    Source(std::shared_ptr<FarIndexes> all, std::uint64_t index)
        : m_all(std::move(all)), m_index(index), m_folder(m_all->folderOf(index))
    {
    }

    std::optional<Parts> read(const BlobKey& key) override { return m_all->read({m_index, key}); }

    void expect(std::span<const BlobId> blobs, std::uint64_t layout) override
    {
        std::vector<BlobWish> wishes;
        wishes.reserve(blobs.size());
        for (const BlobId blob : blobs)
            wishes.push_back({m_index, {blob, {}, layout}});
        m_all->fetch(std::move(wishes));
    }

    [[noreturn]] void failDamaged() override
    {
        std::error_code ignored;
        std::filesystem::remove_all(m_folder, ignored);
        throw m_all->m_session->malformed();
    }

    const Path& path() const override { return m_folder; }
    std::uint64_t id() const override { return m_index; }
    FarSide* farSide() const override { return m_all->m_session.get(); }

private:
    std::shared_ptr<FarIndexes> m_all;
    std::uint64_t m_index;
    Path m_folder;
};

void FarIndexes::list(std::vector<std::uint64_t> indexes)
{
    const std::scoped_lock lock(m_mutex);
    m_indexes = std::move(indexes);
}

std::shared_ptr<BlobSource> FarIndexes::sourceOf(std::uint64_t index)
{
    return std::make_shared<Source>(shared_from_this(), index);
}

Path FarIndexes::folderOf(std::uint64_t index) const
{
    // One host cannot reach what another has sent.
    return m_folder.folderMadeBy("far-" + hashText(std::format("{} {}", m_session->host(), index)), {},
                                 [](const Path&) {});
}

Path FarIndexes::fileOf(const BlobWish& wish) const
{
    return folderOf(wish.index) / hashText(codec::encode(wish.key));
}

void FarIndexes::keep(const BlobWish& wish, const Blob& blob) const
{
    const std::string bytes = codec::encode(blob);
    try {
        m_folder.makeFile(fileOf(wish), {}, [&](const Path& file) {
            File::toWrite(file, platform::openToAppend(file)).write(bytes + hashText(bytes));
        });
    } catch (const Error&) {
        return; // With a full disk, it is only fetched again.
    }
}

ReadBlobs FarIndexes::bring(const Reading& reading, const std::stop_token& stop)
{
    ReadBlobs blobs;
    try {
        blobs = codec::decode<ReadBlobs>(
            m_session->ask({.name = kReadQuestion, .arguments = codec::encode(reading)}, stop));
    } catch (const codec::Malformed&) {
        throw m_session->malformed();
    }
    if (blobs.empty() || blobs.size() > reading.wishes.size())
        throw m_session->malformed();
    for (std::size_t place = 0; place < blobs.size(); ++place) {
        if (!blobs[place] && reading.wishes[place].key.name.empty())
            throw m_session->malformed();
        keep(reading.wishes[place], blobs[place]);
    }
    return blobs;
}

void FarIndexes::fetch(std::vector<BlobWish> wishes, const std::stop_token& stop)
{
    constexpr std::uint64_t kLargestBatch = 64 << 20;
    std::erase_if(wishes,
                  [this](const BlobWish& wish) { return platform::status(fileOf(wish)).has_value(); });
    if (!wishes.empty())
        bring({std::move(wishes), kLargestBatch}, stop);
}

/// A result that a second rank is asked for will be asked of the next ranks too.
std::vector<BlobWish> FarIndexes::withLikelyNext(const BlobWish& wish)
{
    std::vector<BlobWish> wishes{wish};
    const std::scoped_lock lock(m_mutex);
    if (wish.key.name.empty() || m_missedNames.insert(wish.key.name).second)
        return wishes;
    for (auto next = std::ranges::find(m_indexes, wish.index); next != m_indexes.end(); ++next) {
        if (BlobWish likely{*next, wish.key}; *next != wish.index && !platform::status(fileOf(likely)))
            wishes.push_back(std::move(likely));
    }
    return wishes;
}

FarIndexes::Blob FarIndexes::read(const BlobWish& wish)
{
    constexpr std::size_t kHashDigits = 32;
    constexpr std::uint64_t kEnoughAhead = 512 << 10;
    if (const auto kept = readIfThere(fileOf(wish)); kept && kept->size() > kHashDigits) {
        const std::string_view bytes(kept->data(), kept->size() - kHashDigits);
        if (kept->ends_with(hashText(bytes)))
            return codec::decode<Blob>({bytes.data(), bytes.size() + codec::kPadding});
    }
    return std::move(bring({withLikelyNext(wish), kEnoughAhead}, {}).front());
}

} // namespace stepscope::remote

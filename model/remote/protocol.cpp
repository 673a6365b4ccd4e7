#include "model/remote/protocol.h"

#include "model/remote/address.h"
#include "model/store/index_file.h"

#include <format>

namespace stepscope::remote {
namespace {

/// Raise it when a question or an answer changes.
constexpr int kProtocolVersion = 1;

constexpr int kWireLevel = 3;
constexpr std::size_t kPartBytes = 256 << 10;
constexpr std::size_t kMostPartsHeld = (std::size_t(2) << 30) / kPartBytes;

} // namespace

std::string buildName()
{
    return std::format("{}-{}.{}", STEPSCOPE_VERSION, kIndexVersion, kProtocolVersion);
}

std::string greeting()
{
    return "\nstepscope serves " + buildName() + '\n';
}

void sendMessage(std::uint32_t id, FrameKind kind, std::string_view bytes, const TextSink& write)
{
    do {
        const std::string part = codec::compress(bytes.substr(0, kPartBytes), kWireLevel);
        bytes.remove_prefix(std::min(bytes.size(), kPartBytes));
        write(codec::encode(
                  FrameHeader{std::uint32_t(part.size()), id, bytes.empty() ? kind : FrameKind::Part}) +
              part);
    } while (!bytes.empty());
}

std::string Message::bytes() const
{
    auto whole = codec::decompress(parts, kPartBytes);
    if (!whole)
        throw codec::Malformed();
    return std::move(*whole);
}

std::optional<Message> MessageReader::next()
{
    for (FrameHeader header; m_read(&header, sizeof header);) {
        if (header.size > 2 * kPartBytes || header.kind > FrameKind::Heartbeat ||
            ++m_partsHeld > kMostPartsHeld)
            throw codec::Malformed();
        std::string& part = m_unfinished[header.id].emplace_back(header.size, '\0');
        if (!m_read(part.data(), part.size()))
            break;
        if (header.kind == FrameKind::Part)
            continue;
        Message message{header.id, header.kind, std::move(m_unfinished.extract(header.id).mapped())};
        m_partsHeld -= message.parts.size();
        return message;
    }
    return std::nullopt;
}

bool RunOutline::isSound() const
{
    return std::ranges::is_sorted(ranks, {}, &Entry::number) &&
           (ranks.empty() || ranks.front().number >= 0) &&
           std::ranges::all_of(companions, [this](const Entry& entry) {
               return entry.index != 0 && ~entry.number == &entry - companions.data();
           });
}

Failure Failure::of(const std::exception& thrown)
{
    if (const auto* several = dynamic_cast<const SeveralRuns*>(&thrown))
        return {Kind::Runs, {}, several->choices};
    return {dynamic_cast<const UsageError*>(&thrown)     ? Kind::Usage
            : dynamic_cast<const DamagedIndex*>(&thrown) ? Kind::Damage
                                                         : Kind::Error,
            failureText(thrown)};
}

void Failure::raise(const std::string& host) const
{
    if (kind == Kind::Usage)
        throw UsageError(message);
    std::vector<SeveralRuns::Choice> runs = choices;
    std::erase_if(runs, [](const SeveralRuns::Choice& choice) { return choice.paths.empty(); });
    for (SeveralRuns::Choice& choice : runs) {
        for (Path& path : choice.paths)
            path = Address{host, path}.text();
    }
    if (!runs.empty())
        throw SeveralRuns(std::move(runs));
    const QString text = toQString(host) + (message.startsWith(u'/') ? ":" : ": ") + message;
    if (kind == Kind::Damage)
        throw DamagedIndex(text);
    throw Error(text);
}

} // namespace stepscope::remote

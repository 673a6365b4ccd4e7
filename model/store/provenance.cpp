#include "model/store/provenance.h"

#include "model/core/file.h"
#include "model/core/hash.h"

#include <ctime>

namespace stepscope {

bool Provenance::answersFor(const std::vector<Path>& files, const std::stop_token& stop) const
{
    return content.empty() || stamps == stampsOf(files) || content == contentOf(files, stop);
}

bool Provenance::supersedes(const Provenance& earlier) const
{
    return std::ranges::all_of(
        earlier.places, [this](const std::string& place) { return std::ranges::contains(places, place); });
}

std::string stampsOf(const std::vector<Path>& files)
{
    std::string facts;
    for (const Path& file : files) {
        const auto status = platform::status(file).value_or(platform::FileStatus());
        facts += std::to_string(status.size) + ' ' + std::to_string(status.changedNanos) + ' ';
    }
    return hashText(facts);
}

std::string contentOf(const std::vector<Path>& files, const std::stop_token& stop)
{
    RunningHash hash;
    for (const Path& file : files) {
        if (platform::isReadable(file))
            readInPieces(file, [&](std::string_view piece) {
                throwIfStopped(stop);
                hash.add(piece);
            });
    }
    return hash.text();
}

bool wereWrittenThisSecond(const std::vector<Path>& files)
{
    return std::ranges::any_of(files, [now = std::time(nullptr)](const Path& file) {
        const auto status = platform::status(file);
        return status && status->modifiedSeconds == now;
    });
}

} // namespace stepscope

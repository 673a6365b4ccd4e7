#pragma once

#include "model/core/text.h"
#include "model/core/tracks.h"
#include "model/rank/device/idle_time.h"

#include <algorithm>

// How kernels wait on their streams between launch and start.
namespace stepscope {

/// The launches of one stream, in the order in which their kernels start.
struct StreamLaunches {
    std::vector<Nanos> calls;
    std::vector<Nanos> starts;
    std::vector<Nanos> delays;

    void add(const Kernel& kernel)
    {
        if (kernel.launchStart == kNoTime)
            return;
        const Nanos queued = kernel.handedOver();
        calls.push_back(queued);
        starts.push_back(kernel.start);
        delays.push_back(std::max<Nanos>(0, kernel.start - std::max(queued, kernel.launchEnd)));
    }

    /// Visits each change of the queue's depth. At equal times launches come first.
    template <typename Visit>
    void forEachDepth(const Visit& visit)
    {
        if (!std::ranges::is_sorted(calls))
            std::ranges::sort(calls);
        std::int64_t depth = 0;
        auto call = calls.begin();
        for (const Nanos start : starts) {
            for (; call != calls.end() && *call <= start; ++call)
                visit(*call, std::max<std::int64_t>(0, ++depth));
            visit(start, std::max<std::int64_t>(0, --depth));
        }
    }
};

/// Numbers the streams of a kernel table in order of first use. Without streams, tracks or else cores stand
/// in.
class StreamNumbers {
public:
    StreamNumbers(const KernelTable& table, const Tracks& tracks)
        : m_table(table), m_tracks(tracks), m_numbers(table.texts.size() + tracks.all.size(), kWholeDevice)
    {
    }

    std::uint32_t of(const Kernel& kernel)
    {
        const KernelSpec& spec = m_table.specOf(kernel);
        const TextId text = spec.stream != 0 ? spec.stream : spec.core;
        const bool isByTrack = spec.stream == 0 && kernel.track != kNoTrack;
        std::uint32_t& number = m_numbers[isByTrack ? m_table.texts.size() + kernel.track : text];
        if (number == kWholeDevice) {
            number = std::uint32_t(names.size());
            names.push_back(isByTrack ? lowerCase(m_tracks.all[kernel.track].title())
                                      : std::string(m_table.texts[text]));
        }
        return number;
    }

    std::vector<std::string> names;

private:
    const KernelTable& m_table;
    const Tracks& m_tracks;
    std::vector<std::uint32_t> m_numbers;
};

} // namespace stepscope

#include "importers/pytorch/kineto_links.h"

#include "importers/support/json_file.h"
#include "model/core/hash_map.h"
#include "model/core/large_vector.h"
#include "model/rank/links/links.h"
#include "model/store/arguments.h"
#include "model/store/scan.h"

namespace stepscope {

void SequenceLinks::add(std::int64_t sequence, const NewSlice& slice, bool isBackward)
{
    appendLarge(m_operators, {sequence, slice.start, slice.id, slice.track, isBackward});
}

void SequenceLinks::addTo(RankWriter& writer)
{
    // Operators that need no gradient show the number that the next one will take, so the last has it.
    if (!std::ranges::contains(m_operators, true, &Numbered::isBackward))
        m_operators.clear();
    std::ranges::sort(m_operators, {},
                      [](const Numbered& each) { return std::pair(each.sequence, each.start); });
    const Numbered* forward = nullptr;
    for (const Numbered& each : m_operators) {
        if (!each.isBackward)
            forward = &each;
        else if (forward && forward->sequence == each.sequence)
            writer.shared<EventLinks>().all.push_back({forward->id, each.id, forward->start, each.start,
                                                       forward->track, each.track, EventLink::Kind::Backward,
                                                       true});
    }
    m_operators = std::vector<Numbered>();
}

void linkByExternalId(std::span<Kernel> kernels, RankWriter& writer)
{
    ArgumentReader reader(writer.rank());
    // Work that was launched before the capture has no operator either, and it comes first on its stream.
    HashMap<TrackId, Nanos> firstLinked;
    for (const Kernel& kernel : kernels) {
        if (kernel.launchTrack != kNoTrack)
            firstLinked.try_emplace(kernel.track, kernel.start);
    }
    HashMap<std::int64_t, std::vector<Kernel*>> wanted;
    for (Kernel& kernel : kernels) {
        if (kernel.launchTrack != kNoTrack ||
            (firstLinked.contains(kernel.track) && kernel.start < firstLinked[kernel.track]))
            continue;
        const Json arguments = Json::parse(reader.json(kernel.id), nullptr, false);
        // Until 2024 it only repeated the correlation.
        if (const auto id = integerOf(member(arguments, "External id"));
            id > 0 && id != integerOf(member(arguments, "correlation")))
            wanted[*id].push_back(&kernel);
    }
    for (TrackId track = 0; !wanted.empty() && track < writer.tracks().all.size(); ++track) {
        if (!writer.tracks().all[track].hasSlices())
            continue;
        scanNested(writer.rank(), writer.tracks().all[track], kAllTime, writer.context().stop,
                   [&](const Slice& slice) {
                       constexpr std::string_view kKey = "\"External id\":";
                       if (wanted.empty() || writer.labels().traits[slice.label].role != Role::HostOperator)
                           return;
                       const std::string json = reader.json(slice.id);
                       const std::size_t at = json.find(kKey);
                       const auto found =
                           at == std::string::npos
                               ? wanted.end()
                               : wanted.find(std::strtoll(json.c_str() + at + kKey.size(), nullptr, 10));
                       if (found == wanted.end())
                           return;
                       for (Kernel* kernel : found->second) {
                           kernel->launchStart = kernel->launchEnd = slice.start;
                           kernel->launchTrack = track;
                       }
                       wanted.erase(found);
                   });
    }
}

} // namespace stepscope

#include "importers/device/device_work.h"

#include "importers/device/device_names.h"
#include "importers/trace/merged_ranks.h"
#include "model/core/decimal.h"
#include "model/core/large_vector.h"
#include "model/core/sorting.h"
#include "model/rank/device/kernel_names.h"
#include "model/rank/links/call_contexts.h"
#include "model/rank/links/links.h"
#include "model/rank/steps/counted_steps.h"

namespace stepscope {
namespace {

/// Gives kernels a changed copy of their spec.
class SpecChange {
public:
    SpecChange(RankWriter& writer, std::function<void(KernelSpec&)> change)
        : m_writer(writer), m_change(std::move(change))
    {
    }

    void apply(Kernel& kernel)
    {
        const auto [changed, isNew] = m_changed.try_emplace(kernel.spec);
        if (isNew) {
            KernelSpec spec = m_writer.kernelTable().specOf(kernel);
            m_change(spec);
            changed->second = m_writer.kernelSpec(spec);
        }
        kernel.spec = changed->second;
    }

private:
    RankWriter& m_writer;
    std::function<void(KernelSpec&)> m_change;
    HashMap<std::uint32_t, std::uint32_t> m_changed;
};

KernelClass classOf(Role role)
{
    if (role == Role::Compute)
        return KernelClass::Compute;
    return role == Role::Copy ? KernelClass::Copy : KernelClass::Communication;
}

} // namespace

DeviceWork::DeviceWork(const ImportContext& context) : m_calls(std::make_unique<Spool<Call>>(context)) {}

void DeviceWork::addWork(const Work& work, RankWriter& writer)
{
    const NewSlice& slice = work.slice;
    const auto [spec, isNew] = m_specs.try_emplace(
        {slice.label, TrackId(slice.track), work.stream.value_or(-1), work.graph, work.role, work.traits});
    if (isNew) {
        const Track& track = writer.tracks().all[slice.track];
        const std::string_view written =
            work.device.empty() ? writer.tracks().processes[track.process].id : work.device;
        const auto number = parseScaled(written, 0);
        const std::string device = number ? std::to_string(*number) : std::string(written);
        const std::string stream = "stream " + (work.stream ? std::to_string(*work.stream) : track.thread);
        const std::string core = "device " + device + ' ' + stream;
        if (m_specs.size() == 1)
            m_firstDevice = device;
        const std::string_view name = writer.labels().at(slice.label).group;
        spec->second =
            writer.kernelSpec({.name = writer.kernelText(name),
                               .type = writer.kernelText(shortKernelName(demangled(name))),
                               .core = writer.kernelText(core),
                               .stream = writer.kernelText(device == m_firstDevice ? stream : core),
                               .kind = classOf(work.role),
                               .traits = traitsOfWork(name, work.role) | work.traits,
                               .device = std::int32_t(number.value_or(-1)),
                               .graph = work.graph});
        m_streams[writer.kernelText(core)] = work.stream.value_or(-1);
    }
    if (work.correlation != 0)
        appendLarge(m_correlations, {work.correlation, m_kernels.size()});
    appendLarge(m_kernels, {.start = slice.start,
                            .duration = slice.duration,
                            .id = slice.id,
                            .spec = spec->second,
                            .track = slice.track});
}

void DeviceWork::link(RankWriter& writer)
{
    linkWaits(writer);
    classifyByOperator(writer);
    m_correlations = decltype(m_correlations)();
}

void DeviceWork::findLaunches(RankWriter& writer)
{
    sortNearlySorted(std::span(m_correlations));
    SpecChange replayed(writer, [](KernelSpec& spec) { spec.traits |= Replayed; });
    std::vector<Nanos>& lost = writer.shared<LostLaunches>().times;
    auto next = m_correlations.begin();
    std::int64_t lastMatched = 0;
    std::vector<std::vector<Moment>>& captures = writer.shared<GraphCaptures>().all;
    bool isCapturing = false;
    m_calls->seal();
    m_calls->forEach(0, [&](const Call& call) {
        for (; next != m_correlations.end() && next->first <= call.correlation; ++next) {
            if (next->first < call.correlation)
                continue;
            Kernel& kernel = m_kernels[next->second];
            kernel.launchStart = call.span.begin;
            kernel.launchEnd = call.span.end;
            kernel.launchTrack = call.track;
            kernel.launch = call.id;
            if (call.launchesGraph)
                replayed.apply(kernel);
            lastMatched = call.correlation;
        }
        if (call.capture != CaptureBound::None)
            isCapturing = call.capture == CaptureBound::Begin;
        if (call.capture == CaptureBound::Begin)
            captures.emplace_back();
        if (call.launchesKernel && call.correlation != lastMatched && isCapturing)
            captures.back().push_back({call.span.begin, call.track});
        else if (call.launchesKernel && call.correlation != lastMatched)
            lost.push_back(call.span.begin);
    });
    m_calls.reset();
}

void DeviceWork::linkWaits(RankWriter& writer) const
{
    if (m_waits.empty())
        return;
    std::map<std::pair<std::int32_t, std::int64_t>, std::vector<std::pair<std::int64_t, std::size_t>>>
        byStream;
    for (const auto& entry : m_correlations) {
        const KernelSpec& spec = writer.kernelTable().specOf(m_kernels[entry.second]);
        byStream[{spec.device, m_streams.at(spec.core)}].push_back(entry);
    }
    for (const Wait& wait : m_waits) {
        const Kernel* last = nullptr;
        for (const auto& [stream, work] : byStream) {
            if (stream != std::pair(wait.device, wait.stream.value_or(stream.second)))
                continue;
            const auto after = std::ranges::lower_bound(work, std::pair(wait.correlation, std::size_t(0)));
            if (after != work.begin() && (!last || m_kernels[after[-1].second].end() > last->end()))
                last = &m_kernels[after[-1].second];
        }
        if (last)
            writer.shared<EventLinks>().all.push_back(
                {last->id, wait.slice.id, last->end(), wait.slice.start, last->track, wait.slice.track});
    }
}

void DeviceWork::classifyByOperator(RankWriter& writer)
{
    if (m_communicators.empty())
        return;
    const auto placeOf = [](const NewSlice& slice) { return std::pair(TrackId(slice.track), slice.start); };
    std::ranges::sort(m_communicators, {}, placeOf);
    std::vector<std::pair<Kernel*, EventId>> inside;
    std::vector<Moment> launches;
    for (Kernel& kernel : m_kernels) {
        if (writer.kernelTable().specOf(kernel).kind != KernelClass::Compute)
            continue;
        const auto after = std::ranges::upper_bound(
            m_communicators, std::pair(kernel.launchTrack, kernel.launchStart), {}, placeOf);
        if (after != m_communicators.begin() && after[-1].track == kernel.launchTrack &&
            kernel.launchStart < after[-1].end()) {
            inside.emplace_back(&kernel, after[-1].id);
            launches.push_back({kernel.launchStart, kernel.launchTrack});
        }
    }
    // Operators within it only prepare its tensors.
    StringPool modules;
    const std::vector<CallContext> contexts =
        contextsAt(writer.rank(), launches, modules, writer.context().stop);
    SpecChange communicating(writer, [](KernelSpec& spec) { spec.kind = KernelClass::Communication; });
    for (std::size_t index = 0; index < inside.size(); ++index) {
        if (contexts[index].innerOperator == inside[index].second)
            communicating.apply(*inside[index].first);
    }
}

void DeviceWork::offerDevicesAsRanks(const std::map<std::int32_t, Nanos>& busy, RankWriter& writer) const
{
    constexpr Nanos kStray =
        20; // A device with this many times less work only holds a context or a few tensors.
    std::map<std::uint32_t, std::int32_t> devices;
    for (const Kernel& kernel : m_kernels) {
        const std::int32_t device = writer.kernelTable().specOf(kernel).device;
        if (devices.try_emplace(writer.tracks().all[kernel.track].process, device).first->second != device)
            return; // They share a process, by which parts are cut.
    }
    std::vector<RankPart> parts;
    for (const auto& [device, time] : busy) {
        std::set<std::uint32_t> others;
        for (const auto& [process, own] : devices) {
            if (own != device)
                others.insert(process);
        }
        if (time > busy.at(*writer.summary().device) / kStray)
            parts.push_back({{}, partWithout(writer.tracks(), others)});
    }
    if (parts.size() > 1)
        writer.summary().parts = std::move(parts);
}

void DeviceWork::chooseDevice(RankWriter& writer)
{
    std::map<std::int32_t, Nanos> busy;
    for (const Kernel& kernel : m_kernels) {
        if (const KernelSpec& spec = writer.kernelTable().specOf(kernel); spec.device >= 0)
            busy[spec.device] = saturatingSum(busy[spec.device], kernel.duration);
    }
    if (busy.empty())
        return;
    const std::int32_t busiest =
        std::ranges::max_element(busy, {}, [](const auto& each) { return each.second; })->first;
    writer.summary().device = busiest;
    if (busy.size() == 1)
        return;
    if (writer.summary().parts.empty())
        offerDevicesAsRanks(busy, writer);
    SpecChange other(writer, [](KernelSpec& spec) { spec.traits |= OnOtherDevice; });
    for (Kernel& kernel : m_kernels) {
        if (const std::int32_t device = writer.kernelTable().specOf(kernel).device;
            device >= 0 && device != busiest)
            other.apply(kernel);
    }
}

void DeviceWork::finish(RankWriter& writer)
{
    chooseDevice(writer);
    writer.addKernels(std::move(m_kernels));
}

} // namespace stepscope

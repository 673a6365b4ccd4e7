#include "importers/pytorch/kineto_dialect.h"

#include "importers/device/device_names.h"
#include "importers/device/device_work.h"
#include "importers/pytorch/kineto_collectives.h"
#include "importers/pytorch/kineto_links.h"
#include "importers/pytorch/kineto_memory.h"
#include "importers/pytorch/torch_names.h"
#include "importers/support/json_file.h"
#include "model/core/decimal.h"
#include "model/core/hash_map.h"
#include "model/core/large_vector.h"
#include "model/rank/efficiency/device_operators.h"

#include <xxhash.h>

namespace stepscope {
namespace {

bool isRuntimeCategory(std::string_view category)
{
    return category == "Runtime" || category.ends_with("_runtime") || category.ends_with("_driver");
}

/// The role of a label that is not a host operator, annotation or frame.
Role roleOfLabel(const Label& label)
{
    const std::string_view name = label.name;
    if (isOneOf(label.category, {"kernel", "Kernel"}))
        return isCommunicationKernel(name) ? Role::Communication : Role::Compute;
    if (isOneOf(label.category, {"gpu_memcpy", "Memcpy", "gpu_memset", "Memset"}))
        return Role::Copy;
    if (label.category == "mtia_ccp_events") {
        if (isOneOf(name, {"event_record", "event_wait"}))
            return Role::DeviceWait;
        if (name.starts_with("dma"))
            return Role::Copy;
        return isCommunicationKernel(name) ? Role::Communication : Role::Compute;
    }
    if (isRuntimeCategory(label.category))
        return roleOfRuntimeCall(name);
    if (label.category == "cuda_sync")
        return Role::DeviceWait;
    if (label.category == "gpu_user_annotation")
        return Role::Annotation;
    const bool isMark =
        label.category == "Trace" || name.starts_with("Iteration Start: ") || name == "Record Window End";
    return isMark ? Role::Bookkeeping : Role::Unknown;
}

/// What is worked out once for each label.
struct Meaning {
    Role role = Role::Unknown;
    bool isBackward = false;
    bool marksStep = false;
    bool describesCollective = false;
    bool communicates = false; ///< An operator whose kernels do.
    bool launchesKernel = false;
    bool launchesGraph = false;
    CaptureBound capture = CaptureBound::None;
};

bool isDeviceWork(Role role)
{
    return role == Role::Compute || role == Role::Communication || role == Role::Copy;
}

/// A hash of an operator's shapes, types and scalars, or 0. They are all the lists among its arguments; the
/// ids before and after them are plain numbers.
std::uint64_t signatureOf(std::string_view arguments)
{
    const std::size_t first = arguments.find('[');
    if (first == std::string_view::npos)
        return 0;
    const std::string_view lists = arguments.substr(first, arguments.rfind(']') - first);
    return XXH3_64bits(lists.data(), lists.size());
}

void readDeviceProperties(RankWriter& writer)
{
    const auto& values = writer.information().values;
    const auto written = values.find("deviceProperties");
    for (const Json& device :
         written == values.end() ? Json() : Json::parse(written->second, nullptr, false)) {
        // ROCm numbers its kernels' devices after the processors, so the first stands in for one that is not
        // listed.
        if (writer.summary().device && (integerOf(member(device, "id")) == writer.summary().device ||
                                        writer.summary().deviceProperties.name.empty()))
            writer.summary().deviceProperties = {textOf(member(device, "name")),
                                                 integerOf(member(device, "totalGlobalMem")),
                                                 integerOf(member(device, "numSms"))};
    }
}

class KinetoDialect final : public TraceDialect {
public:
    explicit KinetoDialect(RankWriter& writer) : m_device(writer.context()) {}

    std::vector<std::string_view> argumentKeys() const override
    {
        std::vector<std::string_view> keys{
            "correlation",     "stream",        "device",         "graph id",
            "Sequence number", "Fwd thread id", "wait_on_stream", "wait_on_cuda_event_record_corr_id"};
        KinetoCollectives::addArgumentKeys(keys);
        KinetoMemory::addArgumentKeys(keys);
        return keys;
    }

    bool watches(const Label& label) override
    {
        Label described = label;
        if (!describeTorchHostLabel(described))
            described.role = roleOfLabel(label);
        const Role role = described.role;
        const bool calls = role == Role::RuntimeCall;
        m_meanings.push_back({role, described.phase == Phase::Backward, TorchSteps::marksStep(label),
                              KinetoCollectives::isCall(label),
                              role == Role::HostOperator && isCommunicationOperator(label.name),
                              calls && launchesKernel(label.name), calls && launchesGraph(label.name),
                              calls ? captureBoundOf(label.name) : CaptureBound::None});
        m_hasBackwardArrows = m_hasBackwardArrows || marksBackwardArrow(label);
        // Other producers have categories such as "js_runtime" too.
        const bool isTelling = isRuntimeCategory(label.category)
                                   ? isOneOf(label.category, {"cuda_runtime", "Runtime", "cuda_driver"})
                                   : role != Role::Unknown && role != Role::Bookkeeping;
        m_hasOwnLabel = m_hasOwnLabel || (isTelling && !label.name.empty());
        return (role != Role::Unknown && role != Role::PythonFrame) || m_meanings.back().marksStep ||
               KinetoMemory::isEvent(label);
    }

    void observe(TraceEvent& event, RankWriter& writer) override
    {
        if (event.phase != 'X') {
            if (KinetoMemory::isEvent(writer.labels().at(event.label)))
                m_memory.observe(event);
            return;
        }
        const Meaning& meaning = m_meanings[event.label];
        const NewSlice slice{event.start, event.duration, event.id, event.label, event.track};
        if (isDeviceWork(meaning.role)) {
            observeWork(event, slice, writer);
        } else if (meaning.role == Role::RuntimeCall || meaning.role == Role::HostWait) {
            if (const std::int64_t correlation = event.integerArgument("correlation").value_or(0);
                correlation != 0)
                m_device.addCall({correlation,
                                  {slice.start, slice.end()},
                                  event.id,
                                  event.track,
                                  meaning.launchesKernel,
                                  meaning.launchesGraph,
                                  meaning.capture});
        } else if (meaning.role == Role::DeviceWait) {
            observeWait(event, slice);
        } else {
            observeHost(event, slice, writer);
        }
    }

    bool claim(RankWriter& writer) override
    {
        if (!m_hasOwnLabel)
            return false;
        for (LabelId id = 0; id < writer.labels().size(); ++id) {
            writer.labels().describe(id, [&](Label& label) {
                if (describeTorchHostLabel(label) || label.role == Role::Communication)
                    return;
                label.role = id < m_meanings.size() ? m_meanings[id].role : roleOfLabel(label);
                label.phase = label.role == Role::RuntimeCall && launchesGraph(label.name) ? Phase::Replay
                                                                                           : Phase::None;
            });
        }
        writer.summary().source = "pytorch";
        if (m_hostTrack != kNoTrack)
            writer.summary().process = writer.tracks().processes[writer.tracks().all[m_hostTrack].process].id;
        m_steps.addTo(writer);
        nameIterations(writer);
        m_collectives.readHeader(writer);
        m_memory.addTo(writer);
        return true;
    }

    void observeArrow(const Arrow& arrow, RankWriter& writer) override
    {
        m_hasBackwardArrows = m_hasBackwardArrows || marksBackwardArrow(writer.labels().at(arrow.category));
    }

    void complete(RankWriter& writer) override
    {
        m_device.findLaunches(writer);
        m_device.link(writer);
        linkByExternalId(m_device.kernels(), writer);
        if (!m_hasBackwardArrows)
            m_sequences.addTo(writer);
        m_collectives.finish(m_device.kernels(), writer);
        m_device.finish(writer);
        auto& hashes = writer.shared<CallSignatures>().hashes;
        hashes.insert(hashes.end(), m_signatures.hashes.begin(), m_signatures.hashes.end());
        readDeviceProperties(writer);
    }

private:
    void observeWork(const TraceEvent& event, const NewSlice& slice, RankWriter& writer)
    {
        Role& role = m_meanings[event.label].role;
        const auto collective = role == Role::Copy ? std::nullopt : event.argument("Collective name");
        if (collective)
            role = Role::Communication;
        if (role == Role::Communication)
            m_collectives.observe(event, writer.labels().at(event.label), true);
        m_device.addWork({slice, role, event.argument("device").value_or(""), event.integerArgument("stream"),
                          event.integerArgument("correlation").value_or(0),
                          std::uint32_t(event.integerArgument("graph id").value_or(0)),
                          collective == "recv" ? Receives : 0U},
                         writer);
    }

    void observeWait(const TraceEvent& event, const NewSlice& slice)
    {
        const auto recorded = event.integerArgument("wait_on_cuda_event_record_corr_id");
        const auto stream = event.integerArgument(recorded ? "wait_on_stream" : "stream");
        if (const auto before = recorded ? recorded : event.integerArgument("correlation");
            before > 0 && (!recorded || stream >= 0))
            m_device.addWait({slice, std::int32_t(event.integerArgument("device").value_or(-1)),
                              stream >= 0 ? stream : std::nullopt, *before});
    }

    void observeHost(const TraceEvent& event, const NewSlice& slice, RankWriter& writer)
    {
        const Meaning& meaning = m_meanings[event.label];
        if (meaning.describesCollective)
            m_collectives.observe(event, writer.labels().at(event.label), false);
        if (meaning.marksStep)
            m_steps.observe(slice, writer.labels().at(event.label));
        if (meaning.communicates)
            m_device.addCommunicatingOperator(slice);
        if (meaning.role != Role::HostOperator)
            return;
        m_hostTrack = event.track;
        if (const std::uint64_t hash = signatureOf(event.argumentsJson); hash != 0)
            appendLarge(m_signatures.hashes, {event.id, hash});
        if (m_hasBackwardArrows || event.arguments.empty())
            return;
        // The node within a backward operator repeats its number, and names the forward thread as it does.
        if (const auto sequence = event.integerArgument("Sequence number");
            sequence >= 0 && (meaning.isBackward || event.integerArgument("Fwd thread id").value_or(0) == 0))
            m_sequences.add(*sequence, slice, meaning.isBackward);
    }

    std::vector<Meaning> m_meanings; ///< By label.
    bool m_hasOwnLabel = false;
    bool m_hasBackwardArrows = false;
    TrackId m_hostTrack = kNoTrack;
    TorchSteps m_steps;
    SequenceLinks m_sequences;
    CallSignatures m_signatures;
    KinetoCollectives m_collectives;
    KinetoMemory m_memory;
    DeviceWork m_device;
};

} // namespace

std::unique_ptr<TraceDialect> kinetoDialect(RankWriter& writer)
{
    return std::make_unique<KinetoDialect>(writer);
}

} // namespace stepscope

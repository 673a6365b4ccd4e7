#include "importers/perfetto/track_events.h"
#include "importers/support/trace_notes.h"

#include <xxhash.h>

namespace stepscope {
namespace {

constexpr NoteKind kLostPackets{
    "lost-packets",
    QT_TRANSLATE_NOOP("Notes", "The recorder lost packets. Those that built on them were skipped.")};

enum TrackEventType : std::uint8_t { BeginType = 1, EndType, InstantType, CounterType };

std::array<std::optional<std::int64_t>, 3> dimensionsOf(Protobuf message)
{
    std::array<std::optional<std::int64_t>, 3> sides{1, 1, 1};
    while (message.next()) {
        if (message.wire_type() == protozero::pbf_wire_type::varint && message.tag() <= sides.size())
            sides.at(message.tag() - 1) = message.get_uint32();
        else
            message.skip();
    }
    return sides;
}

} // namespace

struct TrackEventDecoder::Fields {
    std::uint64_t type = 0;
    std::uint64_t track = 0;
    std::string_view name;
    double value = 0;
    std::int64_t correlation = 0;
    std::int64_t sequence = -1;
    std::uint64_t signature = 0;
    std::int64_t agent = 0;
    std::int64_t source = 0;
    std::int64_t destination = 0;
    std::optional<std::int64_t> stream;
    std::int64_t queue = 0;
};

void PacketBatch::clear()
{
    typed.clear();
    slices.clear();
    flows.clear();
}

void TrackEventDecoder::decode(const Packet& packet, PacketBatch& batch)
{
    const std::size_t flows = batch.flows.size();
    const std::size_t events = batch.slices.size();
    try {
        Sequence& sequence = m_sequences[packet.sequence];
        passedOver += packet.hasOtherContent ? 1 : 0;
        if (!sequence.apply(packet, m_survey))
            batch.typed.note(kLostPackets);
        else if (packet.event)
            decodeEvent(*packet.event, sequence, batch);
        else if (packet.stage)
            decodeStage(*packet.stage, sequence, batch);
    } catch (const ProtobufFault&) {
        batch.typed.note(trace_note::kDamagedEvent);
        batch.typed.members.take();
    }
    if (batch.slices.size() == events)
        batch.flows.resize(flows);
}

void TrackEventDecoder::takeArgument(std::string_view bytes, const Sequence& sequence, Fields& fields)
{
    const std::size_t start = m_json.size();
    const auto [name, integer] = appendAnnotation(m_json += start == 0 ? '{' : ',', bytes, sequence);
    if (name.starts_with("Input ") || name == "Concrete Inputs")
        fields.signature =
            XXH3_64bits_withSeed(m_json.data() + start, m_json.size() - start, fields.signature);
    if (!integer)
        return;
    // Those of rocprofv3, and then PyTorch's.
    if (name == "corr_id")
        fields.correlation = *integer;
    else if (name == "agent")
        fields.agent = *integer;
    else if (name == "src_agent")
        fields.source = *integer;
    else if (name == "dst_agent")
        fields.destination = *integer;
    else if (name == "queue")
        fields.queue = *integer;
    else if (name == "stream_ID" || name == "stream_id")
        fields.stream = integer;
    else if (name == "Sequence number")
        fields.sequence = *integer;
}

TrackEventDecoder::Fields TrackEventDecoder::gather(std::string_view bytes, const Sequence& sequence,
                                                    PacketBatch& batch)
{
    Fields fields{.track = sequence.defaultTrack};
    m_json.clear();
    m_categories.clear();
    const auto addCategory = [&](std::string_view name) {
        m_categories.append(m_categories.empty() ? "" : ",").append(name);
    };
    for (Protobuf message = protobufOf(bytes); message.next();) {
        const std::uint32_t number = message.tag();
        switch (message.tag_and_type()) {
        case varintField(9):
            fields.type = message.get_uint64();
            break;
        case varintField(11):
            fields.track = message.get_uint64();
            break;
        case bytesField(23):
            fields.name = takeBytes(message);
            break;
        case varintField(10):
            fields.name = sequence.text(Sequence::Names, message.get_uint64());
            break;
        case bytesField(22):
            addCategory(takeBytes(message));
            break;
        case bytesField(4):
            takeArgument(takeBytes(message), sequence, fields);
            break;
        case varintField(30):
            fields.value = double(message.get_int64());
            break;
        case wordField(44):
            fields.value = message.get_double();
            break;
        case bytesField(3000): // The stages that it submitted.
            for (Protobuf ids = message.get_message(); ids.next();) {
                const auto take = [&](std::uint64_t id) {
                    if (fields.correlation == 0)
                        fields.correlation = std::int64_t(id);
                    else
                        firstSubmitted[std::int64_t(id)] = fields.correlation;
                };
                if (!takeNumbers(ids, 1, false, take))
                    ids.skip();
            }
            break;
        default: {
            const auto takeCategory = [&](std::uint64_t id) {
                addCategory(sequence.text(Sequence::Categories, id));
            };
            const auto takeFlow = [&](std::uint64_t id) {
                batch.flows.push_back({id, std::uint32_t(batch.slices.size()), number == 48 || number == 42});
            };
            const bool isFlow = number == 47 || number == 48 || number == 36 || number == 42;
            if (!(isFlow ? takeNumbers(message, number, number >= 47, takeFlow)
                         : takeNumbers(message, 3, false, takeCategory)))
                message.skip();
        }
        }
    }
    if (!m_json.empty())
        m_json += '}';
    return fields;
}

void TrackEventDecoder::decodeEvent(std::string_view bytes, Sequence& sequence, PacketBatch& batch)
{
    const Fields fields = gather(bytes, sequence, batch);
    if (fields.type < BeginType || fields.type > CounterType) {
        ++passedOver;
        return;
    }
    const Survey::Track& track = m_survey.track(fields.track);
    const double value = fields.type == CounterType && track.isIncremental
                             ? sequence.runningValues[fields.track] += fields.value
                             : fields.value;
    const auto span = batch.typed.spanOf(sequence.time(), sequence.time());
    if (!span)
        return;
    TypedEvent event{*span, track.place};
    batch.slices.push_back({fields.type == BeginType ? Half::Begin
                            : fields.type == EndType ? Half::End
                                                     : Half::NoSlice,
                            !m_json.empty(), track.number});
    if (fields.type == BeginType)
        return addBegin(fields, event, batch.typed);
    if (fields.type == CounterType) {
        event.place.kind = TrackKind::Counter;
        event.value = std::isfinite(value * track.multiplier) ? value * track.multiplier : std::nan("");
    } else if (fields.type == InstantType) {
        event.place.kind = TrackKind::Instants;
    }
    batch.typed.add({EventKind::Plain, fields.type == InstantType ? m_categories : std::string_view(),
                     fields.type == CounterType   ? track.name
                     : fields.type == InstantType ? fields.name
                                                  : "end"},
                    event, m_json);
}

void TrackEventDecoder::addBegin(const Fields& fields, TypedEvent event, TypedBatch& batch)
{
    const std::string_view category = m_categories;
    TypedBatch::Name name{EventKind::Plain, category, fields.name};
    if (category == "kernel_dispatch" || category == "memory_copy") {
        const bool copies = category == "memory_copy";
        const std::int64_t device = !copies                            ? fields.agent
                                    : fields.name.ends_with("TO_HOST") ? fields.source
                                                                       : fields.destination;
        name = {copies ? EventKind::Copy : EventKind::Kernel, category,
                copies ? copyNameOf(fields.name) : fields.name};
        event.place = TypedPlace::stream(device, fields.stream.value_or(fields.queue));
        source = "rocm";
    } else if (category == "marker_api") {
        return addRange(batch, fields.name, event);
    } else if (isOneOf(category, {"hip_api", "hsa_api", "rccl_api", "cuda_runtime", "cuda_driver"})) {
        name.kind = EventKind::Call;
    } else if (isOneOf(category, {"cpu_op", "user_annotation", "python_function"})) {
        name.kind = category == "cpu_op"            ? EventKind::Operator
                    : category == "user_annotation" ? EventKind::Range
                                                    : EventKind::Frame;
        event.sequence = fields.sequence;
        event.signature = fields.signature;
        source = "pytorch";
    }
    event.correlation = fields.correlation;
    batch.add(name, event, m_json);
}

void TrackEventDecoder::decodeStage(std::string_view bytes, const Sequence& sequence, PacketBatch& batch)
{
    TypedEvent event{.place = TypedPlace::stream(0, 0)};
    std::uint64_t duration = 0;
    std::uint64_t stage = 0;
    std::string_view name;
    std::string_view kernel;
    bool isLaunched = false;
    for (Protobuf message = protobufOf(bytes); message.next();) {
        switch (message.tag_and_type()) {
        case varintField(1):
            event.correlation = message.get_int64();
            break;
        case varintField(2):
            duration = message.get_uint64();
            break;
        case varintField(11):
            event.place.owner = message.get_int32();
            break;
        case varintField(3):
        case varintField(13):
            event.place.lane = message.get_int64();
            break;
        case varintField(14):
            stage = message.get_uint64();
            break;
        case bytesField(17):
            name = takeBytes(message);
            break;
        case varintField(20):
            name = sequence.text(Sequence::Names, message.get_uint64());
            break;
        case varintField(19):
            kernel = sequence.text(Sequence::Kernels, message.get_uint64());
            break;
        case bytesField(21):
            isLaunched = true;
            for (Protobuf launch = message.get_message(); launch.next();) {
                if (const std::uint32_t field = launch.tag_and_type();
                    field == bytesField(1) || field == bytesField(2))
                    batch.typed.members.add(field == bytesField(1) ? "grid" : "block",
                                            dimensionsOf(launch.get_message()));
                else
                    launch.skip();
            }
            break;
        default:
            message.skip();
        }
    }
    const std::string_view arguments = batch.typed.members.take();
    const auto span =
        batch.typed.spanOf(sequence.time(), Nanos(std::uint64_t(sequence.time().value_or(0)) + duration));
    if (!span)
        return;
    event.span = *span;
    queueNames.try_emplace({event.place.owner, event.place.lane},
                           sequence.text(Sequence::Stages, event.place.lane));
    const std::string_view stageName = sequence.text(Sequence::Stages, stage);
    const bool copies =
        stageName.starts_with("Memcpy") || stageName.starts_with("Memset") || stageName == "MemoryTransfer";
    const bool computes =
        isLaunched || !kernel.empty() || !sequence.text(Sequence::ComputeStages, stage).empty();
    batch.slices.push_back({Half::Whole});
    batch.typed.add({copies     ? EventKind::Copy
                     : computes ? EventKind::Kernel
                                : EventKind::Plain,
                     {},
                     !kernel.empty() ? kernel
                     : !name.empty() ? name
                                     : stageName},
                    event, arguments);
}

} // namespace stepscope

#include "importers/xplane/xplane_rank.h"

#include "importers/support/protobuf.h"
#include "importers/xplane/hand_overs.h"
#include "model/core/decimal.h"
#include "model/core/large_vector.h"
#include "model/core/parallel.h"
#include "model/rank/steps/counted_steps.h"

#include <deque>
#include <ranges>
#include <set>

namespace stepscope {
namespace {

constexpr NoteKind kDamagedPlane{"damaged-value",
                                 QT_TRANSLATE_NOOP("Notes", "Damaged planes or lines were skipped.")};

std::set<std::int64_t> acceleratorsWithWork(const SeekableFile& file, const XSpace& space)
{
    std::set<std::int64_t> devices;
    for (const PlaneOutline& plane : space.planes) {
        const auto device = deviceOfPlane(plane.name);
        if (device && std::ranges::any_of(plane.lines, [&](ByteRange line) {
                return kindOfLine(plane.name, nameOfLine(file, line)) == LineKind::Work;
            }))
            devices.insert(device->number);
    }
    return devices;
}

/// The lines that one rank reads.
class RankLines {
public:
    RankLines(const SeekableFile& file, const XSpace& space, std::optional<std::int64_t> device,
              const ImportContext& context)
        : rank{.device = device, .computesOnHost = acceleratorsWithWork(file, space).empty()}, m_file(file),
          m_context(context)
    {
        for (std::int64_t owner = 0; const PlaneOutline& outline : space.planes) {
            const auto own = deviceOfPlane(outline.name);
            if (own && (rank.computesOnHost || device.value_or(own->number) != own->number))
                continue;
            try {
                add(outline, own, own ? own->number : outline.name == "/host:CPU" ? 0 : --owner);
            } catch (const ProtobufFault&) {
                ++damaged;
            }
        }
        parallelFor(lines.size(), context.threads, [&](std::size_t index, int) {
            try {
                lines[index].line = lineAt(file, m_ranges[index], context.stop);
            } catch (const ProtobufFault&) {
                ++damaged;
            }
        });
        for (const auto& [line, outline] : std::views::zip(lines, m_outlines)) {
            line.kind = kindOfLine(outline->name, line.line.name);
            line.place.lane = std::int64_t(std::uint64_t(line.place.lane) + std::uint64_t(line.line.id));
            titles.push_back(line.place.isOnDevice && outline->name.contains(' ')
                                 ? outline->name.substr(outline->name.find(' ') + 1) + ": "
                                 : "");
            titles.back() += line.line.displayName.empty() ? line.line.name : line.line.displayName;
        }
    }

    /// Decodes on all cores, and hands over one batch at a time. Without `isStored` the arguments are
    /// dropped.
    void decode(bool isStored, const std::function<void(const LineToRead&, XBatch&)>& consume)
    {
        std::vector<std::pair<const LineToRead*, ByteRange>> pieces;
        for (const LineToRead& line : lines) {
            for (const ByteRange piece : line.line.pieces)
                pieces.emplace_back(&line, piece);
        }
        std::vector<XBatch> batches(pipelineSlots(m_context.threads));
        std::vector<std::size_t> pieceOf(batches.size());
        std::size_t next = 0;
        runPipeline(m_context.threads,
                    {[&](std::size_t slot) { return (pieceOf[slot] = next++) < pieces.size(); },
                     [&](std::size_t slot, int) {
                         throwIfStopped(m_context.stop);
                         m_file.read(pieces[pieceOf[slot]].second, batches[slot].bytes);
                         decodeEvents(*pieces[pieceOf[slot]].first, rank, batches[slot]);
                         if (isStored)
                             batches[slot].typed.close();
                     },
                     [&](std::size_t slot) {
                         consume(*pieces[pieceOf[slot]].first, batches[slot]);
                         batches[slot].clear();
                         m_context.advance(isStored ? batches[slot].bytes.size() : 0);
                     }});
    }

    RankOfHost rank;
    std::deque<XPlane> planes;
    std::vector<LineToRead> lines;
    std::vector<std::string> titles; ///< Of the lines.
    std::map<std::int64_t, std::string> hostPlanes;
    const XPlane* devicePlane = nullptr;
    std::string deviceKind = "CPU";
    std::atomic<std::uint64_t> damaged = 0;

private:
    void add(const PlaneOutline& outline, const std::optional<PlaneDevice>& device, std::int64_t owner)
    {
        const XPlane& plane = planes.emplace_back(m_file, outline);
        if (outline.name == "Task Environment")
            rank.zero = plane.stat("profile_start_time").integer().value_or(0);
        if (!device) {
            hostPlanes[owner] = outline.name;
        } else if (device->isMain) {
            devicePlane = &plane;
            deviceKind = device->kind;
        }
        // Lines of a device's further planes have the same ids as its own.
        const std::int64_t firstLane = device && !device->isMain ? std::ssize(planes) << 32 : 0;
        const bool hasGraphNodes = plane.uses(Stat::GraphNode);
        for (const ByteRange range : outline.lines) {
            lines.push_back({.plane = &plane,
                             .place = {owner, firstLane, TrackKind::Thread, device.has_value()},
                             .isGpu = device && device->kind == "GPU",
                             .hasGraphNodes = hasGraphNodes});
            m_ranges.push_back(range);
            m_outlines.push_back(&outline);
        }
    }

    const SeekableFile& m_file;
    const ImportContext& m_context;
    std::vector<ByteRange> m_ranges; ///< Of the lines, like the next.
    std::vector<const PlaneOutline*> m_outlines;
};

/// Gives kernels the operators, modules and sources that the compiler states.
class Instructions {
public:
    explicit Instructions(DeviceTimeline& timeline) : m_writer(timeline.writer()), m_timeline(timeline) {}

    void add(const XBatch& batch)
    {
        std::vector<Known> known;
        known.reserve(batch.origins.size());
        for (std::size_t index = 0; index < batch.origins.size(); ++index) {
            const std::uint32_t number = m_origins.intern(batch.origins[index]);
            if (number == m_known.size())
                m_known.push_back(describe(batch.origins[index]));
            known.push_back(m_known[number]);
        }
        auto& kernels = m_writer.shared<CompiledOrigins>().byKernel;
        auto& signatures = m_writer.shared<CallSignatures>().hashes;
        for (const XBatch::Work& work : batch.work) {
            const TypedEvent& event = batch.typed.events[work.event];
            addProgramTime(known[work.origin].program, event);
            if (const auto instruction = known[work.origin].instruction) {
                appendLarge(kernels, {event.id, *instruction});
                appendLarge(signatures, {event.id, event.signature});
            }
        }
    }

    void addRun(const TypedEvent& event)
    {
        addProgramTime(m_programs.intern(m_writer.labels().names[event.label]), event);
    }

    /// Its calls stand in for steps that nothing marks.
    std::string costliestProgram()
    {
        m_programTimes.erase(m_programs.intern({}));
        const auto most = std::ranges::max_element(
            m_programTimes, {}, [](const auto& each) { return std::pair(each.second, each.first); });
        return most == m_programTimes.end() ? "" : std::string(m_programs[most->first]);
    }

private:
    struct Known {
        std::optional<std::uint32_t> instruction;
        std::uint32_t program = 0;
    };

    void addProgramTime(std::uint32_t program, const TypedEvent& event)
    {
        m_programTimes[program] = saturatingSum(m_programTimes[program], event.span.length());
    }

    Known describe(std::string_view origin)
    {
        const auto parts = origin | std::views::split('\n') | std::ranges::to<std::vector<std::string>>();
        const auto& [program, instruction, category, source, path] =
            std::tie(parts[0], parts[1], parts[2], parts[3], parts[4]);
        ScopePath scope = scopePathOf(path);
        // A TPU runs products as convolutions, and names a fusion after its last operation.
        if (category.contains("convolution") && !scope.primitive.contains("conv"))
            scope.primitive = "dot_general";
        const std::string name =
            scope.primitive.empty() ? instruction.substr(0, instruction.find('.')) : scope.primitive;
        if (name.empty())
            return {{}, m_programs.intern(program)};
        auto& all = m_writer.shared<CompiledOrigins>().instructions;
        all.push_back({m_timeline.label({EventKind::Plain, "xla_op", name}),
                       source.empty() ? kNoLabel : m_timeline.label({EventKind::Plain, "source", source}),
                       scope.module, scope.phase, scope.isRecomputed});
        return {all.size() - 1, m_programs.intern(program)};
    }

    RankWriter& m_writer;
    DeviceTimeline& m_timeline;
    StringPool m_origins;
    std::vector<Known> m_known; ///< As m_origins.
    StringPool m_programs;
    HashMap<std::uint32_t, Nanos> m_programTimes;
};

void describeDevice(const XPlane& plane, RankWriter& writer)
{
    const std::string_view name = plane.stat("gpu_device_name").text();
    writer.summary().deviceProperties = {
        toQString(name.empty() ? plane.stat("device_type_string").text() : name).toStdString(),
        plane.stat("memory_size").integer(), plane.stat("core_count").integer()};
    const auto stated = [&](const char* stat) {
        const double value = plane.stat(stat).real().value_or(0);
        return value > 0 && std::isfinite(value) ? value : 0;
    };
    writer.shared<DevicePeaks>() = {.half = stated("peak_teraflops_per_second"),
                                    .bandwidth = stated("peak_hbm_bw_gigabytes_per_second")};
}

void describeHostLabels(const std::string& program, Labels& labels)
{
    labels.describeAll([&](Label& label) {
        describeHostEvent(label);
        if (callsProgram(label.name, program))
            label.phase = Phase::Replay;
    });
}

} // namespace

std::vector<std::int64_t> devicesWithWork(const SeekableFile& file, const XSpace& space,
                                          const ImportContext& context)
{
    std::set<std::int64_t> devices = acceleratorsWithWork(file, space);
    if (devices.empty()) {
        constexpr std::int64_t kNoDevice = -1;
        RankLines host(file, space, kNoDevice, context);
        if (std::ranges::any_of(host.planes,
                                [](const XPlane& plane) { return plane.uses(Stat::DeviceOrdinal); }))
            host.decode(false, [&](const LineToRead&, const XBatch& batch) {
                devices.insert_range(batch.processorWork | std::views::keys);
            });
    }
    return {std::from_range, devices};
}

void readXplaneRank(const SeekableFile& file, const XSpace& space, std::optional<std::int64_t> device,
                    DeviceTimeline& timeline)
{
    RankWriter& writer = timeline.writer();
    RankLines rank(file, space, device, writer.context());
    timeline.deviceKind = rank.deviceKind;
    timeline.note(kDamagedPlane, rank.damaged);
    if (rank.devicePlane)
        describeDevice(*rank.devicePlane, writer);
    for (const auto& [owner, name] : rank.hostPlanes)
        timeline.nameProcess(owner, name);
    for (const auto& [line, title] : std::views::zip(rank.lines, rank.titles)) {
        timeline.nameTrack(line.place, title);
        if (line.kind == LineKind::Programs || (line.kind == LineKind::Derived && !line.line.pieces.empty()))
            writer.tracks().all[timeline.track(line.place)].derived = true;
    }

    if (rank.rank.computesOnHost && device) {
        HashMap<Handle, Nanos> ends;
        rank.decode(false, [&](const LineToRead&, const XBatch& batch) {
            ends.insert(batch.ends.begin(), batch.ends.end());
        });
        rank.rank.ends = std::move(ends);
    }
    Instructions instructions(timeline);
    HandOvers handOvers;
    std::vector<MemoryLevel> levels;
    std::vector<MemoryEvent> allocations;
    std::vector<NewSlice> derivedSteps;
    rank.decode(true, [&](const LineToRead& line, XBatch& batch) {
        timeline.add(batch.typed);
        instructions.add(batch);
        handOvers.add(batch, writer);
        const std::vector<TypedEvent>& events = batch.typed.events;
        if (line.kind == LineKind::Programs)
            std::ranges::for_each(events, [&](const TypedEvent& event) { instructions.addRun(event); });
        if (line.isGpu && line.line.name == "Steps")
            derivedSteps.append_range(events | std::views::transform(sliceOf));
        for (const auto& [index, number] : batch.steps)
            timeline.steps().add(
                std::string(writer.labels().names[events[index].label].substr(
                    0, writer.labels().names[events[index].label].find_first_of("0123456789"))),
                true, number, sliceOf(events[index]));
        for (const XBatch::Allocation& each : batch.allocations) {
            const TypedEvent& event = events[each.event];
            appendLarge(levels, {event.span.begin, each.level});
            appendLarge(allocations, {.time = event.span.begin,
                                      .address = each.address,
                                      .bytes = each.bytes,
                                      .track = timeline.track({event.place.owner, event.place.lane})});
        }
    });
    if (!levels.empty()) {
        MemoryDraft::Device& memory =
            writer.shared<MemoryDraft>().device(rank.deviceKind + ':' + std::to_string(device.value_or(0)));
        memory.summary.capacity = writer.summary().deviceProperties.memoryBytes;
        memory.addCapture(std::move(levels));
        memory.blocks.append_range(pairMemoryEvents(std::move(allocations)));
    }
    describeHostLabels(instructions.costliestProgram(), writer.labels());
    // A file that XProf has processed shows the steps that it worked out, on the device's side.
    const bool takesDerivedSteps = timeline.steps().isEmpty() && !derivedSteps.empty();
    for (const NewSlice& step : takesDerivedSteps ? derivedSteps : std::vector<NewSlice>())
        timeline.steps().add({}, true, parseInteger(writer.labels().names[step.label]).value_or(0), step);
    timeline.endEvents([&](std::span<Kernel> kernels) {
        handOvers.applyTo(kernels, writer);
        writer.shared<LostLaunches>().times.append_range(
            handOvers.callsWithoutWork(kernels, writer.labels()));
        for (Kernel& kernel : takesDerivedSteps ? kernels : std::span<Kernel>())
            kernel.step = writer.stepAt(kernel.start);
    });
}

} // namespace stepscope

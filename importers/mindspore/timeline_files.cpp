#include "importers/mindspore/timeline_files.h"

#include "importers/support/json_file.h"
#include "model/core/decimal.h"

#include <QCoreApplication>

namespace stepscope::mindspore {
namespace {

constexpr NoteKind kSecondTimeline{
    "second-timeline",
    QT_TRANSLATE_NOOP(
        "Notes",
        "This device also has an Ascend timeline, which is the one shown. Open this file alone to see it.")};

/// Nothing for a summary from before max_scope_name_num, whose units are mixed.
std::optional<TimelineFigures> readSummary(const Json& json, const char* device)
{
    if (!json.contains("max_scope_name_num"))
        return std::nullopt;
    return TimelineFigures{device, scaledOf(member(json, "total_time"), 6),
                           integerOf(member(json, "num_of_streams")), integerOf(member(json, "num_of_ops")),
                           integerOf(member(json, "op_exe_times"))};
}

} // namespace

TimelineFiles::TrackUse TimelineFiles::useOf(TrackId track, RankWriter& writer)
{
    const Tracks& tracks = writer.tracks();
    while (m_uses.size() <= track) {
        const std::string& thread = tracks.all[m_uses.size()].thread;
        const std::string& process = tracks.processes[tracks.all[m_uses.size()].process].id;
        const auto use = [&] {
            if (isOneOf(thread, {"100000", "Steps"}))
                return TrackUse::Steps;
            if (isOneOf(thread, {"100001", "Name Scope"}))
                return TrackUse::Scopes;
            if (process == "12000")
                return TrackUse::Overlap;
            if (process == "10000")
                return TrackUse::Communication;
            if (process == "11000" || isOneOf(thread, {"100003", "HostCpuOps"}))
                return TrackUse::HostOperators;
            if (isOneOf(thread, {"100002", "Ops", "GpuOps"}))
                return TrackUse::GpuOperators;
            return process == "9000" ? TrackUse::AiCpu : TrackUse::Device;
        };
        m_uses.push_back(use());
    }
    return m_uses[track];
}

void TimelineFiles::observe(TraceEvent& event, RankWriter& writer)
{
    if (event.phase != 'X')
        return;
    const TrackUse use = useOf(event.track, writer);
    if (use == TrackUse::Steps) {
        if (const auto number = parseInteger(writer.labels().at(event.label).name))
            writer.addStep(*number, TimeSpan{event.start, event.start + event.duration});
    }
    if (use > TrackUse::Communication) {
        m_total = saturatingSum(m_total, event.duration);
        ++m_count;
        m_streams.insert(event.track);
        m_labels.insert(event.label);
    }
    if (use == TrackUse::Communication || use == TrackUse::AiCpu || use == TrackUse::Device)
        m_executions.push_back(
            {{.start = event.start, .duration = event.duration, .id = event.id, .track = event.track},
             event.label,
             writer.kernelText(event.argument("type").value_or(""))});
}

bool TimelineFiles::claim(RankWriter& writer)
{
    constexpr std::array roles{Role::Annotation,   Role::Annotation, Role::Annotation, Role::Communication,
                               Role::HostOperator, Role::Annotation, Role::Compute,    Role::Compute};
    for (TrackId id = 0; id < writer.tracks().all.size(); ++id) {
        const TrackUse use = useOf(id, writer);
        Track& track = writer.tracks().all[id];
        track.role = roles[std::size_t(use)];
        track.derived = use < TrackUse::Communication;
        // The oldest files name nothing.
        std::string& process = writer.tracks().processes[track.process].name;
        if (process.empty() && (use == TrackUse::AiCpu || use == TrackUse::Device))
            process = use == TrackUse::AiCpu ? "AI CPU" : m_onAscend ? "AI Core" : "GPU";
    }
    return true;
}

void TimelineFiles::addKernels(RankWriter& writer)
{
    for (Execution& execution : m_executions) {
        const std::string_view name = writer.labels().at(execution.label).name;
        const TrackUse use = m_uses[execution.kernel.track];
        KernelSpec spec{.name = writer.kernelText(name),
                        .type = execution.type,
                        .stream = writer.kernelText(writer.tracks().all[execution.kernel.track].thread)};
        // On the GPU, `type` is the kind of CUDA call and not that of the operator.
        if (spec.type == 0 || !m_onAscend)
            spec.type = writer.kernelText(m_onAscend ? name.substr(0, name.find("-op")) : "");
        if (use == TrackUse::Communication || name.starts_with("nccl")) {
            spec.kind = KernelClass::Communication;
        } else if (!m_onAscend && (name.starts_with("Memcpy") || name.starts_with("Memset"))) {
            spec.kind = KernelClass::Copy;
        } else {
            spec.core = writer.kernelText(use == TrackUse::AiCpu ? "AI_CPU" : m_onAscend ? "AI_CORE" : "GPU");
            const bool converts = name.starts_with("Cast-") || name.starts_with("TransData-");
            spec.traits = (use == TrackUse::AiCpu ? OnSlowUnit : 0U) | (converts ? Converts : 0U);
        }
        execution.kernel.spec = writer.kernelSpec(spec);
        execution.kernel.step = writer.stepAt(execution.kernel.start);
        writer.kernelTable().kernels.push_back(execution.kernel);
    }
}

void TimelineFiles::readEvents(ProfileFiles& files)
{
    RankWriter& writer = files.writer();
    m_onAscend = files.has(FileKind::AscendTimeline) || !files.has(FileKind::GpuTimeline);
    m_hasEvents = files.read(m_onAscend ? FileKind::AscendTimeline : FileKind::GpuTimeline,
                             ProfilePart::Timeline, [&](const Path& file) {
                                 const std::array<TraceDialect*, 1> dialects{this};
                                 readTrace(file, writer, dialects);
                             });
    if (m_onAscend)
        files.read(FileKind::GpuTimeline, {}, [&](const Path& file) { writer.note(kSecondTimeline, file); });
}

void TimelineFiles::finish(ProfileFiles& files)
{
    RankWriter& writer = files.writer();
    addKernels(writer);
    if (!m_executions.empty())
        writer.summary().basis = KernelBasis::Device;
    TimelineSummary summary;
    for (const bool ascend : {true, false}) {
        const char* device = ascend ? "ascend" : "gpu";
        std::optional<TimelineFigures> figures;
        files.readJson(ascend ? FileKind::AscendTimelineSummary : FileKind::GpuTimelineSummary,
                       ProfilePart::Timeline, [&](const Json& json) { figures = readSummary(json, device); });
        if (!figures && m_hasEvents && ascend == m_onAscend) {
            std::set<std::string_view> names;
            for (const LabelId label : m_labels)
                names.insert(writer.labels().at(label).name);
            figures = {device, m_total, std::ssize(m_streams), std::ssize(names), m_count};
        }
        if (figures)
            summary.all.push_back(*figures);
    }
    for (TrackId track = 0; track < m_uses.size(); ++track) {
        if (m_uses[track] == TrackUse::Scopes)
            summary.scopeTracks.push_back(track);
    }
    if (!summary.all.empty())
        files.store(summary);
}

} // namespace stepscope::mindspore

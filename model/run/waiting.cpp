#include "model/run/matching.h"

#include "model/core/parallel.h"

#include <boost/pfr/core.hpp>

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

/// Spans in any order, which may overlap.
class Spans {
public:
    /// An operation without a start overlaps nothing.
    void add(Nanos start, Nanos from, Nanos to)
    {
        if (to > from && start == kNoTime)
            m_loose += to - from;
        else if (to > from)
            m_spans.push_back({start + from, start + to});
    }

    Nanos unionLength()
    {
        if (!std::ranges::is_sorted(m_spans, {}, &TimeSpan::begin))
            std::ranges::sort(m_spans, {}, &TimeSpan::begin);
        Nanos length = m_loose;
        Nanos end = kNoTime;
        for (const TimeSpan span : m_spans) {
            length += std::max(end, span.end) - std::max(end, span.begin);
            end = std::max(end, span.end);
        }
        return length;
    }

private:
    std::vector<TimeSpan> m_spans;
    Nanos m_loose = 0;
};

Nanos hiddenOf(const Operation& operation)
{
    return std::max<Nanos>(0, operation.overlapped);
}

std::int64_t messageBytes(const Operation& operation, int groupSize)
{
    if (operation.bytes == kNoBytes || operation.basis == SizeBasis::Message ||
        isPointToPoint(operation.kind))
        return operation.bytes;
    if (groupSize < 2)
        return kNoBytes;
    const double factor =
        operation.basis == SizeBasis::PerMember ? groupSize : 1 / busFactor(operation.kind, groupSize);
    return std::llround(double(operation.bytes) * factor);
}

void split(const Collectives& result, Collective& collective)
{
    const Group& group = result.groups[collective.group];
    const std::span<const Participant> members = result.membersOf(collective);
    const Participant& shortest = result.shortestOf(collective);
    collective.transfer = shortest.operation->duration;
    if (members.size() > 1) {
        collective.split = true;
        collective.awaited = shortest.rank;
        const Participant& last = *std::ranges::max_element(
            members, {}, [&](const Participant& each) { return result.alignedStart(each); });
        collective.last = last.operation->start == kNoTime ? shortest.rank : last.rank;
    }
    // Short waits for a peer are the rhythm of the transfer itself.
    const int peer = group.rankAt(shortest.operation->awaited);
    const Nanos peerWait = std::min(shortest.operation->longestWait, collective.transfer);
    if (peer != kNoRank && peerWait > collective.transfer / 2 &&
        std::ranges::find(members, peer, &Participant::rank) == members.end()) {
        collective.split = collective.awaitedMissing = true;
        collective.awaited = peer;
        collective.transfer -= peerWait;
    } else if (const Operation& own = *shortest.operation; std::ssize(members) < group.size &&
                                                           own.reportedWait > own.duration / 10 * 9 &&
                                                           own.reportedTransit < own.duration / 100) {
        // The exporter saw it wait and move next to nothing, so it waited for a member that was not captured.
        collective.split = true;
        collective.awaited = kNoRank;
        collective.transfer -= std::min(own.reportedWait, own.duration);
    }
    bool isDerived = true;
    for (const Participant& member : members) {
        collective.cost += collective.waitOf(member);
        const std::int64_t bytes = messageBytes(*member.operation, group.size);
        const bool isRecorded = bytes != kNoBytes && member.operation->basis != SizeBasis::Moved;
        if (isDerived && isRecorded)
            collective.bytes = bytes;
        if (isDerived || isRecorded)
            collective.bytes = std::max(collective.bytes, bytes);
        isDerived = isDerived && !isRecorded;
    }
    collective.cost /= std::max<Nanos>(1, std::ssize(members) - (collective.awaitedMissing ? 0 : 1));
}

struct StepSpans {
    Waiting counts;
    Spans all, wait, collectiveWait, exposed, exposedWait, pointToPoint;
};

std::map<StepNumber, Waiting> waitingOfRank(const Collectives::RankPart& rank,
                                            std::span<const Collective* const> collectives)
{
    std::map<StepNumber, StepSpans> steps;
    for (std::size_t index = 0; index < collectives.size(); ++index) {
        const Operation& operation = rank.data->operations[index];
        const Collective& collective = *collectives[index];
        const Nanos wait = operation.duration - collective.transfer;
        StepSpans& step = steps[operation.step];
        ++step.counts.operations;
        step.counts.split += collective.split ? 1 : 0;
        step.counts.last += collective.last == rank.number ? 1 : 0;
        step.counts.waitSum += wait;
        step.all.add(operation.start, 0, operation.duration);
        step.wait.add(operation.start, 0, wait);
        if (isPointToPoint(operation.kind)) {
            step.pointToPoint.add(operation.start, hiddenOf(operation), operation.duration);
        } else {
            step.collectiveWait.add(operation.start, 0, wait);
            step.exposed.add(operation.start, hiddenOf(operation), operation.duration);
            step.exposedWait.add(operation.start, hiddenOf(operation), wait);
        }
    }
    std::map<StepNumber, Waiting> waiting;
    for (auto& [number, step] : steps) {
        Waiting& total = waiting[number] = step.counts;
        total.wait = step.wait.unionLength();
        total.collectiveWait = step.collectiveWait.unionLength();
        total.transfer = step.all.unionLength() - total.wait;
        total.exposedWait = step.exposedWait.unionLength();
        total.exposedTransfer = step.exposed.unionLength() - total.exposedWait;
        total.exposedPointToPoint = step.pointToPoint.unionLength();
    }
    for (const ReportedWait& reported : rank.data->reported) {
        Waiting& total = waiting[reported.step];
        total.split = total.operations = std::max<std::uint64_t>(1, total.operations);
        total.waitSum = total.collectiveWait = total.wait = reported.wait;
        total.transfer = reported.transfer;
    }
    return waiting;
}

/// Charges each collective's cost to the rank that was waited for, as the time before it arrived.
void chargeWaiting(Collectives& result)
{
    std::map<std::pair<int, StepNumber>, std::pair<Spans, Spans>> caused;
    for (const Collective& collective : result.all) {
        if (collective.awaited == kNoRank || isPointToPoint(collective.kind))
            continue;
        const Participant& shortest = result.shortestOf(collective);
        Nanos exposed = 0;
        for (const Participant& member : result.membersOf(collective))
            exposed += std::max<Nanos>(0, collective.waitOf(member) - hiddenOf(*member.operation));
        exposed /= std::max<Nanos>(1, Nanos(collective.count) - (collective.awaitedMissing ? 0 : 1));
        const Nanos arrival = collective.waitOf(shortest);
        auto& [all, unhidden] = caused[{collective.awaited, collective.step}];
        all.add(result.alignedStart(shortest), arrival - collective.cost, arrival);
        unhidden.add(result.alignedStart(shortest), arrival - exposed, arrival);
        ++result.waiting[collective.awaited][collective.step].awaited;
    }
    for (auto& [key, spans] : caused) {
        Waiting& total = result.waiting[key.first][key.second];
        total.caused = spans.first.unionLength();
        total.causedExposed = spans.second.unionLength();
    }
}

} // namespace

Waiting& Waiting::operator+=(const Waiting& other)
{
    [&]<std::size_t... Field>(std::index_sequence<Field...>) {
        ((boost::pfr::get<Field>(*this) += boost::pfr::get<Field>(other)), ...);
    }(std::make_index_sequence<boost::pfr::tuple_size_v<Waiting>>());
    return *this;
}

void splitWaiting(Collectives& result, const std::stop_token& stop)
{
    std::vector<std::vector<const Collective*>> byOperation;
    byOperation.reserve(result.ranks.size());
    for (const Collectives::RankPart& rank : result.ranks)
        byOperation.emplace_back(rank.data->operations.size());
    for (Collective& collective : result.all) {
        split(result, collective);
        for (const Participant& member : result.membersOf(collective))
            byOperation[member.part][member.operation - result.ranks[member.part].data->operations.data()] =
                &collective;
    }
    std::vector<std::map<StepNumber, Waiting>> waiting(result.ranks.size());
    parallelFor(waiting.size(), coreCount(), [&](std::size_t part, int) {
        throwIfStopped(stop);
        waiting[part] = waitingOfRank(result.ranks[part], byOperation[part]);
    });
    for (std::size_t part = 0; part < waiting.size(); ++part)
        result.waiting[result.ranks[part].number] = std::move(waiting[part]);
    chargeWaiting(result);
}

} // namespace stepscope

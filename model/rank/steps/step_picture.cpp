#include "model/rank/steps/step_picture.h"

#include <QCoreApplication>

#include <algorithm>
#include <map>

namespace stepscope {
namespace {

void addItem(std::vector<StepItem>& items, StepPart part, Nanos begin, Nanos end, std::string name = {})
{
    if (end > begin)
        items.push_back({part, begin, end - begin, std::move(name)});
}

std::vector<StepItem> phasesOf(const StepFigures& step)
{
    const TracedStep& times = step.times;
    std::vector<StepItem> items;
    Nanos cursor = 0;
    const auto add = [&](StepPart part, Nanos duration) {
        if (duration > 0) {
            addItem(items, part, cursor, cursor + duration);
            cursor += duration;
        }
    };
    for (const StepPart part : partsOf(step)) {
        if (part == StepPart::Tail && times.optimizer > 0) {
            const Nanos lead = times.optimizerOffset - cursor;
            add(StepPart::BeforeOptimizer, lead);
            add(StepPart::Optimizer, times.optimizer);
            add(StepPart::AfterOptimizer, times.tail - lead - times.optimizer);
        } else if (part != StepPart::Optimizer) {
            add(part, timeOf(times, part));
        }
    }
    return items;
}

std::vector<StepItem> withGaps(std::vector<const StepFigures::Bar*> bars, const TracedStep& times)
{
    std::ranges::stable_sort(bars, {},
                             [](const StepFigures::Bar* bar) { return bar->offset + bar->duration; });
    std::vector<StepItem> items;
    Nanos cursor = times.interval;
    for (const StepFigures::Bar* bar : bars) {
        addItem(items, StepPart::Gap, cursor, bar->offset);
        cursor = bar->offset + bar->duration;
        addItem(items, StepPart::Communication, bar->offset, cursor, bar->kind.name);
    }
    addItem(items, StepPart::Gap, cursor, times.total);
    return items;
}

} // namespace

QString partTitle(StepPart part)
{
    switch (part) {
    case StepPart::Gap:
        return QCoreApplication::translate("StepTrace", "Gap");
    case StepPart::Interval:
        return QCoreApplication::translate("StepTrace", "Step interval");
    case StepPart::Forward:
        return QCoreApplication::translate("StepTrace", "Forward");
    case StepPart::Backward:
        return QCoreApplication::translate("StepTrace", "Backward");
    case StepPart::ForwardAndBackward:
        return QCoreApplication::translate("StepTrace", "Forward and backward");
    case StepPart::Work:
        return QCoreApplication::translate("StepTrace", "Work and waits");
    case StepPart::Tail:
        return QCoreApplication::translate("StepTrace", "Tail");
    case StepPart::BeforeOptimizer:
        return QCoreApplication::translate("StepTrace", "Tail before optimizer");
    case StepPart::AfterOptimizer:
        return QCoreApplication::translate("StepTrace", "Tail after optimizer");
    case StepPart::Optimizer:
        return QCoreApplication::translate("StepTrace", "Optimizer");
    case StepPart::Communication:
        break;
    }
    return QCoreApplication::translate("StepTrace", "Communication");
}

std::vector<StepPart> partsOf(const StepFigures& step)
{
    std::vector<StepPart> parts{StepPart::Interval};
    if (step.times.backward != kNoTime)
        parts = {StepPart::Interval, StepPart::Forward, StepPart::Backward};
    else if (step.body == StepBody::ForwardAndBackward)
        parts.push_back(StepPart::ForwardAndBackward);
    else
        parts.push_back(step.body == StepBody::Forward ? StepPart::Forward : StepPart::Work);
    if (step.times.tail != kNoTime)
        parts.push_back(StepPart::Tail);
    if (step.times.optimizer != kNoTime)
        parts.push_back(StepPart::Optimizer);
    return parts;
}

Nanos timeOf(const TracedStep& step, StepPart part)
{
    switch (part) {
    case StepPart::Interval:
        return step.interval;
    case StepPart::Forward:
        return step.backward == kNoTime ? step.body : step.body - step.backward;
    case StepPart::Backward:
        return step.backward;
    case StepPart::ForwardAndBackward:
    case StepPart::Work:
        return step.body;
    case StepPart::Tail:
        return step.tail;
    case StepPart::Optimizer:
        return step.optimizer;
    default:
        return kNoTime;
    }
}

StepPicture pictureOf(const StepFigures& step)
{
    StepPicture picture{step.times.total, phasesOf(step)};
    std::map<std::string_view, std::vector<const StepFigures::Bar*>> byStream;
    for (const StepFigures::Bar& bar : step.bars) {
        auto& bars = byStream[bar.kind.stream];
        if (bars.empty())
            picture.streams.push_back({bar.kind.stream});
        bars.push_back(&bar);
    }
    for (StepPicture::Stream& stream : picture.streams)
        stream.items = withGaps(byStream[stream.name], step.times);
    return picture;
}

} // namespace stepscope

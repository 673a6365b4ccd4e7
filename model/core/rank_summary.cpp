#include "model/core/rank_summary.h"

#include <QCoreApplication>

namespace stepscope {

Breakdown& Breakdown::operator+=(const Breakdown& other)
{
    span += other.span;
    computing += other.computing;
    notOverlapped += other.notOverlapped;
    overlapped =
        overlapped == kNoTime || other.overlapped == kNoTime ? kNoTime : overlapped + other.overlapped;
    free += other.free;
    copying += other.copying;
    return *this;
}

QString Note::text() const
{
    const QString translated = QCoreApplication::translate("Notes", message.c_str());
    return translated.contains(u"%1") ? translated.arg(toQString(detail)) : translated;
}

const Step* RankSummary::findStep(StepNumber step) const
{
    const auto found = std::ranges::lower_bound(steps, step, {}, &Step::number);
    return found != steps.end() && found->number == step ? &*found : nullptr;
}

std::optional<Breakdown> RankSummary::breakdown(std::optional<StepNumber> step) const
{
    if (step) {
        const Step* found = findStep(*step);
        return found ? found->breakdown : std::nullopt;
    }
    std::optional<Breakdown> total;
    for (const Step& each : steps) {
        if (each.breakdown)
            total = total.value_or(Breakdown{}) += *each.breakdown;
    }
    return total;
}

} // namespace stepscope

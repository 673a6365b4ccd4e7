#include "model/core/quantities.h"
#include "model/findings/rules.h"
#include "model/rank/efficiency/fusion.h"
#include "model/rank/efficiency/module_totals.h"

namespace stepscope {
namespace {

struct FusionWords {
    const char* subject;
    const char* title;
    Topic remedy;
};

/// By Fusion.
constexpr FusionWords kFusionWords[] = {
    {"attention", QT_TRANSLATE_NOOP("Findings", "Attention is not fused"), Topic::FixAttention},
    {"rms norm", QT_TRANSLATE_NOOP("Findings", "RMSNorm is not fused"), Topic::FixNorm},
    {"rotary embedding", QT_TRANSLATE_NOOP("Findings", "The rotary embedding is not fused"),
     Topic::FixRotary},
    {"gated activation", QT_TRANSLATE_NOOP("Findings", "The gated activation is not fused"), Topic::FixGate},
    {"cross-entropy", QT_TRANSLATE_NOOP("Findings", "The cross-entropy is not fused"), Topic::FixLoss},
    {"optimizer", QT_TRANSLATE_NOOP("Findings", "The optimizer is not fused"), Topic::FixOptimizer},
    {"gradient norms", QT_TRANSLATE_NOOP("Findings", "Gradient norms are taken one by one"),
     Topic::FixClipping},
    {"elementwise", QT_TRANSLATE_NOOP("Findings", "Runs of elementwise kernels are not fused"),
     Topic::FixElementwise},
};

} // namespace

QString originText(std::string_view module, std::string_view source)
{
    const std::string path = mergedModulePath(module);
    const QString leaf = toQString(printable(path.substr(path.rfind('/') + 1)));
    const QString line = toQString(printable(source));
    if (leaf.isEmpty() || line.isEmpty())
        return leaf.isEmpty() && line.isEmpty() ? QString()
                                                : Findings::tr("The longest is in %1.").arg(leaf + line);
    return Findings::tr("The longest is in %1, at %2.").arg(leaf, line);
}

void checkUnfused(Inquiry& inquiry)
{
    const Facts::Ranks ranks = inquiry.facts.deviceRanks();
    if (ranks.empty())
        return inquiry.cannotCheck(Findings::tr("The profile has no device kernels by step."));
    struct Found {
        const RankFacts* rank = nullptr;
        FusionChance chance;
        Nanos steps = 1;

        Nanos saving() const { return (chance.time - chance.fused) / steps; }
    };
    std::map<Fusion, Found> largest;
    std::map<Fusion, WhatIf> fixes;
    for (const RankFacts* rank : ranks) {
        const auto chances = rank->rank->result<FusionChances>();
        for (const FusionChance& chance : chances->all) {
            if (const Found found{rank, chance, std::max<Nanos>(1, Nanos(chances->steps))};
                found.saving() > largest[chance.form].saving()) {
                largest[chance.form] = found;
                fixes[chance.form] = {
                    .kernelFactors = {chance.kernelFactors.begin(), chance.kernelFactors.end()}};
                // The host's time in operators falls with the number of kernels.
                fixes[chance.form].scales = {
                    {"aten::*",
                     1 - double(chance.kernels - std::min(chance.kernels, chance.places)) /
                             double(chances->kernels),
                     {},
                     true}};
            }
        }
    }
    for (const auto& [form, found] : largest) {
        const auto verdict = inquiry.weigh(found.saving(), kTolerant)
                                 ? inquiry.judgeOnDevice(fixes[form], found.saving(), kTolerant)
                                 : std::nullopt;
        if (!verdict)
            continue;
        const FusionChance& chance = found.chance;
        const FusionWords& words = kFusionWords[std::size_t(form)];
        inquiry.add(
            {.subject = words.subject,
             .title = Findings::tr(words.title),
             .message = Findings::tr("%1: fusing would win %2 a step.")
                            .arg(Findings::tr(words.title), formatDuration(verdict->cost)),
             .detail = joined(
                 Findings::tr(
                     "On rank %1 that work takes %2 a step in %3 kernels, and fused would take about %4.")
                     .arg(QString::number(found.rank->number), formatDuration(chance.time / found.steps),
                          formatCount(chance.kernels / found.steps),
                          formatDuration(chance.fused / found.steps)),
                 joined(verdict->cost > found.saving() * 11 / 10
                            ? Findings::tr("The rest of the gain is from fewer launches.")
                            : QString(),
                        originText(chance.module, chance.source))),
             .advice = found.rank->advice(words.remedy),
             .evidence = {.page = "efficiency",
                          .rank = found.rank->number,
                          .place = Place{found.rank->number, chance.span, chance.track}}},
            *verdict);
    }
}

} // namespace stepscope

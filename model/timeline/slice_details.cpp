#include "model/timeline/slice_details.h"

#include "model/core/error.h"
#include "model/rank/links/kernel_inputs.h"
#include "model/run/replay/critical_path.h"
#include "model/store/arguments.h"
#include "model/store/far_side.h"
#include "model/timeline/slice_lookup.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

const Kernel* kernelOf(const KernelTable& table, const Slice& slice)
{
    constexpr Nanos kSlack = 2; // See Kernel::track.
    auto kernel =
        std::ranges::lower_bound(table.kernels, clampedSum(slice.start, -kSlack), {}, &Kernel::start);
    for (; kernel != table.kernels.end() && kernel->start <= clampedSum(slice.start, kSlack); ++kernel) {
        if (kernel->id == slice.id)
            return &*kernel;
    }
    return nullptr;
}

void describe(const Rank& rank, const KernelTable& table, const Kernel& kernel, SliceDetails& details)
{
    const auto origins = rank.result<KernelOrigins>();
    const auto labels = rank.labels();
    const KernelOrigin origin = origins->of(table, kernel);
    const KernelInputs inputs(rank, std::array{&kernel}, {});
    const KernelSpec& spec = table.specOf(kernel);
    const auto nameOf = [&](LabelId label) {
        return label == kNoLabel ? std::string_view() : labels->names[label];
    };
    const std::pair<const char*, std::string_view> facts[] = {
        {QT_TRANSLATE_NOOP("Reports", "Operator"), nameOf(origin.opLabel)},
        {QT_TRANSLATE_NOOP("Reports", "Input shapes"), inputs.shapes(kernel)},
        {QT_TRANSLATE_NOOP("Reports", "Input types"), inputs.types(kernel)},
        {QT_TRANSLATE_NOOP("Reports", "Input formats"), table.texts[spec.inputFormats]},
        {QT_TRANSLATE_NOOP("Reports", "Output shapes"), table.texts[spec.outputShapes]},
        {QT_TRANSLATE_NOOP("Reports", "Output types"), table.texts[spec.outputTypes]},
        {QT_TRANSLATE_NOOP("Reports", "Output formats"), table.texts[spec.outputFormats]},
        {QT_TRANSLATE_NOOP("Reports", "Module"), origins->moduleOf(origin)},
        {QT_TRANSLATE_NOOP("Reports", "Python frame"), nameOf(origin.source)}};
    for (const auto& [title, text] : facts) {
        if (text.find_first_not_of(';') != std::string_view::npos)
            details.origin.emplace_back(QCoreApplication::translate("Reports", title), text);
    }
    for (ArgumentText& cell : listArguments(ArgumentReader(rank).json(kernel.row))) {
        if (!cell.value.empty() && !std::ranges::contains(details.arguments, cell.key, &ArgumentText::key))
            details.arguments.push_back(std::move(cell));
    }
}

const FarWork<SliceRef, SliceDetails> kFarDetails("slice-details", [](const RunPtr& run, const SliceRef& ref,
                                                                      const std::stop_token& stop) {
    return detailsOf(shownRankOf(run), ref, stop);
});
const FarWork<SliceRef, std::optional<SliceRef>>
    kFarLaunch("launch", [](const RunPtr& run, const SliceRef& ref, const std::stop_token&) {
        return launchOf(shownRankOf(run), ref);
    });
const FarWork<SliceRef, std::optional<Nanos>> kFarSlack("slack", [](const RunPtr& run, const SliceRef& ref,
                                                                    const std::stop_token& stop) {
    return slackOf(run, {ref.rank, run->find(ref.rank)->rank}, ref, stop);
});

} // namespace

SliceDetails detailsOf(const ShownRank& shown, const SliceRef& ref, const std::stop_token& stop)
{
    if (const Far far{*shown.rank, shown.number})
        return kFarDetails.ask(far, ref, stop);
    SliceDetails details{.arguments = listArguments(ArgumentReader(*shown.rank).json(ref.slice.id))};
    if (shown.rank->summary().basis != KernelBasis::Device || ref.slice.id == kNoEvent)
        return details;
    const auto table = shown.rank->kernels();
    throwIfStopped(stop);
    if (const Kernel* kernel = kernelOf(*table, ref.slice)) {
        describe(*shown.rank, *table, *kernel, details);
        return details;
    }
    const TimeSpan span = ref.span();
    for (const Kernel& kernel : table->kernels) {
        if ((kernel.launchTrack == ref.track && span.contains(kernel.launchStart)) ||
            (kernel.queuedTrack == ref.track && span.contains(kernel.queued)))
            details.launched = saturatingSum(details.launched.value_or(0), kernel.duration);
    }
    return details;
}

std::optional<SliceRef> launchOf(const ShownRank& shown, const SliceRef& ref)
{
    if (const Far far{*shown.rank, shown.number})
        return kFarLaunch.ask(far, ref);
    if (shown.rank->summary().basis != KernelBasis::Device)
        return std::nullopt;
    const auto table = shown.rank->kernels();
    const Kernel* kernel = kernelOf(*table, ref.slice);
    if (!kernel)
        return std::nullopt;
    return sliceWithId(shown, kernel->launchTrack, kernel->launchStart,
                       shown.rank->result<KernelOrigins>()->of(*table, *kernel).caller);
}

std::optional<Nanos> slackOf(const RunPtr& run, const ShownRank& shown, const SliceRef& ref,
                             const std::stop_token& stop)
{
    if (const Far far{*run})
        return kFarSlack.ask(far, ref, stop);
    const auto table = shown.rank->kernels();
    const Kernel* kernel = kernelOf(*table, ref.slice);
    const auto replay =
        kernel && shown.rank->summary().findStep(kernel->step) ? replayOf(run, kernel->step, stop) : nullptr;
    return replay ? slackOf(*replay, shown.number, kernel->id) : std::nullopt;
}

} // namespace stepscope

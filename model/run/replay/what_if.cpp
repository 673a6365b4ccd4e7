#include "model/run/replay/what_if.h"

#include "model/core/decimal.h"
#include "model/core/error.h"
#include "model/rank/links/links.h"

#include <QCoreApplication>
#include <QLocale>

#include <algorithm>
#include <cmath>

namespace stepscope {
namespace {

constexpr double kLargestFactor = 1000;

bool namesContext(std::string_view pattern, std::string_view name, bool isModule)
{
    return matchesWildcard(name, pattern) ||
           (isModule && matchesWildcard(withoutSiblingNumber(name), pattern));
}

/// Whether a context is the last of a path such as "Block/Linear", with the others around it in that order.
bool endsPath(const GraphNames& names, std::size_t index, std::string_view path)
{
    for (const std::size_t last = index; index != 0; index = names.contexts[index].parent) {
        const GraphNames::Context& context = names.contexts[index];
        const std::size_t slash = path.rfind('/');
        if (namesContext(path.substr(slash + 1), names.texts[context.name], true)) {
            if (slash == std::string_view::npos)
                return true;
            path = path.substr(0, slash);
        } else if (index == last) {
            return false;
        }
    }
    return false;
}

} // namespace

std::optional<std::vector<int>> parseRanks(std::string_view list)
{
    std::vector<int> ranks;
    for (const QString& item : toQString(list).split(u',')) {
        const int first = rankOrNone(parseInteger(item.section(u'-', 0, 0).trimmed().toStdString()));
        const int last = item.contains(u'-')
                             ? rankOrNone(parseInteger(item.section(u'-', 1).trimmed().toStdString()))
                             : first;
        if (first == kNoRank || last < first || std::ssize(ranks) > kRankLimit)
            return std::nullopt;
        for (int rank = first; rank <= last; ++rank)
            ranks.push_back(rank);
    }
    std::ranges::sort(ranks);
    return ranks;
}

Scale parseScale(std::string_view text)
{
    // A name may hold any character, so it ends at the last equals sign.
    const std::size_t equals = text.rfind('=');
    const std::string_view rest = equals == std::string_view::npos ? "" : text.substr(equals + 1);
    const std::size_t at = rest.find('@');
    bool isNumber = false;
    const double factor = toQString(rest.substr(0, at)).toDouble(&isNumber);
    const auto ranks = at == std::string_view::npos ? std::vector<int>() : parseRanks(rest.substr(at + 1));
    if (equals == 0 || !isNumber || std::isnan(factor) || factor < 0 || factor > kLargestFactor || !ranks)
        throw UsageError(
            QCoreApplication::translate(
                "Replay",
                "%1 is not NAME=FACTOR or NAME=FACTOR@RANKS, with a factor from 0 to 1000 and ranks such as 0,4-7.")
                .arg(toQString(printable(text))));
    return {std::string(text.substr(0, equals)), factor, *ranks};
}

std::string scaleText(const Scale& scale)
{
    std::string text = scale.name + '=' + QString::number(scale.factor).toStdString();
    for (char before = '@'; const int rank : scale.ranks)
        text += std::exchange(before, ',') + std::to_string(rank);
    return text;
}

WhatIf WhatIf::without(StepCause cause)
{
    if (cause == StepCause::Syncs)
        return {.syncs = Syncs::None};
    const PathKind kind = cause == StepCause::Loader   ? PathKind::Loader
                          : cause == StepCause::Host   ? PathKind::Host
                          : cause == StepCause::Copies ? PathKind::Copy
                                                       : PathKind::Transfer;
    return {.factors = {[kind](const Work& work) {
                const PathKind own = work.node.kind == PathKind::Launch ? PathKind::Host : work.node.kind;
                return own == kind ? 0.0 : 1.0;
            }}};
}

WhatIf& WhatIf::operator+=(const WhatIf& other)
{
    scales.insert(scales.end(), other.scales.begin(), other.scales.end());
    factors.insert(factors.end(), other.factors.begin(), other.factors.end());
    for (const auto& [name, factor] : other.kernelFactors)
        kernelFactors.try_emplace(name, 1).first->second *= factor;
    for (const auto& [rank, factor] : other.uncapturedWaits)
        uncapturedWaits.try_emplace(rank, 1).first->second *= factor;
    syncs = std::max(syncs, other.syncs);
    return *this;
}

bool WhatIf::isEmpty() const
{
    return !needsNames() && factors.empty() && uncapturedWaits.empty() && syncs == Syncs::Kept;
}

std::vector<double> contextFactors(const GraphNames& names, int rank, const WhatIf& change,
                                   std::vector<char>& matched)
{
    const std::vector<GraphNames::Context>& contexts = names.contexts;
    std::vector<double> factors(contexts.size(), 1);
    for (std::size_t index = 0; index < contexts.size() && !change.kernelFactors.empty(); ++index) {
        const auto found = contexts[index].isOnDevice
                               ? change.kernelFactors.find(names.texts[contexts[index].name])
                               : change.kernelFactors.end();
        factors[index] = found == change.kernelFactors.end() ? 1 : found->second;
    }
    for (std::size_t which = 0; which < change.scales.size(); ++which) {
        const Scale& scale = change.scales[which];
        if (!scale.ranks.empty() && !std::ranges::binary_search(scale.ranks, rank))
            continue;
        // The outermost name that matches stands for all beneath it, so that nothing is scaled twice.
        const bool isPath = scale.name.contains('/');
        std::vector<std::uint32_t> match(contexts.size());
        std::vector<signed char> isNamed(2 * names.texts.size(), -1);
        std::vector<char> launches(names.texts.size());
        for (std::size_t index = 1; index < contexts.size(); ++index) {
            const GraphNames::Context& context = contexts[index];
            signed char& named = isNamed[2 * context.name + (context.isModule ? 1 : 0)];
            if (named < 0)
                named = namesContext(scale.name, names.texts[context.name], context.isModule) ? 1 : 0;
            const bool isMeant = named != 0 || (isPath && endsPath(names, index, scale.name));
            match[index] = match[context.parent] != 0 ? match[context.parent] : isMeant ? context.name : 0;
            launches[match[index]] = char(launches[match[index]] != 0 || context.isOnDevice);
        }
        for (std::size_t index = 1; index < contexts.size(); ++index) {
            if (match[index] != 0 &&
                contexts[index].isOnDevice == (launches[match[index]] != 0 && !scale.isOfHost)) {
                factors[index] *= scale.factor;
                matched[which] = 1;
            }
        }
    }
    return factors;
}

} // namespace stepscope

#include "model/table/comparisons.h"

#include "model/core/decimal.h"
#include "model/core/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <map>

namespace stepscope {
namespace {

enum class Measure : std::uint8_t { Any, Time, Size, Share };

struct Amount {
    double number = 0;
    Measure measure = Measure::Any;
    double scale = 1; ///< Of its unit, in the cells' own.
};

std::optional<Amount> parseAmount(const QString& text)
{
    using enum Measure;
    static const std::map<QString, std::pair<Measure, double>> kUnits{
        {"", {Any, 1}},          {"%", {Share, 1}},      {"ns", {Time, 1}},   {"us", {Time, 1e3}},
        {"µs", {Time, 1e3}},     {"ms", {Time, 1e6}},    {"s", {Time, 1e9}},  {"b", {Size, 1}},
        {"kb", {Size, 1e3}},     {"mb", {Size, 1e6}},    {"gb", {Size, 1e9}}, {"kib", {Size, 0x1p10}},
        {"mib", {Size, 0x1p20}}, {"gib", {Size, 0x1p30}}};
    static const QRegularExpression kForm(QStringLiteral(R"(^\s*(.*[\d.])\s*([^\d.\s]*)\s*$)"));
    const QRegularExpressionMatch match = kForm.match(text);
    const auto number = parseReal(match.captured(1).toStdString());
    const auto unit = kUnits.find(match.captured(2).toLower());
    if (!number || unit == kUnits.end())
        return std::nullopt;
    return Amount{*number, unit->second.first, unit->second.second};
}

bool suits(const Column& column, Measure measure)
{
    switch (measure) {
    case Measure::Time:
        return column.isTime();
    case Measure::Size:
        return column.unit == Unit::Bytes;
    case Measure::Share:
        return column.unit == Unit::Percent;
    default:
        return column.unit != Unit::Text && column.unit != Unit::Flag;
    }
}

std::optional<std::size_t> columnFor(const QString& name, Measure measure, const Table& table,
                                     std::span<const std::size_t> preferred)
{
    std::vector<std::size_t> candidates(preferred.begin(), preferred.end());
    for (std::size_t index = 0; index < table.columns().size(); ++index)
        candidates.push_back(index);
    const auto found = std::ranges::find_if(candidates, [&](std::size_t index) {
        const Column& column = table.columns()[index];
        const auto isName = [&](const QString& each) { return name.compare(each, Qt::CaseInsensitive) == 0; };
        return suits(column, measure) &&
               (name.isEmpty() ? column.unit != Unit::Id
                               : isName(toQString(column.key)) || isName(column.name()));
    });
    return found == candidates.end() ? std::nullopt : std::optional(*found);
}

} // namespace

std::optional<RowQuery::Range> parseComparison(const QString& text, const Table& table,
                                               std::span<const std::size_t> preferred)
{
    static const QRegularExpression kBound(QStringLiteral("^([^<>=]*)([<>])(=?)(.+)$"));
    static const QRegularExpression kRange(QStringLiteral(R"(^(?:([^=]*)=)?(.+)\.\.(.+)$)"));
    const QRegularExpressionMatch bound = kBound.match(text);
    const QRegularExpressionMatch match = bound.hasMatch() ? bound : kRange.match(text);
    auto first = parseAmount(match.captured(bound.hasMatch() ? 4 : 2));
    const auto last = bound.hasMatch() ? first : parseAmount(match.captured(3));
    if (!first || !last)
        return std::nullopt;
    if (first->measure == Measure::Any) // As in "1..5ms".
        first = {first->number, last->measure, last->scale};
    const auto column = columnFor(match.captured(1).trimmed(), last->measure, table, preferred);
    if (!column || first->measure != last->measure)
        return std::nullopt;
    const Column& chosen = table.columns()[*column];
    const auto valueOf = [&](const Amount& amount) {
        const double value =
            amount.number *
            (amount.measure == Measure::Any ? std::pow(10, decimalsOf(chosen.unit)) : amount.scale);
        return chosen.isTime() ? std::round(value) : value;
    };
    RowQuery::Range range{*column};
    const bool isStrict = bound.hasMatch() && bound.captured(3).isEmpty();
    if (bound.captured(2) != u"<")
        range.least = isStrict ? std::nextafter(valueOf(*first), range.most) : valueOf(*first);
    if (bound.captured(2) != u">")
        range.most = isStrict ? std::nextafter(valueOf(*last), range.least) : valueOf(*last);
    return range;
}

} // namespace stepscope

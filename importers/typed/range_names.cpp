#include "importers/typed/range_names.h"

#include "model/core/decimal.h"

#include <QRegularExpression>

#include <simdjson.h>
#include <xxhash.h>

namespace stepscope {
namespace {

/// The parts of "NAME, seq = 1, op_id = 2, sizes = [[3]], input_op_ids = [(4,0)]", of which each is optional.
struct RangeText {
    std::string_view name;
    std::string_view sequence;
    std::string_view id;
    std::string_view sizes;
};

RangeText rangeTextOf(std::string_view text)
{
    RangeText parts{text};
    std::string_view* open = &parts.name;
    for (std::size_t at = text.find('='); at != std::string_view::npos; at = text.find('=', at + 1)) {
        const std::size_t comma = text.rfind(',', at);
        if (comma == std::string_view::npos || text.data() + comma < open->data())
            continue;
        const std::string_view key = text.substr(comma, at + 2 - comma);
        std::string_view* next = key == ", seq = "     ? &parts.sequence
                                 : key == ", op_id = " ? &parts.id
                                 : key == ", sizes = " ? &parts.sizes
                                                       : nullptr;
        if (!next && open == &parts.name)
            continue;
        *open = {open->begin(), text.begin() + comma};
        if (!next)
            break;
        *(open = next) = text.substr(at + 2);
    }
    return parts;
}

bool isJsonList(std::string_view text)
{
    thread_local simdjson::dom::parser parser;
    return text.starts_with('[') && parser.parse(text.data(), text.size()).error() == simdjson::SUCCESS;
}

bool namesOperator(std::string_view name, bool isFromTorch)
{
    return name.starts_with("aten::") || name.starts_with("autograd::") || name.starts_with("c10d::") ||
           ((isFromTorch || name.starts_with('_')) && name.contains("::") && !name.starts_with("FSDP::"));
}

} // namespace

void addRange(TypedBatch& batch, std::string_view text, TypedEvent event)
{
    const auto [name, sequenceText, id, sizes] = rangeTextOf(text);
    const auto sequence = parseInteger(sequenceText);
    event.sequence = sequence.value_or(-1);
    batch.members.add("Sequence number", sequence).add("op_id", parseInteger(id));
    if (isJsonList(sizes)) {
        batch.members.addJson("Input Dims", sizes);
        event.signature = XXH3_64bits(sizes.data(), sizes.size());
    }
    if (isCollectiveCall(name))
        batch.add({EventKind::Call, "nccl", name}, event);
    else
        batch.add({sequence || namesOperator(name, name.size() < text.size()) ? EventKind::Operator
                                                                              : EventKind::Range,
                   {},
                   name},
                  event);
}

bool isCollectiveCall(std::string_view name)
{
    return name.size() > 4 && name.starts_with("nccl") && name[4] >= 'A' && name[4] <= 'Z';
}

std::optional<StepName> stepNameOf(std::string_view name)
{
    static const QRegularExpression pattern(QStringLiteral(
        R"(^(profilerstep|(?:train(?:ing)?[ _]?)?(?:step|iter|iteration|batch))[ _#:=]*(\d{1,15})$)"));
    constexpr std::size_t kLongest = 48;
    if (name.empty() || name.size() > kLongest || unsigned(name.back() - '0') > 9)
        return std::nullopt;
    const auto match = pattern.match(toQString(lowerCase(name)));
    return match.hasMatch()
               ? std::optional(StepName{match.captured(1).toStdString(), match.captured(2).toLongLong()})
               : std::nullopt;
}

} // namespace stepscope

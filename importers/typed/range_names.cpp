#include "importers/typed/range_names.h"

#include "model/core/decimal.h"

#include <QRegularExpression>

#include <simdjson.h>
#include <xxhash.h>

namespace stepscope {
namespace {

/// Up to the next field's name.
std::string_view fieldOf(std::string_view fields, std::string_view key)
{
    const std::size_t at = fields.find(key);
    if (at == std::string_view::npos)
        return {};
    const std::string_view rest = fields.substr(at + key.size());
    const std::size_t next = rest.find(" = ");
    return next == std::string_view::npos ? rest : rest.substr(0, rest.rfind(", ", next));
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
    const std::size_t cut =
        std::min({text.size(), text.find(", seq = "), text.find(", op_id = "), text.find(", sizes = ")});
    const std::string_view name = text.substr(0, cut);
    const std::string_view fields = text.substr(cut);
    const auto sequence = parseInteger(fieldOf(fields, ", seq = "));
    event.sequence = sequence.value_or(-1);
    batch.members.add("Sequence number", sequence).add("op_id", parseInteger(fieldOf(fields, ", op_id = ")));
    if (const std::string_view sizes = fieldOf(fields, ", sizes = "); isJsonList(sizes)) {
        batch.members.addJson("Input Dims", sizes);
        event.signature = XXH3_64bits(sizes.data(), sizes.size());
    }
    if (isCollectiveCall(name))
        batch.add({EventKind::Call, "nccl", name}, event);
    else
        batch.add({sequence || namesOperator(name, !fields.empty()) ? EventKind::Operator : EventKind::Range,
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

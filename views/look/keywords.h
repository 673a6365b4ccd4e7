#pragma once

#include "model/table/row_query.h"

// Some columns hold one of a few English words, which scripts depend on. The window shows them translated.
namespace stepscope {

/// Nothing unless `text` is one of the column's keywords.
std::optional<QString> keywordTitle(std::string_view text, const Column& column);

/// The keywords in the columns of `table` whose translation contains `part`.
std::vector<RowQuery::Condition> keywordsTranslatedTo(const QString& part, const Table& table);

} // namespace stepscope

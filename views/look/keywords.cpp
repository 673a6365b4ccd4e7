#include "views/look/keywords.h"

#include <QCoreApplication>

namespace stepscope {
namespace {

struct Keyword {
    const char* word;
    const char* columnKey;

    /// The result of a query has its keys as titles. Its words stay as the next query must spell them.
    bool belongsTo(const Column& column) const
    {
        return column.key == columnKey && column.title != column.key;
    }
    QString title() const { return QCoreApplication::translate("Keywords", word, columnKey); }
};

constexpr Keyword kKeywords[] = {
    QT_TRANSLATE_NOOP3("Keywords", "host", "cause"),
    QT_TRANSLATE_NOOP3("Keywords", "launch", "cause"),
    QT_TRANSLATE_NOOP3("Keywords", "between-kernels", "cause"),
    QT_TRANSLATE_NOOP3("Keywords", "other-stream", "cause"),
    QT_TRANSLATE_NOOP3("Keywords", "unknown", "cause"),
    QT_TRANSLATE_NOOP3("Keywords", "slower", "change"),
    QT_TRANSLATE_NOOP3("Keywords", "faster", "change"),
    QT_TRANSLATE_NOOP3("Keywords", "added", "change"),
    QT_TRANSLATE_NOOP3("Keywords", "removed", "change"),
    QT_TRANSLATE_NOOP3("Keywords", "noise", "change"),
    QT_TRANSLATE_NOOP3("Keywords", "device", "kind"),
    QT_TRANSLATE_NOOP3("Keywords", "host", "kind"),
    QT_TRANSLATE_NOOP3("Keywords", "runtime", "kind"),
    QT_TRANSLATE_NOOP3("Keywords", "annotation", "kind"),
    QT_TRANSLATE_NOOP3("Keywords", "other", "kind"),
    QT_TRANSLATE_NOOP3("Keywords", "send", "kind"),
    QT_TRANSLATE_NOOP3("Keywords", "receive", "kind"),
    QT_TRANSLATE_NOOP3("Keywords", "loader", "kind"),
    QT_TRANSLATE_NOOP3("Keywords", "launch", "kind"),
    QT_TRANSLATE_NOOP3("Keywords", "compute", "kind"),
    QT_TRANSLATE_NOOP3("Keywords", "copy", "kind"),
    QT_TRANSLATE_NOOP3("Keywords", "transfer", "kind"),
    QT_TRANSLATE_NOOP3("Keywords", "matrix product", "class"),
    QT_TRANSLATE_NOOP3("Keywords", "convolution", "class"),
    QT_TRANSLATE_NOOP3("Keywords", "attention", "class"),
    QT_TRANSLATE_NOOP3("Keywords", "normalisation", "class"),
    QT_TRANSLATE_NOOP3("Keywords", "elementwise", "class"),
    QT_TRANSLATE_NOOP3("Keywords", "reduction", "class"),
    QT_TRANSLATE_NOOP3("Keywords", "optimizer", "class"),
    QT_TRANSLATE_NOOP3("Keywords", "copy", "class"),
    QT_TRANSLATE_NOOP3("Keywords", "communication", "class"),
    QT_TRANSLATE_NOOP3("Keywords", "other", "class"),
    QT_TRANSLATE_NOOP3("Keywords", "all", "stream"),
    QT_TRANSLATE_NOOP3("Keywords", "unknown", "group"),
    QT_TRANSLATE_NOOP3("Keywords", "(before the capture)", "operator"),
    QT_TRANSLATE_NOOP3("Keywords", "(outside operators)", "operator"),
    QT_TRANSLATE_NOOP3("Keywords", "(outside operators)", "name"),
    QT_TRANSLATE_NOOP3("Keywords", "(static)", "operator"),
    QT_TRANSLATE_NOOP3("Keywords", "(backward pass)", "operator"),
    QT_TRANSLATE_NOOP3("Keywords", "(backward pass)", "source"),
    QT_TRANSLATE_NOOP3("Keywords", "(not recorded)", "source"),
    QT_TRANSLATE_NOOP3("Keywords", "(not recorded)", "operator"),
    QT_TRANSLATE_NOOP3("Keywords", "(not recorded)", "module"),
    QT_TRANSLATE_NOOP3("Keywords", "(not recorded)", "stack"),
    QT_TRANSLATE_NOOP3("Keywords", "unknown", "kind"),
    QT_TRANSLATE_NOOP3("Keywords", "parameters", "kind"),
    QT_TRANSLATE_NOOP3("Keywords", "optimizer state", "kind"),
    QT_TRANSLATE_NOOP3("Keywords", "communication", "kind"),
    QT_TRANSLATE_NOOP3("Keywords", "gradients", "kind"),
    QT_TRANSLATE_NOOP3("Keywords", "activations", "kind"),
    QT_TRANSLATE_NOOP3("Keywords", "temporaries", "kind"),
};

} // namespace

std::optional<QString> keywordTitle(std::string_view text, const Column& column)
{
    for (const Keyword& keyword : kKeywords) {
        if (text == keyword.word && keyword.belongsTo(column))
            return keyword.title();
    }
    return std::nullopt;
}

std::vector<RowQuery::Condition> keywordsTranslatedTo(const QString& part, const Table& table)
{
    std::vector<RowQuery::Condition> found;
    for (const Keyword& keyword : kKeywords) {
        const auto column = table.findColumn(keyword.columnKey);
        if (column && keyword.belongsTo(table.columns()[*column]) &&
            keyword.title() != QLatin1String(keyword.word) &&
            keyword.title().contains(part, Qt::CaseInsensitive))
            found.push_back({*column, keyword.word});
    }
    return found;
}

} // namespace stepscope

#include "importers/text/optional_file.h"

#include "model/store/rank_writer.h"

#include <QCoreApplication>

namespace stepscope {

std::optional<Error> readOptionalFile(const Path& file, RankWriter* writer, const std::function<void()>& read)
{
    static constexpr NoteKind kUnreadable{"unreadable-file",
                                          QT_TRANSLATE_NOOP("Notes", "The file was left out. %1")};
    try {
        read();
        return std::nullopt;
    } catch (const Error& error) {
        // An error about another file, such as a full disk under the index, is not this one's fault.
        std::string_view reason = error.what();
        if (!reason.starts_with(file.native()))
            throw;
        reason.remove_prefix(file.native().size());
        if (writer)
            writer->note(kUnreadable, file, {}, 1, file.filename().native() + std::string(reason));
        return error;
    }
}

} // namespace stepscope

#include "importers/support/optional_file.h"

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
    } catch (const PassingFailure&) {
        throw;
    } catch (const Error& error) {
        // An error about another file, such as a full disk under the index, is not this one's fault.
        if (error.file() != file)
            throw;
        if (writer)
            writer->note(kUnreadable, file, {}, 1, error.withoutFolder());
        return error;
    }
}

} // namespace stepscope

#pragma once

#include "model/core/rank_summary.h"
#include "model/store/import_context.h"

#include <memory>
#include <optional>
#include <string>

namespace stepscope {

class RankWriter;

/// A file's text as UTF-8 bytes without a byte-order mark, inflated if its content is compressed.
class TextStream {
public:
    /// The context gets the progress and may cancel.
    explicit TextStream(const Path& file, const ImportContext* context = nullptr);
    ~TextStream();
    Q_DISABLE_COPY_MOVE(TextStream)

    /// Fills the buffer unless the text ends. Returns the number of bytes.
    std::size_t read(char* buffer, std::size_t size);
    /// Appends up to `size` bytes. False if there were none.
    bool append(std::string& text, std::size_t size);

    /// Call it after reading: adds a note if damaged compression ended the text early.
    void noteDamage(RankWriter& writer) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// The first bytes of a file's text, to recognise it by. Empty if it is unreadable for good.
std::string readHead(const Path& file, std::size_t size);

/// The whole text of a file that is not a trace or a large table. Refuses more than 1 GiB.
std::string readText(const Path& file);

/// Replaces what is not UTF-8 by U+FFFD. False if nothing had to change.
bool repairUtf8(std::string& text);

} // namespace stepscope

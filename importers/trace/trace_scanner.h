#pragma once

#include "importers/support/lenient_parser.h"
#include "model/store/rank_writer.h"

namespace stepscope {

/// The repairing reader. It takes the parts of a file that the strict reader rejects, which include the
/// container around the events, and turns them into text that the strict reader accepts.
class TraceScanner {
public:
    /// Valid events, each with where it starts in `text` and in the file.
    struct Output {
        std::string text;
        std::vector<std::pair<std::uint32_t, std::uint64_t>> offsets;
    };

    TraceScanner(Path file, RankWriter& writer) : m_file(std::move(file)), m_writer(writer) {}

    /// Whether the next text of the file may go to the strict reader instead.
    bool isBetweenEvents() const { return m_pending.empty() && m_place == Place::Events && m_isTrace; }

    /// `offset` is that of `text` in the file.
    const Output& scan(std::string_view text, std::uint64_t offset, bool isLast);

    /// Whether there was an event or an array for them.
    bool isTrace() const { return m_isTrace; }

private:
    enum class Place { Events, Keys, ForeignText };

    // Each reads one thing at m_at. They change nothing unless they return true: then no more text is needed.
    bool stepInEvents(LenientParser& parser);
    bool stepInKeys(LenientParser& parser);
    bool stepInForeignText(LenientParser& parser);
    bool readEvent(LenientParser& parser);
    bool readInformation(LenientParser& parser, std::string_view key, std::size_t at);

    bool needsMore(const LenientParser& parser) const { return parser.sawEnd && !m_isLast; }
    void note(const NoteKind& kind, std::size_t position);
    void noteRepairs(const LenientParser& parser);
    void enterForeignText(bool isCutEvent);
    void finish();

    Path m_file;
    RankWriter& m_writer;
    Output m_output;
    std::string m_pending;
    std::uint64_t m_offset = 0; ///< Of m_pending.
    std::size_t m_at = 0;
    std::size_t m_retrySize = 0;
    Place m_place = Place::Events;
    bool m_isLast = false;
    bool m_inArray = false;
    bool m_inDocument = false;
    bool m_isTrace = false;
    bool m_foreignTextIsCutEvent = false;
};

} // namespace stepscope

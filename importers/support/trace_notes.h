#pragma once

#include "model/core/rank_summary.h"

#include <QtGlobal>

// What can be wrong in a trace, and what is done about it.
namespace stepscope::trace_note {

inline constexpr NoteKind kNeverClosed{
    "never-closed",
    QT_TRANSLATE_NOOP("Notes",
                      "The trace was never closed, so its end may be missing. Every whole event was read.")};
inline constexpr NoteKind kCutEvent{
    "cut-event",
    QT_TRANSLATE_NOOP("Notes",
                      "The file ends inside an event, which was skipped. Every whole event was read.")};
inline constexpr NoteKind kStartMissing{
    "start-missing",
    QT_TRANSLATE_NOOP("Notes", "The start of the trace is missing. Every whole event was read.")};
inline constexpr NoteKind kForeignText{
    "foreign-text", QT_TRANSLATE_NOOP("Notes", "Torn events or other text between events were skipped.")};
inline constexpr NoteKind kEmpty{"empty", QT_TRANSLATE_NOOP("Notes", "The trace is empty.")};
inline constexpr NoteKind kBackslashes{
    "unescaped-backslash",
    QT_TRANSLATE_NOOP("Notes", "Backslashes that were not escaped were kept as written.")};
inline constexpr NoteKind kQuotes{
    "unescaped-quote",
    QT_TRANSLATE_NOOP("Notes", "Quotes in names that were not escaped were kept as written.")};
inline constexpr NoteKind kControlCharacters{
    "control-character",
    QT_TRANSLATE_NOOP("Notes", "Raw control characters in text were kept, and are shown as marks.")};
inline constexpr NoteKind kInvalidUtf8{"invalid-utf8",
                                       QT_TRANSLATE_NOOP("Notes", "Bytes that are not UTF-8 were replaced.")};
inline constexpr NoteKind kBareWord{
    "bare-word",
    QT_TRANSLATE_NOOP("Notes",
                      "Values that are not JSON, such as NaN, were kept as text; missing ones as null.")};
inline constexpr NoteKind kDecimalComma{
    "decimal-comma", QT_TRANSLATE_NOOP("Notes", "Commas inside numbers were read as decimal points.")};
inline constexpr NoteKind kRawText{
    "damaged-value",
    QT_TRANSLATE_NOOP("Notes", "Damaged arguments or file information were kept as raw text.")};
inline constexpr NoteKind kDamagedEvent{"damaged-value",
                                        QT_TRANSLATE_NOOP("Notes", "Damaged events were skipped.")};
inline constexpr NoteKind kBadTime{"bad-time",
                                   QT_TRANSLATE_NOOP("Notes", "Events without a usable time were skipped.")};
inline constexpr NoteKind kBadDuration{
    "bad-duration",
    QT_TRANSLATE_NOOP("Notes", "Slices without a usable duration were kept with zero length, and marked.")};
inline constexpr NoteKind kLostTime{
    "lost-time",
    QT_TRANSLATE_NOOP(
        "Notes",
        "Events at time 0, long before all others, were kept but do not count in the trace's length.")};
inline constexpr NoteKind kUnfinished{
    "unfinished",
    QT_TRANSLATE_NOOP("Notes", "Slices that began and never ended were kept, and marked as unfinished.")};
inline constexpr NoteKind kStrayEnd{
    "end-without-begin", QT_TRANSLATE_NOOP("Notes", "Ends of slices that never began were skipped.")};
inline constexpr NoteKind kBadCounter{
    "bad-counter-value",
    QT_TRANSLATE_NOOP("Notes", "Counter values that are not finite numbers were left as gaps.")};
inline constexpr NoteKind kBadEvent{
    "bad-event",
    QT_TRANSLATE_NOOP(
        "Notes", "Events without a known phase, or without the id that their phase needs, were skipped.")};

} // namespace stepscope::trace_note

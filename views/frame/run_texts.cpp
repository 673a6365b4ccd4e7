#include "views/frame/run_texts.h"

#include "model/core/quantities.h"

#include <QCoreApplication>
#include <QLocale>

#include <algorithm>

namespace stepscope {
namespace {

struct RunTexts {
    Q_DECLARE_TR_FUNCTIONS(RunTexts)
};

std::vector<const Note*> notesOf(const Run& run)
{
    std::vector<const Note*> notes;
    for (const RankEntry& entry : run.ranks) {
        if (!entry.rank)
            continue;
        for (const Note& note : entry.rank->summary().notes)
            notes.push_back(&note);
    }
    return notes;
}

} // namespace

QString sizeText(const Run& run)
{
    constexpr std::uint64_t kMillion = 1'000'000;
    std::uint64_t events = 0;
    for (const RankEntry& entry : run.ranks) {
        if (!entry.rank)
            continue;
        events += entry.rank->summary().events();
    }
    QString text = RunTexts::tr("%Ln ranks", nullptr, int(run.ranks.size()));
    if (events >= kMillion)
        text +=
            " · " + RunTexts::tr("%1 M events").arg(QLocale().toString(double(events) / kMillion, 'f', 1));
    else if (events > 0)
        text += " · " + RunTexts::tr("%Ln events", nullptr, int(events));
    return text;
}

QString noteCountText(const Run& run)
{
    const int count = int(notesOf(run).size());
    return count == 0 ? QString() : RunTexts::tr("%Ln notes on the input", nullptr, count);
}

QString notesText(const Run& run)
{
    constexpr std::size_t kMostLines = 3;
    std::vector<Note> kinds;
    for (const Note* note : notesOf(run)) {
        if (const auto same = std::ranges::find(kinds, note->kind, &Note::kind); same != kinds.end())
            same->count += note->count;
        else
            kinds.push_back(*note);
    }
    QStringList lines;
    for (const Note& note : kinds) {
        if (std::size_t(lines.size()) == kMostLines) {
            lines << RunTexts::tr("%Ln more kinds of note.", nullptr, int(kinds.size() - kMostLines));
            break;
        }
        const QString file = toQString(printable(note.file));
        const QString message = note.text().left(300);
        lines << (note.offset
                      ? RunTexts::tr("%1 (%2×, first in %3 at byte %4)")
                            .arg(message, formatCount(note.count), file, formatCount(*note.offset))
                      : RunTexts::tr("%1 (%2×, first in %3)").arg(message, formatCount(note.count), file));
    }
    return (run.remarks.mid(0, kMostLines) + lines).join(u'\n');
}

QString failedRanksText(const Run& run)
{
    const auto hasFailed = [](const RankEntry& entry) { return !entry.error.isEmpty(); };
    const auto first = std::ranges::find_if(run.ranks, hasFailed);
    if (first == run.ranks.end())
        return {};
    return RunTexts::tr("%Ln ranks could not be read. Rank %1: %2", nullptr,
                        int(std::ranges::count_if(run.ranks, hasFailed)))
        .arg(QString::number(first->number), first->error);
}

} // namespace stepscope

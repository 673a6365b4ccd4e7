// The console levels, in the line grammar of oneDAL's verbose mode.
#pragma once

#include "record.h"

namespace stepscope::recorder::console {

constexpr int maxLevel = 5;

constexpr bool logsStarts(int level)
{
    return level == 1 || level >= 4;
}

constexpr bool tracesDurations(int level)
{
    return level == 2 || level >= 4;
}

constexpr bool printsTree(int level)
{
    return level >= 3;
}

/// How one call is printed.
enum class Voice : unsigned char { Silent, Sequential, Threaded };

/// The main thread prints every call. Once another thread has run a name, it is printed that one time.
Voice voiceFor(std::string_view name, bool onMainThread);

void printBanner();
void printStart(Voice voice, int level, const detail::Site& site, const Payload& task);
void printEnd(Voice voice, std::string_view name, Nanos duration);
void printTree();

} // namespace stepscope::recorder::console

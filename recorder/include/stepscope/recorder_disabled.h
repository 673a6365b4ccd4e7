// What recorder.h declares, as nothing: a compiled-out program needs no library. Include recorder.h.
#pragma once

namespace stepscope::recorder {
inline namespace disabled {

// clang-format off
inline bool start(const Options&) { return false; }
inline void stop() {}
inline void pause() {}
inline void resume() {}
inline bool dump() { return false; }
inline std::uint64_t lostEvents() { return 0; }
inline void setEnabled(Category, bool) {}
inline void setRank(int) {}
inline void setThreadName(std::string_view) {}
inline bool setVerbosity(int) { return false; }
inline std::string statistics(const StatisticsOptions&) { return {}; }
inline void setCallback(Callback, void*) {}

inline Counter::Counter(std::string_view, Category category, std::string_view) : m_category(category) {}
inline void Counter::set(double) {}
inline void Counter::add(double) {}
inline void Counter::subtract(double, const char*) {}
inline double Counter::value() const { return 0; }

inline ScopeName::ScopeName(std::string_view) {}
inline ScopeName::~ScopeName() = default;
inline const char* ScopeName::current() { return nullptr; }
// clang-format on

} // namespace disabled
} // namespace stepscope::recorder

// The arguments are never evaluated, but count as used.
#define STEPSCOPE_DETAIL_IGNORE(...) (false ? ::stepscope::recorder::detail::ignore(__VA_ARGS__) : void())
#define STEPSCOPE_SCOPE(kind, domain, ...) STEPSCOPE_DETAIL_IGNORE(domain, __VA_ARGS__)
#define STEPSCOPE_START(span, kind, domain, ...) STEPSCOPE_DETAIL_IGNORE(span, domain, __VA_ARGS__)
#define STEPSCOPE_MARKER_IN(domain, reach, ...) STEPSCOPE_DETAIL_IGNORE(domain, __VA_ARGS__)
#define STEPSCOPE_DETAIL_COUNT(counter, call) (false ? (counter).call : void())

#pragma once

#include "record.h"

#include <map>
#include <string>
#include <unordered_map>

namespace stepscope::recorder {

/// Count, total, least and greatest by domain and name: of the durations of scopes, and of counters' values.
class Statistics {
public:
    struct Totals {
        std::uint64_t count = 0;
        double sum = 0;
        double min = 0;
        double max = 0;
        double last = 0;
        Nanos lastTime = 0;
    };
    using ByName = std::map<std::string, Totals, std::less<>>;
    using ByDomain = std::map<std::string, ByName, std::less<>>;

    void add(const Event& event);
    std::string format(const StatisticsOptions& options) const;

private:
    Totals& totalsOf(ByDomain& domains, const Event& event);

    ByDomain m_times;
    ByDomain m_counters;
    std::size_t m_names = 0;
    std::unordered_map<const detail::Label*, Totals*> m_byLabel; ///< Saves comparing names.
};

} // namespace stepscope::recorder

#pragma once

#include "tests/support/wire.h"

#include <map>
#include <variant>
#include <vector>

namespace stepscope::test {

/// One plane of an XSpace. Times are in nanoseconds.
class PlaneWriter {
public:
    using Stats = std::vector<std::pair<std::string, std::variant<std::int64_t, double, std::string>>>;

    explicit PlaneWriter(std::string name) : m_name(std::move(name)) {}

    PlaneWriter& event(const std::string& line, const std::string& name, std::int64_t start,
                       std::int64_t duration, const Stats& stats = {})
    {
        Wire event = Wire().number(1, idIn(m_types, name)).number(2, start * 1000).number(3, duration * 1000);
        addStats(event, 4, stats);
        m_lines[line].part(4, event);
        return *this;
    }
    /// Gives all events of the name these stats.
    PlaneWriter& describe(const std::string& name, const std::string& longName, const Stats& stats)
    {
        addStats(m_descriptions[name].text(2, longName).text(4, name), 5, stats);
        return *this;
    }
    PlaneWriter& stats(const Stats& stats)
    {
        addStats(m_stats, 6, stats);
        return *this;
    }

    /// Those of several planes make a file, one after the other.
    std::string bytes() const
    {
        Wire plane = Wire().text(2, m_name);
        for (std::int64_t id = 0; const auto& [name, events] : m_lines)
            plane.text(3, Wire().number(1, ++id).text(2, name).bytes + events.bytes);
        for (const auto& [name, id] : m_types)
            plane.part(4, Wire().number(1, id).part(2, m_descriptions.contains(name) ? m_descriptions.at(name)
                                                                                     : Wire().text(2, name)));
        for (const auto& [name, id] : m_statNames)
            plane.part(5, Wire().number(1, id).part(2, Wire().text(2, name)));
        return Wire().text(1, plane.bytes += m_stats.bytes).bytes;
    }

private:
    using Ids = std::map<std::string, std::int64_t>;

    static std::int64_t idIn(Ids& ids, const std::string& name)
    {
        return ids.try_emplace(name, std::ssize(ids) + 1).first->second;
    }

    void addStats(Wire& message, std::uint32_t field, const Stats& stats)
    {
        for (const auto& [name, value] : stats) {
            Wire stat = Wire().number(1, idIn(m_statNames, name));
            message.part(field, value.index() == 0   ? stat.number(4, std::get<0>(value))
                                : value.index() == 1 ? stat.real(2, std::get<1>(value))
                                                     : stat.text(5, std::get<2>(value)));
        }
    }

    std::string m_name;
    Ids m_types;
    Ids m_statNames;
    std::map<std::string, Wire> m_lines;
    std::map<std::string, Wire> m_descriptions;
    Wire m_stats;
};

} // namespace stepscope::test

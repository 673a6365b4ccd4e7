#include "intern_table.h"
#include "state.h"

#include <cmath>
#include <cstdint>

namespace stepscope::recorder {

/// A domain; within it, a counter; within that, the counter's share of one scope name.
struct detail::Series : Interned<Series> {
    std::atomic<double> value{0};
};

namespace {

using detail::Series;

InternTable<Series> allSeries;
InternTable<InternedName> scopeNames;
thread_local const char* currentScope = nullptr;

Series& seriesIn(Series* parent, std::string_view name)
{
    return *allSeries.get(parent, name, SIZE_MAX);
}

void writeSample(const Series& series, Nanos time, double value)
{
    Payload payload{series.parent->name, series.name, {}};
    std::array<char, 256> joined;
    std::string longName;
    if (const Series* domain = series.parent->parent) {
        // A share is called "COUNTER [SCOPE]". Joining that on the stack saves an allocation.
        const std::size_t size = payload.domain.size() + payload.name.size() + 3;
        longName.resize(size > joined.size() ? size : 0);
        char* const first = longName.empty() ? joined.data() : longName.data();
        char* out = first;
        for (const std::string_view part : {payload.domain, {" ["}, payload.name, {"]"}})
            out += part.copy(out, part.size());
        payload = {domain->name, {first, size}, {}};
    }
    thisThread().log.append(time, time, {Shape::Sample, Kind::Event, {}, value, 0}, payload);
}

/// Sets the value to `change(value)`, and returns by how much it rose.
template <typename Change>
double update(Series& series, unsigned recordingBit, Change change)
{
    const bool recording = (detail::gate.load(std::memory_order_relaxed) & recordingBit) != 0;
    double before = series.value;
    double after = 0;
    Nanos time = 0;
    do {
        after = change(before);
        if (!std::isfinite(after)) { // JSON cannot hold it, and no later change would undo it.
            if (recording)
                EventLog::instance().countLost();
            return 0;
        }
        // Read between the load and the store, so that threads' samples are in the order of their values.
        time = recording ? now() : 0;
    } while (!series.value.compare_exchange_weak(before, after));
    if (recording)
        writeSample(series, time, after);
    return after - before;
}

template <typename Change>
void updateWithShare(Series& series, Category category, const char* scope, Change change)
{
    const unsigned bit = detail::recordingBitOf(category);
    const double rise = update(series, bit, change);
    if (category == Category::Memory && scope)
        update(seriesIn(&series, scope), bit, [rise](double share) { return share + rise; });
}

} // namespace

Counter::Counter(std::string_view name, Category category, std::string_view domain)
    : m_series(&seriesIn(&seriesIn(nullptr, domain), name)), m_category(category)
{
}

void Counter::set(double value)
{
    updateWithShare(*m_series, m_category, currentScope, [value](double) { return value; });
}

void Counter::add(double amount)
{
    subtract(-amount, currentScope);
}

void Counter::subtract(double amount, const char* scope)
{
    updateWithShare(*m_series, m_category, scope, [amount](double value) { return value - amount; });
}

double Counter::value() const
{
    return m_series->value;
}

ScopeName::ScopeName(std::string_view name) : m_outer(currentScope)
{
    const InternedName* kept = scopeNames.get(nullptr, name);
    currentScope = kept ? kept->name.c_str() : otherNames;
}

ScopeName::~ScopeName()
{
    currentScope = m_outer;
}

const char* ScopeName::current()
{
    return currentScope;
}

} // namespace stepscope::recorder

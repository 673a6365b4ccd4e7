#pragma once

#include "model/table/report.h"

// Operator tables in the form that users know from their framework's own profiler.
namespace stepscope {

/// Durations and counters by category, as MXNet's `profiler.dumps()` lays them out.
Report aggregateReport();

/// The operators that a profiler has totalled itself, by the unit that ran them.
Report reportedOperatorsReport();

struct UnitTypes;
/// The same by type, for one unit.
TablePtr typesTable(const UnitTypes& unit);

/// Floating-point work of the network and of its name scopes.
Report flopsReport();

} // namespace stepscope

#pragma once

#include "model/core/hash_map.h"
#include "model/core/place.h"
#include "model/rank/efficiency/device_peaks.h"
#include "model/rank/links/links.h"

namespace stepscope {

/// Which of a rank's operator calls have the same shapes, types and scalars. Importers fill in the
/// RankWriter::shared() one, so that the arguments of only one such call need to be read.
struct CallSignatures {
    std::vector<std::pair<EventId, std::uint64_t>> hashes; ///< By id.
};

/// Calls of one operator with the same inputs. Without an operator or with shapes of its own, a kernel stands
/// for itself.
struct DeviceOperator {
    std::string name;
    std::string shapes;
    std::string types;
    std::string kernel; ///< Its longest.
    std::string module; ///< Of that kernel, like the next.
    std::string source;
    WorkClass kind = WorkClass::Other;
    Cores cores = Cores::Unknown;
    bool isAttributed = false; ///< It is an operator, or a kernel with shapes.
    CallCost cost;             ///< Of one call.
};

struct OperatorUse {
    static constexpr bool kColumnar = true;
    std::uint64_t calls = 0;
    Nanos time = 0;
    Nanos backward = 0;
    Nanos optimizer = 0;
    Nanos longest = -1; ///< Kernel, like the next two.
    Nanos start = 0;
    TrackId track = kNoTrack;
};

/// Stored for a rank with device work.
struct DeviceOperators {
    static constexpr const char* kResultName = "device-operators";
    std::vector<DeviceOperator> all;
    std::vector<OperatorUse> whole;   ///< As `all`, in the whole capture.
    std::vector<OperatorUse> counted; ///< Likewise, in the counted steps.
    DevicePeaks peaks;
};

/// For each kernel of the table.
struct KernelOperators {
    static constexpr const char* kResultName = "kernel-operators";
    struct Entry {
        static constexpr bool kColumnar = true;
        std::uint32_t op = 0; ///< Into DeviceOperators::all.
        bool startsCall = false;
    };
    std::vector<Entry> all;
};

std::pair<DeviceOperators, KernelOperators>
deviceOperatorsOf(const RankData& data, const KernelOrigins& origins, const CallSignatures& signatures);

/// Whether a kernel belongs to one step or to the counted ones. Work from before the capture belongs to none.
class KernelScope {
public:
    /// With neither, it holds all.
    KernelScope(const RankSummary& summary, std::optional<StepNumber> step, bool countedOnly);
    bool holds(const Kernel& kernel) const;

private:
    std::optional<HashMap<StepNumber, Nanos>> m_starts;
};

/// As DeviceOperators::all. It reads the kernels only for one step.
std::vector<OperatorUse> operatorUses(const Rank& rank, std::optional<StepNumber> step, bool countedOnly);

} // namespace stepscope

#pragma once

#include "importers/support/format.h"

#include <set>

// What the names of Ascend's files say.
namespace stepscope {

enum class AscendFile : std::uint8_t {
    None,
    Timeline,
    Kernels,
    Steps,
    EventDatabase,
    Analysis, ///< analysis.db
    Communication,
    Matrix,
    MemoryLevels,
    Allocations,
    ComponentLevels,
    PlannedMemory,
    Statistics, ///< Small, and names the devices.
    Description,
    DeviceDescription,
    ClusterSteps,
    ClusterCommunication,
    ClusterMatrix,
    ClusterGroups,
    ClusterDatabase,
};

struct AscendFileName {
    AscendFile kind = AscendFile::None;
    std::string stamp;                     ///< msprof's time of export.
    std::optional<int> number;             ///< The rank or device that the name carries.
    std::optional<std::int64_t> iteration; ///< Of a timeline in msprof's 2023 layout.
};

/// Nothing if the number can be neither.
std::optional<int> rankOrDevice(std::optional<std::int64_t> number);

/// The file may have been compressed, or renamed in letter case.
AscendFileName classifyAscendFile(const Path& file);
std::vector<Path> filesOfKind(const Source& source, AscendFile kind);

/// The device of a source, with the others that its files hold.
struct DeviceChoice {
    std::optional<int> device;
    std::vector<int> others;

    /// The Source::part from which of() gives this device among these.
    static std::string partFor(int device, const std::set<int>& devices);
    static DeviceChoice of(const Source& source);
    bool admits(std::optional<std::int64_t> id) const { return others.empty() || !id || id == device; }
};

/// Of a file that stands alone under a name of its own. Any database may be one of events.
AscendFile kindByContent(std::string_view head);

} // namespace stepscope

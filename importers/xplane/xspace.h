#pragma once

#include "importers/support/seekable_file.h"
#include "model/core/hash_map.h"
#include "model/core/time.h"

#include <variant>

namespace stepscope {

// The wire format of an XSpace, which is read piece by piece so that its size does not matter.

/// The stats that mean something here. Keys hold within a plane only, so they are known by name.
enum class Stat : std::uint8_t {
    Other,
    Correlation,
    StepNumber,
    ProducerType,
    Producer,
    ConsumerType,
    Consumer,
    Run,
    DeviceOrdinal,
    Instruction,
    Program,
    ProgramId,
    Category,
    Scope,
    Path,
    OldPath,
    Source,
    Flops,
    CopyDetails,
    Graph,
    GraphNode,
    WholeGraph,
    Allocator,
    DeviceIndex,
    Level,
    BlockBytes,
    Address,
    Count
};

struct XStat {
    std::int64_t key = 0;
    /// Nothing for bytes. Text lasts as long as the plane, or the bytes that it was decoded from.
    std::variant<std::monostate, std::int64_t, std::uint64_t, double, std::string_view> value;

    std::optional<std::int64_t> integer() const;
    std::optional<double> real() const;
    std::string_view text() const;
};

struct XLine {
    std::int64_t id = 0;
    std::string name;
    std::string displayName;
    Nanos timestamp = 0;
    std::vector<ByteRange> pieces; ///< Each holds whole events.
};

/// Where a plane's parts lie in the file.
struct PlaneOutline {
    std::string name;
    std::vector<ByteRange> lines;
    std::vector<ByteRange> metadata; ///< Each holds whole fields.
};

struct XSpace {
    std::vector<PlaneOutline> planes;
    std::string host;
    std::vector<std::string> problems; ///< The recorder's errors and warnings.
    bool isCut = false;
};

/// A plane's names and stats.
class XPlane {
public:
    struct StatName {
        std::string_view name;
        std::string key; ///< As it starts a JSON member.
        Stat stat = Stat::Other;
    };
    struct EventType {
        std::string_view name;
        std::string_view longName; ///< Where `name` is only what to display.
        std::vector<XStat> stats;
    };

    XPlane(const SeekableFile& file, const PlaneOutline& outline);
    Q_DISABLE_COPY_MOVE(XPlane)

    XStat statFrom(std::string_view bytes) const;
    /// Of the plane itself.
    XStat stat(std::string_view name) const;
    bool uses(Stat stat) const;

    HashMap<std::int64_t, StatName> statNames;
    HashMap<std::int64_t, EventType> types;

private:
    std::vector<std::string> m_bytes;
    std::vector<XStat> m_stats;
};

// These throw Error past a limit, and ProtobufFault for a damaged plane or line.
XSpace outlineOf(const SeekableFile& file, const std::stop_token& stop);
XLine lineAt(const SeekableFile& file, ByteRange range, const std::stop_token& stop);
/// Empty if it has no events. It reads no more than its start, as a rule.
std::string nameOfLine(const SeekableFile& file, ByteRange range);

bool startsXSpace(std::string_view head);

} // namespace stepscope

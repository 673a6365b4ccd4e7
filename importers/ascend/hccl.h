#pragma once

#include "model/core/string_pool.h"
#include "model/rank/communication/communication.h"

#include <nlohmann/json_fwd.hpp>

#include <span>

namespace stepscope {

class RankWriter;
struct HcclSummary;

/// The id under which the communication files know the group with this key, such as "group_name_19".
std::string hcclGroupId(std::string_view key);
std::uint32_t hcclGroup(CommunicationDraft& draft, std::string_view id);

/// Whether two of the groups end in the same digits, so that an operation's name does not tell its group.
bool haveSameAlias(const CommunicationDraft& draft, const HcclSummary& summary);

/// Takes the groups and parallel sizes from profiler_metadata.json, or from rows of the same keys.
void readParallelMetadata(const nlohmann::json& metadata, RankWriter& writer);

/// Collects what one capture's events say about its communication operations.
class HcclLog {
public:
    /// A piece of an operation. The ends are positions in its group.
    struct Task {
        Nanos start = 0;
        Nanos duration = 0;
        std::int64_t bytes = 0;
        TrackId track = kNoTrack; ///< Its plane, or its operation's track.
        std::int32_t source = kNoRank;
        std::int32_t destination = kNoRank;
        std::uint16_t link = 0;
        bool waits = false;
        bool isRemote = false; ///< It goes by RDMA.
    };

    static bool matters(std::string_view taskName);
    /// Fills in the task's ends, kind and link.
    void addTask(Task task, std::string_view name, std::optional<std::int64_t> source,
                 std::optional<std::int64_t> destination, std::string_view linkType);
    void addOperation(TrackId track, Nanos start, std::optional<std::int64_t> count,
                      std::string_view dataType, std::string_view groupKey = {});
    /// Whether the events hold all that communication.json would add.
    bool hasTasks() const { return !m_tasks.empty(); }

    /// Describes the communication among `kernels`; without any, the summary's operations stand in.
    void finish(std::span<const Kernel> kernels, const HcclSummary& summary, RankWriter& writer);

private:
    struct Size {
        TrackId track = kNoTrack;
        Nanos start = 0;
        std::int64_t bytes = kNoBytes;
        std::uint32_t groupKey = 0;
    };
    class Join;

    StringPool m_links;
    StringPool m_groupKeys;
    std::vector<Task> m_tasks;
    HashMap<TrackId, std::size_t> m_sending; ///< The task whose data is still on its way.
    std::vector<Size> m_sizes;
};

} // namespace stepscope

#pragma once

#include "importers/support/database_file.h"
#include "importers/support/format.h"
#include "importers/typed/device_timeline.h"
#include "model/core/parallel.h"

namespace stepscope {

/// A source whose events all go through a DeviceTimeline.
class TimelineReader : public SourceReader {
public:
    /// `read` leaves the timeline empty if it has only listed the ranks of the file.
    using Read = void(const Source& source, RankWriter& writer, std::optional<DeviceTimeline>& timeline);

    TimelineReader(Source source, Read* read) : m_source(std::move(source)), m_read(read) {}

    void readEvents(RankWriter& writer) override { m_read(m_source, writer, m_timeline); }
    void complete(RankWriter& /*writer*/) override
    {
        if (m_timeline)
            m_timeline->complete();
    }

private:
    Source m_source;
    Read* m_read;
    std::optional<DeviceTimeline> m_timeline;
};

/// For Format::open.
template <TimelineReader::Read* Read>
std::unique_ptr<SourceReader> openTimeline(const Source& source)
{
    return std::make_unique<TimelineReader>(source, Read);
}

/// Calls decode(row, batch) on all cores, and then added(batch) for one batch at a time.
template <typename Batch = TypedBatch>
void readTable(
    DatabaseFile& database, const std::string& table, const DatabaseFile::Columns& columns,
    DeviceTimeline& timeline,
    const std::type_identity_t<std::function<void(const DatabaseRow&, Batch&)>>& decode,
    const std::type_identity_t<std::function<void(const Batch&)>>& added = [](const Batch&) {})
{
    std::vector<Batch> batches(pipelineSlots(database.context().threads));
    database.forEachBatch(table, columns,
                          {[&](std::size_t slot, const DatabaseRow& row) { decode(row, batches[slot]); },
                           [&](std::size_t slot) { batches[slot].close(); },
                           [&](std::size_t slot) {
                               timeline.add(batches[slot]);
                               added(batches[slot]);
                               batches[slot].clear();
                           }});
}

} // namespace stepscope

#pragma once

#include "importers/typed/timeline_reader.h"

namespace stepscope {

/// rocprofv3's database.
void readRocpd(DatabaseFile& database, const Source& source, RankWriter& writer,
               std::optional<DeviceTimeline>& timeline);
/// rocmProfileData's.
void readRpd(DatabaseFile& database, const Source& source, RankWriter& writer,
             std::optional<DeviceTimeline>& timeline);
/// rocprofv3's tables.
void readRocmTables(const Source& source, RankWriter& writer, std::optional<DeviceTimeline>& timeline);

/// A host event of rocprofv3, by the domain that traced it.
void addRocmRegion(TypedBatch& batch, std::string_view domain, std::string_view name, TypedEvent event);
/// The grid in blocks, from the work-items in three columns and the size of a workgroup in the next three.
template <typename Integer>
void addRocmGrid(JsonMembers& members, const Integer& integerAt)
{
    const auto blocks = [&](int axis) {
        const auto items = integerAt(axis);
        const auto size = integerAt(axis + 3);
        return items > 0 && size > 0 ? std::optional((*items - 1) / *size + 1) : std::nullopt;
    };
    members.add("grid", {blocks(0), blocks(1), blocks(2)})
        .add("block", {integerAt(3), integerAt(4), integerAt(5)});
}

} // namespace stepscope

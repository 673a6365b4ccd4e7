#pragma once

#include "importers/ascend/ascend_files.h"
#include "model/rank/memory/memory.h"

#include <map>

namespace stepscope {

class ExportDatabase;

/// Collects one capture's memory from whichever files have it.
class AscendMemory {
public:
    explicit AscendMemory(DeviceChoice choice) : m_choice(std::move(choice)) {}

    void readLevels(const Path& file, RankWriter& writer);
    void readBlocks(const Path& file, RankWriter& writer);
    /// npu_module_mem.csv: what CANN's libraries reserve.
    void readLibraries(const Path& file, RankWriter& writer);
    /// Takes only what the files before it lacked.
    void readDatabase(ExportDatabase& database);
    /// static_op_mem.csv: a graph's plan.
    void readPlan(const Path& file, RankWriter& writer) const;
    void finish(RankWriter& writer);

private:
    using LevelsByName = std::map<std::string, std::vector<MemoryLevel>, std::less<>>;

    void addLevel(std::string_view component, std::optional<std::int64_t> device, const MemoryLevel& level);
    void addBlock(std::string_view maker, std::optional<std::int64_t> device, MemoryBlock block);

    DeviceChoice m_choice;
    std::optional<int> m_device;
    LevelsByName m_components;
    LevelsByName m_libraries;
    std::vector<MemoryBlock> m_blocks;
    StringPool m_makers;
};

} // namespace stepscope

#pragma once

#include "model/core/text.h"
#include "model/rank/communication/communication.h"

#include <map>

// What the exporters have worked out about communication: of one rank, or of a whole cluster.
namespace stepscope {

class ExportDatabase;
class RankWriter;

struct HcclSummary {
    struct Listed {
        std::string name;
        std::string group; ///< Its id.
        Operation operation;
    };
    struct Cell {
        std::string group;
        Traffic traffic;
    };

    std::vector<Listed> operations;
    std::vector<Cell> cells;
};

struct HcclSummaries {
    std::map<int, HcclSummary> byRank;        ///< A single rank's files go under kNoRank.
    std::map<std::string, Membership> groups; ///< By id.

    // The layouts of a rank and of a cluster differ in the order of their levels.
    void readOperations(const Path& file, bool isCluster, RankWriter& writer);
    void readMatrix(const Path& file, bool isCluster, RankWriter& writer);
    void readGroups(const Path& file, RankWriter& writer);
    void readDatabase(ExportDatabase& database, bool isCluster);
};

/// The numbers in "(0, 1, 2)", rising.
std::vector<int> ranksInList(std::string_view text);

} // namespace stepscope

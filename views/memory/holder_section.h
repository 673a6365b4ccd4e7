#pragma once

#include "model/table/report.h"
#include "views/look/section.h"
#include "views/memory/memory_lines.h"
#include "views/shell/job_runner.h"

#include <QCoreApplication>

class QCheckBox;
class QComboBox;

namespace stepscope {

class FlameGraph;
class ReportTable;
class Workbench;

/// What holds the memory at one moment, as a flame graph and a table, and what has grown.
class HolderSection : public Section {
    Q_DECLARE_TR_FUNCTIONS(HolderSection)
public:
    explicit HolderSection(Workbench& bench);

    /// `scope` has the rank, the device and the moment.
    void setMoment(const MemoryPicture& picture, Nanos time, Scope scope);
    void forgetEarlierMoment() { m_since.reset(); }

private:
    void load();
    QWidget* makeBlocksOf(const Table& table, std::size_t row);

    Workbench& m_bench;
    JobRunner m_jobs{this};
    MemoryPicture m_picture;
    Nanos m_time = 0;
    Scope m_scope;
    std::optional<Nanos> m_since;
    QComboBox* m_key;
    QCheckBox* m_allFrames;
    QAbstractButton* m_compare;
    FlameGraph* m_flame;
    ReportTable* m_table;
};

} // namespace stepscope

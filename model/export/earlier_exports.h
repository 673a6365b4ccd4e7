#pragma once

#include "model/core/save_file.h"

#include <set>

namespace stepscope {

/// Starts every exported trace.
constexpr std::string_view kExportedTraceStart = R"({"exportedBy":"stepscope",)";

/// Whether Stepscope wrote this trace, table or file of an ExportFolder. `head` is its start, inflated.
bool isEarlierExport(const Path& file, std::string_view head);

/// A folder that gets files which look just like a profiler's own. A list beside them tells them apart.
class ExportFolder {
public:
    using Check = std::function<void(const Path&)>;

    /// `check` throws for a file that must not be replaced.
    ExportFolder(Path path, Check check);

    Path save(const Path& name, const std::string& text);
    /// Removes the files of an earlier export that this one has not saved again, unless they were changed.
    void removeEarlier() const;

private:
    Path m_path;
    Check m_check;
    std::set<Path> m_saved;
};

/// Removes a file, unless `check` protects it.
void removeUnlessProtected(const Path& file, const ExportFolder::Check& check);

} // namespace stepscope

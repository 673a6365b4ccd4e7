#pragma once

#include "model/core/file.h"
#include "model/store/import_context.h"
#include "model/store/scratch_file.h"

#include <optional>

namespace stepscope {

struct ByteRange {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;

    std::uint64_t size() const { return end - begin; }
};

/// A file's bytes for any thread to read at any place. A compressed file is inflated into a nameless one.
class SeekableFile {
public:
    SeekableFile(const Path& path, const ImportContext& context);

    const Path& path() const { return m_file.path(); }
    std::uint64_t size() const { return m_size; }
    /// Whether a cut or a fault in the compression ended the bytes early.
    bool isDamaged() const { return m_isDamaged; }
    /// The range lies within the file.
    void read(ByteRange range, std::string& bytes) const;

private:
    File m_file;
    std::optional<ScratchFile> m_inflated;
    std::uint64_t m_size = 0;
    bool m_isDamaged = false;
};

} // namespace stepscope

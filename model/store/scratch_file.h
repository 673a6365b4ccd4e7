#pragma once

#include "model/core/text.h"

#include <cstdint>

namespace stepscope {

/// A file without a name, so that even a killed process leaves nothing. One thread appends; any may read.
class ScratchFile {
public:
    explicit ScratchFile(Path folder);
    ~ScratchFile();
    Q_DISABLE_COPY_MOVE(ScratchFile)

    /// Returns the offset of the bytes.
    std::uint64_t append(const void* data, std::size_t size);
    void read(std::uint64_t offset, void* data, std::size_t size) const;

private:
    [[noreturn]] void fail() const;

    Path m_folder;
    int m_descriptor = -1;
    std::uint64_t m_size = 0;
};

} // namespace stepscope

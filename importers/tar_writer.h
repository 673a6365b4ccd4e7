#pragma once

#include "model/core/file.h"

#include <memory>

namespace stepscope {

/// Writes a .tar.zst. Ranks resemble each other, so matches reach as far back as plain zstd can read.
class TarWriter {
public:
    TarWriter(TextSink sink, std::stop_token stop);
    ~TarWriter();
    Q_DISABLE_COPY_MOVE(TarWriter)

    void addFile(const Path& name, const Path& source);
    void addText(const Path& name, std::string_view text);
    void finish();

private:
    class Stream;
    std::unique_ptr<Stream> m_stream;
};

} // namespace stepscope

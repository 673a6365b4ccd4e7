#include "importers/tar_writer.h"

#include "model/core/parallel.h"

#include <QCoreApplication>

#include <archive.h>
#include <archive_entry.h>
#include <ctime>
#include <zstd.h>

namespace stepscope {

class TarWriter::Stream {
public:
    Stream(TextSink sink, std::stop_token stop) : m_sink(std::move(sink)), m_stop(std::move(stop))
    {
        constexpr int kWindowBits = 27;
        constexpr int kMostThreads = 8;
        ZSTD_CCtx_setParameter(m_zstd.get(), ZSTD_c_enableLongDistanceMatching, 1);
        ZSTD_CCtx_setParameter(m_zstd.get(), ZSTD_c_windowLog, kWindowBits);
        ZSTD_CCtx_setParameter(m_zstd.get(), ZSTD_c_checksumFlag, 1);
        ZSTD_CCtx_setParameter(m_zstd.get(), ZSTD_c_nbWorkers, std::min(coreCount(), kMostThreads));
        check(archive_write_set_format_pax_restricted(m_tar.get()));
        check(archive_write_open(m_tar.get(), this, nullptr, take, nullptr));
    }
    ~Stream() { archive_write_fail(m_tar.get()); }
    Q_DISABLE_COPY_MOVE(Stream)

    /// Its owner is left out.
    void begin(const Path& name, std::uint64_t size, std::int64_t modified)
    {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                             archive_entry_free);
        archive_entry_set_pathname(entry.get(), name.c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        archive_entry_set_size(entry.get(), std::int64_t(size));
        archive_entry_set_mtime(entry.get(), modified, 0);
        check(archive_write_header(m_tar.get(), entry.get()));
    }

    void write(std::string_view bytes) { check(archive_write_data(m_tar.get(), bytes.data(), bytes.size())); }

    void finish()
    {
        check(archive_write_close(m_tar.get()));
        compress({}, ZSTD_e_end);
    }

private:
    static la_ssize_t take(archive* /*archive*/, void* data, const void* bytes, std::size_t size)
    {
        Stream& stream = *static_cast<Stream*>(data);
        try {
            stream.compress({static_cast<const char*>(bytes), size}, ZSTD_e_continue);
            return la_ssize_t(size);
        } catch (...) { // It must not pass through libarchive.
            stream.m_failure = std::current_exception();
            return ARCHIVE_FATAL;
        }
    }

    void compress(std::string_view bytes, ZSTD_EndDirective directive)
    {
        ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
        for (std::size_t left = 1; input.pos < input.size || (directive == ZSTD_e_end && left > 0);) {
            throwIfStopped(m_stop);
            ZSTD_outBuffer output{m_piece.data(), m_piece.size(), 0};
            left = ZSTD_compressStream2(m_zstd.get(), &output, &input, directive);
            if (ZSTD_isError(left))
                throw std::bad_alloc();
            if (output.pos > 0)
                m_sink({m_piece.data(), output.pos});
        }
    }

    void check(la_ssize_t status) const
    {
        if (m_failure)
            std::rethrow_exception(m_failure);
        if (status < 0 && status != ARCHIVE_WARN)
            throw Error(QCoreApplication::translate("Archive", "Cannot write the archive: %1")
                            .arg(QString::fromUtf8(archive_error_string(m_tar.get()))));
    }

    platform::Utf8Locale m_locale;
    TextSink m_sink;
    std::stop_token m_stop;
    std::string m_piece = std::string(256 << 10, '\0');
    std::exception_ptr m_failure;
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> m_zstd{ZSTD_createCCtx(), ZSTD_freeCCtx};
    std::unique_ptr<archive, int (*)(archive*)> m_tar{archive_write_new(), archive_write_free};
};

TarWriter::TarWriter(TextSink sink, std::stop_token stop)
    : m_stream(std::make_unique<Stream>(std::move(sink), std::move(stop)))
{
}

TarWriter::~TarWriter() = default;

void TarWriter::addFile(const Path& name, const Path& source)
{
    const platform::FileStatus status = platform::status(source).value_or(platform::FileStatus());
    m_stream->begin(name, status.size, status.modifiedSeconds);
    std::uint64_t size = 0;
    readInPieces(source, [&](std::string_view piece) {
        size += piece.size();
        m_stream->write(piece);
    });
    if (size != status.size)
        throw Error(source, QCoreApplication::translate("Archive", "It changed while it was being packed."));
}

void TarWriter::addText(const Path& name, std::string_view text)
{
    m_stream->begin(name, text.size(), std::time(nullptr));
    m_stream->write(text);
}

void TarWriter::finish()
{
    m_stream->finish();
}

} // namespace stepscope

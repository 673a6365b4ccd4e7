#include "importers/support/describe_file.h"
#include "importers/trace/event_decoder.h"
#include "importers/trace/trace_builder.h"
#include "importers/trace/trace_chunks.h"
#include "importers/trace/trace_scanner.h"
#include "model/core/parallel.h"

#include <stepscope/recorder.h>

#include <QCoreApplication>

namespace stepscope {
namespace {

struct alignas(64) Slot {
    TraceChunk chunk;
    EventBatch batch;
    bool isDecoded = false;
};

std::vector<std::string_view> argumentKeysOf(std::span<TraceDialect* const> dialects)
{
    std::vector<std::string_view> keys{MergedRanks::kKey};
    for (const TraceDialect* dialect : dialects)
        std::ranges::copy(dialect->argumentKeys(), std::back_inserter(keys));
    return keys;
}

/// Sends what the strict reader rejected through the repairing reader, and then through the strict one.
class RepairPath {
public:
    RepairPath(const Path& file, RankWriter& writer, const std::vector<std::string_view>& keys,
               TraceBuilder& builder)
        : scanner(file, writer), m_file(file), m_decoder(keys), m_builder(builder)
    {
    }

    void add(std::string_view text, std::uint64_t offset, bool isLast)
    {
        const TraceScanner::Output& repaired = scanner.scan(text, offset, isLast);
        if (repaired.text.empty())
            return;
        m_padded.assign(repaired.text).append(EventDecoder::kPadding, '\0');
        if (!m_decoder.decode({m_padded.data(), repaired.text.size()}, m_batch))
            throw Error(m_file, offset,
                        QCoreApplication::translate("Trace", "The text here could not be repaired."));
        m_builder.add(m_batch, [&](std::uint32_t position) {
            return std::ranges::lower_bound(repaired.offsets, std::pair(position, std::uint64_t(0)))->second;
        });
    }

    TraceScanner scanner;

private:
    const Path& m_file;
    EventDecoder m_decoder;
    TraceBuilder& m_builder;
    std::string m_padded;
    EventBatch m_batch;
};

void readEvents(const Path& file, RankWriter& writer, const std::vector<std::string_view>& keys,
                TraceBuilder& builder)
{
    STEPSCOPE_TASK("read trace", "file", file.filename().native());
    const ImportContext& context = writer.context();
    TextStream stream(file, &context);
    TraceChunker chunker(stream, context.chunkBytes);
    RepairPath repair(file, writer, keys, builder);
    std::vector<Slot> slotList(pipelineSlots(context.threads));
    std::vector<std::unique_ptr<EventDecoder>> decoders(context.threads);
    std::uint64_t end = 0;

    const auto decode = [&](std::size_t index, int worker) {
        STEPSCOPE_TASK("decode chunk");
        if (!decoders[worker])
            decoders[worker] = std::make_unique<EventDecoder>(keys);
        Slot& slot = slotList[index];
        slot.isDecoded = decoders[worker]->decode(slot.chunk.text(), slot.batch);
    };
    // A chunk that starts between events and is valid ends between events, so each guess confirms the next.
    const auto consume = [&](std::size_t index) {
        const Slot& slot = slotList[index];
        if (slot.isDecoded && repair.scanner.isBetweenEvents())
            builder.add(slot.batch, [&](std::uint32_t position) { return slot.chunk.offset + position; });
        else
            repair.add(slot.chunk.text(), slot.chunk.offset, false);
        end = slot.chunk.offset + slot.chunk.text().size();
    };
    runPipeline(context.threads,
                {[&](std::size_t index) { return chunker.next(slotList[index].chunk); }, decode, consume});
    repair.add({}, end, true);
    if (!repair.scanner.isTrace())
        throw Error(file,
                    QCoreApplication::translate("Trace", "This is not a trace. %1").arg(describeFile(file)));
    stream.noteDamage(writer);
}

} // namespace

TraceDialect* readTrace(const Path& file, RankWriter& writer, std::span<TraceDialect* const> dialects,
                        std::string_view part)
{
    return readSlicedTrace({&file, 1}, writer, dialects, part);
}

TraceDialect* readSlicedTrace(std::span<const Path> files, RankWriter& writer,
                              std::span<TraceDialect* const> dialects, std::string_view part)
{
    TraceBuilder builder(writer, dialects, part);
    for (const Path& file : files) {
        builder.beginFile(file);
        readEvents(file, writer, argumentKeysOf(dialects), builder);
    }
    return builder.finish();
}

} // namespace stepscope

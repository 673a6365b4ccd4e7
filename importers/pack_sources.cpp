#include "importers/pack_sources.h"

#include "importers/support/format.h"
#include "importers/tar_writer.h"
#include "model/store/sqlite.h"
#include "model/user/notebook_names.h"

#include <QCoreApplication>
#include <QTemporaryDir>

namespace stepscope {
namespace {

Path folderAround(const std::vector<const RankEntry*>& entries)
{
    Path common = entries.front()->location.parent_path();
    for (const RankEntry* entry : entries) {
        for (const Path& file : entry->files) {
            while (std::ranges::mismatch(common, file).in1 != common.end())
                common = common.parent_path();
        }
    }
    return common;
}

class Packing {
public:
    Packing(const Path& base, const Path& indexFolder, const TextSink& sink, const std::stop_token& stop)
        : m_base(base), m_top(base.filename()), m_context{.scratchFolder = indexFolder, .stop = stop},
          m_tar(sink, stop)
    {
        // A folder's name may state a rank, so it stays, unless it is our own or would hide the rest.
        if (m_top.empty() || m_top.native().starts_with('.') || m_top.native().contains(".stepscope-"))
            m_top = "profile";
    }

    void add(const RankEntry& entry, const std::string& marks)
    {
        const std::vector<std::size_t> marked =
            marks.empty() ? std::vector<std::size_t>() : markedSourcesOf(entry);
        for (const SourceFiles& source : entry.sources) {
            const Format& format = *std::ranges::find(allFormats(), source.formatName, &Format::name);
            for (const Path& file : source.files)
                addFile(format, file, file == source.mainFile);
        }
        if (!marked.empty()) {
            std::string name = m_notebookNames.at(entry.sources[marked.front()].mainFile);
            if (entry.sharesMainFile)
                name = notebookNameOfRank(name, entry.number);
            m_tar.addText(m_top / kPackedMarksFolder / name, marks);
        }
    }

    void finish() { m_tar.finish(); }

private:
    void addFile(const Format& format, const Path& file, bool isMain)
    {
        if (!m_done.insert(file).second)
            return;
        const QTemporaryDir scratch(
            pathText(m_context.scratchFolder / "XXXXXX")); // Only the user can read it.
        if (!scratch.isValid())
            throw PassingFailure(m_context.scratchFolder, scratch.errorString());
        const Path packed = format.withoutEnvironment
                                ? format.withoutEnvironment(file, toPath(scratch.path()), m_context)
                                : file;
        if (packed != file) // The copy has taken in what they hold.
            m_done.insert_range(journalsOf(file));
        m_tar.addFile((m_top / file.lexically_relative(m_base)).replace_filename(packed.filename()), packed);
        if (isMain)
            m_notebookNames[file] = notebookNameFor(packed, {});
    }

    Path m_base;
    Path m_top;
    ImportContext m_context;
    TarWriter m_tar;
    std::set<Path> m_done;
    std::map<Path, std::string> m_notebookNames; ///< Of the packed form of each main file.
};

} // namespace

Packer sourcePacker(const Path& indexFolder)
{
    return [indexFolder](const Run& run, const PackContent& content, const TextSink& sink,
                         const std::stop_token& stop) {
        std::vector<const RankEntry*> entries;
        for (const auto* each : {&run.ranks, &run.companions}) {
            for (const RankEntry& entry : *each) {
                if (entry.rank && content.holds(entry.number))
                    entries.push_back(&entry);
            }
        }
        if (entries.empty())
            throw Error(
                QCoreApplication::translate("Archive", "No rank has loaded, so there is nothing to pack."));
        Packing packing(folderAround(entries), indexFolder, sink, stop);
        for (const RankEntry* entry : entries)
            packing.add(*entry, content.marks.contains(entry->number) ? content.marks.at(entry->number) : "");
        packing.finish();
    };
}

} // namespace stepscope

#include "model/user/notebook.h"

#include "model/core/error.h"
#include "model/core/hash.h"
#include "model/core/save_file.h"
#include "model/user/notebook_names.h"

#include <QCoreApplication>
#include <QDir>
#include <QLockFile>
#include <QStandardPaths>

#include <nlohmann/json.hpp>

namespace stepscope {
namespace {

using Json = nlohmann::json;

constexpr int kLockMilliseconds = 2000;

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Notebook)
};

/// One file.
struct Stored {
    Notebook notebook;
    std::set<std::string> adopted; ///< The files of version 1 and of packs that have been taken in.

    bool operator==(const Stored&) const = default;
};

std::string encode(const Stored& stored)
{
    const Notebook& notebook = stored.notebook;
    Json marks = Json::array();
    for (const Mark& mark : notebook.marks)
        marks.push_back(
            {{"start_ns", mark.span.begin}, {"end_ns", mark.span.end}, {"note", mark.note.toStdString()}});
    const TrackSettings& tracks = notebook.tracks;
    const Json file = {{"version", NotebookFiles::kVersion},
                       {"marks", marks},
                       {"pinned", tracks.pinned},
                       {"hidden", tracks.hidden},
                       {"collapsed", tracks.collapsed},
                       {"order", tracks.order},
                       {"filter", tracks.filter.toStdString()},
                       {"adopted", stored.adopted}};
    return file.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// Throws Json::exception.
Stored decode(const Json& file)
{
    Notebook notebook;
    for (const Json& mark : file.at("marks").get<std::vector<Json>>()) {
        const auto start = mark.at("start_ns").get<Nanos>();
        notebook.marks.push_back({{start, std::max(start, mark.at("end_ns").get<Nanos>())},
                                  toQString(mark.at("note").get<std::string>())});
    }
    TrackSettings& tracks = notebook.tracks;
    tracks.pinned = file.value("pinned", tracks.pinned);
    tracks.hidden = file.value("hidden", tracks.hidden);
    tracks.collapsed = file.value("collapsed", tracks.collapsed);
    tracks.order = file.value("order", tracks.order);
    tracks.filter = toQString(file.value("filter", ""));
    return {notebook, file.value("adopted", std::set<std::string>())};
}

QString setAside(const Path& file)
{
    std::error_code error;
    Path aside = file.native() + ".damaged";
    for (int number = 2; std::filesystem::exists(aside, error); ++number)
        aside = file.native() + ".damaged-" + std::to_string(number);
    if (std::filesystem::rename(file, aside, error); error)
        throw Error(file, Text::tr("This file of marks is damaged, and cannot be set aside."));
    return Text::tr("A file of marks and track settings is damaged. It has been kept as %1.")
        .arg(pathText(aside));
}

/// Throws Error if the file must not be replaced.
Stored read(const Path& file, QString& problem)
{
    const auto text = readIfThere(file);
    if (!text)
        return {};
    try {
        const Json json = Json::parse(*text);
        if (json.at("version").get<std::int64_t>() > NotebookFiles::kVersion)
            throw Error(file, Text::tr("A later release of Stepscope wrote these marks. Use that release to "
                                       "see or change them."));
        return decode(json);
    } catch (const Json::exception&) {
        problem = setAside(file);
        return {};
    }
}

template <typename Items, typename Item>
bool holds(const Items& items, const Item& item)
{
    return std::ranges::find(items, item) != std::ranges::end(items);
}

/// Removes from `items` what `after` has lost, and adds what it has gained.
template <typename Items>
void applyDifference(Items& items, const Items& before, const Items& after)
{
    std::erase_if(items, [&](const auto& item) { return holds(before, item) && !holds(after, item); });
    for (const auto& item : after) {
        if (holds(before, item) || holds(items, item))
            continue;
        if constexpr (requires { items.insert_or_assign(item.first, item.second); })
            items.insert_or_assign(item.first, item.second);
        else
            items.insert(items.end(), item);
    }
}

void applyDifference(TrackSettings& tracks, const TrackSettings& before, const TrackSettings& after)
{
    applyDifference(tracks.pinned, before.pinned, after.pinned);
    applyDifference(tracks.hidden, before.hidden, after.hidden);
    applyDifference(tracks.collapsed, before.collapsed, after.collapsed);
    applyDifference(tracks.order, before.order, after.order);
    if (before.filter != after.filter)
        tracks.filter = after.filter;
}

Path usersFolder()
{
    return toPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "stepscope" /
           "timeline";
}

std::set<std::string> namesIn(const Path& folder)
{
    std::set<std::string> names;
    std::error_code absent;
    for (const Path& file : std::filesystem::directory_iterator(folder, absent))
        names.insert(file.filename());
    return names;
}

} // namespace

/// What a rank's files hold, with those of version 1 and of a pack taken in.
class NotebookFiles::Content {
public:
    explicit Content(const NotebookFiles& files) : m_files(files)
    {
        for (const Path& file : files.m_files)
            m_asRead[file] = read(file, problem);
        m_stored = m_asRead;
        for (const Path& old : files.m_oldFiles)
            adoptOnce(old.filename(), [&] { return read(old, problem).notebook; });
        for (const std::string& text : files.m_packed) {
            try {
                adoptOnce("packed-" + hashText(text),
                          [&] { return Notebook{decode(Json::parse(text)).notebook.marks}; });
            } catch (const Json::exception&) {
                problem = Text::tr("The marks that came with this profile are damaged.");
            }
        }
    }

    Notebook joined() const
    {
        Notebook all;
        for (const auto& [file, stored] : m_stored) {
            applyDifference(all.marks, {}, stored.notebook.marks);
            applyDifference(all.tracks, {}, stored.notebook.tracks);
        }
        return all;
    }

    void change(const Notebook& before, const Notebook& after)
    {
        for (auto& [file, stored] : m_stored) {
            std::vector<Mark> own = after.marks;
            std::erase_if(own, [&, &file = file](const Mark& mark) {
                return !holds(before.marks, mark) && homeOf(mark) != file;
            });
            applyDifference(stored.notebook.marks, before.marks, own);
            if (stored != Stored() || file == m_files.m_homes.front().file)
                applyDifference(stored.notebook.tracks, before.tracks, after.tracks);
        }
    }

    bool hasChanged() const { return m_stored != m_asRead; }

    void write() const
    {
        for (const auto& [file, stored] : m_stored) {
            if (stored != m_asRead.at(file))
                saveFile(file, [text = encode(stored)](const TextSink& sink) { sink(text); });
        }
    }

    QString problem;

private:
    void adoptOnce(const std::string& name, const std::function<Notebook()>& read)
    {
        if (std::ranges::any_of(m_stored,
                                [&](const auto& each) { return each.second.adopted.contains(name); }))
            return;
        change({}, read());
        for (const Home& home : m_files.m_homes)
            m_stored[home.file].adopted.insert(name);
    }

    /// The capture that is nearest in time.
    const Path& homeOf(const Mark& mark) const
    {
        return std::ranges::min_element(m_files.m_homes, {},
                                        [time = double(mark.span.begin)](const Home& home) {
                                            return home.span ? std::max({0.0, double(home.span->begin) - time,
                                                                         time - double(home.span->end)})
                                                             : std::numeric_limits<double>::infinity();
                                        })
            ->file;
    }

    const NotebookFiles& m_files;
    std::map<Path, Stored> m_asRead;
    std::map<Path, Stored> m_stored;
};

NotebookFiles::NotebookFiles(const RankEntry& entry, Path folder)
    : m_folder(folder.empty() ? usersFolder() : std::move(folder))
{
    const std::set<std::string> names = namesIn(m_folder);
    NotebookNames own = notebookNamesOf(entry, names);
    for (const NotebookNames::Home& home : own.homes) {
        m_homes.push_back({home.span, m_folder / home.name});
        m_files.insert(m_homes.back().file);
    }
    for (const std::string& name : own.others) {
        if (names.contains(name))
            m_files.insert(m_folder / name);
    }
    m_packed = std::move(own.packed);
    for (const std::string& name : version1NamesOf(entry, names))
        m_oldFiles.push_back(m_folder / name);
}

NotebookFiles::Result NotebookFiles::load() const
{
    Result result;
    try {
        const Content content(*this);
        result = {content.joined(), content.problem};
        if (content.hasChanged())
            save({}, {});
    } catch (const Error& error) {
        result.problem = toQString(error.what());
    }
    return result;
}

QString NotebookFiles::save(const Notebook& before, const Notebook& after) const
{
    QLockFile lock(pathText(m_folder / "lock"));
    if (!QDir().mkpath(pathText(m_folder)) || !lock.tryLock(kLockMilliseconds))
        throw Error(m_folder, Text::tr("Marks and track settings cannot be saved in this folder."));
    Content content(*this);
    content.change(before, after);
    content.write();
    return content.problem;
}

std::string packedMarksOf(const RankEntry& entry)
{
    const NotebookFiles::Result loaded = NotebookFiles(entry).load();
    if (!loaded.problem.isEmpty())
        throw Error(loaded.problem);
    return loaded.notebook.marks.empty() ? std::string() : encode({{loaded.notebook.marks}});
}

void migrateNotebooks(const std::vector<const RankEntry*>& ranks)
{
    const std::set<std::string> names = namesIn(usersFolder());
    for (const RankEntry* entry : ranks) {
        try {
            if (!version1NamesOf(*entry, names).empty())
                NotebookFiles(*entry).load();
        } catch (const Error&) {
            continue; // The timeline tries again, and reports it.
        }
    }
}

} // namespace stepscope

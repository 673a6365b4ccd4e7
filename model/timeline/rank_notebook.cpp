#include "model/timeline/rank_notebook.h"

#include "model/core/error.h"
#include "model/reports/table_writers.h"

#include <QCoreApplication>
#include <QDir>
#include <QFile>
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

std::string encode(const Notebook& notebook)
{
    Json marks = Json::array();
    for (const Mark& mark : notebook.marks)
        marks.push_back(
            {{"start_ns", mark.span.begin}, {"end_ns", mark.span.end}, {"note", mark.note.toStdString()}});
    const TrackSettings& tracks = notebook.tracks;
    const Json file = {{"version", NotebookFolder::kVersion},
                       {"marks", marks},
                       {"pinned", tracks.pinned},
                       {"hidden", tracks.hidden},
                       {"collapsed", tracks.collapsed},
                       {"order", tracks.order},
                       {"filter", tracks.filter.toStdString()}};
    return file.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// Throws Json::exception.
Notebook decode(const Json& file)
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
    return notebook;
}

QString setAside(const Path& file)
{
    QString aside = pathText(file) + QStringLiteral(".damaged");
    for (int number = 2; QFile::exists(aside); ++number)
        aside = pathText(file) + QStringLiteral(".damaged-%1").arg(number);
    if (!QFile::rename(pathText(file), aside))
        throw Error(file, Text::tr("This file of marks is damaged, and cannot be set aside."));
    return Text::tr("A file of marks and track settings is damaged. It has been kept as %1.").arg(aside);
}

/// Throws Error if the file must not be replaced.
NotebookFolder::Result read(const Path& path)
{
    QFile file(pathText(path));
    if (!file.exists())
        return {};
    if (!file.open(QIODevice::ReadOnly))
        throw Error(path, file.errorString());
    try {
        const Json json = Json::parse(file.readAll().toStdString());
        if (json.at("version").get<std::int64_t>() > NotebookFolder::kVersion)
            throw Error(path, Text::tr("A later release of Stepscope wrote these marks. Use that release to "
                                       "see or change them."));
        return {decode(json)};
    } catch (const Json::exception&) {
        return {{}, setAside(path)};
    }
}

} // namespace

NotebookFolder::NotebookFolder(Path path) : m_path(std::move(path))
{
    if (m_path.empty())
        m_path = toPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "stepscope" /
                 "timeline";
}

Path NotebookFolder::fileOf(const std::string& identity) const
{
    return m_path / (identity + ".json");
}

NotebookFolder::Result NotebookFolder::load(const std::string& identity) const
{
    try {
        return read(fileOf(identity));
    } catch (const Error& error) {
        return {{}, toQString(error.what())};
    }
}

NotebookFolder::Result NotebookFolder::update(const std::string& identity,
                                              const std::function<void(Notebook&)>& change) const
{
    const Path file = fileOf(identity);
    QLockFile lock(pathText(file) + QStringLiteral(".lock"));
    if (!QDir().mkpath(pathText(m_path)) || !lock.tryLock(kLockMilliseconds))
        throw Error(m_path, Text::tr("Marks and track settings cannot be saved in this folder."));
    Result result = read(file);
    change(result.notebook);
    saveFile(file, [&](const TextSink& sink) { sink(encode(result.notebook)); });
    return result;
}

} // namespace stepscope

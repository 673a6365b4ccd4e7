#include "views/shell/workbench.h"

#include "views/look/settings.h"
#include "views/shell/job_runner.h"

#include <QDir>
#include <QFileDialog>
#include <QRegularExpression>

#include <algorithm>

namespace stepscope {

const RankEntry* Workbench::rankEntry() const
{
    return m_run ? m_run->find(m_rank) : nullptr;
}

Scope Workbench::scope() const
{
    return {.ranks = {m_rank}, .step = m_step, .baseline = m_baseline};
}

QString Workbench::scopeText() const
{
    return m_step ? tr("rank %1, step %2").arg(m_rank).arg(*m_step) : tr("rank %1").arg(m_rank);
}

QString Workbench::advice(Topic topic) const
{
    const RankEntry* entry = rankEntry();
    return entry && entry->rank ? entry->rank->advice(topic) : adviceOn(topic);
}

void Workbench::setRun(RunPtr run)
{
    m_run = std::move(run);
    if (!m_run) {
        m_baseline.reset();
        m_ranks.clear();
        m_step.reset();
        m_findText.clear();
        m_history.clear();
        m_page.clear();
        emit changed(Change::Run | Change::Rank | Change::Step | Change::Baseline | Change::Find);
        return;
    }
    Changes changes = Change::Run;
    if (std::erase_if(m_ranks, [this](int rank) { return !m_run->find(rank); }) > 0 || m_ranks.empty()) {
        if (m_ranks.empty()) {
            const auto usable = std::ranges::find(m_run->ranks, QString(), &RankEntry::error);
            m_ranks = {(usable == m_run->ranks.end() ? m_run->ranks.front() : *usable).number};
        }
        m_rank = m_ranks.front();
        changes |= Change::Rank;
    }
    emit changed(changes);
}

void Workbench::setBaseline(RunPtr baseline)
{
    m_baseline = std::move(baseline);
    emit changed(Change::Baseline);
}

void Workbench::choose(int rank, std::vector<int> ranks)
{
    if (!m_run || !m_run->find(rank) || (rank == m_rank && ranks == m_ranks))
        return;
    m_rank = rank;
    m_ranks = std::move(ranks);
    emit changed(Change::Rank);
}

void Workbench::setRank(int rank)
{
    choose(rank, std::ranges::binary_search(m_ranks, rank) ? m_ranks : std::vector{rank});
}

void Workbench::setRanks(std::vector<int> ranks)
{
    std::erase_if(ranks, [this](int rank) { return !m_run || !m_run->find(rank); });
    if (ranks.empty())
        return;
    std::ranges::sort(ranks);
    ranks.erase(std::ranges::unique(ranks).begin(), ranks.end());
    const int rank = std::ranges::binary_search(ranks, m_rank) ? m_rank : ranks.front();
    choose(rank, std::move(ranks));
}

void Workbench::setStep(std::optional<StepNumber> step)
{
    if (step == kNoStep)
        step.reset();
    if (std::exchange(m_step, step) != step)
        emit changed(Change::Step);
}

void Workbench::setFindText(const QString& text)
{
    if (std::exchange(m_findText, text) != text)
        emit changed(Change::Find);
}

void Workbench::remember()
{
    if (m_run && !m_page.isEmpty())
        m_history.push_back({m_page, m_rank, m_ranks, m_step});
}

void Workbench::showPage(const QString& name, const QString& subject, std::optional<int> rank,
                         std::optional<StepNumber> step)
{
    if (name != m_page || rank.value_or(m_rank) != m_rank || (step && step != m_step))
        remember();
    if (rank)
        setRank(*rank);
    if (step)
        setStep(step);
    m_page = name;
    emit pageRequested(name, subject);
}

void Workbench::showPlace(const Place& place)
{
    // One more rank of those on the timeline is no new visit.
    if (m_page == u"timeline" && std::ranges::binary_search(m_ranks, place.rank))
        setRank(place.rank);
    showPage(QStringLiteral("timeline"), {}, place.rank);
    emit placeRequested(place);
}

void Workbench::showCriticalPath()
{
    showPage(QStringLiteral("timeline"));
    emit criticalPathRequested();
}

void Workbench::showSideBySide(const std::vector<int>& ranks, std::optional<StepNumber> step)
{
    showPage(QStringLiteral("timeline"), {}, {}, step);
    setRanks(ranks);
    setRank(ranks.front());
    emit sideBySideRequested();
}

void Workbench::goBack()
{
    if (m_history.empty())
        return;
    const Visit visit = m_history.back();
    m_history.pop_back();
    setRanks(visit.ranks);
    setRank(visit.rank);
    setStep(visit.step);
    m_page = visit.page;
    emit pageRequested(m_page, {});
}

Path Workbench::askSavePath(const QString& suggestedName, const QString& filter)
{
    static const QRegularExpression unsafe(QStringLiteral(R"([/\\:*?"<>|\x00-\x1F])"));
    const QString key = QStringLiteral("exportFolder");
    QFileDialog dialog(qobject_cast<QWidget*>(parent()), tr("Export"),
                       Settings().value(key, QDir::currentPath()).toString(), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestedName).suffix());
    connect(&dialog, &QFileDialog::filterSelected, &dialog, [&dialog](const QString& chosen) {
        dialog.setDefaultSuffix(chosen.section(QStringLiteral("*."), 1, 1).section(u')', 0, 0).trimmed());
    });
    // What was to be exported is gone once another run has taken this one's place.
    connect(this, &Workbench::changed, &dialog, [this, &dialog] {
        if (!m_run)
            dialog.reject();
    });
    dialog.selectFile(QString(suggestedName).replace(unsafe, QStringLiteral("_")));
    if (dialog.exec() != QDialog::Accepted)
        return {};
    const QString file = dialog.selectedFiles().value(0);
    Settings().setValue(key, QFileInfo(file).absolutePath());
    return toPath(file);
}

std::function<void(const Path&)> Workbench::outputCheck() const
{
    return [check = m_checkOutput, runs = std::vector{m_run, m_baseline}](const Path& file) {
        check(file, runs);
    };
}

void Workbench::exportTo(const Path& file, Writer write)
{
    auto* job = new JobRunner(this, JobRunner::Pool::Long);
    job->run(
        [file, check = outputCheck(), write = std::move(write)](const std::stop_token& stop) {
            check(file);
            write(file, stop);
            return file;
        },
        [this, job](const Path& saved) {
            job->deleteLater();
            emit exportsChanged();
            emit message(tr("Saved %1").arg(pathText(saved)));
        },
        [this, job](const QString& reason) {
            job->deleteLater();
            emit exportsChanged();
            emit failed(reason);
        });
    emit exportsChanged();
}

void Workbench::exportFile(const QString& suggestedName, const QString& filter, Writer write)
{
    if (const Path file = askSavePath(suggestedName, filter); !file.empty())
        exportTo(file, std::move(write));
}

bool Workbench::isExporting() const
{
    return JobRunner::anyBusy(*this);
}

void Workbench::cancelExports()
{
    qDeleteAll(findChildren<JobRunner*>());
    emit exportsChanged();
}

} // namespace stepscope

#include "views/communication/communication_page.h"

#include "model/core/quantities.h"
#include "model/reports/catalog.h"
#include "views/charts/chart.h"
#include "views/communication/collective_strip.h"
#include "views/communication/link_section.h"
#include "views/look/state_panel.h"
#include "views/look/theme.h"
#include "views/shell/job_runner.h"
#include "views/shell/page.h"
#include "views/tables/report_table.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QVBoxLayout>

#include <set>
#include <utility>

namespace stepscope {
namespace {

constexpr std::size_t kMostBars = 64;

class CommunicationPage : public Page {
    Q_DECLARE_TR_FUNCTIONS(CommunicationPage)
public:
    explicit CommunicationPage(Workbench& bench) : Page(bench)
    {
        auto* content = new QWidget;
        auto* column = new QVBoxLayout(content);
        QVBoxLayout* outer = makeScrollingColumn();
        column->setContentsMargins({});
        column->setSpacing(outer->spacing());
        m_state = new StatePanel(content);
        outer->addWidget(m_state, 1);
        m_links = new LinkSection(bench);
        for (QWidget* section :
             std::initializer_list<QWidget*>{makeWaiting(), makeCollectives(), makeStrip(), m_links})
            column->addWidget(section);
        m_bandwidth = addTable(
            *column,
            {.name = QStringLiteral("bandwidth"),
             .title = tr("Bandwidth by message size"),
             .sortKey = "transfer_us",
             .barKey = "transfer_us",
             .fitRows = 10,
             .emptyText = tr(
                 "No message sizes were recorded. Use record_shapes=True, or on Ascend profiler level 1.")});
        m_arrivals = addTable(*column, {.name = QStringLiteral("arrivals"),
                                        .title = tr("Waiting by rank"),
                                        .hidden = {"wait_sum_us"},
                                        .sortKey = "caused_wait_us",
                                        .barKey = "caused_wait_us",
                                        .fitRows = 8});
        m_groups = addTable(*column, {.name = QStringLiteral("groups"),
                                      .title = tr("Groups"),
                                      .hidden = {"group_id"},
                                      .sortKey = "wait_us",
                                      .barKey = "wait_us",
                                      .fitRows = 8});
        column->addStretch();
    }

    /// A collective's id, "link SOURCE DESTINATION", or the name of a group.
    void select(const QString& subject) override
    {
        bool isId = false;
        subject.toULongLong(&isId);
        const QStringList words = subject.split(u' ');
        const bool isLink = words.size() == 3 && words[0] == u"link";
        if (isLink)
            m_links->reveal((words[1] + u'-' + words[2]).toStdString());
        m_wantedGroup = isId || isLink ? QString() : subject;
        m_wantedId = isId ? subject.toStdString() : std::string();
        if (m_all && !m_jobs.isBusy())
            showCollectives();
    }

protected:
    void refresh(Changes changes) override
    {
        if (changes.testAnyFlags(Change::Run)) {
            m_jobs.run(
                [run = bench().run()](const std::stop_token& stop) { return matchCollectives(run, stop); },
                [this](std::shared_ptr<const Collectives> all) {
                    m_all = std::move(all);
                    showCollectives();
                },
                [this](const QString& message) { m_state->showFailed(message); });
        } else if (m_all && changes.testAnyFlags(Change::Step | Change::Theme)) {
            showCollectives();
        } else if (m_all) {
            markRank();
        }
    }

private:
    ReportTable* addTable(QVBoxLayout& column, const TableSetup& setup)
    {
        auto* table = new ReportTable(bench(), setup);
        auto* section = new Section(setup.title, table);
        section->setCollapsible();
        column.addWidget(section);
        return table;
    }

    Section* makeWaiting()
    {
        m_chart = new Chart(tr("Waiting and transfer by rank"));
        m_chart->setFixedHeight(Theme::rowHeight() * 7);
        m_waiting = new Section(tr("Who waits for whom"), m_chart);
        m_waiting->setExplanation(tr(
            "A collective ends on all members at once, so the rank with the least waiting is the slow one."));
        m_waiting->addControl(m_chart->makeLegend());
        connect(m_chart, &Chart::clicked, this, [this](int index) { bench().setRank(m_barRanks[index]); });
        return m_waiting;
    }

    Section* makeCollectives()
    {
        m_table = new ReportTable(bench(), {.name = QStringLiteral("collectives"),
                                            .title = tr("Collectives"),
                                            .columns = {"step", "name", "group", "awaited_rank", "wait_us",
                                                        "transfer_us", "bytes", "algorithm_gbps", "bus_gbps"},
                                            .sortKey = "wait_us",
                                            .barKey = "wait_us",
                                            .fitRows = 7,
                                            .followsFind = true});
        m_group = new QComboBox;
        m_group->setObjectName(QStringLiteral("group"));
        m_group->setAccessibleName(tr("Group"));
        m_group->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        m_group->setMinimumContentsLength(14);
        auto* section = new Section(tr("Collectives"), m_table);
        section->addControl(m_group);
        connect(m_group, &QComboBox::activated, this, [this] {
            m_wantedGroup = m_group->currentData().toString();
            loadTables();
        });
        connect(m_table, &ReportTable::currentRowChanged, this, [this](std::size_t row) { showRow(row); });
        connect(m_table, &ReportTable::loaded, this, [this] { selectFirst(); });
        return section;
    }

    Section* makeStrip()
    {
        m_strip = new CollectiveStrip;
        m_strip->rankChosen = [this](int rank) { bench().setRank(rank); };
        m_strip->activated = [this](const Place& place) { bench().showPlace(place); };
        m_stripSection = new Section({}, m_strip);
        m_showSend = m_stripSection->addLink(tr("Go to the send"), [this] { showEnd(OperationKind::Send); });
        m_showReceive =
            m_stripSection->addLink(tr("Go to its receive"), [this] { showEnd(OperationKind::Receive); });
        m_showAll = m_stripSection->addLink(tr("Show on the timeline"), [this] { showMembers(); });
        m_stripSection->hide();
        return m_stripSection;
    }

    void showCollectives()
    {
        if (m_all->ranks.empty()) {
            if (std::ranges::any_of(m_all->run->ranks, &RankEntry::isPending))
                m_state->showLoading();
            else
                m_state->showNotRecorded(tr("This run recorded no communication."),
                                         bench().advice(Topic::RecordCommunication));
            return;
        }
        m_state->showContent();
        std::set<std::string_view> names;
        std::vector<char> used(m_all->groups.size());
        for (const Collective& one : m_all->all) {
            if (std::exchange(used[one.group], 1) == 0)
                names.insert(m_all->groups[one.group].name);
        }
        m_group->clear();
        m_group->addItem(tr("All groups"), QString());
        for (const std::string_view name : names)
            m_group->addItem(toQString(name), toQString(name));
        m_group->setCurrentIndex(std::max(0, m_group->findData(m_wantedGroup)));
        m_group->setVisible(names.size() > 1);
        drawWaiting();
        loadTables();
    }

    void loadTables()
    {
        // Ids are positions in one matching, so the tables are of the run that was matched.
        m_shown = nullptr;
        Scope scope{.step = bench().step()};
        const auto load = [&](ReportTable* table, const char* report) {
            table->load([run = RunPtr(m_all, m_all->run), scope, report](const std::stop_token& stop) {
                return reportNamed(report).rows(run, scope, stop);
            });
        };
        load(m_arrivals, "arrivals");
        load(m_groups, "groups");
        scope.options["group"] = m_group->currentData().toString().toStdString();
        load(m_table, "collectives");
        load(m_bandwidth, "bandwidth");
        m_links->load(scope);
    }

    void drawWaiting()
    {
        std::vector<std::pair<int, Waiting>> ranks;
        for (const auto& [rank, steps] : m_all->waiting)
            ranks.emplace_back(rank, m_all->waitingOf(rank, bench().step()));
        const auto caused = [](const auto& each) { return each.second.caused; };
        const auto worst = std::ranges::max_element(ranks, {}, caused);
        const bool isSplit =
            std::ranges::any_of(ranks, [](const auto& each) { return each.second.split > 0; });
        if (worst != ranks.end() && worst->second.caused > 0)
            m_waiting->setRemark(
                (worst->second.operations > 0
                     ? tr("In collectives the others waited longest for rank %1: %2, as a mean over the members of each.")
                     : tr("In collectives the others waited longest for rank %1, which was not captured: %2, as a mean over the members of each."))
                    .arg(QString::number(worst->first), formatDuration(worst->second.caused)));
        else
            m_waiting->setRemark(
                isSplit ? QString()
                        : tr("Telling waiting from transfer takes at least two ranks of a group."));
        std::erase_if(ranks, [](const auto& each) { return each.second.operations == 0; });
        QString subject = tr("%Ln ranks", nullptr, int(ranks.size()));
        if (ranks.size() > kMostBars) {
            subject = tr("the %1 of %Ln ranks that were waited for longest", nullptr, int(ranks.size()))
                          .arg(kMostBars);
            std::ranges::stable_sort(ranks, std::greater(), caused);
            ranks.resize(kMostBars);
        }
        const std::optional<StepNumber> step = bench().step();
        m_waiting->setSubtitle(step ? tr("%1, step %2").arg(subject).arg(*step)
                                    : tr("%1, all steps").arg(subject));
        Bars bars{.series = {{isSplit ? tr("Transfer") : tr("Communication"),
                              Theme::current().fill(Meaning::Communication)},
                             {tr("Waiting in collectives"), waitingColor()},
                             {tr("Waiting in sends and receives"), Theme::current().fill(Meaning::Idle)}}};
        m_barRanks.clear();
        for (const auto& [rank, waiting] : ranks) {
            m_barRanks.push_back(rank);
            bars.categories.append(QString::number(rank));
            bars.series[0].values.push_back(double(waiting.transfer));
            bars.series[1].values.push_back(double(waiting.collectiveWait));
            bars.series[2].values.push_back(double(waiting.wait - waiting.collectiveWait));
        }
        std::erase_if(bars.series, [](const BarSeries& series) {
            return std::ranges::count(series.values, 0.0) == std::ssize(series.values);
        });
        bars.heading = [labels = bars.categories](int index) { return tr("Rank %1").arg(labels[index]); };
        m_chart->setBars(std::move(bars));
        markRank();
    }

    void markRank()
    {
        const auto bar = std::ranges::find(m_barRanks, bench().rank());
        m_chart->setSelected(bar == m_barRanks.end() ? std::nullopt
                                                     : std::optional(int(bar - m_barRanks.begin())));
        m_strip->setSelectedRank(bench().rank());
    }

    const Collective& collectiveAt(std::size_t row) const
    {
        const Table& table = *m_table->table();
        return m_shown->all[std::get<std::int64_t>(table.cell(row, *table.findColumn("id")))];
    }

    /// The one that was asked for, or else the costliest.
    void selectFirst()
    {
        if (m_shown || !m_table->table())
            return;
        m_shown = m_all;
        m_stripSection->setVisible(m_table->table()->rowCount() > 0);
        std::optional<std::size_t> best;
        const auto weight = [this](std::size_t row) {
            const Collective& one = collectiveAt(row);
            return std::tuple(!m_wantedId.empty() && idOf(one) == m_wantedId, one.cost, one.transfer);
        };
        for (std::size_t row = 0; row < m_table->table()->rowCount(); ++row) {
            if (!best || weight(row) > weight(*best))
                best = row;
        }
        m_wantedId.clear();
        if (best) {
            showRow(*best);
            m_table->selectWhere("id", idOf(collectiveAt(*best)));
        }
    }

    std::string idOf(const Collective& one) const { return std::to_string(&one - m_shown->all.data()); }

    QString verdictOf(const Collective& one) const
    {
        if (!one.split)
            return m_shown->groups[one.group].size == 1
                       ? tr("The group has only this member.")
                       : tr("No other member was captured, so its waiting is not known.");
        const QString rank = QString::number(one.awaited);
        const QString cost = formatDuration(one.cost);
        if (one.awaitedMissing)
            return tr("Rank %1, which was not captured, came last. The captured members waited %2 for it on average.")
                .arg(rank, cost);
        if (one.last != one.awaited)
            return tr("Rank %1 took the least time and the others %2 more on average, although rank %3 started last.")
                .arg(rank, cost)
                .arg(one.last);
        if (one.count == 2)
            return tr("Rank %1 came last, which cost the other rank %2.").arg(rank, cost);
        return tr("Rank %1 came last, which cost each of the others %2 on average.").arg(rank, cost);
    }

    void showRow(std::size_t row)
    {
        if (!m_shown)
            return;
        m_current = &collectiveAt(row);
        const Collective& one = *m_current;
        const Participant& shortest = m_shown->shortestOf(one);
        QStringList facts{toQString(kindName(one.kind)), toQString(m_shown->groups[one.group].name)};
        if (one.step != kNoStep)
            facts.append(tr("step %1").arg(one.step));
        if (one.bytes != kNoBytes)
            facts.append(formatBytes(one.bytes));
        const std::string_view name = m_shown->nameOf(shortest);
        m_stripSection->setTitle(toQString(name.substr(0, name.find('('))));
        m_stripSection->setSubtitle(facts.join(QStringLiteral(" · ")));
        m_stripSection->setRemark(verdictOf(one));
        const bool hasPlace = placeOf(shortest).has_value();
        const bool isTransfer = one.kind == OperationKind::Send && one.count == 2;
        m_showSend->setVisible(hasPlace && isTransfer);
        m_showReceive->setVisible(hasPlace && isTransfer);
        m_showAll->setVisible(hasPlace);
        m_strip->setCollective(m_shown, m_current);
    }

    void showEnd(OperationKind kind)
    {
        if (!m_shown)
            return;
        for (const Participant& member : m_shown->membersOf(*m_current)) {
            if (const auto place = placeOf(member); place && member.operation->kind == kind)
                bench().showPlace(*place);
        }
    }

    /// The member that waited least beside the one that waited most.
    void showMembers()
    {
        if (!m_shown)
            return;
        const Participant& shortest = m_shown->shortestOf(*m_current);
        const Participant& longest =
            *std::ranges::max_element(m_shown->membersOf(*m_current), {},
                                      [](const Participant& each) { return each.operation->duration; });
        const std::set ranks{shortest.rank, longest.rank};
        const Place place = placeOf(longest).value_or(*placeOf(shortest));
        bench().showSideBySide({ranks.begin(), ranks.end()});
        bench().showPlace(place);
    }

    JobRunner m_jobs{this};
    std::shared_ptr<const Collectives> m_all;
    std::shared_ptr<const Collectives> m_shown; ///< What the table's ids refer to. Null while it loads.
    const Collective* m_current = nullptr;
    QString m_wantedGroup;
    std::string m_wantedId;
    std::vector<int> m_barRanks;
    StatePanel* m_state = nullptr;
    Section* m_waiting = nullptr;
    Chart* m_chart = nullptr;
    QComboBox* m_group = nullptr;
    ReportTable* m_table = nullptr;
    Section* m_stripSection = nullptr;
    CollectiveStrip* m_strip = nullptr;
    QAbstractButton* m_showSend = nullptr;
    QAbstractButton* m_showReceive = nullptr;
    QAbstractButton* m_showAll = nullptr;
    LinkSection* m_links = nullptr;
    ReportTable* m_bandwidth = nullptr;
    ReportTable* m_arrivals = nullptr;
    ReportTable* m_groups = nullptr;
};

} // namespace

Page* makeCommunicationPage(Workbench& bench)
{
    return new CommunicationPage(bench);
}

} // namespace stepscope

#include "views/operators/operators_page.h"

#include "model/reports/operator_table.h"
#include "model/reports/profiler_tables.h"
#include "views/look/section.h"
#include "views/look/state_panel.h"
#include "views/operators/calls_panel.h"
#include "views/operators/operator_sources.h"
#include "views/shell/image_export.h"
#include "views/shell/job_runner.h"
#include "views/shell/scope_watch.h"
#include "views/tables/report_table.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QStackedWidget>
#include <QTabBar>

namespace stepscope {
namespace {

using Form = OperatorSource::Form;

class OperatorsPage final : public Page {
    Q_DECLARE_TR_FUNCTIONS(OperatorsPage)

public:
    explicit OperatorsPage(Workbench& bench) : Page(bench)
    {
        makeTables();
        m_tabs->setObjectName(QStringLiteral("sources"));
        m_tabs->setAccessibleName(tr("Kind of work"));
        m_tabs->setExpanding(false);
        m_grouping->setObjectName(QStringLiteral("grouping"));
        m_grouping->setAccessibleName(tr("Grouping"));
        m_grouping->addItems({tr("By name"), tr("By type"), tr("By name and input shapes")});
        m_bars->setObjectName(QStringLiteral("top-types"));
        m_chart->setCollapsible();
        m_list->addControl(m_grouping);

        auto* content = new QWidget;
        auto* column = new QVBoxLayout(content);
        column->setContentsMargins(24, 12, 24, 8);
        column->setSpacing(16);
        column->addWidget(m_tabs);
        column->addWidget(m_chart);
        column->addWidget(m_list, 1);
        m_states = new StatePanel(content);
        auto* whole = new QVBoxLayout(this);
        whole->setContentsMargins({});
        whole->addWidget(m_states);

        connect(m_tabs, &QTabBar::currentChanged, this, [this] { showSource(); });
        connect(m_grouping, &QComboBox::currentIndexChanged, this, [this] { showSource(); });
        m_bars->chosen = [this](std::size_t bar) { selectType(m_bars->bars()[bar].name.toStdString()); };
        addCommand(CommandMenu::Export, tr("Table as CSV…"), {}, [this] { currentTable()->exportCsv(); });
        addCommand(CommandMenu::Export, tr("Chart as picture…"), {},
                   [this] { exportImage(this->bench(), QStringLiteral("top-types.png"), *m_chart); });
    }

    void select(const QString& subject) override
    {
        m_subject = subject.toStdString();
        if (!m_sourceJobs.isBusy())
            showSubject();
    }

private:
    ReportTable* addTable(TableSetup setup)
    {
        setup.hidden.emplace_back("rank");
        setup.followsFind = true;
        setup.emptyText = tr("There is nothing of this kind in the chosen steps.");
        auto* table = new ReportTable(bench(), std::move(setup));
        m_tables->addWidget(table);
        return table;
    }

    ReportTable* addCallsTable(TableSetup setup)
    {
        setup.hidden.emplace_back("kind");
        setup.scaleKey = "name";
        ReportTable* view = addTable(std::move(setup));
        view->setExpander({"tree", "category", "name", "input_shapes", "parallel"},
                          [this](const Table& table, std::size_t row) {
                              const OperatorRow& shown = static_cast<const OperatorTable&>(table).rows()[row];
                              return makeCallsPanel(bench(), m_shownQuery.grouping, shown.figures.key);
                          });
        return view;
    }

    void makeTables()
    {
        // Kernels have no callees, and only among annotations and other slices does the category tell much.
        m_kernels = addCallsTable({.name = QStringLiteral("kernels"),
                                   .title = tr("Device kernels"),
                                   .hidden = {"name", "category", "self_us"},
                                   .barKey = "total_us"});
        m_hostCalls = addCallsTable({.name = QStringLiteral("operators"),
                                     .title = tr("Operators"),
                                     .hidden = {"category"},
                                     .barKey = "self_us"});
        m_otherCalls =
            addCallsTable({.name = QStringLiteral("other-calls"), .title = tr("Calls"), .barKey = "self_us"});
        m_reported = addTable({.name = QStringLiteral("reported-operators"),
                               .title = tr("Operators"),
                               .hidden = {"unit"},
                               .barKey = "percent"});
        m_types = addTable(
            {.name = QStringLiteral("reported-types"), .title = tr("Operator types"), .barKey = "total_us"});
        m_flops = addTable({.name = QStringLiteral("flops"), .title = tr("FLOPs")});
        m_counters = addTable({.name = QStringLiteral("counters"), .title = tr("Counters")});
        m_aggregate = addTable({.name = QStringLiteral("aggregate"), .title = tr("All by category")});

        m_types->setExpander({"type"}, [this](const Table& table, std::size_t row) {
            auto* members = new ReportTable(bench(), {.name = QStringLiteral("operators-of-type"),
                                                      .title = tr("Operators"),
                                                      .hidden = {"rank", "unit", "type"},
                                                      .fitRows = 8,
                                                      .nested = true});
            Scope scope = unitScope();
            scope.options["type"] = plainText(table.cell(row, 0), Unit::Text);
            members->loadReport("reported-operators", scope);
            return members;
        });
    }

    void refresh(Changes /*changes*/) override
    {
        if (!m_scope.hasChanged(bench()))
            return;
        m_tableJobs.cancel();
        if (m_states->showIfUnavailable(bench().rankEntry())) {
            m_sourceJobs.cancel();
            return;
        }
        m_sourceJobs.run(
            [rank = bench().rankEntry()->rank, scope = bench().scope()](const std::stop_token& stop) {
                return sourcesOf(*rank, scope.step, scope.baseline != nullptr, stop);
            },
            [this](OperatorSources sources) { showSources(std::move(sources)); },
            [this](const QString& message) { m_states->showFailed(message); });
    }

    void showSources(OperatorSources sources)
    {
        const QString chosen = m_tabs->tabText(m_tabs->currentIndex());
        m_sources = std::move(sources);
        {
            const QSignalBlocker quiet(m_tabs);
            while (m_tabs->count() > 0)
                m_tabs->removeTab(0);
            for (const OperatorSource& each : m_sources.all) {
                if (const int tab = m_tabs->addTab(each.title); each.title == chosen)
                    m_tabs->setCurrentIndex(tab);
            }
        }
        if (m_sources.all.empty()) {
            m_states->showNotRecorded(tr("This rank has no operators"),
                                      bench().advice(Topic::RecordOperators));
            return;
        }
        m_tabs->setVisible(m_sources.all.size() > 1);
        m_states->showContent();
        showSource();
        showSubject();
    }

    const OperatorSource& source() const { return m_sources.all[std::size_t(m_tabs->currentIndex())]; }
    Grouping grouping() const { return Grouping(m_grouping->currentIndex()); }
    ReportTable* currentTable() const { return static_cast<ReportTable*>(m_tables->currentWidget()); }

    Scope unitScope() const
    {
        Scope scope = bench().scope();
        scope.options["unit"] = source().unit.unit;
        return scope;
    }

    void showSource()
    {
        if (m_sources.all.empty())
            return;
        const OperatorSource& shown = source();
        m_chart->setVisible(!shown.bars.empty());
        m_chart->setTitle(shown.chartTitle);
        m_chart->setSubtitle(shown.summary);
        m_bars->setBars(shown.bars);
        m_list->setTitle(shown.title);
        m_list->setSubtitle(bench().scopeText());
        m_list->setRemark(shown.remark);
        m_grouping->setVisible(shown.form == Form::Calls || shown.form == Form::Reported);
        m_tableJobs.cancel();

        const auto showReport = [this](ReportTable* table, std::string_view report, const Scope& scope) {
            m_tables->setCurrentWidget(table);
            table->loadReport(report, scope);
        };
        if (shown.form == Form::Calls) {
            m_tables->setCurrentWidget(shown.kind == WorkKind::Device      ? m_kernels
                                       : shown.kind < WorkKind::Annotation ? m_hostCalls
                                                                           : m_otherCalls);
            loadOperators({.grouping = grouping(), .kind = shown.kind});
        } else if (shown.form == Form::Reported && grouping() == Grouping::Type) {
            m_tables->setCurrentWidget(m_types);
            m_types->setTable(typesTable(shown.unit));
        } else if (shown.form == Form::Reported) {
            showReport(m_reported, "reported-operators", unitScope());
        } else if (shown.form == Form::Flops) {
            showReport(m_flops, "flops", bench().scope());
        } else if (shown.form == Form::Counters) {
            showReport(m_counters, "counters", bench().scope());
        } else {
            showReport(m_aggregate, "aggregate", bench().scope());
        }
    }

    /// The totals come at once, and the columns that need a scan follow.
    void loadOperators(const OperatorQuery& query)
    {
        if (query.grouping != m_shownQuery.grouping || query.kind != m_shownQuery.kind)
            currentTable()->setTable(nullptr); // Open rows would be of the old grouping.
        m_shownQuery = query;
        const auto tableOf = [run = bench().run(), scope = bench().scope()](OperatorQuery asked,
                                                                            OperatorDetail detail) {
            asked.detail = detail;
            return [run, scope, asked](const std::stop_token& stop) -> TablePtr {
                return OperatorTable::make(*run, scope, asked, stop);
            };
        };
        if (query.grouping == Grouping::Shapes) {
            currentTable()->load(tableOf(query, OperatorDetail::Metrics));
            return;
        }
        currentTable()->load(tableOf(query, OperatorDetail::Totals));
        m_tableJobs.run(tableOf(query, OperatorDetail::Metrics),
                        [this](TablePtr table) { currentTable()->setTable(std::move(table)); });
    }

    void selectType(const std::string& type)
    {
        if (source().form == Form::Flops) {
            m_flops->selectWhere("scope", type);
        } else if (source().form == Form::Reported) {
            m_grouping->setCurrentIndex(int(Grouping::Type));
            m_types->selectWhere("type", type, true);
        } else {
            const bool isType = grouping() != Grouping::Type &&
                                std::ranges::any_of(m_sources.operators, [&](const Operator& each) {
                                    return each.key.kind == source().kind && each.key.type == type;
                                });
            currentTable()->selectWhere(isType ? "type" : "name", type);
        }
    }

    /// Goes to the tab that has the operator or type that another page asked for.
    void showSubject()
    {
        const std::string subject = std::exchange(m_subject, {});
        if (subject.empty())
            return;
        auto found = std::ranges::find(m_sources.operators, subject,
                                       [](const Operator& each) { return each.key.name; });
        const bool isName = found != m_sources.operators.end();
        if (!isName)
            found = std::ranges::find(m_sources.operators, subject,
                                      [](const Operator& each) { return each.key.type; });
        for (int tab = 0; found != m_sources.operators.end() && tab < m_tabs->count(); ++tab) {
            const OperatorSource& each = m_sources.all[std::size_t(tab)];
            const bool isReported = each.form == Form::Reported && each.unit.unit == found->key.category;
            if (isReported || (each.form == Form::Calls && each.kind == found->key.kind)) {
                m_tabs->setCurrentIndex(tab);
                m_grouping->setCurrentIndex(int(isName ? Grouping::Name : Grouping::Type));
                currentTable()->selectWhere(isReported && !isName ? "type" : "name", subject, true);
                return;
            }
        }
    }

    QTabBar* m_tabs = new QTabBar;
    QComboBox* m_grouping = new QComboBox;
    RankedBars* m_bars = new RankedBars(tr("Top types"));
    Section* m_chart = new Section({}, m_bars);
    QStackedWidget* m_tables = new QStackedWidget;
    Section* m_list = new Section({}, m_tables);
    StatePanel* m_states = nullptr;
    ReportTable* m_kernels = nullptr;
    ReportTable* m_hostCalls = nullptr;
    ReportTable* m_otherCalls = nullptr;
    ReportTable* m_reported = nullptr;
    ReportTable* m_types = nullptr;
    ReportTable* m_flops = nullptr;
    ReportTable* m_counters = nullptr;
    ReportTable* m_aggregate = nullptr;
    OperatorSources m_sources;
    OperatorQuery m_shownQuery;
    std::string m_subject;
    ScopeWatch m_scope;
    JobRunner m_sourceJobs{this};
    JobRunner m_tableJobs{this};
};

} // namespace

Page* makeOperatorsPage(Workbench& bench)
{
    return new OperatorsPage(bench);
}

} // namespace stepscope

#include "views/efficiency/efficiency_page.h"

#include "model/core/quantities.h"
#include "model/reports/efficiency_reports.h"
#include "views/charts/stacked_rows.h"
#include "views/efficiency/peaks_editor.h"
#include "views/efficiency/roofline.h"
#include "views/look/legend.h"
#include "views/look/section.h"
#include "views/look/state_panel.h"
#include "views/look/widgets.h"
#include "views/shell/job_runner.h"
#include "views/shell/scope_watch.h"
#include "views/tables/report_table.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLocale>

namespace stepscope {
namespace {

class EfficiencyPage final : public Page {
    Q_DECLARE_TR_FUNCTIONS(EfficiencyPage)

public:
    explicit EfficiencyPage(Workbench& bench) : Page(bench)
    {
        m_headline->setObjectName(QStringLiteral("efficiency-headline"));
        for (QLabel* label : {m_headline, m_explanation}) {
            label->setWordWrap(true);
            label->setMinimumWidth(1);
        }
        auto* content = new QWidget;
        auto* column = new QVBoxLayout(content);
        column->setContentsMargins({});
        column->setSpacing(2);
        column->addWidget(m_headline);
        column->addWidget(m_explanation);
        auto* beside = new QHBoxLayout;
        beside->setSpacing(32);
        beside->addWidget(makeRoofline(), 2, Qt::AlignTop);
        beside->addWidget(makeOperators(), 3, Qt::AlignTop);
        column->addSpacing(18);
        column->addLayout(beside);
        column->addSpacing(18);
        column->addWidget(makeClasses());
        column->addSpacing(22);
        column->addWidget(makeModules());
        column->addStretch();
        m_states = new StatePanel(content);
        makeScrollingColumn()->addWidget(m_states);
        addCommand(CommandMenu::Export, tr("Operators as CSV…"), {}, [this] { m_operators->exportCsv(); });
        addCommand(CommandMenu::Export, tr("Modules as CSV…"), {}, [this] { m_modules->exportCsv(); });
    }

    /// An operator's name, and on a second line its shapes.
    void select(const QString& subject) override
    {
        m_subject = subject.toStdString();
        if (!m_jobs.isBusy())
            showSubject();
    }

private:
    QWidget* makeRoofline()
    {
        m_roofline->setObjectName(QStringLiteral("roofline"));
        m_roofline->chosen = [this](std::size_t point) { selectRow(m_roofline->operatorAt(point)); };
        m_rooflineSection = new Section(tr("Roofline"), m_roofline);
        m_rooflineSection->setExplanation(tr(
            "A point for each operator and shape, with an area in proportion to its time. The further below its roof, the more there is to win."));
        m_rooflineSection->addLink(tr("Enter peaks…"), [this] {
            editPeaks(this, m_device, m_shown->stored->peaks, [this] { load(); });
        });
        return m_rooflineSection;
    }

    QWidget* makeOperators()
    {
        m_operators = new ReportTable(bench(), {.name = QStringLiteral("device-operators"),
                                                .title = tr("Operators by shape"),
                                                .columns = {"name", "input_shapes", "win_us", "peak_percent",
                                                            "device_us", "tflops", "gbps", "count", "class"},
                                                .sortKey = "win_us",
                                                .barKey = "win_us",
                                                .fitRows = 11,
                                                .followsFind = true,
                                                .scaleKey = "name"});
        connect(m_operators, &ReportTable::currentRowChanged, this,
                [this](std::size_t row) { m_roofline->selectOperator(row); });
        m_operatorSection = new Section(tr("Time to win"), m_operators);
        m_operatorSection->setExplanation(tr(
            "Each operator's device time, less the least that the device's peaks allow. Double-click a row to see its longest kernel on the timeline."));
        m_operatorSection->addLink(tr("Show the calls"), [this] {
            const std::size_t row = m_operators->currentRow().value_or(0);
            if (const DeviceOperator* op =
                    row < m_shown->operators.size() ? m_shown->operators[row].op : nullptr)
                bench().showPage(QStringLiteral("operators"),
                                 toQString(op->isAttributed ? op->name : op->kernel));
        });
        return m_operatorSection;
    }

    QWidget* makeClasses()
    {
        m_classes->setObjectName(QStringLiteral("classes"));
        auto* section = new Section(tr("Device time by class and phase"), m_classes);
        section->addBody(m_legend, 0);
        return section;
    }

    QWidget* makeModules()
    {
        m_modules = new ReportTable(
            bench(), {.name = QStringLiteral("modules"),
                      .title = tr("Modules"),
                      .hidden = {"rank", "depth"},
                      .barKey = "self_us",
                      .fitRows = 14,
                      .followsFind = true,
                      .emptyText = tr("No kernel was launched within a module or annotation. %1")
                                       .arg(bench().advice(Topic::RecordStacks)),
                      .scaleKey = "module",
                      .treeKey = "module"});
        m_moduleKey->setAccessibleName(tr("Grouping"));
        m_moduleKey->addItems({tr("By module"), tr("By line of Python")});
        connect(m_moduleKey, &QComboBox::activated, this, [this] { loadModules(); });
        auto* section = new Section(tr("Modules"), m_modules);
        section->addControl(m_moduleKey);
        return section;
    }

    void refresh(Changes changes) override
    {
        if (m_scope.hasChanged(bench()) || changes.testFlag(Change::Theme))
            load();
    }

    void load()
    {
        if (m_states->showIfUnavailable(bench().rankEntry()))
            return m_jobs.cancel();
        const std::shared_ptr<const Rank> rank = bench().rankEntry()->rank;
        m_device = toQString(printable(rank->summary().deviceProperties.name));
        m_jobs.run(
            [rank, step = bench().step(), entered = savedPeaks(m_device)](const std::stop_token&) {
                Efficiency all = efficiencyOf(*rank, step, true, entered);
                // It has a page of its own, and much of it is waiting.
                std::erase_if(all.operators, [](const OperatorEfficiency& row) {
                    return row.op->kind == WorkClass::Communication;
                });
                std::erase_if(all.classes,
                              [](const ClassTotal& total) { return total.kind == WorkClass::Communication; });
                return std::make_shared<const Efficiency>(std::move(all));
            },
            [this](std::shared_ptr<const Efficiency> efficiency) {
                m_shown = std::move(efficiency);
                if (m_shown->operators.empty())
                    return m_states->showNotRecorded(tr("This rank has no device work in its steps."),
                                                     bench().advice(Topic::RecordDevice));
                showEfficiency();
            },
            [this](const QString& message) { m_states->showFailed(message); });
    }

    void loadModules()
    {
        Scope scope = bench().scope();
        scope.options["by"] = m_moduleKey->currentIndex() == 0 ? "module" : "source";
        m_modules->loadReport("modules", scope);
    }

    void showEfficiency()
    {
        const Efficiency& all = *m_shown;
        const QString device = m_device.isEmpty() ? tr("the device") : m_device;
        const QString rate =
            QLocale().toString(all.flops / double(std::max<Nanos>(1, all.stepTime)) / 1000, 'f', 1);
        m_headline->setText(all.flopsShare  ? tr("The step uses %1 of the FLOPs of %2, at %3 TFLOP/s")
                                                  .arg(formatShare(*all.flopsShare, 1), device, rate)
                            : all.flops > 0 ? tr("The step does %1 TFLOP/s on %2").arg(rate, device)
                                            : tr("Where the time of %1 goes").arg(device));
        QStringList sentences{all.coverage()};
        if (all.rated == 0)
            sentences << bench().advice(Topic::RecordShapes);
        else if (all.peaks.half == 0 || all.peaks.bandwidth == 0)
            sentences << tr("Some of its peaks are not known. Enter them to rate all work.");
        m_explanation->setText(sentences.join(u' '));

        m_roofline->setEfficiency(m_shown);
        m_rooflineSection->setVisible(all.rated > 0);
        m_operatorSection->setTitle(all.toWin > 0 ? tr("Time to win") : tr("Operators"));
        m_operatorSection->setSubtitle(
            bench().step() ? bench().scopeText()
                           : tr("%1, in %Ln steps", nullptr, int(all.steps)).arg(bench().scopeText()));
        m_operators->sortBy(all.toWin > 0 ? "win_us" : "device_us", true);
        m_operators->setTable(deviceOperatorTable(m_shown, bench().rank()));
        showClasses();
        loadModules();
        m_states->showContent();
        showSubject();
    }

    void showClasses()
    {
        const Nanos steps = std::max<Nanos>(1, m_shown->steps);
        const std::array<QString, 3> phases{tr("Forward and other"), tr("Backward"), tr("Optimizer")};
        std::vector<StackedRows::Row> rows;
        std::vector<Legend::Entry> entries;
        for (std::size_t phase = 0; phase < phases.size(); ++phase) {
            StackedRows::Row row{phases.at(phase)};
            Nanos sum = 0;
            for (const ClassTotal& total : m_shown->classes) {
                const Nanos time =
                    std::array{total.time - total.backward - total.optimizer, total.backward, total.optimizer}
                        .at(phase) /
                    steps;
                if (time > 0)
                    row.parts.push_back({classTitle(total.kind), Theme::current().fill(total.kind),
                                         double(time), formatDuration(time)});
                sum += time;
            }
            row.figure = formatDuration(sum);
            if (sum > 0)
                rows.push_back(std::move(row));
        }
        if (rows.size() == 1)
            rows.front().name = tr("A step");
        for (const ClassTotal& total : m_shown->classes)
            entries.push_back({classTitle(total.kind), Theme::current().fill(total.kind)});
        m_classes->setRows(std::move(rows));
        m_legend->setEntries(std::move(entries));
    }

    void selectRow(std::size_t row)
    {
        m_roofline->selectOperator(row);
        m_operators->selectRow(row);
    }

    void showSubject()
    {
        const std::string subject = std::exchange(m_subject, {});
        for (std::size_t row = 0; m_shown && !subject.empty() && row < m_shown->operators.size(); ++row) {
            const DeviceOperator& op = *m_shown->operators[row].op;
            if (subject == op.name || subject == op.name + '\n' + op.shapes)
                return selectRow(row);
        }
    }

    QLabel* m_headline = makeLabel({}, TextStyle::Headline);
    QLabel* m_explanation = makeLabel({}, TextStyle::Muted);
    Roofline* m_roofline = new Roofline;
    StackedRows* m_classes = new StackedRows(tr("Device time by class and phase"), Theme::rowHeight() + 2);
    Legend* m_legend = new Legend;
    QComboBox* m_moduleKey = new QComboBox;
    Section* m_rooflineSection = nullptr;
    Section* m_operatorSection = nullptr;
    ReportTable* m_operators = nullptr;
    ReportTable* m_modules = nullptr;
    StatePanel* m_states = nullptr;
    std::shared_ptr<const Efficiency> m_shown;
    QString m_device;
    std::string m_subject;
    ScopeWatch m_scope;
    JobRunner m_jobs{this};
};

} // namespace

Page* makeEfficiencyPage(Workbench& bench)
{
    return new EfficiencyPage(bench);
}

} // namespace stepscope

#include "views/pipeline/pipeline_page.h"

#include "model/export/mindspore_files.h"
#include "model/rank/pipeline/cpu_use.h"
#include "model/rank/reported/missing_parts.h"
#include "views/charts/flow_diagram.h"
#include "views/look/state_panel.h"
#include "views/look/widgets.h"
#include "views/pipeline/cpu_section.h"
#include "views/pipeline/operator_section.h"
#include "views/pipeline/pipeline_charts.h"
#include "views/tables/report_table.h"

#include <stepscope/recorder.h>

#include <QAbstractButton>
#include <QAction>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>

#include <algorithm>

namespace stepscope {
namespace {

struct Contents {
    std::vector<FlowStage> stages;

    std::shared_ptr<const Pipeline> pipeline;
    std::vector<Bottleneck> bottlenecks;
    std::vector<InputAdvice> advice;
    bool hasCpuUse = false;
    bool hasDatasetStages = false;
    std::optional<MissingPart> missing;

    bool isEmpty() const { return stages.empty() && !pipeline && !hasCpuUse && !hasDatasetStages; }
};

Contents contentsOf(const Rank& rank)
{
    STEPSCOPE_TASK("read data pipeline");
    Contents contents{inputFlow(rank), rank.result<Pipeline>()};
    if (contents.pipeline)
        contents.bottlenecks = findBottlenecks(*contents.pipeline);
    const bool isSlow = !contents.stages.empty() && contents.stages.front().atFault;
    if (const auto suspect = isSlow && contents.pipeline ? suspectOf(*contents.pipeline) : std::nullopt;
        suspect && suspect->rule == PipelineRule::QueueUsage)
        contents.bottlenecks.insert(contents.bottlenecks.begin(), *suspect);
    contents.advice = inputAdvice(rank);
    contents.hasCpuUse = rank.result<HostLoad>() != nullptr;
    contents.hasDatasetStages = rank.result<DatasetStages>() != nullptr;
    contents.missing = whyMissing(rank, ProfilePart::Pipeline);
    if (const auto queues = whyMissing(rank, ProfilePart::Queues); queues && queues->failed)
        contents.missing = queues;
    return contents;
}

class PipelinePage final : public Page {
    Q_DECLARE_TR_FUNCTIONS(PipelinePage)

public:
    explicit PipelinePage(Workbench& bench) : Page(bench)
    {
        auto* content = new QWidget;
        auto* column = new QVBoxLayout(content);
        column->setContentsMargins(0, 0, 0, 0);
        column->setSpacing(24);
        m_flowSection->addBody(m_flow, 0);
        m_exportLink = m_flowSection->addLink(tr("Export MindSpore files"), [this] { exportFiles(); });
        m_exportAction =
            addCommand(CommandMenu::Export, tr("MindSpore pipeline files…"), {}, [this] { exportFiles(); });
        m_flow->chosen = [this](std::size_t stage) {
            m_charts->highlight(chartNameOf(m_flow->stages()[stage].stage));
        };
        m_operators->chosen = [this](std::optional<PipelineOperator> op) {
            m_cpu->setSubject(m_rank, std::move(op));
        };
        for (QWidget* part :
             std::initializer_list<QWidget*>{m_flowSection, m_operators, m_adviceSection, m_charts, m_cpu})
            column->addWidget(part);
        addTable(column, "pipeline", tr("Queues of the pipeline"), {"rank"});
        addTable(
            column, "pipeline-summary", tr("Pipeline summary"),
            {"rank", "op_ids", "op_names", "per_pipeline_time", "per_push_queue_time", "per_batch_time"});
        addTable(column, "dataset", tr("Dataset stages"), {"rank"});
        column->addStretch(1);
        m_panel = new StatePanel(content);
        m_panel->setObjectName(QStringLiteral("pipeline-state"));
        makeScrollingColumn()->addWidget(m_panel, 1);
    }

    void select(const QString& subject) override { m_operators->choose(subject); }

private:
    struct TableSection {
        std::string report;
        Section* section;
        ReportTable* table;
    };

    void addTable(QVBoxLayout* column, const std::string& report, const QString& title,
                  std::vector<std::string> hidden)
    {
        const std::string mainKey = report == "dataset" ? "total_us" : "";
        auto* table = new ReportTable(bench(), {.name = toQString(report),
                                                .title = title,
                                                .hidden = std::move(hidden),
                                                .sortKey = mainKey,
                                                .barKey = mainKey,
                                                .fitRows = 12});
        m_tables.push_back({report, new Section(title, table), table});
        column->addWidget(m_tables.back().section);
    }

    void refresh(Changes changes) override
    {
        const RankEntry* entry = bench().rankEntry();
        const std::shared_ptr<const Rank> rank = entry ? entry->rank : nullptr;
        if (rank && rank == std::exchange(m_rank, rank) && !changes.testFlag(Change::Theme))
            return;
        m_jobs.cancel();
        m_exportAction->setEnabled(false);
        if (m_panel->showIfUnavailable(entry))
            return m_rank.reset();
        m_jobs.run([rank](const std::stop_token&) { return contentsOf(*rank); },
                   [this](Contents contents) { showContents(std::move(contents)); },
                   [this](const QString& message) { m_panel->showFailed(message); });
    }

    void showContents(Contents contents)
    {
        const bool failed = contents.missing && contents.missing->failed;
        if (contents.isEmpty() && failed)
            return m_panel->showFailed(contents.missing->text());
        if (contents.isEmpty())
            return m_panel->showNotRecorded(tr("No input pipeline was recorded."),
                                            contents.missing ? contents.missing->text()
                                                             : bench().advice(Topic::RecordInput));
        m_panel->showContent();
        const bool exports = contents.pipeline || contents.hasDatasetStages;
        m_exportLink->setVisible(exports);
        m_exportAction->setEnabled(exports);
        m_flowSection->setSubtitle(tr("rank %1, whole capture").arg(bench().rank()));
        m_flowSection->setExplanation(flowExplanation(contents.stages));
        m_flowSection->setRemark(failed ? contents.missing->text()
                                 : contents.stages.empty()
                                     ? tr("The host and device queues were not recorded.")
                                     : QString());
        m_flow->setStages(std::move(contents.stages));
        // A job of their own, so that the tree and the charts are not built in one turn of the event loop.
        m_jobs.run([rank = m_rank,
                    theme = &Theme::current()](const std::stop_token&) { return batchCharts(*rank, *theme); },
                   [this](std::vector<TitledLines> charts) { m_charts->setCharts(std::move(charts)); });
        m_operators->setPipeline(m_rank, contents.pipeline, contents.bottlenecks);
        showAdvice(contents);
        for (const TableSection& each : m_tables) {
            const bool hasRows =
                each.report == "dataset" ? contents.hasDatasetStages : contents.pipeline != nullptr;
            each.section->setVisible(hasRows);
            if (hasRows)
                each.table->loadReport(each.report, bench().scope());
        }
    }

    void showAdvice(const Contents& contents)
    {
        delete m_adviceList;
        m_adviceList = new QWidget;
        m_adviceList->setObjectName(QStringLiteral("advice"));
        auto* grid = new QGridLayout(m_adviceList);
        grid->setContentsMargins(0, 0, 0, 0);
        grid->setHorizontalSpacing(24);
        grid->setVerticalSpacing(6);
        grid->setColumnStretch(0, 1);
        grid->setColumnStretch(1, 1);
        int row = 0;
        const auto add = [&](const QString& evidence, const QString& advice, TextStyle style) {
            grid->addWidget(makeHairline(), row++, 0, 1, 2);
            for (int column = 0;
                 QLabel* label : {makeLabel(evidence, style),
                                  makeLabel(advice, style == TextStyle::Strong ? style : TextStyle::Muted)}) {
                label->setWordWrap(true);
                label->setAlignment(Qt::AlignTop);
                grid->addWidget(label, row, column++);
            }
            ++row;
        };
        std::vector<Bottleneck> found = contents.bottlenecks;
        std::ranges::stable_partition(found, &Bottleneck::verdict);
        for (const InputAdvice& each : contents.advice) {
            // Two rules can rest on the same numbers.
            if (const auto same = std::ranges::find(found, each.evidence, &Bottleneck::evidence);
                same == found.end())
                found.push_back({.evidence = each.evidence, .advice = each.advice});
            else if (same->advice != each.advice)
                same->advice += u' ' + each.advice;
        }
        for (const Bottleneck& each : found)
            add(each.evidence, each.advice, each.verdict ? TextStyle::Strong : TextStyle::Body);
        m_adviceSection->setRemark(row == 0 ? tr("What was recorded meets none of the rules.") : QString());
        m_adviceSection->addBody(m_adviceList, 0);
    }

    void exportFiles()
    {
        const QString folder = QFileDialog::getExistingDirectory(this, tr("Export MindSpore files"));
        if (!folder.isEmpty())
            bench().exportTo(toPath(folder),
                             [run = bench().run(), scope = bench().scope(), check = bench().outputCheck()](
                                 const Path& target, const std::stop_token& stop) {
                                 ExportFolder files(target, check);
                                 exportMindsporeFiles(*run, scope, files, stop);
                             });
    }

    StatePanel* m_panel;
    Section* m_flowSection = new Section(tr("Data pipeline"));
    FlowDiagram* m_flow = new FlowDiagram;
    OperatorSection* m_operators = new OperatorSection;
    Section* m_adviceSection = new Section(tr("Bottlenecks and advice"));
    QWidget* m_adviceList = nullptr;
    ChartGrid* m_charts = new ChartGrid(2);
    CpuSection* m_cpu = new CpuSection;
    std::vector<TableSection> m_tables;
    QAbstractButton* m_exportLink;
    QAction* m_exportAction;
    std::shared_ptr<const Rank> m_rank;
    JobRunner m_jobs{this};
};

} // namespace

Page* makePipelinePage(Workbench& bench)
{
    return new PipelinePage(bench);
}

} // namespace stepscope

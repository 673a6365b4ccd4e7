#include "views/sql/sql_page.h"

#include "model/core/quantities.h"
#include "model/sql/query.h"
#include "views/look/section.h"
#include "views/look/splitter_memory.h"
#include "views/look/state_panel.h"
#include "views/shell/job_runner.h"
#include "views/shell/report_export.h"
#include "views/sql/query_library.h"
#include "views/sql/sql_editor.h"
#include "views/tables/report_table.h"

#include <QAction>
#include <QBoxLayout>
#include <QElapsedTimer>
#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSplitter>

namespace stepscope {
namespace {

constexpr std::size_t kMostRowsShown = 200'000;

struct Answer {
    QueryResult result;
    Nanos elapsed = 0;
};

class SqlPage final : public Page {
    Q_DECLARE_TR_FUNCTIONS(SqlPage)

public:
    explicit SqlPage(Workbench& bench)
        : Page(bench), m_table(new ReportTable(bench, {.name = QStringLiteral("query"),
                                                       .title = tr("Result"),
                                                       .emptyText = tr("The query returned no rows.")})),
          m_states(new StatePanel(m_table)), m_result(new Section(tr("Result"), m_states))
    {
        layOut();
        addCommands();
        m_library->queryChosen = [this](const QString& sql) {
            m_editor->replaceText(sql);
            run();
        };
        m_library->columnChosen = [this](const QString& name) {
            m_editor->insertPlainText(name);
            m_editor->setFocus();
        };
        connect(m_table, &ReportTable::rowActivated, this, [this](std::size_t row) { openSlice(row); });
        m_editor->setPlainText(exampleQueries()[1].sql);
        showIdle(tr("No result yet"));
    }

    void select(const QString& subject) override
    {
        if (!subject.isEmpty())
            m_library->queryChosen(subject);
    }

private:
    void layOut()
    {
        m_editor->setObjectName(QStringLiteral("editor"));
        m_editor->setAccessibleName(tr("Query"));
        m_run->setObjectName(QStringLiteral("run"));
        m_cancel->setObjectName(QStringLiteral("cancel"));
        auto* query = new Section(tr("Query"), m_editor);
        query->setSubtitle(tr("SQLite, read-only, over all ranks and steps"));
        query->addLink(tr("Save…"), [this] { saveQuery(); });
        query->addControl(m_cancel);
        query->addControl(m_run);
        m_exportAll = m_result->addLink(tr("Export all rows"), [this] { exportAll(); });

        auto* rows = new QSplitter(Qt::Vertical);
        rows->addWidget(query);
        rows->addWidget(m_result);
        query->setContentsMargins(20, 16, 24, 12);
        m_result->setContentsMargins(20, 12, 24, 8);
        auto* columns = new QSplitter;
        columns->addWidget(m_library);
        columns->addWidget(rows);
        for (QSplitter* splitter : {rows, columns}) {
            splitter->setChildrenCollapsible(false);
            splitter->setStretchFactor(1, 1);
        }
        rows->setSizes({230, 600});
        columns->setSizes({280, 900});
        rememberSizes(rows, QStringLiteral("sql/rows"));
        rememberSizes(columns, QStringLiteral("sql/columns"));
        auto* whole = new QVBoxLayout(this);
        whole->setContentsMargins(8, 0, 0, 0);
        whole->addWidget(columns);
        setFocusProxy(m_editor);
    }

    void addCommands()
    {
        connect(m_run, &QPushButton::clicked, this, [this] { run(); });
        connect(m_cancel, &QPushButton::clicked, this, [this] { cancel(); });
        addCommand(CommandMenu::Page, tr("Run the query"), {}, [this] { run(); })
            ->setShortcuts(
                {QKeyCombination(Qt::CTRL, Qt::Key_Return), QKeyCombination(Qt::CTRL, Qt::Key_Enter)});
        addCommand(CommandMenu::Page, tr("Cancel the query"), QKeyCombination(Qt::CTRL, Qt::Key_Period),
                   [this] { cancel(); });
        addCommand(CommandMenu::Page, tr("Save the query…"), QKeySequence::Save, [this] { saveQuery(); });
        QAction* remove =
            addCommand(CommandMenu::Page, tr("Delete the saved query"), QKeySequence::Delete, [this] {
                if (!m_library->currentSavedName().isEmpty() &&
                    confirms(tr("Delete the saved query %1?").arg(m_library->currentSavedName())))
                    reportingErrors([this] { m_library->removeCurrent(); });
            });
        remove->setShortcutContext(Qt::WidgetShortcut);
        remove->setEnabled(false);
        m_library->addAction(remove);
        m_library->setContextMenuPolicy(Qt::ActionsContextMenu);
        connect(m_library, &QTreeWidget::currentItemChanged, remove, [library = m_library, remove] {
            remove->setEnabled(!library->currentSavedName().isEmpty());
        });
        addCommand(CommandMenu::Export, tr("Result as CSV…"), {}, [this] { exportAll(); });
    }

    void refresh(Changes changes) override
    {
        if (std::exchange(m_isNew, false)) {
            reportingErrors([this] { m_library->loadSaved(); });
            run();
        } else if (changes.testFlag(Change::Run) && !m_sql.empty()) {
            start(); // More ranks have loaded, or the files were read again.
        }
    }

    void run()
    {
        m_sql = m_editor->toPlainText().toStdString();
        start();
    }

    void start()
    {
        setRunning(true);
        m_states->showLoading(tr("Running the query…"));
        m_jobs.run(
            [run = bench().run(), sql = m_sql](const std::stop_token& stop) {
                QElapsedTimer timer;
                timer.start();
                return Answer{runQuery(run, sql, stop, kMostRowsShown), timer.nsecsElapsed()};
            },
            [this](const Answer& answer) { showAnswer(answer); },
            [this](const QString& message) {
                setRunning(false);
                m_states->showFailed(message);
            });
    }

    void cancel()
    {
        if (!m_jobs.isBusy())
            return;
        m_jobs.cancel();
        m_sql.clear();
        showIdle(tr("The query was cancelled"));
    }

    void showIdle(const QString& title)
    {
        setRunning(false);
        m_states->showNotRecorded(title, tr("Press Ctrl+Enter to run the query."));
    }

    void setRunning(bool running)
    {
        m_cancel->setEnabled(running);
        m_result->setSubtitle({});
        m_result->setRemark({});
        m_exportAll->hide();
    }

    void showAnswer(const Answer& answer)
    {
        setRunning(false);
        m_table->setTable(nullptr);
        m_table->setFilter({});
        m_table->resetColumns();
        m_table->setTable(answer.result.table);
        m_states->showContent();
        m_result->setSubtitle(formatDuration(answer.elapsed));
        m_exportAll->setVisible(answer.result.hasMore);
        if (answer.result.hasMore)
            m_result->setRemark(tr("Only the first %Ln rows are shown.", nullptr, int(kMostRowsShown)));
        else if (namesSlices(*answer.result.table))
            m_result->setRemark(tr("Double-click a row to see its slice on the timeline."));
    }

    void openSlice(std::size_t row)
    {
        m_searches.run([run = bench().run(), table = m_table->table(),
                        row](const std::stop_token& stop) { return findSlice(*run, *table, row, stop); },
                       [this](const std::optional<Place>& place) {
                           if (place)
                               bench().showPlace(*place);
                           else
                               emit bench().message(
                                   tr("This row names no slice. Select rank, and id or start_ns."));
                       });
    }

    void exportAll()
    {
        if (m_sql.empty())
            return;
        exportWholeTable(bench(), QStringLiteral("query"),
                         [run = bench().run(), sql = m_sql](const std::stop_token& stop) {
                             return runQuery(run, sql, stop).table;
                         });
    }

    bool confirms(const QString& question)
    {
        QMessageBox box(QMessageBox::Question, tr("Saved queries"), question,
                        QMessageBox::Yes | QMessageBox::No, this);
        box.setTextFormat(Qt::PlainText);
        return box.exec() == QMessageBox::Yes;
    }

    void saveQuery()
    {
        const QString selected = m_library->currentSavedName();
        const QString name =
            QInputDialog::getText(this, tr("Save the query"), tr("Name:"), QLineEdit::Normal, selected)
                .trimmed();
        reportingErrors([&] {
            if (!name.isEmpty() && (name == selected || !m_library->hasSaved(name) ||
                                    confirms(tr("Replace the saved query %1?").arg(name))))
                m_library->save(name, m_editor->toPlainText());
        });
    }

    void reportingErrors(const std::function<void()>& work)
    {
        try {
            work();
        } catch (const Error& error) {
            emit bench().failed(QString::fromUtf8(error.what()));
        }
    }

    QueryLibrary* m_library = new QueryLibrary;
    SqlEditor* m_editor = new SqlEditor;
    QPushButton* m_run = new QPushButton(tr("Run"));
    QPushButton* m_cancel = new QPushButton(tr("Cancel"));
    ReportTable* m_table;
    StatePanel* m_states;
    Section* m_result;
    QAbstractButton* m_exportAll = nullptr;
    std::string m_sql; ///< Of the result shown or awaited.
    bool m_isNew = true;
    JobRunner m_jobs{this, JobRunner::Pool::Long};
    JobRunner m_searches{this};
};

} // namespace

Page* makeSqlPage(Workbench& bench)
{
    return new SqlPage(bench);
}

} // namespace stepscope

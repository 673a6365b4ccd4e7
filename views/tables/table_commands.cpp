#include "views/tables/table_commands.h"

#include "views/shell/job_runner.h"
#include "views/tables/table_columns.h"
#include "views/tables/table_view.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>

#include <algorithm>

namespace stepscope {
namespace {

class TableCommands final : public QObject {
    Q_DECLARE_TR_FUNCTIONS(TableCommands)

public:
    TableCommands(TableView& view, TableColumns& columns) : QObject(&view), m_view(view), m_columns(columns)
    {
        view.addCommand(tr("Copy the rows"), QKeySequence::Copy, [this] { copyRows(); });
        view.addCommand(tr("Copy the cell"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, [this] { copyCell(); });
        view.addCommand(tr("Sort by this column"), Qt::CTRL | Qt::Key_Down,
                        [this] { m_columns.sortBy(currentColumn()); });
        view.addCommand(tr("Move the column left"), Qt::CTRL | Qt::SHIFT | Qt::Key_Left,
                        [this] { m_columns.move(currentColumn(), -1); });
        view.addCommand(tr("Move the column right"), Qt::CTRL | Qt::SHIFT | Qt::Key_Right,
                        [this] { m_columns.move(currentColumn(), 1); });
        view.addCommand(tr("Choose the columns…"), {}, [this] { offerColumns({}); });
        view.setContextMenuPolicy(Qt::ActionsContextMenu);
        view.horizontalHeader()->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(view.horizontalHeader(), &QWidget::customContextMenuRequested, this,
                &TableCommands::offerColumns);
    }

private:
    int currentColumn() const
    {
        return m_view.currentIndex().isValid() ? m_view.currentIndex().column() : m_view.firstColumn();
    }

    void offerColumns(QPoint inHeader)
    {
        auto* menu = new QMenu(&m_view);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        m_columns.fillMenu(*menu);
        menu->popup(m_view.horizontalHeader()->mapToGlobal(inHeader));
    }

    void copyCell() const
    {
        const TableModel& rows = m_view.rows();
        if (const QModelIndex at = m_view.currentIndex(); at.isValid())
            QGuiApplication::clipboard()->setText(
                toQString(plainText(rows.cell(at.row(), at.column()), rows.column(at.column()).unit)));
    }

    void copyRows()
    {
        std::vector<std::pair<int, int>> ranges;
        for (const QItemSelectionRange& range : m_view.selectionModel()->selection())
            ranges.emplace_back(range.top(), range.bottom() + 1);
        m_copying.run(
            [table = m_view.rows().table(), order = m_view.rows().rows(), ranges,
             shown = m_columns.shown()](const std::stop_token& stop) mutable {
                // With moved columns, several ranges cover the same rows.
                std::ranges::sort(ranges);
                RowOrder rows;
                int next = 0;
                for (const auto& [begin, end] : ranges) {
                    for (next = std::max(next, begin); next < end; ++next)
                        rows.push_back((*order)[std::size_t(next)]);
                }
                return clipboardText(*table, rows, shown, stop);
            },
            [](const QString& text) {
                if (!text.isEmpty())
                    QGuiApplication::clipboard()->setText(text);
            });
    }

    TableView& m_view;
    TableColumns& m_columns;
    JobRunner m_copying{this};
};

} // namespace

void addTableCommands(TableView& view, TableColumns& columns)
{
    new TableCommands(view, columns);
}

} // namespace stepscope

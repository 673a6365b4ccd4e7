#include "views/sql/query_library.h"

#include "model/sql/query.h"
#include "views/look/widgets.h"

namespace stepscope {
namespace {

constexpr int kSqlRole = Qt::UserRole;

QTreeWidgetItem* addItem(QTreeWidgetItem* parent, const QString& text, const QString& explanation,
                         const QString& sql = {})
{
    auto* item = new QTreeWidgetItem(parent, {text});
    item->setToolTip(0, plainToolTip(text, explanation));
    item->setData(0, kSqlRole, sql);
    item->setSizeHint(0, {0, Theme::rowHeight()});
    return item;
}

} // namespace

QueryLibrary::QueryLibrary() : m_saved(addGroup(tr("Saved queries")))
{
    setObjectName(QStringLiteral("library"));
    setAccessibleName(tr("Queries and tables"));
    setHeaderHidden(true);
    setFrameShape(QFrame::NoFrame);
    setIndentation(14);
    setExpandsOnDoubleClick(false);
    m_saved->setHidden(true);

    QTreeWidgetItem* examples = addGroup(tr("Examples"));
    for (const ExampleQuery& example : exampleQueries())
        addItem(examples, example.title, example.sql, example.sql);
    QTreeWidgetItem* tables = addGroup(tr("Tables"));
    for (const SqlTable& table : sqlTables()) {
        const QString name = toQString(table.name);
        QTreeWidgetItem* item =
            addItem(tables, name, QCoreApplication::translate("Reports", table.report->description),
                    QStringLiteral("SELECT *\nFROM %1\nLIMIT 1000").arg(name));
        for (const Column& column : table.columns)
            addItem(item, toQString(column.key), column.explanation());
    }
    connect(this, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        if (const QString sql = item->data(0, kSqlRole).toString(); !sql.isEmpty())
            queryChosen(sql);
        else if (item->parent())
            columnChosen(item->text(0));
    });
}

QTreeWidgetItem* QueryLibrary::addGroup(const QString& title)
{
    auto* group = new QTreeWidgetItem(this, {title});
    group->setFont(0, Theme::font(TextStyle::Strong));
    group->setSizeHint(0, {0, Theme::rowHeight() + 6});
    group->setFlags(Qt::ItemIsEnabled);
    group->setExpanded(true);
    return group;
}

void QueryLibrary::loadSaved()
{
    const QMap<QString, QString> queries = m_store.load();
    qDeleteAll(m_saved->takeChildren());
    for (const auto& [name, sql] : queries.asKeyValueRange())
        addItem(m_saved, name, sql, sql);
    m_saved->setHidden(queries.isEmpty());
}

void QueryLibrary::save(const QString& name, const QString& sql)
{
    m_store.save(name, sql);
    loadSaved();
}

void QueryLibrary::removeCurrent()
{
    if (const QString name = currentSavedName(); !name.isEmpty()) {
        m_store.remove(name);
        loadSaved();
    }
}

bool QueryLibrary::hasSaved(const QString& name) const
{
    return m_store.load().contains(name);
}

QString QueryLibrary::currentSavedName() const
{
    return currentItem() && currentItem()->parent() == m_saved ? currentItem()->text(0) : QString();
}

} // namespace stepscope

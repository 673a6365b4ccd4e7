#include "views/memory/holder_section.h"

#include "model/reports/memory_rows.h"
#include "views/charts/flame_graph.h"
#include "views/tables/report_table.h"

#include <QCheckBox>
#include <QComboBox>

namespace stepscope {

HolderSection::HolderSection(Workbench& bench)
    : Section({}), m_bench(bench), m_key(new QComboBox), m_allFrames(new QCheckBox(tr("Library frames"))),
      m_compare(addLink({},
                        [this] {
                            m_since = m_since ? std::nullopt : std::optional(m_time);
                            load();
                        })),
      m_flame(new FlameGraph),
      m_table(new ReportTable(bench, {.name = QStringLiteral("memory-stacks"),
                                      .title = tr("Holders"),
                                      .hidden = {"rank", "device"},
                                      .barKey = "bytes",
                                      .fitRows = 8,
                                      .followsFind = true,
                                      .emptyText = tr("No recorded block was alive then.")}))
{
    m_key->setObjectName(QStringLiteral("memory-holder-key"));
    m_key->setAccessibleName(tr("What a holder is"));
    m_key->addItems({tr("By stack"), tr("By line"), tr("By module"), tr("By operator"), tr("By kind")});
    m_key->setCurrentIndex(int(HolderKey::Source));
    addControl(m_allFrames);
    addControl(m_key);
    addBody(m_flame, 0);
    addBody(m_table, 0);
    m_table->setExpander({"source", "operator", "module", "stack", "kind"},
                         [this](const Table& table, std::size_t row) { return makeBlocksOf(table, row); });
    connect(m_key, &QComboBox::currentIndexChanged, this, &HolderSection::load);
    connect(m_allFrames, &QCheckBox::toggled, this, &HolderSection::load);
}

void HolderSection::setMoment(const MemoryPicture& picture, Nanos time, Scope scope)
{
    const bool hasLines = std::ranges::any_of(picture.blocks->stacks, &MemoryStack::source);
    if (const QSignalBlocker quiet(m_key); !hasLines && m_key->currentIndex() == int(HolderKey::Source))
        m_key->setCurrentIndex(int(HolderKey::Operator));
    m_picture = picture;
    m_time = time;
    m_scope = std::move(scope);
    load();
}

void HolderSection::load()
{
    if (!m_picture.device)
        return;
    const bool hasBlocks = m_picture.device->allocations.has_value();
    for (QWidget* part : std::initializer_list<QWidget*>{m_key, m_compare, m_flame, m_table})
        part->setVisible(hasBlocks);
    m_allFrames->setVisible(m_picture.device->allocator.has_value());
    m_compare->setText(m_since ? tr("Stop comparing") : tr("Compare from here"));
    setSubtitle(momentText(m_picture, m_time));
    m_scope.baseline = m_bench.baseline();
    m_scope.options["by"] = kHolderKeys.at(m_key->currentIndex());
    m_scope.options["since"] = m_since ? optionText(m_picture, *m_since) : "";
    setRemark(!hasBlocks ? tr("This profile records how much memory is in use, but not who allocated it.")
              : m_since == m_time ? tr("Click another moment to see what has grown.")
              : m_since           ? tr("Compared with %1.").arg(momentText(m_picture, *m_since))
              : m_scope.baseline  ? tr("Compared with the peak of the baseline.")
                                  : QString());
    m_table->loadReport("memory-stacks", m_scope);
    m_jobs.run([run = m_bench.run(), scope = m_scope, hasAllFrames = m_allFrames->isChecked()](
                   const std::stop_token&) { return FlameData::of(holderTree(*run, scope, hasAllFrames)); },
               [this](FlameData flame) { m_flame->setData(std::move(flame)); });
}

QWidget* HolderSection::makeBlocksOf(const Table& table, std::size_t row)
{
    const std::string key(m_scope.option("by"));
    auto* blocks = new ReportTable(m_bench, {.name = QStringLiteral("memory-blocks"),
                                             .title = tr("Blocks of one holder"),
                                             .hidden = {"rank", "device", "stack"},
                                             .sortKey = "bytes",
                                             .fitRows = 6,
                                             .nested = true});
    Scope own = m_scope;
    own.options["holder"] = plainText(table.cell(row, *table.findColumn(key)), Unit::Text);
    blocks->loadReport("memory-blocks", own);
    return blocks;
}

} // namespace stepscope

#include "views/ranks/sizes_editor.h"

#include "views/look/settings.h"
#include "views/look/widgets.h"
#include "views/shell/run_key.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSpinBox>

namespace stepscope {
namespace {

constexpr int kLargestSize = 1 << 14;
constexpr const char* kSizesKey = "parallelSizes"; // By run: tensor, pipeline and data.

} // namespace

SizesEditor::SizesEditor(const Run& run) : m_runKey(runKey(run.paths).join(u'\n'))
{
    setToolTip(plainToolTip(tr(
        "The files do not say how the job is divided. Type its tensor, pipeline and data-parallel sizes to group the ranks by them.")));
    (new QHBoxLayout(this))->setContentsMargins({});
    const QVariantList saved = Settings().value(kSizesKey).toMap().value(m_runKey).toList();
    m_tensor = addBox(tr("Tensor"), Axis::Tensor, saved.value(0).toInt());
    m_pipeline = addBox(tr("Pipeline"), Axis::Pipeline, saved.value(1).toInt());
    m_data = addBox(tr("Data"), Axis::Data, saved.value(2).toInt());
    if (!saved.isEmpty())
        adopt();
}

QSpinBox* SizesEditor::addBox(const QString& title, Axis axis, int value)
{
    auto* box = new QSpinBox;
    box->setObjectName(QStringLiteral("size-%1").arg(int(axis)));
    box->setAccessibleName(title);
    box->setRange(1, kLargestSize);
    box->setValue(value);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setKeyboardTracking(false);
    box->setFixedWidth(2 * Theme::rowHeight());
    layout()->addWidget(makeLabel(title, TextStyle::Muted));
    layout()->addWidget(box);
    connect(box, &QSpinBox::valueChanged, this, [this, axis] {
        if (axis != Axis::Data)
            suggestDataSize();
        adopt();
        Settings settings;
        QVariantMap all = settings.value(kSizesKey).toMap();
        all[m_runKey] = QVariantList{m_tensor->value(), m_pipeline->value(), m_data->value()};
        settings.setValue(kSizesKey, all);
        changed();
    });
    return box;
}

void SizesEditor::adopt()
{
    m_typed = {.tensor = m_tensor->value(), .data = m_data->value(), .pipeline = m_pipeline->value()};
}

void SizesEditor::suggest(const RankMeasures& measures)
{
    m_rankCount = int(measures.run()->ranks.size() + measures.missingRanks().size());
    if (m_typed)
        return;
    const QSignalBlocker quiet(m_pipeline);
    for (const RankMeasures::OfRank& own : measures.ranks())
        m_pipeline->setValue(std::max(m_pipeline->value(), own.stage.value_or(0) + 1));
    suggestDataSize();
}

/// The rest of the job is the likeliest.
void SizesEditor::suggestDataSize()
{
    const QSignalBlocker quiet(m_data);
    m_data->setValue(m_rankCount / m_tensor->value() / m_pipeline->value());
}

} // namespace stepscope

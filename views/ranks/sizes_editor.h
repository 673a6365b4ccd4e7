#pragma once

#include "model/run/rank_measures.h"

#include <QCoreApplication>
#include <QWidget>

#include <functional>

class QSpinBox;

namespace stepscope {

/// Where the user types how a job is divided, when its files do not say. It remembers that for the run.
class SizesEditor : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(SizesEditor)

public:
    explicit SizesEditor(const Run& run);

    const std::optional<ParallelSizes>& typed() const { return m_typed; }
    /// Shows the likeliest sizes, unless the user has typed any.
    void suggest(const RankMeasures& measures);

    std::function<void()> changed;

private:
    QSpinBox* addBox(const QString& title, Axis axis, int value);
    void suggestDataSize();
    void adopt();

    QString m_runKey;
    std::optional<ParallelSizes> m_typed;
    int m_rankCount = 0;
    QSpinBox* m_tensor;
    QSpinBox* m_pipeline;
    QSpinBox* m_data;
};

} // namespace stepscope

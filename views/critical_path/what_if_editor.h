#pragma once

#include "model/run/replay/what_if.h"

#include <QCoreApplication>
#include <QWidget>

class QCheckBox;
class QStringListModel;
class QVBoxLayout;

namespace stepscope {

/// The causes to take away, and a factor for each of some names.
class WhatIfEditor final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(WhatIfEditor)

public:
    explicit WhatIfEditor(std::function<void()> changed);

    /// Leaves out rows that have no name yet.
    WhatIf whatIf() const;
    /// Starts at a half. A name that has a row already is not added again.
    void addFactor(const QString& name);
    /// What the name fields offer.
    void setNames(const QStringList& names);
    void setHasManyRanks(bool hasMany);
    void clear();

private:
    class FactorRow;

    std::function<void()> m_changed;
    std::vector<QCheckBox*> m_causes;
    std::vector<FactorRow*> m_factors;
    QVBoxLayout* m_factorLayout;
    QStringListModel* m_names;
    bool m_hasManyRanks = false;
};

} // namespace stepscope

#include "views/overview/findings_panel.h"

#include "views/common/widgets.h"

#include <QCoreApplication>
#include <QGridLayout>
#include <QLabel>

namespace stepscope {

QWidget* makeFindingsPanel(Workbench& bench, QWidget* keyFigures)
{
    auto* panel = new QWidget;
    QLabel* headline = makeLabel(toQString(bench.run()->name), TextStyle::Headline);
    QLabel* scope = makeLabel(bench.scopeText(), TextStyle::Muted);
    headline->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QObject::connect(&bench, &Workbench::changed, scope,
                     [&bench, scope] { scope->setText(bench.scopeText()); });

    auto* grid = new QGridLayout(panel);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(0, 1);
    grid->addWidget(headline, 0, 0);
    grid->addWidget(scope, 1, 0);
    grid->addWidget(keyFigures, 0, 1, 2, 1, Qt::AlignTop);
    return panel;
}

} // namespace stepscope

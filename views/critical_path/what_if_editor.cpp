#include "views/critical_path/what_if_editor.h"

#include "views/look/widgets.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QCheckBox>
#include <QCompleter>
#include <QLabel>
#include <QLineEdit>
#include <QLocale>
#include <QRegularExpressionValidator>
#include <QSlider>
#include <QStringListModel>

namespace stepscope {

class WhatIfEditor::FactorRow final : public QWidget {
public:
    FactorRow(WhatIfEditor& editor, const QString& text) : name(new QLineEdit(text))
    {
        name->setObjectName(QStringLiteral("what-if-name"));
        name->setPlaceholderText(WhatIfEditor::tr("Operator, kernel or module; * for all"));
        name->setAccessibleName(WhatIfEditor::tr("What to scale"));
        name->setCursorPosition(0);
        auto* completer = new QCompleter(editor.m_names, name);
        completer->setFilterMode(Qt::MatchContains);
        completer->setCaseSensitivity(Qt::CaseInsensitive);
        name->setCompleter(completer);
        ranks->setObjectName(QStringLiteral("what-if-ranks"));
        ranks->setPlaceholderText(WhatIfEditor::tr("All ranks"));
        ranks->setAccessibleName(WhatIfEditor::tr("Ranks, such as 0,4-7"));
        ranks->setToolTip(ranks->accessibleName());
        ranks->setValidator(new QRegularExpressionValidator(
            QRegularExpression(QStringLiteral(R"((\d{1,6}(-\d{1,6})?(,\d{1,6}(-\d{1,6})?)*)?)")), ranks));
        ranks->setFixedWidth(fontMetrics().averageCharWidth() * 13);
        m_factor->setObjectName(QStringLiteral("what-if-factor"));
        m_factor->setAccessibleName(WhatIfEditor::tr("Its time, in percent of now"));
        m_factor->setRange(0, 200);
        m_factor->setSingleStep(5);
        QLabel* figure = makeLabel({}, TextStyle::Strong);
        figure->setMinimumWidth(fontMetrics().horizontalAdvance(QStringLiteral("× 0.000")));
        connect(m_factor, &QSlider::valueChanged, this, [figure](int percent) {
            figure->setText(QStringLiteral("× ") + QLocale().toString(percent / 100.0, 'f', 2));
        });
        m_factor->setValue(50);

        const auto changed = [&editor] { editor.m_changed(); };
        connect(m_factor, &QSlider::valueChanged, this, changed);
        connect(name, &QLineEdit::editingFinished, this, changed);
        connect(ranks, &QLineEdit::editingFinished, this, changed);
        QAbstractButton* remove = makeLink(WhatIfEditor::tr("Remove"), [this, &editor] {
            std::erase(editor.m_factors, this);
            hide();
            deleteLater();
            editor.m_changed();
        });
        auto* fields = new QHBoxLayout;
        fields->addWidget(name, 1);
        fields->addWidget(ranks);
        auto* slider = new QHBoxLayout;
        slider->addWidget(m_factor, 1);
        slider->addWidget(figure);
        slider->addWidget(remove);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(0, 8, 0, 0);
        column->addLayout(fields);
        column->addLayout(slider);
        ranks->setVisible(editor.m_hasManyRanks);
    }

    ~FactorRow() override
    {
        // A field that loses the focus as it goes would report an edit.
        name->disconnect();
        ranks->disconnect();
    }
    Q_DISABLE_COPY_MOVE(FactorRow)

    Scale scale() const
    {
        return {name->text().toStdString(), m_factor->value() / 100.0,
                parseRanks(ranks->text().toStdString()).value_or(std::vector<int>())};
    }

    QLineEdit* name;
    QLineEdit* ranks = new QLineEdit;

private:
    QSlider* m_factor = new QSlider(Qt::Horizontal);
};

WhatIfEditor::WhatIfEditor(std::function<void()> changed)
    : m_changed(std::move(changed)), m_factorLayout(new QVBoxLayout), m_names(new QStringListModel(this))
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    // By StepCause.
    for (const QString& title : {tr("The data were always ready"), tr("The host took no time"),
                                 tr("The host never waited for the device"), tr("Copies took no time"),
                                 tr("Transfers between ranks took no time")}) {
        auto* box = new QCheckBox(title);
        box->setObjectName(QStringLiteral("without-") + toQString(kCauseKeys.at(m_causes.size())));
        connect(box, &QCheckBox::clicked, this, [this] { m_changed(); });
        column->addWidget(m_causes.emplace_back(box));
    }
    column->addLayout(m_factorLayout);
    column->addSpacing(6);
    column->addWidget(makeLink(tr("Scale an operator, module or rank"), [this] { addFactor({}); }), 0,
                      Qt::AlignLeft);
    column->addStretch();
}

WhatIf WhatIfEditor::whatIf() const
{
    WhatIf change;
    for (std::size_t cause = 0; cause < m_causes.size(); ++cause) {
        if (m_causes[cause]->isChecked())
            change += WhatIf::without(StepCause(cause));
    }
    for (const FactorRow* row : m_factors) {
        if (!row->name->text().isEmpty())
            change.scales.push_back(row->scale());
    }
    return change;
}

void WhatIfEditor::addFactor(const QString& name)
{
    auto row = std::ranges::find(m_factors, name, [](const FactorRow* each) { return each->name->text(); });
    if (row == m_factors.end()) {
        row = m_factors.insert(row, new FactorRow(*this, name));
        m_factorLayout->addWidget(*row);
    }
    if (name.isEmpty())
        (*row)->name->setFocus();
    m_changed();
}

void WhatIfEditor::setNames(const QStringList& names)
{
    if (m_names->stringList() != names)
        m_names->setStringList(names);
}

void WhatIfEditor::setHasManyRanks(bool hasMany)
{
    m_hasManyRanks = hasMany;
    for (const FactorRow* row : m_factors)
        row->ranks->setVisible(hasMany);
}

void WhatIfEditor::clear()
{
    for (QCheckBox* box : m_causes)
        box->setChecked(false);
    qDeleteAll(std::exchange(m_factors, {}));
    m_changed();
}

} // namespace stepscope

#include "model/core/quantities.h"
#include "model/rank/efficiency/efficiency.h"
#include "model/rank/reported/operator_types.h"
#include "model/rank/steps/step_times.h"
#include "views/charts/chart.h"
#include "views/look/theme.h"
#include "views/overview/card.h"
#include "views/overview/ranked_list.h"

#include <QBoxLayout>
#include <QCoreApplication>

#include <algorithm>

namespace stepscope {
namespace {

constexpr int kTopTypes = 5;

class OperatorsCard final : public Card {
    Q_DECLARE_TR_FUNCTIONS(OperatorsCard)

public:
    OperatorsCard(Workbench& bench, QWidget* content)
        : Card(bench, tr("Operators"), content,
               {ProfilePart::Operators, tr("No operators were recorded."), Topic::RecordOperators}),
          m_chart(new Chart(tr("Time by operator type"))), m_list(new RankedList(tr("Top operator types")))
    {
        setObjectName(QStringLiteral("operators-card"));
        m_list->setObjectName(QStringLiteral("top-types"));
        setExplanation(tr(
            "The five classes or types of operator that take the most time, and all the others together. Shares are of the time of all, which may run side by side."));
        addDataLink(tr("Details"), [this, &bench] {
            bench.showPage(m_hasClasses ? QStringLiteral("efficiency") : QStringLiteral("operators"));
        });
        const int side = kTopTypes * Theme::rowHeight() + 56;
        m_chart->setFixedSize(side, side);
        auto* row = new QHBoxLayout(content);
        row->setContentsMargins(0, 0, 0, 0);
        row->setSpacing(24);
        row->addWidget(m_chart);
        row->addWidget(m_list, 1);
        connect(m_chart, &Chart::clicked, this, [this](int slice) { m_list->setSelected(slice); });
    }

private:
    struct Shown {
        UnitTypes top;
        std::vector<WorkClass> classes; ///< As its types, if those are classes.
        QString device;
        std::size_t steps = 0; ///< To divide by. 0: the totals know no steps.
    };

    static QString subtitleOf(const std::string& unit)
    {
        if (unit == unitKey(OperatorUnit::AiCore))
            return tr("by type, on the AI Core");
        if (unit == unitKey(OperatorUnit::AiCpu))
            return tr("by type, on the AI CPU");
        if (unit == unitKey(OperatorUnit::Gpu))
            return tr("by type, on the GPU");
        return unit == "host" || unit == unitKey(OperatorUnit::Cpu) ? tr("by type, on the host")
                                                                    : tr("by type");
    }

    static Shown byClass(const Efficiency& all, const Rank& rank)
    {
        Shown shown{.device = toQString(printable(rank.summary().deviceProperties.name)),
                    .steps = std::size_t(all.steps)};
        TypeTotal rest;
        for (const ClassTotal& total : all.classes) {
            if (total.kind == WorkClass::Communication)
                continue;
            if (total.kind == WorkClass::Other || shown.classes.size() == kTopTypes) {
                rest = {{}, rest.count + total.calls, rest.total + total.time};
            } else {
                shown.classes.push_back(total.kind);
                shown.top.types.push_back({classTitle(total.kind).toStdString(), total.calls, total.time});
            }
        }
        if (rest.total > 0)
            shown.top.types.push_back(rest);
        return shown;
    }

    Read reader() override
    {
        return [this, step = bench().step()](const Rank& rank, const std::stop_token&) -> Show {
            if (const Efficiency all = efficiencyOf(rank, step, true); all.computing > 0)
                return [this, shown = byClass(all, rank)] { show(shown); };
            std::vector<UnitTypes> units = operatorTypes(rank, step, true);
            if (units.empty())
                return {};
            Shown shown{std::move(units.front())};
            shown.top.types = topTypes(shown.top.types, kTopTypes);
            if (!shown.top.wholeCapture && !rank.summary().findStep(kNoStep))
                shown.steps = stepsOf(rank.summary(), step).size();
            return [this, shown] { show(shown); };
        };
    }

    void show(const Shown& shown)
    {
        const Theme& theme = Theme::current();
        const auto perStep = [&shown](Nanos time) { return time / std::max<Nanos>(1, Nanos(shown.steps)); };
        const Nanos total = shown.top.total();
        const bool ofOneStep = shown.steps > 0 && bench().step();
        Donut donut{.figure = formatDuration(perStep(total)),
                    .caption = ofOneStep         ? tr("in step %1").arg(*bench().step())
                               : shown.steps > 0 ? tr("per step")
                                                 : tr("in all")};
        std::vector<RankedList::Row> rows;
        for (const TypeTotal& type : shown.top.types) {
            const int index = int(rows.size());
            const bool isOther =
                index == kTopTypes || (!shown.classes.empty() && index == std::ssize(shown.classes));
            const QString name = isOther ? tr("Other") : toQString(printable(type.type));
            const QColor color = isOther                  ? theme.fill(Meaning::Idle)
                                 : !shown.classes.empty() ? theme.fill(shown.classes[index])
                                                          : theme.shade(Meaning::Compute, index, kTopTypes);
            donut.slices.push_back({name, color, double(perStep(type.total))});
            const std::uint64_t calls =
                std::max<std::uint64_t>(1, type.count / std::max<std::size_t>(1, shown.steps));
            rows.push_back(
                {name,
                 {formatDuration(perStep(type.total)), formatShare(double(type.total), double(total)),
                  tr("%1×").arg(formatCount(calls))},
                 tr("Executions in all: %1\nTime in all: %2 µs")
                     .arg(formatCount(type.count), formatScaled(type.total, 3)),
                 color,
                 isOther ? 0
                         : double(type.total) / double(std::max<Nanos>(1, shown.top.types.front().total))});
        }
        m_hasClasses = !shown.classes.empty();
        setSubtitle(!m_hasClasses            ? subtitleOf(shown.top.unit)
                    : shown.device.isEmpty() ? tr("by class, on the device")
                                             : tr("by class, on %1").arg(shown.device));
        m_chart->setDonut(std::move(donut));
        m_list->setRows(std::move(rows));
    }

    void clear() override { setSubtitle({}); }

    Chart* m_chart;
    RankedList* m_list;
    bool m_hasClasses = false;
};

} // namespace

Card* makeOperatorsCard(Workbench& bench)
{
    return new OperatorsCard(bench, new QWidget);
}

} // namespace stepscope

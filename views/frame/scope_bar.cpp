#include "views/frame/scope_bar.h"

#include "views/frame/choice_popup.h"
#include "views/frame/drop_button.h"
#include "views/frame/page_sidebar.h"
#include "views/look/widgets.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QRegularExpression>

#include <algorithm>

namespace stepscope {
namespace {

constexpr int kListWidth = 250;

/// A row per rank, after `offset` other rows.
Choices rankChoices(const RunPtr& run, int current, int offset)
{
    const RankEntry* entry = run->find(current);
    return {.prompt = ScopeBar::tr("Type a rank"),
            .count = int(run->ranks.size()) + offset,
            .current = offset + (entry ? int(entry - run->ranks.data()) : 0),
            .text =
                [run, offset](int row) {
                    return row < offset
                               ? ScopeBar::tr("All ranks")
                               : ScopeBar::tr("Rank %1").arg(run->ranks[std::size_t(row - offset)].number);
                },
            .remark = [run, offset](int row) -> QString {
                if (row < offset)
                    return {};
                const RankEntry& each = run->ranks[std::size_t(row - offset)];
                if (each.rank)
                    return toQString(printable(each.rank->summary().host)).left(18);
                return each.isPending() ? ScopeBar::tr("importing") : ScopeBar::tr("not read");
            }};
}

std::vector<int> numbersOf(const Run& run)
{
    std::vector<int> numbers(run.ranks.size());
    std::ranges::transform(run.ranks, numbers.begin(), &RankEntry::number);
    return numbers;
}

} // namespace

std::vector<int> parseRankList(const QString& text, const Run& run)
{
    static const QRegularExpression range(QStringLiteral(R"(^\s*(\d{1,9})(?:\s*-\s*(\d{1,9}))?\s*$)"));
    std::vector<int> ranks;
    for (const QString& part : text.split(u',', Qt::SkipEmptyParts)) {
        const QRegularExpressionMatch match = range.match(part);
        if (!match.hasMatch())
            return {};
        const int first = match.captured(1).toInt();
        const int last = match.captured(match.lastCapturedIndex()).toInt();
        for (const RankEntry& entry : run.ranks) {
            if (entry.number >= first && entry.number <= last)
                ranks.push_back(entry.number);
        }
    }
    return ranks;
}

ScopeBar::ScopeBar(Workbench& bench)
    : m_bench(bench), m_name(makeLabel({}, TextStyle::Strong)),
      m_rank(new DropButton(tr("Rank"), [this] { chooseRank(); })),
      m_step(new DropButton(tr("Step"), [this] { chooseStep(); })),
      m_compare(
          new DropButton(tr("Compare with"), [this] { m_compareMenu->popup(m_compare->dropPosition()); })),
      m_find(new QLineEdit)
{
    m_rank->setObjectName("rankSelector");
    m_step->setObjectName("stepSelector");
    m_compare->setObjectName("baselineSelector");
    m_find->setObjectName("find");
    m_name->setFixedWidth(PageSidebar::preferredWidth() + 1);
    m_find->setPlaceholderText(tr("Find operator or event"));
    m_find->setAccessibleName(m_find->placeholderText());
    m_find->setFixedWidth(17 * fontMetrics().height());
    m_find->installEventFilter(this);

    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(16, 4, 16, 8);
    line->setSpacing(8);
    for (QWidget* part : std::initializer_list<QWidget*>{m_name, m_rank, m_step, m_compare})
        line->addWidget(part);
    line->addStretch();
    line->addWidget(m_find);

    connect(m_find, &QLineEdit::textChanged, &bench, &Workbench::setFindText);
    connect(&bench, &Workbench::changed, this, &ScopeBar::refresh);
}

void ScopeBar::setTakesManyRanks(bool many)
{
    m_takesManyRanks = many;
    refresh(Change::Rank);
}

void ScopeBar::chooseRank()
{
    const RunPtr run = m_bench.run();
    if (!m_takesManyRanks || run->ranks.size() == 1) {
        Choices choices = rankChoices(run, m_bench.rank(), 0);
        choices.choose = [this, run](int row) { m_bench.setRank(run->ranks[std::size_t(row)].number); };
        return showChoices(std::move(choices), this, m_rank->dropPosition(), kListWidth);
    }
    const auto ranksOf = [run](int row) {
        return row == 0 ? numbersOf(*run) : std::vector{run->ranks[std::size_t(row - 1)].number};
    };
    Choices choices = rankChoices(run, m_bench.rank(), 1);
    choices.prompt = tr("Type ranks, such as 0-3, 8");
    choices.choose = [this, ranksOf](int row) { m_bench.setRanks(ranksOf(row)); };
    choices.isChecked = [this, ranksOf](int row) {
        return std::ranges::includes(m_bench.ranks(), ranksOf(row));
    };
    choices.toggle = [this, ranksOf, isChecked = choices.isChecked](int row) {
        std::vector<int> ranks;
        if (!isChecked(row))
            std::ranges::set_union(m_bench.ranks(), ranksOf(row), std::back_inserter(ranks));
        else
            std::ranges::set_difference(m_bench.ranks(), ranksOf(row), std::back_inserter(ranks));
        m_bench.setRanks(ranks.empty() ? std::vector{m_bench.rank()} : ranks);
    };
    choices.takeTyped = [this, run](const QString& typed) {
        const std::vector<int> ranks = parseRankList(typed, *run);
        if (ranks.size() > 1)
            m_bench.setRanks(ranks);
        return ranks.size() > 1;
    };
    showChoices(std::move(choices), this, m_rank->dropPosition(), kListWidth);
}

void ScopeBar::chooseStep()
{
    const std::vector<StepNumber> steps = m_bench.run()->stepNumbers();
    const auto at = std::ranges::lower_bound(steps, m_bench.step().value_or(kNoStep));
    showChoices(
        {.prompt = tr("Type a step"),
         .count = int(steps.size()) + 1,
         .current = m_bench.step() ? int(at - steps.begin()) + 1 : 0,
         .text =
             [steps](int row) {
                 return row == 0 ? tr("All steps") : tr("Step %1").arg(steps[std::size_t(row - 1)]);
             },
         .choose = [this,
                    steps](int row) { m_bench.setStep(row == 0 ? kNoStep : steps[std::size_t(row - 1)]); }},
        this, m_step->dropPosition(), kListWidth);
}

void ScopeBar::pickRank(std::function<void(int)> picked)
{
    const RunPtr run = m_bench.run();
    Choices choices = rankChoices(run, m_bench.rank(), 0);
    choices.choose = [run, picked = std::move(picked)](int row) {
        picked(run->ranks[std::size_t(row)].number);
    };
    showChoices(std::move(choices), this, m_compare->dropPosition(), kListWidth);
}

void ScopeBar::pickStep(std::function<void(StepNumber)> picked)
{
    const std::vector<StepNumber> steps = m_bench.run()->stepNumbers();
    showChoices({.prompt = tr("Type a step"),
                 .count = int(steps.size()),
                 .text = [steps](int row) { return tr("Step %1").arg(steps[std::size_t(row)]); },
                 .choose = [steps, picked = std::move(picked)](int row) { picked(steps[std::size_t(row)]); }},
                this, m_compare->dropPosition(), kListWidth);
}

void ScopeBar::moveRank(int direction)
{
    const std::vector<RankEntry>& ranks = m_bench.run()->ranks;
    const std::ptrdiff_t next = m_bench.rankEntry() - ranks.data() + direction;
    if (next >= 0 && next < std::ssize(ranks))
        m_bench.setRank(ranks[std::size_t(next)].number);
}

void ScopeBar::moveStep(int direction)
{
    std::vector<StepNumber> steps = m_bench.run()->stepNumbers();
    steps.insert(steps.begin(), kNoStep);
    const auto next =
        std::ranges::lower_bound(steps, m_bench.step().value_or(kNoStep)) - steps.begin() + direction;
    if (next >= 0 && next < std::ssize(steps))
        m_bench.setStep(steps[std::size_t(next)]);
}

void ScopeBar::focusFind()
{
    m_find->setFocus();
    m_find->selectAll();
}

bool ScopeBar::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto& key = *static_cast<QKeyEvent*>(event);
    if (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter)
        emit findNextRequested(key.modifiers().testFlag(Qt::ShiftModifier));
    else if (key.key() == Qt::Key_Escape)
        m_find->clear();
    else
        return false;
    return true;
}

void ScopeBar::refresh(Changes changes)
{
    if (m_find->text() != m_bench.findText())
        m_find->setText(m_bench.findText());
    const RunPtr& run = m_bench.run();
    if (!run)
        return;
    if (changes.testFlag(Change::Run)) {
        const QString name = toQString(printable(run->name));
        m_name->setText(m_name->fontMetrics().elidedText(name, Qt::ElideMiddle, m_name->width() - 8));
        m_name->setToolTip(plainToolTip(name, run->paths.empty() ? QString() : pathText(run->paths.front())));
    }
    const int chosen = m_takesManyRanks ? int(m_bench.ranks().size()) : 1;
    m_rank->setText(chosen > 1 ? tr("%Ln ranks", nullptr, chosen) : tr("Rank %1").arg(m_bench.rank()));
    m_step->setText(m_bench.step() ? tr("Step %1").arg(*m_bench.step()) : tr("All steps"));
    m_compare->setText(m_bench.baseline()
                           ? tr("Compared with %1").arg(toQString(printable(m_bench.baseline()->name)))
                           : tr("Compare with…"));
}

} // namespace stepscope

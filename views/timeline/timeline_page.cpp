#include "views/timeline/timeline_page.h"

#include "model/timeline/slice_lookup.h"
#include "views/look/splitter_memory.h"
#include "views/look/state_panel.h"
#include "views/look/widgets.h"
#include "views/timeline/details_pane.h"
#include "views/timeline/find_panel.h"
#include "views/timeline/path_switch.h"
#include "views/timeline/step_strip.h"
#include "views/timeline/timeline_canvas.h"
#include "views/timeline/timeline_commands.h"

#include <QAbstractButton>
#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSplitter>
#include <QTimer>

#include <QCheckBox>
#include <utility>

#include <ranges>

namespace stepscope {
namespace {

constexpr int kFilterPause = 700; // Milliseconds after typing, until the filter is saved.

class TimelinePage final : public Page {
    Q_DECLARE_TR_FUNCTIONS(TimelinePage)

public:
    explicit TimelinePage(Workbench& bench)
        : Page(bench), m_state(new TimelineState(this)), m_steps(new StepStrip(*m_state)),
          m_canvas(new TimelineCanvas(*m_state)), m_details(new DetailsPane(bench, *m_state, m_canvas)),
          m_path(new PathSwitch(*this, bench, *m_state, *m_canvas)), m_panel(new StatePanel(makeContent()))
    {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(m_panel);
        setFocusProxy(m_canvas);
        addTimelineCommands(*this, bench, *m_canvas, *m_steps, *m_details);
        connect(&bench, &Workbench::sideBySideRequested, this, [this] {
            m_areSummariesDue = true;
            m_isStepDue = this->bench().step().has_value();
            catchUp();
            goToWhatIsDue();
        });
        connect(m_state, &TimelineState::problemFound, &bench, &Workbench::failed);
        connect(m_state, &TimelineState::changed, this, &TimelinePage::follow);
        // The details may open over the slice, which is known only once they are laid out.
        connect(m_state, &TimelineState::selectionSought, m_canvas, &TimelineCanvas::scrollToSelection,
                Qt::QueuedConnection);
    }

    ~TimelinePage() override
    {
        delete m_panel; // Its widgets read the state until they are gone.
        m_state->disconnect();
        if (m_filterPause.isActive())
            m_state->rememberFilter();
    }

    bool takesManyRanks() const override { return true; }
    bool isComplete() const override { return Page::isComplete() && m_canvas->scene().isComplete(); }
    void findNext(bool backwards) override { m_details->finder().goToNext(backwards); }

    void select(const QString& subject) override
    {
        if (subject.isEmpty())
            return;
        bench().setFindText(subject);
        m_details->finder().find(subject);
        findNext(false);
    }

    void showPlace(const Place& place) override
    {
        m_duePlace = place;
        if (!m_state->isLoading())
            goToWhatIsDue();
    }

private:
    QWidget* makeToolBar()
    {
        m_filter->setObjectName(QStringLiteral("timeline-filter"));
        m_filter->setPlaceholderText(tr("Filter tracks"));
        m_filter->setAccessibleName(tr("Filter tracks"));
        m_filter->setClearButtonEnabled(true);
        m_filter->setFixedWidth(m_canvas->scene().metrics.names - 16);
        m_filterPause.setSingleShot(true);
        m_filterPause.setInterval(kFilterPause);
        connect(&m_filterPause, &QTimer::timeout, m_state, &TimelineState::rememberFilter);
        connect(m_filter, &QLineEdit::textChanged, this, [this](const QString& text) {
            m_state->setFilter(text);
            m_filterPause.start();
        });

        m_alignment->setObjectName(QStringLiteral("timeline-alignment"));
        m_alignment->setAccessibleName(tr("Alignment of the ranks"));
        m_alignment->addItems({tr("Align by wall clock"), tr("Align by collectives"),
                               tr("Align by step start"), tr("Align on the selected slice")});
        connect(m_alignment, &QComboBox::activated, this,
                [this](int index) { align(Alignment::Kind(index)); });
        m_hidden = makeLink({}, [this] { m_state->showHidden(); });
        m_hidden->setObjectName(QStringLiteral("timeline-hidden"));
        m_companions->setObjectName(QStringLiteral("timeline-companions"));
        m_companions->setToolTip(
            tr("Shows the traces beside this run that are no rank of it, such as a compiler's log."));
        connect(m_companions, &QCheckBox::toggled, this, &TimelinePage::showRanks);
        m_alignmentNote->setWordWrap(false);
        m_alignmentNote->setMinimumWidth(1);

        auto* bar = new QWidget;
        auto* row = new QHBoxLayout(bar);
        row->setContentsMargins(8, 4, 12, 4);
        row->setSpacing(14);
        row->addWidget(m_filter);
        row->addWidget(m_path);
        row->addWidget(m_companions);
        row->addWidget(m_alignment);
        row->addWidget(m_alignmentNote);
        row->addWidget(m_hidden);
        row->addStretch();
        row->addWidget(m_details->finder().controls());
        return bar;
    }

    QWidget* makeContent()
    {
        auto* tracks = new QWidget;
        auto* column = new QVBoxLayout(tracks);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addWidget(makeToolBar());
        column->addWidget(makeHairline());
        column->addWidget(m_steps);
        column->addWidget(m_canvas, 1);

        auto* splitter = new QSplitter(Qt::Vertical);
        splitter->setChildrenCollapsible(false);
        splitter->addWidget(tracks);
        splitter->addWidget(m_details);
        splitter->setStretchFactor(0, 1);
        splitter->setSizes({400, 13 * m_canvas->scene().metrics.lane});
        rememberSizes(splitter, QStringLiteral("timeline/splitter"));
        m_details->hide();
        return splitter;
    }

    void showRanks()
    {
        const RunPtr run = bench().run();
        std::vector<int> numbers = bench().ranks();
        if (m_companions->isChecked())
            numbers.insert_range(numbers.begin(), run->companions | std::views::reverse |
                                                      std::views::transform(&RankEntry::number));
        m_companions->setVisible(!run->companions.empty());
        m_state->showRanks(run, std::move(numbers));
    }

    void refresh(Changes changes) override
    {
        if (changes.testAnyFlags(Change::Run | Change::Rank))
            showRanks();
        if (changes.testFlag(Change::Step)) {
            m_isStepDue = true;
            if (m_state->alignment().kind == Alignment::Kind::StepStart && bench().step())
                align(Alignment::Kind::StepStart);
            else if (!m_state->isLoading())
                goToWhatIsDue();
        }
        if (changes.testAnyFlags(Change::Run | Change::Step))
            m_path->reload();
        if (changes.testFlag(Change::Find))
            m_details->finder().find(bench().findText());
    }

    void align(Alignment::Kind kind)
    {
        if (kind != Alignment::Kind::Slice) {
            const Nanos time = m_state->showsAll() ? 0 : m_state->view().timeAt(0.5);
            m_state->setAlignment({kind, bench().step() ? bench().step() : m_steps->stepAt(time)});
        } else if (m_state->selection()) {
            m_state->alignOnSelection();
        } else {
            showAlignment();
            emit bench().message(tr("Select the slice to align on first."));
        }
    }

    void showAlignment()
    {
        const Alignment& alignment = m_state->alignment();
        QStringList notes;
        if (alignment.kind == Alignment::Kind::StepStart && alignment.step.value_or(kNoStep) != kNoStep)
            notes += tr("At step %1.").arg(*alignment.step);
        if (alignment.kind == Alignment::Kind::Slice)
            notes += tr("At call %1 of %2.")
                         .arg(alignment.occurrence + 1)
                         .arg(toQString(printable(alignment.label.name)).left(40));
        if (m_state->axis().unaligned > 0)
            notes +=
                tr("%Ln ranks lack it and keep to the wall clock.", nullptr, int(m_state->axis().unaligned));
        m_alignment->setCurrentIndex(int(alignment.kind));
        m_alignment->setVisible(m_state->ranks().size() > 1);
        m_alignmentNote->setText(notes.join(u' '));
        m_alignmentNote->setVisible(m_state->ranks().size() > 1 && !notes.isEmpty());
    }

    void follow(Aspects aspects)
    {
        if (aspects.testFlag(Aspect::Rows)) {
            const std::size_t hidden = m_state->rows().hidden;
            m_hidden->setText(tr("Show %Ln hidden tracks", nullptr, int(hidden)));
            m_hidden->setVisible(hidden > 0);
            if (m_filter->text() != m_state->filter())
                m_filter->setText(m_state->filter());
        }
        if (!aspects.testFlag(Aspect::Ranks))
            return;
        showAlignment();
        if (m_state->ranks().empty()) {
            if (!m_panel->showIfUnavailable(bench().rankEntry()))
                m_panel->showNotRecorded(tr("This profile has no timeline."),
                                         bench().advice(Topic::RecordTimeline));
            return;
        }
        if (m_panel->state() != StatePanel::State::Content) {
            m_panel->showContent();
            if (!qobject_cast<QLineEdit*>(QApplication::focusWidget()))
                m_canvas->setFocus();
        }
        goToWhatIsDue();
    }

    void goToWhatIsDue()
    {
        if (m_state->ranks().empty() || m_state->isLoading())
            return;
        if (std::exchange(m_areSummariesDue, false) && m_state->ranks().size() > 1) {
            m_state->pinSummaries();
            m_canvas->scrollToRank(bench().rank());
        }
        if (std::exchange(m_isStepDue, false)) {
            const auto span = bench().step() ? m_steps->spanOfStep(*bench().step()) : std::nullopt;
            m_state->jumpTo(span ? Viewport::around(*span, StepStrip::kStepShare)
                                 : Viewport::of(m_state->axis().extent));
        }
        const auto place = std::exchange(m_duePlace, std::nullopt);
        const ShownRank* shown = place ? m_state->rankNumbered(place->rank) : nullptr;
        if (!shown)
            return;
        m_canvas->setFocus();
        m_placing.run(
            [rank = *shown, place = *place](const std::stop_token&) {
                const bool isKnown = place.track < rank.outline->tracks->all.size() &&
                                     rank.track(place.track).kind != TrackKind::Counter;
                return isKnown ? closestTo(rank, place.track, place.span) : sliceWithSpan(rank, place.span);
            },
            [this, place = *place](const std::optional<SliceRef>& ref) { goTo(place, ref); });
    }

    void goTo(const Place& place, const std::optional<SliceRef>& ref)
    {
        const ShownRank* shown = m_state->rankNumbered(place.rank);
        if (!shown)
            return;
        const TimeSpan span = shown->toAxis(place.span);
        m_state->clearSelection();
        m_state->setRange(ref ? std::nullopt : std::optional(MeasuredRange{span}));
        if (span.begin < span.end)
            m_state->jumpTo(Viewport::around(span, ref ? 0.2 : 0.6));
        else
            m_state->jumpTo(
                Viewport{span.begin, 0, double(m_state->axis().extent.end) / 200 + Viewport::kShortest}
                    .panned(-0.5));
        if (ref)
            m_state->select(*ref, TimelineState::Follow::Pan);
    }

    TimelineState* m_state;
    StepStrip* m_steps;
    TimelineCanvas* m_canvas;
    DetailsPane* m_details;
    PathSwitch* m_path;
    QLineEdit* m_filter = new QLineEdit;
    QTimer m_filterPause;
    QCheckBox* m_companions = new QCheckBox(tr("Other traces"));
    QComboBox* m_alignment = new QComboBox;
    QLabel* m_alignmentNote = makeLabel({}, TextStyle::Muted);
    QAbstractButton* m_hidden = nullptr;
    StatePanel* m_panel;
    bool m_isStepDue = false;
    bool m_areSummariesDue = false;
    std::optional<Place> m_duePlace;
    JobRunner m_placing{this};
};

} // namespace

Page* makeTimelinePage(Workbench& bench)
{
    return new TimelinePage(bench);
}

} // namespace stepscope

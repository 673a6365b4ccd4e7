#include "views/overview/findings_panel.h"

#include "model/core/quantities.h"
#include "model/findings/finding.h"
#include "views/look/widgets.h"
#include "views/shell/job_runner.h"

#include <QAbstractButton>
#include <QCoreApplication>
#include <QGridLayout>
#include <QLabel>
#include <QPainter>

namespace stepscope {
namespace {

/// A triangle for a problem and a dot for a hint, so that colour does not work alone.
class SeverityMark final : public QWidget {
public:
    explicit SeverityMark(Severity severity) : m_severity(severity)
    {
        setFixedSize(fontMetrics().height(), fontMetrics().height());
        setAccessibleName(severityTitle(severity));
        setToolTip(severityTitle(severity));
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = Theme::current();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        const QRectF box = QRectF(rect()).adjusted(1, 2, -1, -2);
        if (m_severity == Severity::Problem) {
            painter.setBrush(theme.error);
            painter.drawPolygon(
                QPolygonF({box.bottomLeft(), {box.center().x(), box.top()}, box.bottomRight()}));
        } else {
            painter.setBrush(theme.fill(Meaning::Communication));
            painter.drawEllipse(box.center(), box.height() / 2.6, box.height() / 2.6);
        }
    }

    Severity m_severity;
};

/// As much of a text as fits on one line. The tooltip has it all.
class OneLine final : public QLabel {
public:
    OneLine(const QString& text, const QString& more)
    {
        setTextFormat(Qt::PlainText);
        setText(text);
        setToolTip(plainToolTip(text + u'\n' + more));
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setPen(Theme::current().muted);
        painter.drawText(rect(), Qt::TextSingleLine,
                         fontMetrics().elidedText(text(), Qt::ElideRight, width()));
    }
};

QLabel* makeParagraph(const QString& text, TextStyle style)
{
    QLabel* label = makeLabel(text, style);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignTop);
    label->setMinimumWidth(1); // A long kernel name must not widen the page.
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

class FindingsPanel final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(FindingsPanel)

public:
    FindingsPanel(Workbench& bench, QWidget* keyFigures)
        : m_bench(bench),
          m_headline(makeParagraph(tr("Looking for what slows the step…"), TextStyle::Headline)),
          m_explanation(makeParagraph({}, TextStyle::Muted)), m_grid(new QGridLayout(this))
    {
        setObjectName(QStringLiteral("findings"));
        m_headline->setObjectName(QStringLiteral("headline"));
        m_grid->setContentsMargins(0, 0, 0, 0);
        m_grid->setHorizontalSpacing(32);
        m_grid->setVerticalSpacing(2);
        m_grid->setColumnStretch(0, 1);
        m_grid->setRowStretch(1, 1);
        m_grid->addWidget(m_headline, 0, 0);
        m_grid->addWidget(m_explanation, 1, 0);
        m_grid->addWidget(keyFigures, 0, 1, 2, 1, Qt::AlignTop);
        connect(&bench, &Workbench::changed, this, [this](Changes changes) {
            m_due |= changes;
            if (isVisible())
                catchUp();
        });
    }

private:
    void showEvent(QShowEvent* /*event*/) override { catchUp(); }

    void catchUp()
    {
        const Changes changes = std::exchange(m_due, {});
        if (!changes.testAnyFlags(Change::Run | Change::Step | Change::Baseline))
            return;
        // A verdict on some of the ranks would blame the wrong ones.
        if (std::ranges::any_of(m_bench.run()->ranks, &RankEntry::isPending)) {
            m_jobs.cancel();
            return showMessage(toQString(m_bench.run()->name),
                               tr("The findings follow once all ranks have loaded."));
        }
        m_jobs.run([run = m_bench.run(),
                    step = m_bench.step()](const std::stop_token& stop) { return diagnose(run, step, stop); },
                   [this](Diagnosis diagnosis) {
                       m_diagnosis = std::move(diagnosis);
                       if (m_diagnosis.checks.empty())
                           return showMessage(toQString(m_bench.run()->name), tr("No rank could be read."));
                       const bool isClear = m_diagnosis.findings.empty() && m_diagnosis.isInformed;
                       showMessage(isClear && m_bench.baseline()
                                       ? tr("Nothing stands out in this run by itself")
                                       : m_diagnosis.headline(),
                                   m_diagnosis.explanation());
                       showRows();
                   },
                   [this](const QString& message) {
                       showMessage(tr("The findings could not be worked out."), message);
                   });
    }

    void showMessage(const QString& headline, const QString& explanation)
    {
        m_headline->setText(asHeadline(headline));
        m_explanation->setText(explanation);
        removeRows();
    }

    /// Later, as a link among them may be the caller.
    void removeRows()
    {
        if (QWidget* rows = std::exchange(m_rows, nullptr)) {
            m_grid->removeWidget(rows);
            rows->hide();
            rows->deleteLater();
        }
    }

    void showRows()
    {
        removeRows();
        m_rows = new QWidget;
        auto* grid = new QGridLayout(m_rows);
        grid->setContentsMargins(0, 12, 0, 0);
        grid->setHorizontalSpacing(16);
        grid->setVerticalSpacing(6);
        grid->setColumnStretch(3, 1);
        const std::vector<Finding>& findings = m_diagnosis.findings;
        for (const Finding& finding : findings)
            addRow(*grid, finding, &finding == findings.data() && m_diagnosis.leadsWithFinding());
        if (!findings.empty())
            grid->addWidget(makeHairline(), grid->rowCount(), 0, 1, -1);

        if (m_diagnosis.plan.size() > 1)
            grid->addLayout(makePlan(), grid->rowCount(), 0, 1, -1);
        auto* links = new QHBoxLayout;
        links->setSpacing(16);
        if (!m_diagnosis.plan.empty())
            links->addWidget(makeLink(tr("Try other changes"), [this] { m_bench.askWhatIf({}); }));
        const auto addToggle = [&](const QString& text, bool& isOn) {
            links->addWidget(makeLink(text, [this, &isOn] {
                isOn = !isOn;
                showRows();
            }));
        };
        if (std::ranges::contains(findings.begin() + (m_diagnosis.leadsWithFinding() ? 1 : 0), findings.end(),
                                  Severity::Hint, &Finding::severity))
            addToggle(m_showsAdvice ? tr("Hide the advice for hints") : tr("Show the advice for hints"),
                      m_showsAdvice);
        const QStringList obstacles = m_diagnosis.obstacles();
        if (!obstacles.isEmpty())
            addToggle(m_showsObstacles ? tr("Hide what could not be checked")
                                       : tr("What could not be checked"),
                      m_showsObstacles);
        links->addStretch(1);
        grid->addLayout(links, grid->rowCount(), 0, 1, -1);
        if (m_showsObstacles && !obstacles.isEmpty())
            grid->addWidget(makeParagraph(obstacles.join(u'\n'), TextStyle::Muted), grid->rowCount(), 0, 1,
                            -1);
        m_grid->addWidget(m_rows, 2, 0, 1, 2);
    }

    /// The fixes in their best order, each with the step time after it.
    QLayout* makePlan() const
    {
        auto* plan = new QGridLayout;
        plan->setContentsMargins(0, 4, 0, 4);
        plan->setHorizontalSpacing(28);
        plan->setVerticalSpacing(0);
        plan->addWidget(makeLabel(formatDuration(*m_diagnosis.stepTime), TextStyle::Strong), 0, 0);
        plan->addWidget(makeLabel(tr("Plan, from today's step"), TextStyle::Muted), 1, 0, Qt::AlignTop);
        for (int column = 1; const PlannedFix& fix : m_diagnosis.plan) {
            plan->addWidget(makeLabel(QStringLiteral("→ ") + formatDuration(fix.stepTime), TextStyle::Strong),
                            0, column);
            plan->addWidget(
                makeParagraph(tr("%1. %2").arg(column).arg(m_diagnosis.findings[fix.finding].title),
                              TextStyle::Muted),
                1, column);
            plan->setColumnStretch(column++, 1);
        }
        return plan;
    }

    void addRow(QGridLayout& grid, const Finding& finding, bool isHeadline)
    {
        grid.addWidget(makeHairline(), grid.rowCount(), 0, 1, -1);
        const int row = grid.rowCount();
        QLabel* cost = makeLabel(m_diagnosis.costText(finding), TextStyle::Strong);
        cost->setToolTip(
            plainToolTip(tr("What fixing it could win in each step, and its share of the mean step.")));
        QLabel* title = makeLabel(finding.title, TextStyle::Strong);
        title->setToolTip(plainToolTip(toQString(finding.rule), finding.message));
        auto* text = new QVBoxLayout;
        text->setSpacing(0);
        if (isHeadline || m_showsAdvice || finding.severity == Severity::Problem) {
            if (!isHeadline)
                text->addWidget(makeParagraph(finding.detail, TextStyle::Muted));
            text->addWidget(makeParagraph(finding.advice, TextStyle::Body));
        } else {
            text->addWidget(new OneLine(finding.detail, finding.advice));
        }
        QAbstractButton* link =
            makeLink(tr("Show evidence"), [this, evidence = finding.evidence] { open(evidence); });
        link->setObjectName(QStringLiteral("evidence-") + toQString(finding.rule));
        auto* links = new QVBoxLayout;
        links->setSpacing(0);
        const auto addLink = [&](QAbstractButton* each) {
            each->setAccessibleName(tr("%1: %2").arg(finding.title, each->text()));
            each->setAccessibleDescription(finding.message);
            each->setFixedHeight(title->sizeHint().height());
            links->addWidget(each, 0, Qt::AlignRight);
        };
        addLink(link);
        if (const auto contrast = finding.contrast)
            addLink(makeLink(tr("Show beside rank %1").arg(contrast->peer), [this, contrast] {
                m_bench.showSideBySide({contrast->slow, contrast->peer}, contrast->step);
            }));

        grid.addWidget(new SeverityMark(finding.severity), row, 0, Qt::AlignTop);
        grid.addWidget(cost, row, 1, Qt::AlignTop | Qt::AlignRight);
        grid.addWidget(title, row, 2, Qt::AlignTop);
        grid.addLayout(text, row, 3);
        grid.addLayout(links, row, 4, Qt::AlignTop);
    }

    void open(const Evidence& evidence)
    {
        if (evidence.place)
            m_bench.showPlace(*evidence.place);
        else
            m_bench.showPage(toQString(evidence.page), toQString(evidence.subject), evidence.rank,
                             evidence.step);
    }

    Workbench& m_bench;
    QLabel* m_headline;
    QLabel* m_explanation;
    QGridLayout* m_grid;
    QWidget* m_rows = nullptr;
    Diagnosis m_diagnosis;
    Changes m_due = Change::Run;
    bool m_showsAdvice = false;
    bool m_showsObstacles = false;
    JobRunner m_jobs{this};
};

} // namespace

QWidget* makeFindingsPanel(Workbench& bench, QWidget* keyFigures)
{
    return new FindingsPanel(bench, keyFigures);
}

} // namespace stepscope

#include "views/frame/status_line.h"

#include "views/frame/run_texts.h"
#include "views/look/widgets.h"
#include "views/shell/workbench.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>

namespace stepscope {

StatusLine::StatusLine(Workbench& bench)
    : m_size(makeLabel({}, TextStyle::Small)), m_notes(makeLink({}, [this] { emit notesRequested(); })),
      m_message(makeLabel({}, TextStyle::Small)), m_activity(makeLabel({}, TextStyle::Small)),
      m_bar(new QProgressBar), m_cancel(makeLink(tr("Cancel"), [this] { emit cancelRequested(); })),
      m_madeUp(makeLabel(tr("Demo: all figures are made up"), TextStyle::Small))
{
    constexpr int kMessageMs = 8000;
    setFixedHeight(Theme::rowHeight());
    m_notes->setFont(m_size->font());
    m_cancel->setFont(m_size->font());
    m_cancel->setObjectName("cancel");
    m_message->setForegroundRole(QPalette::WindowText);
    m_message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_bar->setFixedSize(160, 6);
    m_bar->setTextVisible(false);
    m_bar->setAccessibleName(tr("Progress"));

    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(16, 0, 16, 0);
    line->setSpacing(12);
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_size, m_notes, m_message, m_activity, m_bar, m_cancel, m_madeUp})
        line->addWidget(part, part == m_message ? 1 : 0);
    m_notes->hide();
    m_madeUp->hide();
    showProgress({});

    m_messageTimer.setSingleShot(true);
    connect(&m_messageTimer, &QTimer::timeout, m_message, &QLabel::clear);
    connect(&bench, &Workbench::message, this, [this](const QString& text) {
        m_message->setText(text);
        m_messageTimer.start(kMessageMs);
    });
    connect(&bench, &Workbench::changed, this, [this, &bench](Changes changes) {
        if (!changes.testFlag(Change::Run))
            return;
        const RunPtr& run = bench.run();
        m_size->setText(run ? sizeText(*run) : QString());
        m_notes->setText(run ? noteCountText(*run) : QString());
        m_notes->setVisible(!m_notes->text().isEmpty());
        m_madeUp->setVisible(run && run->madeUp);
    });
}

void StatusLine::showProgress(const QString& text, double fraction)
{
    m_activity->setText(text);
    m_activity->setVisible(!text.isEmpty());
    m_cancel->setVisible(!text.isEmpty());
    m_bar->setVisible(!text.isEmpty() && fraction >= 0);
    m_bar->setValue(int(100 * fraction));
}

} // namespace stepscope

#include "views/frame/start_page.h"

#include "views/frame/recent_runs.h"
#include "views/look/widgets.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace stepscope {
namespace {

constexpr int kWidth = 620;

class DropZone final : public QWidget {
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = Theme::current();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(Theme::mix(theme.hairline, theme.muted, 0.4), 1, Qt::DashLine));
        painter.setBrush(theme.panel);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
    }
};

} // namespace

StartPage::StartPage() : m_column(new QVBoxLayout)
{
    auto* folder = new QPushButton(tr("Open folder…"));
    auto* files = new QPushButton(tr("Open file…"));
    auto* remote = new QPushButton(tr("Open remote…"));
    connect(remote, &QPushButton::clicked, this, &StartPage::remoteRequested);
    connect(folder, &QPushButton::clicked, this, &StartPage::folderRequested);
    connect(files, &QPushButton::clicked, this, &StartPage::filesRequested);
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(folder);
    buttons->addWidget(files);
    buttons->addWidget(remote);
    buttons->addStretch();

    QLabel* formats =
        makeLabel(tr("PyTorch, Ascend, MindSpore, MXNet, oneDAL or any trace-event file; one rank or "
                     "a thousand; also as .gz, .zip or .tar.gz."),
                  TextStyle::Muted);
    formats->setWordWrap(true);
    formats->setAlignment(Qt::AlignCenter);
    QAbstractButton* demo =
        makeLink(tr("No profile at hand? Open the demo"), [this] { emit openRequested({}); });
    demo->setObjectName("demo");
    auto* zone = new DropZone;
    zone->setFixedWidth(kWidth);
    auto* inside = new QVBoxLayout(zone);
    inside->setContentsMargins(64, 32, 64, 28);
    inside->setSpacing(12);
    inside->addWidget(makeLabel(tr("Drop a profiler folder or a trace here"), TextStyle::Heading), 0,
                      Qt::AlignHCenter);
    inside->addWidget(formats);
    inside->addLayout(buttons);
    inside->addWidget(demo, 0, Qt::AlignHCenter);

    m_column->setSpacing(4);
    m_column->addStretch(2);
    m_column->addWidget(makeLabel(QStringLiteral("Stepscope"), TextStyle::Headline));
    m_column->addWidget(makeLabel(tr("See where a training step's time goes."), TextStyle::Muted));
    m_column->addSpacing(16);
    m_column->addWidget(zone);
    m_column->addStretch(3);
    auto* whole = new QHBoxLayout(this);
    whole->addStretch();
    whole->addLayout(m_column);
    whole->addStretch();
}

void StartPage::showEvent(QShowEvent* /*event*/)
{
    delete m_recent;
    m_recent = new QWidget;
    m_recent->setFixedWidth(kWidth);
    auto* grid = new QGridLayout(m_recent);
    grid->setContentsMargins(0, 20, 0, 0);
    grid->setHorizontalSpacing(16);
    grid->setColumnStretch(1, 1);
    const std::vector<RecentRun> runs = recentRuns();
    if (!runs.empty())
        grid->addWidget(makeLabel(tr("Recent runs"), TextStyle::Heading), 0, 0, 1, 2);
    int row = 1;
    for (const RecentRun& run : runs) {
        const auto fitted = [this](const QString& text, int width) {
            return fontMetrics().elidedText(text, Qt::ElideMiddle, width);
        };
        grid->addWidget(
            makeLink(fitted(run.name, kWidth / 3), [this, paths = run.paths] { emit openRequested(paths); }),
            row, 0);
        grid->addWidget(makeLabel(fitted(pathText(run.paths.front()), kWidth * 3 / 5), TextStyle::Muted),
                        row++, 1);
    }
    m_column->insertWidget(m_column->count() - 1, m_recent);
}

} // namespace stepscope

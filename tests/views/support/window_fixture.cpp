#include "tests/views/support/window_fixture.h"

#include "app/common/language.h"
#include "app/common/opener.h"
#include "importers/output_check.h"
#include "views/look/widgets.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QSettings>
#include <QTimer>

namespace stepscope::test {
namespace {

QAction* findCommand(const QWidget& menu, const QString& text)
{
    for (QAction* action : menu.actions()) {
        if (QMenu* below = action->menu()) {
            emit below->aboutToShow();
            if (QAction* found = findCommand(*below, text))
                return found;
        } else if (action->text().startsWith(text)) {
            return action;
        }
    }
    return nullptr;
}

} // namespace

WindowFixture::WindowFixture(RunOpener opener)
    : m_opener(opener ? std::move(opener) : makeOpener(workspace.options))
{
    qputenv("XDG_DATA_HOME", workspace.path("user-data").c_str());
    qputenv("STEPSCOPE_INDEX_DIR", workspace.options.indexFolder.c_str());
    QCoreApplication::setOrganizationName(QStringLiteral("stepscope"));
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, pathText(workspace.path("settings")));
    QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));
    installLanguage(QStringLiteral("en"));
    applyTheme(ThemeChoice::Light);
    restart();
}

WindowFixture::~WindowFixture()
{
    m_window.reset();
    JobRunner::waitForAll();
}

void WindowFixture::open(const Path& path)
{
    m_window->open({{workspace.path() / path}});
    settle();
}

void WindowFixture::openDemo()
{
    m_window->open({});
    settle();
}

Page* WindowFixture::showPage(const QString& name)
{
    bench().showPage(name);
    settle();
    return m_window->currentPage();
}

void WindowFixture::settle()
{
    // A result may change the layout, and that may start another job.
    int quiet = 0;
    const auto hasSettled = [&] {
        // Each round takes a change of size one widget further up.
        for (int depth = 0; depth < 30; ++depth)
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        quiet = m_window->isSettled() ? quiet + 1 : 0;
        return quiet > 3;
    };
    QVERIFY(QTest::qWaitFor(hasSettled, 120000));
}

void WindowFixture::restart()
{
    if (m_window)
        m_window->close();
    m_window.reset();
    m_window = std::make_unique<MainWindow>(m_opener, checkOutput);
    m_window->resize(1280, 720);
    m_window->show();
    m_window->activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
}

Path WindowFixture::writeJob(const char* name, demo::Job job, demo::Format format) const
{
    demo::writeRun(demo::Simulation(std::move(job)), format, workspace.path(name));
    return workspace.path(name);
}

bool WindowFixture::says(const QString& words) const
{
    return std::ranges::any_of(m_window->currentPage()->findChildren<QLabel*>(), [&](const QLabel* label) {
        return label->isVisible() && label->text().contains(words);
    });
}

bool WindowFixture::trigger(const QString& text)
{
    QAction* action = findCommand(*m_window->menuBar(), text);
    if (!action || !action->isEnabled())
        return false;
    action->trigger();
    return true;
}

void WindowFixture::answerFileDialog(const Path& path)
{
    auto* timer = new QTimer(m_window.get());
    timer->callOnTimeout([timer, path] {
        if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
            timer->stop();
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(pathText(path));
            static_cast<QDialog*>(dialog)->accept();
        }
    });
    timer->start(10);
}

void clickLink(const QWidget& within, const QString& text)
{
    const std::vector<QAbstractButton*> links = linksIn(within);
    const auto link = std::ranges::find(links, text, &QAbstractButton::text);
    QVERIFY2(link != links.end(), qPrintable(text));
    QTest::mouseClick(*link, Qt::LeftButton);
}

} // namespace stepscope::test

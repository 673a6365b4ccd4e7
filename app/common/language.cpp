#include "app/common/language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>
#include <atomic>

namespace stepscope {
namespace {

std::atomic<bool> isChinese = false;

} // namespace

void installLanguage(const QString& language)
{
    QCoreApplication* application = QCoreApplication::instance();
    qDeleteAll(application->findChildren<QTranslator*>(Qt::FindDirectChildrenOnly));
    const auto install = [application](const QLocale& locale, const QString& name, const QString& folder) {
        auto* translator = new QTranslator(application);
        if (translator->load(locale, name, QStringLiteral("_"), folder))
            QCoreApplication::installTranslator(translator);
    };
    const QLocale chosen = language.isEmpty() ? QLocale() : QLocale(language);
    const QString embedded = QStringLiteral(":/i18n");
    // The last one installed is asked first.
    install(QLocale(QLocale::English), QStringLiteral("stepscope"), embedded);
    isChinese = QLocale(chosen.uiLanguages().value(0)).language() == QLocale::Chinese;
    if (isChinese) {
        const QLocale simplified(QLocale::Chinese, QLocale::China);
        install(simplified, QStringLiteral("qtbase"), QLibraryInfo::path(QLibraryInfo::TranslationsPath));
        install(simplified, QStringLiteral("stepscope"), embedded);
    }
}

std::string installedLanguage()
{
    return isChinese ? "zh_CN" : "en";
}

} // namespace stepscope

#pragma once

#include "model/core/time.h"

#include <QStringList>

// The parts that a self-contained page is built from, and their look.
namespace stepscope::html {

/// Markup. Text becomes it only by being escaped.
class Html {
public:
    Html() = default;
    Html(const QString& text);

    static Html element(const char* tag, const Html& content, const QString& attributes = {});
    Html& operator<<(const Html& more);
    const QString& markup() const { return m_markup; }

private:
    QString m_markup;
};

Html tag(const char* name, const Html& content, const char* cssClass = nullptr);
Html heading(const QString& title, const QString& subtitle);
/// The first `textColumns` are text, and the others are numbers.
Html table(const QStringList& titles, const QList<QStringList>& rows, qsizetype textColumns = 1);
/// Placed within a lane that is `whole` long.
Html bar(const char* cssClass, const QString& title, TimeSpan span, Nanos whole);
/// The same, named by `title` alone.
Html piece(const char* cssClass, const QString& title, TimeSpan span, Nanos whole);
/// A row for a table of the class "bars".
Html lane(const QString& title, const Html& bars, const QString& total = {});

/// The whole file, which may run no script and load nothing.
QString document(const QString& title, const Html& body);

} // namespace stepscope::html

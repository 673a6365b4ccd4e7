#pragma once

#include <QPlainTextEdit>

class QCompleter;
class QSyntaxHighlighter;

namespace stepscope {

/// Highlights SQL, and completes keywords, functions, tables and columns as they are typed or on Ctrl+Space.
class SqlEditor final : public QPlainTextEdit {
public:
    SqlEditor();

    /// As one step that can be undone.
    void replaceText(const QString& sql);
    QCompleter* completer() const { return m_completer; }

private:
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;
    QString wordBeforeCursor() const;
    void offerCompletions(bool wasAsked);

    QCompleter* m_completer;
    QSyntaxHighlighter* m_highlighter;
};

} // namespace stepscope

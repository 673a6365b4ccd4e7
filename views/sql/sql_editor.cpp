#include "views/sql/sql_editor.h"

#include "model/sql/query.h"
#include "views/look/theme.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSet>
#include <QSyntaxHighlighter>
#include <QTextBlock>

namespace stepscope {
namespace {

constexpr int kLettersBeforeOffer = 2;

QStringList completions()
{
    QStringList words =
        QStringLiteral("abs avg coalesce count group_concat instr json_each json_extract lag lead "
                       "length lower max min ntile round row_number substr sum total upper")
            .split(u' ');
    for (const SqlTable& table : sqlTables()) {
        words << toQString(table.name);
        for (const Column& column : table.columns)
            words << toQString(column.key);
    }
    words.sort();
    for (const std::string& keyword : sqlKeywords())
        words << toQString(keyword);
    words.removeDuplicates();
    return words;
}

class Highlighter final : public QSyntaxHighlighter {
public:
    explicit Highlighter(QTextDocument* document) : QSyntaxHighlighter(document)
    {
        for (const std::string& keyword : sqlKeywords())
            m_keywords << toQString(keyword);
    }

    /// The state of a line that ends inside a comment or a string.
    enum State { Plain = -1, InComment, InString };

private:
    void highlightBlock(const QString& line) override
    {
        static const QRegularExpression token(
            QStringLiteral("(--.*|/\\*.*?\\*/)|(/\\*.*)|('[^']*')|('.*)|\"[^\"]*\"|(\\b\\d[\\w.]*)|(\\w+)"));
        enum Group { Comment = 1, OpenComment, String, OpenString, Number, Word };
        const Theme& theme = Theme::current();
        const QColor literal = Theme::mix(theme.fill(Meaning::Optimizer), theme.text, 0.3);

        // What is still open is opened again in front of the line.
        const QString opening = previousBlockState() == InComment  ? QStringLiteral("/*")
                                : previousBlockState() == InString ? QStringLiteral("'")
                                                                   : QString();
        setCurrentBlockState(Plain);
        for (const QRegularExpressionMatch& match : token.globalMatch(opening + line)) {
            const int start = int(std::max<qsizetype>(0, match.capturedStart() - opening.size()));
            const int length = int(match.capturedEnd() - opening.size()) - start;
            const int group = match.lastCapturedIndex();
            if (group == OpenComment || group == OpenString)
                setCurrentBlockState(group == OpenComment ? InComment : InString);
            if (group == Comment || group == OpenComment)
                setFormat(start, length, theme.muted);
            else if (group == String || group == OpenString || group == Number)
                setFormat(start, length, literal);
            else if (group == Word && m_keywords.contains(match.captured().toUpper()))
                setFormat(start, length, theme.link);
        }
    }

    QSet<QString> m_keywords;
};

} // namespace

SqlEditor::SqlEditor()
    : m_completer(new QCompleter(completions(), this)), m_highlighter(new Highlighter(document()))
{
    setFont(Theme::font(TextStyle::Code));
    setTabChangesFocus(true);
    document()->setDocumentMargin(8);
    m_completer->setWidget(this);
    m_completer->setCaseSensitivity(Qt::CaseInsensitive);
    m_completer->popup()->setFont(font());
    connect(
        m_completer, qOverload<const QString&>(&QCompleter::activated), this, [this](const QString& word) {
            QTextCursor cursor = textCursor();
            cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, int(wordBeforeCursor().size()));
            cursor.insertText(word);
            setTextCursor(cursor);
        });
}

void SqlEditor::replaceText(const QString& sql)
{
    selectAll();
    insertPlainText(sql);
}

QString SqlEditor::wordBeforeCursor() const
{
    static const QRegularExpression word(QStringLiteral("\\b[A-Za-z_]\\w*$"));
    return word.match(textCursor().block().text().left(textCursor().positionInBlock())).captured();
}

void SqlEditor::offerCompletions(bool wasAsked)
{
    const QString word = wordBeforeCursor();
    const QString before = textCursor().block().text().left(textCursor().positionInBlock());
    const bool isProse = before.count(u'\'') % 2 == 1 || before.contains(u"--");
    m_completer->setCompletionPrefix(word);
    // A word that is already whole must not turn Enter into a completion.
    bool isWhole = false;
    for (int row = 0; m_completer->setCurrentRow(row); ++row)
        isWhole = isWhole || m_completer->currentCompletion().compare(word, Qt::CaseInsensitive) == 0;
    if (!wasAsked && (word.size() < kLettersBeforeOffer || isProse || isWhole)) {
        m_completer->popup()->hide();
        return;
    }
    QAbstractItemView* popup = m_completer->popup();
    QRect box = cursorRect();
    box.setWidth(popup->sizeHintForColumn(0) + 2 * popup->verticalScrollBar()->sizeHint().width());
    m_completer->complete(box);
    popup->setCurrentIndex(m_completer->completionModel()->index(0, 0));
}

void SqlEditor::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const bool isOffering = m_completer->popup()->isVisible();
    if (isOffering &&
        (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab || key == Qt::Key_Escape)) {
        event->ignore(); // The completer takes it.
    } else if (key == Qt::Key_Space && event->modifiers() == Qt::ControlModifier) {
        offerCompletions(true);
    } else {
        QPlainTextEdit::keyPressEvent(event);
        if (isOffering || (!event->text().isEmpty() && event->text().front().isPrint()))
            offerCompletions(false);
    }
}

void SqlEditor::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        m_highlighter->rehighlight();
    QPlainTextEdit::changeEvent(event);
}

} // namespace stepscope

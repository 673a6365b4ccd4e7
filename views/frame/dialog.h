#pragma once

#include "views/look/theme.h"

#include <QCoreApplication>
#include <QDialog>

class QDialogButtonBox;
class QLabel;
class QTreeWidget;
class QVBoxLayout;

namespace stepscope {

/// A heading, a column of parts and a Close button. It deletes itself when it closes.
class Dialog final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(Dialog)

public:
    Dialog(QWidget* parent, const char* name, const QString& title);

    void add(QWidget* part);
    QLabel* addText(const QString& text, TextStyle style = TextStyle::Body);
    /// Of two columns.
    QTreeWidget* addList(const QString& name);
    QPushButton* addButton(const QString& text);

    /// At least as tall as its parts need.
    void openAt(int width, int height = 0);

private:
    void paintEvent(QPaintEvent* event) override;

    QVBoxLayout* m_column;
    QDialogButtonBox* m_buttons;
};

} // namespace stepscope

#pragma once

#include <QComboBox>

#include <functional>

namespace stepscope {

/// A combo box whose list is ours: it shows one text, and calls `open` to drop down.
class DropButton : public QComboBox {
public:
    DropButton(const QString& accessibleName, std::function<void()> open);

    void setText(const QString& text);
    /// Where what drops down goes, on the screen.
    QPoint dropPosition() const { return mapToGlobal(QPoint(0, height() + 2)); }

    void showPopup() override { m_open(); }

private:
    std::function<void()> m_open;
};

} // namespace stepscope

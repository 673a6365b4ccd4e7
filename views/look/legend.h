#pragma once

#include <QWidget>

#include <vector>

namespace stepscope {

/// A line of coloured squares with their names.
class Legend : public QWidget {
public:
    struct Entry {
        QString name;
        QColor color;
    };

    explicit Legend(QWidget* parent = nullptr);

    void setEntries(std::vector<Entry> entries);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Entry> m_entries;
};

} // namespace stepscope

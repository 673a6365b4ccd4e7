#pragma once

#include "model/run/collectives.h"

#include <QCoreApplication>
#include <QWidget>

#include <functional>

namespace stepscope {

/// Waiting is the communication colour, paled.
QColor waitingColor();

/// One collective on all its ranks, on aligned clocks: a bar of waiting and transfer for each. Of a large
/// group the last arrivals get rows, and the others share a band.
class CollectiveStrip : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(CollectiveStrip)
public:
    explicit CollectiveStrip(QWidget* parent = nullptr);

    /// A null collective clears it.
    void setCollective(std::shared_ptr<const Collectives> all, const Collective* collective);
    void setSelectedRank(int rank);
    /// The middle of a captured member's row.
    QPoint pixelOf(int rank) const;

    std::function<void(int rank)> rankChosen;
    std::function<void(const Place&)> activated;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Row {
        const Participant* member = nullptr;
        Nanos start = 0; ///< From the first arrival.
        double top = 0;
        double height = 0;
    };

    const Row* rowAt(int y) const;
    int xOf(Nanos time) const;
    QString describe(const Row& row) const;
    void choose(const Row& row);
    void activate(const Row* row) const;
    void paintRow(QPainter& painter, const Row& row) const;

    std::shared_ptr<const Collectives> m_all;
    const Collective* m_collective = nullptr;
    std::vector<Row> m_rows;
    std::size_t m_banded = 0; ///< So many rows at the top share the band.
    QString m_missing;
    Nanos m_length = 1;
    int m_selected = kNoRank;
};

} // namespace stepscope

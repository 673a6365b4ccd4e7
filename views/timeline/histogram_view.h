#pragma once

#include "model/timeline/search.h"

#include <QCoreApplication>
#include <QWidget>

namespace stepscope {

/// How the durations of one name are spread, with the bin of the selected slice picked out.
class HistogramView : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(HistogramView)

public:
    explicit HistogramView(QWidget* parent = nullptr);

    void setHistogram(DurationHistogram histogram, Nanos selected, const QString& title);
    const DurationHistogram& histogram() const { return m_histogram; }

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    /// The whole column of a bin.
    QRectF columnOf(std::size_t bin) const;
    QString describe(std::size_t bin) const;

    DurationHistogram m_histogram;
    Nanos m_selected = 0;
    QString m_title;
};

} // namespace stepscope

#pragma once

#include "views/timeline/timeline_state.h"

#include <QCoreApplication>
#include <QWidget>

class QTreeWidget;
class QTreeWidgetItem;

namespace stepscope {

/// The marks of the ranks shown. Their notes are edited in place.
class MarksPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(MarksPanel)

public:
    /// `tracks` gets the focus back once a note is written.
    MarksPanel(TimelineState& state, QWidget* tracks, QWidget* parent = nullptr);

    int count() const { return int(m_marks.size()); }
    /// Marks the selected slice or range, or else the moment `otherwise`, and lets the user type its note.
    void addMark(Nanos otherwise);

private:
    struct Listed {
        std::uint32_t rank;
        Mark mark;
    };
    void showMarks();
    /// With no note, removes it.
    void replace(int row, const std::optional<QString>& note);

    TimelineState& m_state;
    QTreeWidget* m_list;
    std::vector<Listed> m_marks; ///< By row.
};

} // namespace stepscope

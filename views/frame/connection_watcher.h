#pragma once

#include "model/store/far_side.h"
#include "views/shell/workbench.h"

#include <QTimer>

namespace stepscope {

/// Keeps the work on a shown run waiting while its connection is down, and tells of that.
class ConnectionWatcher {
public:
    /// `tell` gets an empty text when all is well again.
    ConnectionWatcher(Workbench& bench, std::function<void(const QString&)> tell);
    /// Ends the connections, as waiting work would keep the program from ending.
    ~ConnectionWatcher();
    Q_DISABLE_COPY_MOVE(ConnectionWatcher)

private:
    void follow();
    void look();

    Workbench& m_bench;
    std::function<void(const QString&)> m_tell;
    std::vector<std::weak_ptr<FarSide>> m_known;
    QString m_told;
    QTimer m_timer;
};

} // namespace stepscope

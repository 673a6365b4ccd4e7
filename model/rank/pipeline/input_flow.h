#pragma once

#include "model/rank/pipeline/queues.h"

#include <QString>
#include <QStringList>

#include <optional>
#include <string>
#include <vector>

// How batches reach the device, and where they are held up. All text is translated.
namespace stepscope {

class Rank;

enum class InputStage : std::uint8_t { Processing, HostQueue, Transfer, DeviceQueue, GetNext, Training };

struct FlowStage {
    InputStage stage = InputStage::Processing;
    QString title;
    QStringList figures;        ///< A few words each.
    std::optional<double> fill; ///< Of a queue: the share of batches that found it stocked.
    bool atFault = false;
    QString evidence; ///< What the stage is, or if it is at fault the numbers that say so.
    QString advice;
};

/// From the queues, else from the data loader's time and the host-to-device copies. Empty with neither.
std::vector<FlowStage> inputFlow(const Rank& rank);

struct InputAdvice {
    std::string rule;
    std::string subject; ///< The operator, if it is about one.
    QString evidence;
    QString advice;
};

/// What the step interval, the queues, the host's load and the queue usage suggest. It is independent of
/// findBottlenecks().
std::vector<InputAdvice> inputAdvice(const Rank& rank);

} // namespace stepscope

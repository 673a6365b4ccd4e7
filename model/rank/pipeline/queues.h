#pragma once

#include "model/core/time.h"

#include <optional>
#include <span>
#include <vector>

// Batches pass from data processing into the host queue, are sent into the device queue, and are taken from
// there by the get-next operator.
namespace stepscope {

enum class FeedMode : std::uint8_t {
    Sink, ///< Batches are pushed to the device.
    Feed, ///< The training loop pulls each batch.
};

struct BatchValue {
    static constexpr bool kColumnar = true;
    std::int64_t batch = 0;
    std::int64_t value = 0; ///< A depth, or nanoseconds.
    Nanos time = kNoTime;   ///< On the host's clock.
};

/// Each series is by batch.
struct QueueSeries {
    static constexpr const char* kResultName = "queue-series";
    std::vector<BatchValue> hostDepth;
    std::vector<BatchValue> deviceDepth;
    std::vector<BatchValue> get;     ///< Time to get a batch from the pipeline.
    std::vector<BatchValue> push;    ///< Time to push it to the device.
    std::vector<BatchValue> batch;   ///< Both.
    std::vector<BatchValue> getNext; ///< The device's wait for it.
};

struct QueueCounts {
    std::uint64_t empty = 0;
    std::optional<std::uint64_t> full; ///< Known where the capacity is.
    std::uint64_t total = 0;
    std::optional<std::int64_t> capacity;
    std::optional<double> meanDepth;
};

/// Small enough to read for every rank. Means are in nanoseconds.
struct Queues {
    static constexpr const char* kResultName = "queues";
    FeedMode mode = FeedMode::Sink;
    std::optional<QueueCounts> host;
    std::optional<QueueCounts> device;
    std::optional<double> meanGet;
    std::optional<double> meanPush;
    std::optional<double> meanBatch;
    std::optional<double> meanGetNext;
};

std::optional<double> meanValue(std::span<const BatchValue> series);

/// All but `full` and `capacity`.
QueueCounts countDepths(std::span<const BatchValue> depths);

enum class QueueWarning : std::uint8_t {
    None,
    DataProcessing,   ///< The host queue was empty for over 30% of the batches.
    DataTransmission, ///< It was not, and yet the device queue ran empty.
};

QueueWarning warningOf(const Queues& queues);

/// "data_processing", "data_transmission", or empty.
const char* warningKey(QueueWarning warning);

} // namespace stepscope

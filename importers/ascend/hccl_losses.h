#pragma once

#include "importers/ascend/hccl.h"

#include <map>
#include <vector>

namespace stepscope {

/// HCCL sends an RDMA packet again after 4.3 s by default, and no sound transfer takes as long.
constexpr Nanos kResendTime = 4'000'000'000;

/// Judges a capture's transfers by others of their link type and size.
class TransferNorms {
public:
    explicit TransferNorms(std::span<const HcclLog::Task> tasks);

    /// What the task took longer than aligned ones, if it is not aligned itself.
    Nanos unalignedLoss(const HcclLog::Task& task) const;

private:
    std::map<std::pair<std::uint16_t, int>, double> m_timePerByte; ///< By link type and size class.
};

} // namespace stepscope

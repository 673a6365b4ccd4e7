#pragma once

#include "model/core/error.h"

namespace stepscope {

/// Data that makes no sense, found by code that does not know its file. The reader adds that.
class BadContent : public Error {
public:
    using Error::Error;
};

} // namespace stepscope

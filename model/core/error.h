#pragma once

#include "model/core/text.h"

#include <QString>

#include <cstdint>
#include <stdexcept>
#include <stop_token>

namespace stepscope {

/// Unusable input or a failed write. what() is a whole message for the user, in UTF-8.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
    Error(const Path& file, const QString& reason);
    Error(const Path& file, std::uint64_t offset, const QString& reason);
};

/// The user asked for something that does not exist, such as an unknown column.
class UsageError : public Error {
public:
    using Error::Error;
};

/// An index could not be read and has been removed. Opening the run again rebuilds it.
class DamagedIndex : public Error {
public:
    using Error::Error;
};

/// Unwinds a job whose stop token was triggered. It is never shown.
class Cancelled : public std::exception {};

inline void throwIfStopped(const std::stop_token& stop)
{
    if (stop.stop_requested())
        throw Cancelled();
}

} // namespace stepscope

#pragma once

#include "model/core/text.h"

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

    /// Empty if the error is about no file.
    const Path& file() const { return m_file; }
    /// The message with only the file's name, for what outlives the folder's mount point.
    std::string withoutFolder() const;

private:
    Path m_file;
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

/// The machine failed and the file may be sound, as with too many open files. It must never become a
/// note or a verdict on the file, as those are cached.
class PassingFailure : public Error {
public:
    using Error::Error;
};

/// Whether an errno value says nothing lasting about the file.
bool isPassing(int error);

/// A message for the user, also for exceptions of the standard library.
QString failureText(const std::exception& failure);

/// Unwinds a job whose stop token was triggered. It is never shown.
class Cancelled : public std::exception {};

inline void throwIfStopped(const std::stop_token& stop)
{
    if (stop.stop_requested())
        throw Cancelled();
}

} // namespace stepscope

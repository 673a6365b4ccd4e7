#pragma once

#include "model/core/child_process.h"
#include "model/core/error.h"
#include "model/core/text.h"

#include <memory>
#include <stop_token>

namespace stepscope::remote {

/// How to reach a host. The user's own ssh and its configuration decide all the rest.
struct Route {
    std::string host;
    std::string language; ///< In which the far program answers: "en" or "zh_CN".
    Path askingProgram;   ///< Asks for passwords in ssh's place, unless the user has chosen another.
    std::vector<Path> buildFolders; ///< Where portable builds of the command line may lie.
};

/// Set for Route::askingProgram, whose one argument is then the prompt.
constexpr const char* kAskingVariable = "STEPSCOPE_ASKS_FOR_SSH";

/// The host refused the user, or ssh refused the host. Trying again by itself could lock the account.
class LoginRefused : public Error {
public:
    using Error::Error;
};

/// Starts stepscope-cli there, and reads up to the end of its greeting. What follows that is left in
/// `unread`. Throws ProgramMissing, LoginRefused, PassingFailure, Error or Cancelled.
std::unique_ptr<platform::ChildProcess> startFarProgram(const Route& route, std::string& unread,
                                                        const std::stop_token& stop);

} // namespace stepscope::remote

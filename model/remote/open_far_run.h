#pragma once

#include "model/remote/protocol.h"
#include "model/remote/ssh.h"
#include "model/store/index_folder.h"

namespace stepscope::remote {

/// Has the host import the run if it must, and gives ranks that read from there. `here` keeps what has
/// travelled. Throws as a RunOpener does, and ProgramMissing.
RunPtr openFarRun(const Route& route, const Opening& opening, const IndexFolder& here,
                  AdviceTable (*adviceFor)(std::string_view source), const OpenObserver& observer,
                  const std::stop_token& stop);

} // namespace stepscope::remote

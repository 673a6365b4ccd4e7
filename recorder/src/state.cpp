#include "state.h"

#include "platform.h"

namespace stepscope::recorder {
namespace {

std::atomic<std::uint64_t> lastThreadId{0};

void forgetThread(void* state)
{
    registeredThread = nullptr;
    if (!switches.forked)
        delete static_cast<ThreadState*>(state);
}

} // namespace

ThreadState::ThreadState(std::uint64_t id, bool isMain)
    : log(id, isMain ? "Main thread" : "Thread " + std::to_string(id)), calls(id, isMain), id(id),
      isMain(isMain)
{
}

void setUpThreads()
{
    platform::watchThreads(forgetThread);
}

ThreadState& registerThisThread()
{
    const bool isMain = platform::isMainThread();
    registeredThread = new ThreadState(isMain ? 1 : 2 + lastThreadId++, isMain);
    platform::setValueForThreadEnd(registeredThread);
    return *registeredThread;
}

void v1::setThreadName(std::string_view name)
{
    if (!switches.forked)
        thisThread().log.setName(name);
}

} // namespace stepscope::recorder

#include "state.h"

#include <pthread.h>

namespace stepscope::recorder {
namespace {

// A key's destructor runs after those of thread_local objects, which may still record, and does not run
// for the main thread before static destructors, which may too.
pthread_key_t stateKey;
std::atomic<bool> hasKey{false};
pthread_t mainThread;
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
    mainThread = pthread_self();
    hasKey = pthread_key_create(&stateKey, forgetThread) == 0;
}

void tearDownThreads()
{
    if (hasKey.exchange(false))
        pthread_key_delete(stateKey);
}

ThreadState& registerThisThread()
{
    const bool isMain = pthread_equal(pthread_self(), mainThread) != 0;
    registeredThread = new ThreadState(isMain ? 1 : 2 + lastThreadId++, isMain);
    if (hasKey)
        pthread_setspecific(stateKey, registeredThread);
    return *registeredThread;
}

void v1::setThreadName(std::string_view name)
{
    if (!switches.forked)
        thisThread().log.setName(name);
}

} // namespace stepscope::recorder

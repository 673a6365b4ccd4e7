// The host programs that recorder_process_test runs. The argument chooses one.
#include <stepscope/recorder.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace recorder = stepscope::recorder;

namespace {

const char* program = nullptr;
bool isForkedChild = false;

void repeat(std::string_view name, int times)
{
    for (int index = 0; index < times; ++index) {
        STEPSCOPE_TASK(name);
    }
}

void team()
{
    STEPSCOPE_TASK("fit model", "rows", 41, "file", "a;\nb");
    for (int round = 0; round < 3; ++round) {
        STEPSCOPE_TASK("round");
        STEPSCOPE_SERVICE_TASK("copy");
    }
    STEPSCOPE_TASK("spread");
    std::vector<std::thread> workers(4);
    for (std::thread& worker : workers)
        worker = std::thread(repeat, "block", 50);
    workers.back().join();
    workers.pop_back();
    repeat("block", 50);
    for (std::thread& worker : workers)
        worker.join();
}

void chatter()
{
    const auto talk = [](const std::string& prefix) {
        for (int index = 0; index < 300; ++index)
            repeat(prefix + std::to_string(index), 1);
    };
    const std::jthread one(talk, "one");
    const std::jthread two(talk, "two");
    talk("main");
}

void changeLevel()
{
    repeat("before", 1);
    recorder::setVerbosity(2);
    recorder::setVerbosity(9);
    repeat("during", 1);
    recorder::setVerbosity(0);
    repeat("after", 1);
}

void overlap()
{
    recorder::Span first;
    recorder::Span second;
    STEPSCOPE_START(first, Task, "net", "request");
    STEPSCOPE_START(second, Task, "net", "request");
    first.stop();
    std::thread([&] { second.stop(); }).join();
    repeat("next", 1);
}

void runUntilKilled()
{
    recorder::setRank(3);
    for (;;) {
        repeat("tick", 100);
        usleep(1000);
    }
}

void exitInsideTask()
{
    std::thread([] {
        for (;;) {
            repeat("background", 1);
            usleep(100);
        }
    }).detach();
    STEPSCOPE_TASK("open");
    repeat("done", 2);
    std::exit(0);
}

void recordInDestructors()
{
    struct Late {
        ~Late() { repeat("late", 1); }
    };
    static const Late atExit;
    std::thread([] {
        thread_local const Late atThreadEnd;
        repeat("early", 1);
    }).join();
}

void flood()
{
    repeat("flood", 50'000);
    std::printf("survived");
}

void floodSmallDisk()
{
    const rlimit limit{400'000, 400'000};
    setrlimit(RLIMIT_FSIZE, &limit);
    flood();
}

void makeChildren()
{
    STEPSCOPE_TASK("parent");
    for (const bool replace : {false, true}) {
        if (fork() == 0) {
            isForkedChild = true;
            if (replace)
                execl(program, program, "team", nullptr);
            repeat("child", 10'000);
            std::exit(0);
        }
        wait(nullptr);
    }
}

void startForStatistics()
{
    repeat("task", 1);
    recorder::start();
    repeat("task", 1);
}

void execAgain()
{
    repeat("before", 3);
    recorder::dump();
    execl(program, program, "team", nullptr);
}

void closeDescriptors()
{
    repeat("before", 3);
    recorder::dump();
    closefrom(3);
    std::FILE* own = std::tmpfile();
    repeat("after", 2);
    recorder::dump();
    std::fseek(own, 0, SEEK_END);
    std::printf("%ld", std::ftell(own));
}

void printWithoutOutput()
{
    close(STDOUT_FILENO);
    recorder::start({std::getenv("FILE")});
    std::puts("not for the trace");
    std::fflush(stdout);
    repeat("task", 1);
}

void exitOnSignal()
{
    std::signal(SIGTERM, [](int) { std::exit(0); }); // NOLINT(bugprone-signal-handler): programs do this.
    std::puts("ready");
    std::fflush(stdout);
    for (;;) {
        repeat(std::string(300, 'n'), 20);
        recorder::setRank(1);
    }
}

} // namespace

/// LeakSanitizer asks this at exit. In a forked child it would warn of the parent's threads, which it cannot
/// find.
extern "C" int __lsan_is_turned_off() // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)
{
    return isForkedChild ? 1 : 0;
}

int main(int argc, char** argv)
{
    const std::map<std::string, void (*)()> scenarios{{"team", team},
                                                      {"chatter", chatter},
                                                      {"change-level", changeLevel},
                                                      {"overlap", overlap},
                                                      {"until-killed", runUntilKilled},
                                                      {"exit-inside", exitInsideTask},
                                                      {"destructors", recordInDestructors},
                                                      {"flood", flood},
                                                      {"small-disk", floodSmallDisk},
                                                      {"children", makeChildren},
                                                      {"exec", execAgain},
                                                      {"close", closeDescriptors},
                                                      {"no-output", printWithoutOutput},
                                                      {"signal", exitOnSignal},
                                                      {"statistics", startForStatistics}};
    if (argc != 2)
        return 2;
    program = argv[0];
    std::signal(SIGPIPE, SIG_DFL); // Qt ignores it, and children inherit that.
    scenarios.at(argv[1])();
}

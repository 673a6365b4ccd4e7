// Times every page of the window: its first complete picture, and a change of step, rank and find text.

#include "tests/benchmarks/window_driver.h"
#include "views/frame/page_list.h"

namespace stepscope {
namespace {

void timePage(MainWindow& window, Driver& driver, const std::string& page)
{
    Workbench& bench = window.bench();
    const auto show = [&](const char* what, const std::function<void()>& act) {
        print(page + ", " + what, driver.time(act), "ms");
    };
    driver.longestStall = 0;
    show("first picture", [&] { bench.showPage(toQString(page)); });
    const RankEntry* entry = bench.rankEntry();
    if (entry && entry->rank && entry->rank->summary().steps.size() > 1) {
        const std::vector<Step>& steps = entry->rank->summary().steps;
        show("one step", [&] { bench.setStep(steps[steps.size() / 2].number); });
        driver.time([&] { bench.setStep({}); });
    }
    if (const std::vector<RankEntry>& ranks = bench.run()->ranks; ranks.size() > 1) {
        const int next = (bench.rank() == ranks.back().number ? ranks.front() : ranks.back()).number;
        show("another rank", [&] { bench.setRank(next); });
    }
    show("find", [&] { bench.setFindText(QStringLiteral("al")); });
    driver.time([&] { bench.setFindText({}); });
    print(page + ", longest stall", driver.longestStall, "ms", 50);
}

void timePages(MainWindow& window, Driver& driver, const Path& profile)
{
    print("start to first painted page", driver.start, "ms", 300);
    // The SQL page computes nothing until it is asked.
    print("reopen", driver.time([&] { window.open({{profile}, "sql"}); }), "ms");
    for (const PageEntry& page : allPages())
        timePage(window, driver, page.name);
}

} // namespace
} // namespace stepscope

int main(int argc, char** argv)
{
    return stepscope::benchmarkWindow(argc, argv, stepscope::timePages);
}

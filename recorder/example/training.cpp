// Fits a line by gradient descent, on two worker threads. Try:
//     STEPSCOPE_TRACE=trace.json ./recorder_example
//     STEPSCOPE_VERBOSE=3 ./recorder_example
#include <stepscope/recorder.h>

#include <cstdio>
#include <future>
#include <vector>

namespace recorder = stepscope::recorder;

namespace {

constexpr int rows = 200'000;
constexpr double batchBytes = rows * sizeof(double);

std::vector<double> loadBatch()
{
    STEPSCOPE_TASK_IN("data", "load", "rows", rows);
    std::vector<double> inputs(rows);
    for (int row = 0; row < rows; ++row)
        inputs[row] = double(row) / rows;
    return inputs;
}

double gradientOfHalf(const std::vector<double>& inputs, int half, double slope)
{
    recorder::setThreadName("Worker");
    STEPSCOPE_TASK("gradient", "half", half);
    double sum = 0;
    for (int row = half; row < rows; row += 2)
        sum += (slope - 3) * inputs[row] * inputs[row];
    return sum / rows;
}

double gradient(const std::vector<double>& inputs, double slope)
{
    STEPSCOPE_TASK("backward");
    auto even = std::async(std::launch::async, [&] { return gradientOfHalf(inputs, 0, slope); });
    auto odd = std::async(std::launch::async, [&] { return gradientOfHalf(inputs, 1, slope); });
    return even.get() + odd.get();
}

} // namespace

int main()
{
    recorder::setRank(0);
    recorder::Counter memory("Memory: cpu", recorder::Category::Memory);
    const recorder::ScopeName scope("batch");

    double slope = 0;
    for (int step = 0; step < 5; ++step) {
        STEPSCOPE_FRAME("step", "step", step);
        const std::vector<double> inputs = loadBatch();
        memory.add(batchBytes);
        const double change = gradient(inputs, slope);
        {
            STEPSCOPE_OPERATOR("cpu", "sgd_update", "rate", 2.5);
            slope -= 2.5 * change;
        }
        memory.subtract(batchBytes);
    }
    STEPSCOPE_MARKER(Process, "trained", "slope", slope);
    std::printf("slope %.3f\n%s", slope, recorder::statistics().c_str());
}

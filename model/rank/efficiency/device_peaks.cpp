#include "model/rank/efficiency/device_peaks.h"

#include "model/core/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace stepscope {

double DevicePeaks::flopsFor(Precision precision) const
{
    return precision == Precision::Float         ? plainFloat
           : precision == Precision::TensorFloat ? std::max(plainFloat, tensorFloat)
           : precision == Precision::Half        ? half
           : precision == Precision::Byte        ? byte
                                                 : 0;
}

std::optional<double> DevicePeaks::leastTime(const CallCost& cost) const
{
    const double moving = cost.bytes && bandwidth > 0 ? *cost.bytes / bandwidth : 0;
    if (!cost.flops)
        return moving > 0 ? std::optional(moving) : std::nullopt;
    const double peak = flopsFor(cost.precision);
    return peak > 0 ? std::optional(std::max(moving, *cost.flops / peak / 1000)) : std::nullopt;
}

DevicePeaks peaksOf(const DeviceProperties& device)
{
    struct Known {
        std::initializer_list<const char*> words;
        DevicePeaks peaks;
    };
    // From the makers' data sheets, without sparsity. The first whose words are all in the name is meant.
    // clang-format off
    static const Known kDevices[] = {
        {{"V100", "PCIE"},  {14, 0, 112, 0, 900}},
        {{"V100"},          {15.7, 0, 125, 0, 900}},
        {{"T4"},            {8.1, 0, 65, 130, 300}},
        {{"A10"},           {31.2, 62.5, 125, 250, 600}},
        {{"A100", "80GB", "PCIE"}, {19.5, 156, 312, 624, 1935}},
        {{"A100", "80GB"},  {19.5, 156, 312, 624, 2039}},
        {{"A100"},          {19.5, 156, 312, 624, 1555}},
        {{"L4"},            {30.3, 60, 121, 242, 300}},
        {{"L40S"},          {91.6, 183, 362, 733, 864}},
        {{"RTX", "3090"},   {35.6, 35.6, 71, 284, 936}},
        {{"RTX", "4090"},   {82.6, 82.6, 165.2, 330.3, 1008}},
        {{"H100", "PCIE"},  {51, 378, 756, 1513, 2000}},
        {{"H800", "PCIE"},  {51, 378, 756, 1513, 2000}},
        {{"H100"},          {67, 494.5, 989, 1979, 3350}},
        {{"H800"},          {67, 494.5, 989, 1979, 3350}},
        {{"H200"},          {67, 494.5, 989, 1979, 4800}},
        {{"H20"},           {44, 74, 148, 296, 4000}},
        {{"B200"},          {80, 1125, 2250, 4500, 8000}},
        {{"MI250X"},        {48, 0, 191.5, 191.5, 1640}},
        {{"MI300X"},        {163.4, 653.7, 1307, 2615, 5300}},
        {{"MI325X"},        {163.4, 653.7, 1307, 2615, 6000}},
    };
    // clang-format on
    QStringList words =
        toQString(device.name).toUpper().split(QRegularExpression(QStringLiteral("[^A-Z0-9]+")));
    // Variants with other rates.
    if (std::ranges::any_of(std::array{"NVL", "MIG", "LAPTOP", "TI", "D"},
                            [&](const char* word) { return words.contains(QLatin1String(word)); }))
        return {};
    // Some drivers give no telling name.
    const std::int64_t gigabytes = device.memoryBytes.value_or(0) / 1'000'000'000;
    if (device.processors == 304)
        words << (gigabytes < 230 ? QStringLiteral("MI300X") : QStringLiteral("MI325X"));
    if (device.processors == 108 && (words.contains(u"PG509") || words.contains(u"A800")))
        words << QStringLiteral("A100") << (gigabytes > 60 ? QStringLiteral("80GB") : QString());
    for (const Known& known : kDevices) {
        if (std::ranges::all_of(known.words,
                                [&](const char* word) { return words.contains(QLatin1String(word)); }))
            return known.peaks;
    }
    return {};
}

} // namespace stepscope

#include "importers/pytorch/kineto_memory.h"

#include "importers/support/json_file.h"
#include "model/core/append_all.h"

namespace stepscope {
namespace {

constexpr std::int64_t kCpu = 0;
constexpr std::int64_t kCuda = 1;

/// The types are c10::DeviceType.
std::string deviceName(std::int64_t type, std::int64_t id)
{
    static const std::map<std::int64_t, std::string> kTypes = {
        {kCpu, "CPU"}, {kCuda, "CUDA"}, {6, "HIP"}, {12, "XPU"}, {13, "MPS"}, {15, "HPU"}, {19, "MTIA"}};
    const auto known = kTypes.find(type);
    return (known == kTypes.end() ? "type " + std::to_string(type) : known->second) +
           (id < 0 ? "" : ":" + std::to_string(id));
}

} // namespace

void KinetoMemory::addArgumentKeys(std::vector<std::string_view>& keys)
{
    keys.insert(keys.end(),
                {"Bytes", "Addr", "Total Allocated", "Total Reserved", "Device Type", "Device Id"});
}

void KinetoMemory::observe(const TraceEvent& event)
{
    Device& device = m_devices[{event.integerArgument("Device Type").value_or(kCpu),
                                event.integerArgument("Device Id").value_or(-1)}];
    if (const auto allocated = event.integerArgument("Total Allocated"))
        appendLarge(device.levels, {event.start, *allocated, kNoLevel,
                                    event.integerArgument("Total Reserved").value_or(kNoLevel)});
    if (const auto bytes = event.integerArgument("Bytes"); bytes && *bytes != 0 && *bytes != kNoLevel)
        appendLarge(device.events, {.time = event.start,
                                    .address = event.integerArgument("Addr").value_or(0),
                                    .bytes = *bytes,
                                    .track = event.track});
}

void KinetoMemory::addTo(RankWriter& writer)
{
    const auto& values = writer.information().values;
    const auto written = values.find("deviceProperties");
    const Json properties =
        written == values.end() || m_devices.empty() ? Json() : Json::parse(written->second, nullptr, false);
    for (auto& [key, own] : m_devices) {
        MemoryDraft::Device& device = writer.shared<MemoryDraft>().device(deviceName(key.first, key.second));
        device.addCapture(std::move(own.levels));
        appendAll(device.blocks, pairMemoryEvents(std::move(own.events)));
        for (const Json& each : properties) {
            if (key.first != kCpu && integerOf(member(each, "id")) == key.second)
                device.summary.capacity = integerOf(member(each, "totalGlobalMem"));
        }
    }
    m_devices.clear();
}

} // namespace stepscope

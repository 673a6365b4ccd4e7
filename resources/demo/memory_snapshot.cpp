#include "resources/demo/text_file.h"
#include "resources/demo/writers.h"

#include <algorithm>
#include <bit>
#include <format>
#include <map>
#include <ranges>

namespace stepscope::demo {
namespace {

struct StackFrame {
    std::string file;
    int line = 0;
    std::string function;
};
using Stack = std::vector<StackFrame>; // Outermost first.

/// Writes protocol 4 as Python does: every text and container is memoised, and texts and frames are shared.
class Pickler {
public:
    explicit Pickler(TextFile& out) : m_out(out) { m_out << "\x80\x04"; }

    void dictionary(const auto& writeItems) { container("}", "u", writeItems); }
    void list(const auto& writeItems) { container("]", "e", writeItems); }

    void put(std::int64_t number)
    {
        if (number <= std::numeric_limits<std::int32_t>::max())
            return bytes("J", number, 4);
        bytes("\x8a\x08", number, 8);
    }
    void put(std::string_view text)
    {
        shared(std::string(text), [&] {
            bytes("\x8c", std::ssize(text), 1);
            m_out << text;
            memoise();
        });
    }
    void put(const Stack& stack)
    {
        const auto [known, isNew] = m_stacks.try_emplace(&stack);
        list([&] {
            if (!isNew)
                return void(m_out << known->second);
            for (const StackFrame& frame : stack | std::views::reverse)
                known->second += shared(std::format("{}:{}:{}", frame.file, frame.line, frame.function), [&] {
                    dictionary(
                        [&] { items("filename", frame.file, "line", frame.line, "name", frame.function); });
                });
        });
    }
    void items(const auto&... keysAndValues) { (put(keysAndValues), ...); }

private:
    static std::string encoded(std::string_view opcode, std::int64_t number, int length)
    {
        return std::string(opcode).append(std::bit_cast<std::array<char, 8>>(number).data(), length);
    }
    void bytes(std::string_view opcode, std::int64_t number, int length)
    {
        m_out << encoded(opcode, number, length);
    }
    void memoise()
    {
        m_out << "\x94";
        ++m_memoised;
    }
    void container(std::string_view opens, std::string_view closes, const auto& writeItems)
    {
        m_out << opens;
        memoise();
        m_out << "(";
        writeItems();
        m_out << closes;
    }
    /// Returns the opcode that refers to it.
    const std::string& shared(const std::string& key, const auto& write)
    {
        const auto [known, isNew] = m_shared.try_emplace(key);
        if (isNew) {
            known->second = m_memoised < 256 ? encoded("h", m_memoised, 1) : encoded("j", m_memoised, 4);
            write();
        } else {
            m_out << known->second;
        }
        return known->second;
    }

    TextFile& m_out;
    std::int64_t m_memoised = 0;
    std::map<std::string, std::string> m_shared;
    std::map<const Stack*, std::string> m_stacks;
};

Stack stackOf(const Operator& op)
{
    Stack stack{{"/job/train.py", 212, "<module>"}, {"/job/train.py", 148, "train_step"}};
    const auto enter = [&](const char* file, int line, std::string function) {
        stack.push_back({"/site-packages/torch/nn/modules/module.py", 1773, "_wrapped_call_impl"});
        stack.push_back({"/site-packages/torch/nn/modules/module.py", 1784, "_call_impl"});
        stack.push_back({file, line, std::move(function)});
    };
    const auto inLayer = std::ranges::find(operators::layer, op.name,
                                           [](const Differentiable* each) { return each->forward.name; });
    const bool isInLayer = inLayer != operators::layer.end();
    enter("/job/model.py", isInLayer ? 96 : op.name == operators::loss.forward.name ? 99 : 94, "forward");
    if (isInLayer)
        enter("/job/decoder_layer.py", 40 + int(inLayer - operators::layer.begin()), "forward");
    stack.push_back(
        {"/site-packages/torch/nn/functional.py", 2000, std::string(op.name.substr(op.name.rfind(':') + 1))});
    return stack;
}

struct Block {
    std::int64_t address = 0;
    std::int64_t requested = 0;
    const Stack* stack = nullptr;

    /// torch_npu pads each request, and then rounds it.
    std::int64_t size() const { return (requested + 32 + 511) / 512 * 512; }
};

/// One segment, in which each block takes the first gap that fits.
class Allocator {
public:
    static constexpr std::int64_t kBase = 0x12c0'0000'0000;

    Block take(std::int64_t bytes, const Stack& stack)
    {
        Block made{kBase, bytes, &stack};
        for (const auto& [address, block] : live) {
            if (address - made.address >= made.size())
                break;
            made.address = address + block.size();
        }
        used = std::max(used, made.address + made.size() - kBase);
        return live[made.address] = made;
    }

    std::map<std::int64_t, Block> live;
    std::int64_t used = 0;
};

void putSegment(Pickler& pickle, const Allocator& allocator, int device, std::int64_t size)
{
    pickle.items("device", device, "address", Allocator::kBase, "total_size", size, "stream", 0,
                 "segment_type", "large", "blocks");
    pickle.list([&] {
        std::int64_t next = Allocator::kBase;
        const auto putGapUntil = [&](std::int64_t address) {
            if (address > next)
                pickle.dictionary(
                    [&] { pickle.items("address", next, "size", address - next, "state", "inactive"); });
        };
        for (const Block& block : allocator.live | std::views::values) {
            putGapUntil(block.address);
            pickle.dictionary([&] {
                pickle.items("address", block.address, "size", block.size(), "requested_size",
                             block.requested, "state", "active_allocated", "frames", *block.stack);
            });
            next = block.address + block.size();
        }
        putGapUntil(Allocator::kBase + size);
    });
}

} // namespace

void writeMemorySnapshot(const Capture& capture, const std::filesystem::path& file, std::int64_t fewestBytes)
{
    const Stack parameters{{"/job/train.py", 203, "<module>"},
                           {"/site-packages/torch/nn/modules/module.py", 957, "_apply"}};
    const Stack moments{{"/job/train.py", 212, "<module>"},
                        {"/job/train.py", 151, "train_step"},
                        {"/site-packages/torch_npu/optim/npu_fused_adam.py", 181, "step"}};
    const Stack backward{{"/job/train.py", 212, "<module>"},
                         {"/job/train.py", 149, "train_step"},
                         {"/site-packages/torch/_tensor.py", 647, "backward"}};
    constexpr int kResidentBlocks = 18;
    Allocator allocator;
    const std::int64_t resident = capture.memory.front().allocated - capture.memory.front().bytes;
    for (int index = 0; index < kResidentBlocks; ++index)
        allocator.take(resident / kResidentBlocks, index < kResidentBlocks / 3 ? parameters : moments);
    std::map<const Operator*, Stack> stacks;
    std::vector<std::pair<bool, Block>> history; // True for an allocation.
    std::map<int, Block> made;
    const auto release = [&](const Block& block) {
        allocator.live.erase(block.address);
        history.emplace_back(false, block);
    };
    for (const MemoryEvent& event : capture.memory) {
        const Operator* op = capture.calls[event.call].op;
        const Block block =
            event.bytes > 0 ? allocator.take(event.bytes, stacks.try_emplace(op, stackOf(*op)).first->second)
                            : allocator.take(4096, backward);
        history.emplace_back(true, block);
        if (event.bytes > 0) {
            made[event.allocation] = block;
        } else {
            release(made.at(event.allocation));
            release(block);
        }
    }

    TextFile out(file);
    Pickler pickle(out);
    const auto putHistory = [&] {
        for (const auto& [isAllocation, block] : history) {
            for (const std::string_view action : {"alloc", "free_requested", "free_completed"}) {
                if ((action == "alloc") == isAllocation)
                    pickle.dictionary([&] {
                        pickle.items("action", action, "addr", block.address, "size", block.requested,
                                     "stream", 0, "frames", *block.stack);
                    });
            }
        }
    };
    pickle.dictionary([&] {
        pickle.put("segments");
        pickle.list([&] {
            pickle.dictionary([&] {
                putSegment(pickle, allocator, capture.device,
                           std::max(allocator.used, capture.memory.back().reserved));
            });
        });
        pickle.put("device_traces");
        pickle.list([&] {
            for (int device = 0; device < capture.device; ++device)
                pickle.list([] {});
            pickle.list([&] {
                // Python fills a long list in batches.
                for (putHistory(); out.size() < fewestBytes; putHistory())
                    out << "e(";
            });
        });
    });
    out << ".";
    out.close();
}

} // namespace stepscope::demo

#pragma once

#include "importers/typed/typed_batch.h"
#include "model/core/labels.h"

namespace stepscope {

// What the names that XLA, JAX and TensorFlow record mean.

/// What a line of a device's plane holds.
enum class LineKind : std::uint8_t { Other, Work, Programs, Derived };
LineKind kindOfLine(std::string_view plane, std::string_view line);

/// "GPU" and 3 for "/device:GPU:3". `isMain` is false for a part of it, such as a SparseCore.
struct PlaneDevice {
    std::string kind;
    std::int64_t number = 0;
    bool isMain = true;
};
std::optional<PlaneDevice> deviceOfPlane(std::string_view plane);

/// Of an instruction of a TPU or the processor, from its category or else its name. Plain: it is no work.
EventKind kindOfInstruction(std::string_view opcode);
/// KernelTraits, from the text of the instruction.
std::uint16_t directionOfCopy(std::string_view instruction);
EventKind kindOfHostEvent(std::string_view name);
/// Sets what a host event's name shows of its frame and phase.
void describeHostEvent(Label& label);

/// The parts of a path such as "jit(step)/transpose(jvp(block))/mlp/dot_general".
struct ScopePath {
    std::string module;
    std::string primitive;
    Phase phase = Phase::None;
    bool isRecomputed = false;
};
ScopePath scopePathOf(std::string_view path);

/// Whether a host event is the call of that compiled program, as "PjitFunction(step)" is of "jit_step".
bool callsProgram(std::string_view event, std::string_view program);

} // namespace stepscope

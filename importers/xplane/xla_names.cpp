#include "importers/xplane/xla_names.h"

#include "model/core/decimal.h"

#include <QRegularExpression>

namespace stepscope {
namespace {

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> starts)
{
    return std::ranges::any_of(starts, [text](std::string_view start) { return text.starts_with(start); });
}

} // namespace

LineKind kindOfLine(std::string_view plane, std::string_view line)
{
    if (plane.starts_with("/device:GPU:"))
        return line.starts_with("Stream #") && !line.contains(" - from #") ? LineKind::Work
                                                                           : LineKind::Derived;
    if (!plane.starts_with("/device:TPU:"))
        return LineKind::Other;
    if (isOneOf(line, {"XLA Ops", "Sparse Core Ops"}))
        return LineKind::Work;
    return isOneOf(line, {"XLA Modules", "Sparse Core Modules"}) ? LineKind::Programs : LineKind::Derived;
}

std::optional<PlaneDevice> deviceOfPlane(std::string_view plane)
{
    static const QRegularExpression device(QStringLiteral(R"(^/device:(GPU|TPU):(\d{1,6})( .*)?$)"));
    const auto match = device.match(toQString(plane));
    return match.hasMatch()
               ? std::optional(PlaneDevice{match.captured(1).toStdString(), match.captured(2).toInt(),
                                           match.capturedLength(3) == 0})
               : std::nullopt;
}

EventKind kindOfInstruction(std::string_view opcode)
{
    opcode = opcode.substr(0, opcode.find('.'));
    // These enclose their bodies, or only hand work to another unit.
    if (isOneOf(opcode, {"while", "call", "conditional", "cond", "closed_call"}) ||
        opcode.ends_with("-start"))
        return EventKind::Plain;
    if (startsWithAny(opcode, {"all-reduce", "all-gather", "all-to-all", "reduce-scatter", "collective-",
                               "ragged-all-to-all", "all_gather", "all_to_all", "reduce_scatter", "psum",
                               "pmax", "pmin", "ppermute", "send", "recv"}))
        return EventKind::Collective;
    // The device waits in these for a transfer to end.
    return opcode.ends_with("-done") ? EventKind::Copy : EventKind::Kernel;
}

std::uint16_t directionOfCopy(std::string_view instruction)
{
    const std::size_t host = instruction.find("S(5)"); // That memory space is the host's.
    return host == std::string_view::npos
               ? 0
               : std::uint16_t(host < instruction.find(" copy") ? DeviceToHost : HostToDevice);
}

EventKind kindOfHostEvent(std::string_view name)
{
    if (name.ends_with(" block_until_ready") || name.ends_with("::Await") ||
        name.contains("BlockHostUntil") || name == "np.asarray(jax.Array)")
        return EventKind::HostWait;
    if (name.starts_with('$'))
        return EventKind::Frame;
    if (name.starts_with("PjitFunction(") ||
        isOneOf(name, {"shard_args", "DevicePut", "BatchedDevicePut", "DevicePutWithSharding"}))
        return EventKind::Operator;
    // The runtime names its own events after C++ functions, in capitals.
    return !name.empty() && name.front() >= 'a' && name.front() <= 'z' && !name.contains(':')
               ? EventKind::Range
               : EventKind::Plain;
}

void describeHostEvent(Label& label)
{
    // Frames are "$FILE:LINE FUNCTION", without the file's folder.
    const std::string_view file = label.name.substr(0, label.name.find(':'));
    if (label.role == Role::PythonFrame && file.ends_with(".py"))
        label.frame = isOneOf(file.substr(1),
                              {"api.py", "array.py", "compiler.py", "contextlib.py", "core.py", "dispatch.py",
                               "functools.py", "mlir.py", "pjit.py", "profiler.py", "pxla.py", "threading.py",
                               "traceback_util.py", "tree_util.py", "util.py"})
                          ? Frame::Library
                          : Frame::User;
    const bool isLoader =
        isOneOf(file, {"$dataloader.py", "$data_loader.py", "$iterator_ops.py", "$dataset_ops.py"}) &&
        label.name.ends_with(" __next__");
    if (isLoader || label.name.starts_with("IteratorGetNext"))
        label.phase = Phase::Input;
}

ScopePath scopePathOf(std::string_view path)
{
    static const QRegularExpression programs(QStringLiteral(
        R"(\bp?jit\([^()]*\)|^StatefulPartitionedCall|\b(?:gradient_tape|replica_\d+|checkpoint|rematted_computation)/)"));
    static const QRegularExpression transforms(QStringLiteral(R"(\w+\(|\))"));
    constexpr std::size_t kLongest = 4 << 10;
    path = path.substr(0, kLongest);
    ScopePath scope{.isRecomputed = path.contains("rematted_computation")};
    if (path.contains("transpose(") || path.contains("gradient_tape/"))
        scope.phase = Phase::Backward;
    else if (path.contains("jvp("))
        scope.phase = Phase::Forward;
    // TensorFlow appends the operation's type, and JAX a bare colon.
    const std::size_t colon = std::min(path.size(), path.rfind(':'));
    QStringList parts =
        toQString(path.substr(0, colon)).remove(programs).remove(transforms).split(u'/', Qt::SkipEmptyParts);
    if (!parts.isEmpty())
        scope.primitive = parts.takeLast().toStdString();
    if (colon + 1 < path.size())
        scope.primitive = path.substr(colon + 1);
    scope.module = parts.join(u'/').toStdString();
    if (scope.phase == Phase::None && lowerCase(scope.module).starts_with("optimizer"))
        scope.phase = Phase::Optimizer;
    return scope;
}

bool callsProgram(std::string_view event, std::string_view program)
{
    if (!event.starts_with("PjitFunction(") || !program.contains('_'))
        return false;
    const std::string function(
        program.substr(0, program.find('(')).substr(std::min(program.find('_') + 1, program.find('('))));
    return event.contains('(' + function + ')');
}

} // namespace stepscope

#include "importers/snapshot/pickle_reader.h"

#include "importers/snapshot/pickle_records.h"
#include "model/core/bad_content.h"
#include "model/core/inflater.h"
#include "model/core/large_vector.h"

#include <QCoreApplication>
#include <QtEndian>

namespace stepscope {
namespace {

struct PickleText {
    Q_DECLARE_TR_FUNCTIONS(Snapshot)
};

constexpr std::size_t kLongestText = 16 << 20;
constexpr std::size_t kDeepestMarks = 256;
constexpr std::size_t kMostPendingValues = 64 << 20;

class Unpickler {
public:
    Unpickler(const Path& file, const ImportContext& context)
        : m_input(file, [&context](std::size_t bytes) {
              throwIfStopped(context.stop);
              context.advance(bytes);
          })
    {
    }

    SnapshotData read() &&
    {
        try {
            bool isCut = false;
            try {
                while (step()) {
                }
            } catch (const Cut&) {
                isCut = true;
                closeContainers();
            }
            m_memo = std::vector<std::uint64_t>();
            SnapshotData data = std::move(m_records).finish(top());
            data.isCut = isCut;
            return data;
        } catch (const BadContent& fault) {
            throw Error(m_input.path(), m_before + m_at, QString::fromUtf8(fault.what()));
        }
    }

private:
    struct Cut {};

    [[noreturn]] static void refuse()
    {
        throw BadContent(PickleText::tr("It is damaged, or its containers are not those of a snapshot."));
    }

    void refill(std::size_t wanted)
    {
        constexpr std::size_t kPiece = 1 << 20;
        if (m_stack.size() > kMostPendingValues)
            refuse();
        m_bytes.erase(0, m_at);
        m_before += std::exchange(m_at, 0);
        const std::size_t size = m_bytes.size();
        m_bytes.resize(std::max(kPiece, wanted));
        m_bytes.resize(size + m_input.read(m_bytes.data() + size, m_bytes.size() - size));
        if (m_bytes.size() < wanted)
            throw Cut();
    }

    [[gnu::always_inline]] const char* take(std::size_t size)
    {
        if (m_bytes.size() - m_at < size) [[unlikely]]
            refill(size);
        return m_bytes.data() + std::exchange(m_at, m_at + size);
    }

    template <typename Number>
    [[gnu::always_inline]] Number number()
    {
        return qFromLittleEndian<Number>(take(sizeof(Number)));
    }

    void pushInteger(std::int64_t value) { m_stack.push_back({.type = Pickled::Integer, .value = value}); }

    /// Addresses from 2^63 on take nine bytes, of which the first eight are kept.
    void pushLong(std::size_t size)
    {
        const char* bytes = take(size);
        std::uint64_t value = size > 0 && size < 8 && (bytes[size - 1] & 0x80) != 0 ? ~std::uint64_t(0) : 0;
        for (std::size_t index = std::min<std::size_t>(size, 8); index-- > 0;)
            value = value << 8 | std::uint8_t(bytes[index]);
        pushInteger(std::int64_t(value));
    }

    void pushText(std::uint64_t size)
    {
        if (size > kLongestText)
            throw BadContent(
                PickleText::tr("A text is longer than %1 MiB, which is the limit.").arg(kLongestText >> 20));
        m_stack.push_back(m_records.text({take(size), size}));
    }

    Pickled& top()
    {
        if (m_stack.empty())
            refuse();
        return m_stack.back();
    }

    void store(std::size_t index)
    {
        constexpr std::size_t kLargestJump = 256; // Writers count up.
        if (index > m_memo.size() + kLargestJump || index >= Pickled::kNoMemo)
            refuse();
        while (index >= m_memo.size())
            appendLarge(m_memo, 0);
        top().memo = std::uint32_t(index);
        m_memo[index] = m_records.pack(top());
    }

    /// A container that is still open stays empty here, so no value can hold itself.
    void recall(std::size_t index)
    {
        if (index >= m_memo.size())
            refuse();
        m_stack.push_back(m_records.unpack(m_memo[index]));
    }

    std::size_t sinceMark()
    {
        if (m_marks.empty() || m_marks.back() > m_stack.size())
            refuse();
        const std::size_t count = m_stack.size() - m_marks.back();
        m_marks.pop_back();
        return count;
    }

    enum class Filling : std::uint8_t { List, Pair, Pairs };

    /// Moves the last values into the container below them.
    void fill(std::size_t count, Filling how)
    {
        if (count >= m_stack.size())
            refuse();
        Pickled& container = m_stack[m_stack.size() - count - 1];
        if (how == Filling::List)
            m_records.append(container, std::span(m_stack).last(count));
        else
            m_records.set(container, std::span(m_stack).last(count), how == Filling::Pairs);
        if (container.memo != Pickled::kNoMemo)
            m_memo[container.memo] = m_records.pack(container);
        m_stack.resize(m_stack.size() - count);
    }

    void makeTuple(std::size_t count)
    {
        if (count > m_stack.size())
            refuse();
        m_stack.insert(m_stack.end() - std::ptrdiff_t(count), {Pickled::EmptyList});
        fill(count, Filling::List);
    }

    /// False at the end.
    [[gnu::always_inline]] bool step()
    {
        switch (const auto opcode = number<quint8>()) {
        case 'h':
            recall(number<quint8>());
            break;
        case 'j':
            recall(number<quint32>());
            break;
        case 0x94:
            store(m_memo.size());
            break;
        case 'q':
            store(number<quint8>());
            break;
        case 'r':
            store(number<quint32>());
            break;
        case 'K':
            pushInteger(number<quint8>());
            break;
        case 'M':
            pushInteger(number<quint16>());
            break;
        case 'J':
            pushInteger(number<qint32>());
            break;
        case 0x8A:
            pushLong(number<quint8>());
            break;
        case 0x88:
        case 0x89:
            pushInteger(opcode == 0x88 ? 1 : 0);
            break;
        case 0x8C:
            pushText(number<quint8>());
            break;
        case 'X':
            pushText(number<quint32>());
            break;
        case 0x8D:
            pushText(number<quint64>());
            break;
        case 'G': // No real number is read.
            take(8);
            [[fallthrough]];
        case 'N':
            m_stack.emplace_back();
            break;
        case '}':
            m_stack.push_back({Pickled::EmptyDictionary});
            break;
        case ']':
        case ')':
            m_stack.push_back({Pickled::EmptyList});
            break;
        case '(':
            if (m_marks.size() == kDeepestMarks)
                throw BadContent(PickleText::tr("Its values nest more than %1 deep, which is the limit.")
                                     .arg(kDeepestMarks));
            m_marks.push_back(m_stack.size());
            break;
        case 'a':
            fill(1, Filling::List);
            break;
        case 'e':
            fill(sinceMark(), Filling::List);
            break;
        case 's':
            fill(2, Filling::Pair);
            break;
        case 'u':
            fill(sinceMark(), Filling::Pairs);
            break;
        case 0x85:
        case 0x86:
        case 0x87:
            makeTuple(opcode - 0x84);
            break;
        case 't':
            makeTuple(sinceMark());
            break;
        case 0x80:
            take(1);
            break; // The protocol, and then a frame's length.
        case 0x95:
            take(8);
            break;
        case '.':
            return false;
        default:
            throw BadContent(
                PickleText::tr(
                    "It has the pickle opcode 0x%1, which is not plain data. Stepscope runs nothing from a file, so it is refused.")
                    .arg(opcode, 2, 16, QChar(u'0')));
        }
        return true;
    }

    /// After a cut: lists keep their whole items, and of the dictionaries only the outermost stays.
    void closeContainers()
    {
        const auto isList = [](const Pickled& value) {
            return value.type == Pickled::List || value.type == Pickled::EmptyList;
        };
        const auto isDictionary = [](const Pickled& value) {
            return value.type == Pickled::Dictionary || value.type == Pickled::EmptyDictionary;
        };
        while (!m_marks.empty() && m_marks.back() > 1) {
            const std::size_t count = sinceMark();
            if (isList(m_stack[m_stack.size() - count - 1]))
                fill(count, Filling::List);
            else
                m_stack.resize(m_stack.size() - count - 1);
        }
        // A list of one item has no mark.
        if (m_stack.size() > 2 && top().type == Pickled::EmptyDictionary)
            m_stack.pop_back();
        while (m_stack.size() > 3 && top().type != Pickled::Text && isList(m_stack[m_stack.size() - 2]))
            fill(1, Filling::List);
        if (m_stack.empty() || !isDictionary(m_stack.front()))
            refuse();
        m_stack.resize(m_stack.size() - (m_stack.size() + 1) % 2);
        fill(m_stack.size() - 1, Filling::Pair);
    }

    Inflater m_input;
    std::string m_bytes;
    std::size_t m_at = 0;
    std::uint64_t m_before = 0;
    std::vector<Pickled> m_stack;
    std::vector<std::size_t> m_marks;
    std::vector<std::uint64_t> m_memo;
    PickleRecords m_records;
};

} // namespace

SnapshotData readSnapshot(const Path& file, const ImportContext& context)
{
    return Unpickler(file, context).read();
}

bool startsSnapshot(std::string_view head)
{
    constexpr std::size_t kFrameBytes = 9;
    constexpr std::size_t kLongestPrologue = 12; // The dictionary, its memo, a mark and the key's length.
    if (head.size() < 3 || head[0] != '\x80' || head[1] < 2 || head[1] > 5)
        return false;
    head.remove_prefix(std::min(head.size(), head[2] == '\x95' ? 2 + kFrameBytes : 2));
    const auto startsWithKey = [&](std::string_view key) {
        return head.substr(0, kLongestPrologue + key.size()).contains(key);
    };
    // A transcript has segments too.
    const bool hasAllocatorsSegments =
        startsWithKey("segments") && (head.contains("total_size") || head.contains("device_traces"));
    return head.starts_with('}') &&
           (hasAllocatorsSegments || startsWithKey("device_traces") || startsWithKey("allocator_settings") ||
            startsWithKey("external_annotations"));
}

} // namespace stepscope

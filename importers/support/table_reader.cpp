#include "importers/support/table_reader.h"

#include "importers/support/csv_syntax.h"
#include "importers/support/table_layout.h"
#include "importers/support/text_stream.h"
#include "model/core/decimal.h"
#include "model/core/error.h"
#include "model/core/parallel.h"
#include "model/store/rank_writer.h"

#include <QCoreApplication>
#include <QLocale>

namespace stepscope {
namespace {

constexpr NoteKind kBadRow{
    "bad-row",
    QT_TRANSLATE_NOOP(
        "Notes", "Rows of the wrong width, or without a usable value where one is needed, were skipped.")};
constexpr NoteKind kBadNumber{
    "bad-number", QT_TRANSLATE_NOOP("Notes", "Cells that should hold a number and do not were left empty.")};
constexpr NoteKind kEmpty{"empty", QT_TRANSLATE_NOOP("Notes", "The table is empty.")};
constexpr NoteKind kBadText{"invalid-utf8",
                            QT_TRANSLATE_NOOP("Notes", "Bytes that are not UTF-8 were replaced.")};

constexpr std::size_t kHeadBytes = 64 << 10;
constexpr std::size_t kLongestRow = std::size_t(128) << 20;

/// The rows that have some fault.
struct Tally {
    std::uint64_t count = 0;
    std::uint64_t firstOffset = 0;

    void add(std::uint64_t offset)
    {
        if (count++ == 0)
            firstOffset = offset;
    }
};

struct alignas(64) Chunk {
    std::string text;
    std::uint64_t offset = 0;
    bool wasRepaired = false;
    Tally rejected;
    Tally withBadNumbers;
};

/// The label of a row of sums that someone has added in a spreadsheet, which would pass for a record.
bool isTotal(std::string_view cell)
{
    constexpr std::size_t kLongestLabel = 11;
    return !cell.empty() && cell.size() <= kLongestLabel && unsigned(cell.front() - '0') > 9 &&
           isOneOf(lowerCase(cell), {"total", "totals", "grand total", "合计", "总计"});
}

} // namespace

struct TableReader::State {
    State(Path path, RankWriter& owner, TableShape wanted)
        : file(std::move(path)), writer(owner), shape(std::move(wanted)), stream(file, &owner.context())
    {
    }

    /// Reads on until `text` holds a whole row, and returns the length of its whole rows.
    std::size_t readRows(std::string& text, std::size_t bytes, char separator)
    {
        for (; stream.append(text, bytes); bytes = text.size()) {
            if (const std::size_t whole = csv::wholeRows(text, separator); whole > 0)
                return whole;
            if (text.size() > kLongestRow)
                throw Error(
                    file, offset,
                    QCoreApplication::translate(
                        "Text",
                        "A row is longer than 128 MiB, which is the limit. A quote may be left open."));
        }
        return text.size();
    }

    bool readChunk(Chunk& chunk)
    {
        chunk.text = carried;
        const std::size_t whole = readRows(chunk.text, writer.context().chunkBytes, layout.separator);
        carried.assign(chunk.text, whole);
        chunk.text.resize(whole);
        chunk.offset = std::exchange(offset, offset + whole);
        return whole > 0;
    }

    bool hasRightWidth(std::span<const std::string_view> cells) const
    {
        const std::size_t width = layout.header.size();
        return shape.allowsRaggedRows || !shape.hasHeader ||
               (cells.size() >= width && isBlank(cells.subspan(width)));
    }

    static bool isBlank(std::span<const std::string_view> cells)
    {
        return std::ranges::all_of(cells, &std::string_view::empty);
    }

    Path file;
    RankWriter& writer;
    TableShape shape;
    TextStream stream;
    TableLayout layout;
    std::string carried;
    std::uint64_t offset = 0;
};

TableReader::TableReader(const Path& file, RankWriter& writer, TableShape shape)
    : m_state(std::make_unique<State>(file, writer, std::move(shape)))
{
    std::string& head = m_state->carried;
    const std::size_t whole = m_state->readRows(head, kHeadBytes, ',');
    auto layout = detectLayout(
        std::string_view(head).substr(0, head.size() < kHeadBytes ? head.size() : whole), m_state->shape);
    if (!layout)
        throw Error(file, QCoreApplication::translate(
                              "Text", "No header row was found. It should name columns such as \"%1\".")
                              .arg(toQString(m_state->shape.knownColumns.front())));
    if (trimmed(head).empty())
        writer.note(kEmpty, file);
    m_state->layout = std::move(*layout);
    std::ranges::for_each(m_state->layout.header, repairUtf8);
    m_state->offset = m_state->layout.bodyOffset;
    head.erase(0, m_state->offset);
}

TableReader::~TableReader() = default;

const std::vector<std::string>& TableReader::header() const
{
    return m_state->layout.header;
}

ColumnIndex TableReader::column(std::initializer_list<std::string_view> names) const
{
    for (const std::string_view name : names) {
        if (const auto found = std::ranges::find(header(), columnKey(name), columnKey);
            found != header().end())
            return found - header().begin();
    }
    return std::nullopt;
}

std::size_t TableReader::requiredColumn(std::initializer_list<std::string_view> names) const
{
    if (const ColumnIndex found = column(names))
        return *found;
    throw Error(
        m_state->file,
        QCoreApplication::translate("Text", "The column \"%1\" is missing.").arg(toQString(*names.begin())));
}

std::vector<ColumnIndex>
TableReader::columnsInOrder(std::initializer_list<std::initializer_list<std::string_view>> names) const
{
    std::vector<ColumnIndex> columns;
    bool isInOrder = true;
    for (const auto& own : names) {
        const ColumnIndex found = column(own);
        isInOrder = isInOrder && (!found || found == columns.size());
        columns.push_back(found);
    }
    for (std::size_t position = 0; isInOrder && position < columns.size(); ++position)
        columns[position] = position;
    return columns;
}

void TableReader::forEachRow(const std::function<void(const TableRow&)>& visit)
{
    forEachBatch(
        1, {[&](std::size_t, const TableRow& row) { visit(row); }, [](std::size_t) {}, [](std::size_t) {}});
}

void TableReader::forEachBatch(int threads, const BatchStages& stages)
{
    State& state = *m_state;
    std::vector<Chunk> chunks(pipelineSlots(threads));
    const auto split = [&](std::size_t slot, int) {
        Chunk& chunk = chunks[slot];
        chunk.wasRepaired = repairUtf8(chunk.text);
        chunk.rejected = chunk.withBadNumbers = {};
        TableRow row;
        row.m_reader = this;
        char* const end = chunk.text.data() + chunk.text.size();
        for (char* next = chunk.text.data(); next < end;) {
            row.m_offset = chunk.offset + std::uint64_t(next - chunk.text.data());
            next = csv::splitRow(next, end, state.layout.separator, row.m_cells);
            if (State::isBlank(row.m_cells) || isTotal(row.m_cells.front()) ||
                std::ranges::equal(row.m_cells, header()))
                continue;
            row.m_rejected = !state.hasRightWidth(row.m_cells);
            row.m_hasBadNumber = false;
            if (!row.m_rejected)
                stages.add(slot, row);
            if (row.m_rejected)
                chunk.rejected.add(row.m_offset);
            else if (row.m_hasBadNumber)
                chunk.withBadNumbers.add(row.m_offset);
        }
        stages.close(slot);
    };
    const auto consume = [&](std::size_t slot) {
        if (chunks[slot].wasRepaired)
            state.writer.note(kBadText, state.file);
        const auto note = [&](const NoteKind& kind, const Tally& rows) {
            if (rows.count > 0)
                state.writer.note(kind, state.file, rows.firstOffset, rows.count);
        };
        note(kBadRow, chunks[slot].rejected);
        note(kBadNumber, chunks[slot].withBadNumbers);
        stages.consume(slot);
    };
    runPipeline(threads, {[&](std::size_t slot) { return state.readChunk(chunks[slot]); }, split, consume});
    state.stream.noteDamage(state.writer);
}

bool TableRow::hasDecimalCommas() const
{
    const TableLayout& layout = m_reader->m_state->layout;
    return layout.decimalMark == DecimalMark::Comma ||
           (layout.decimalMark == DecimalMark::Unknown && layout.separator == ';');
}

bool TableRow::hasDecimalComma(ColumnIndex column) const
{
    return m_reader->m_state->layout.markOf(column.value_or(0)) == DecimalMark::Comma;
}

std::string TableRow::plainNumber(ColumnIndex column) const
{
    const TableReader::State& state = *m_reader->m_state;
    std::string number = narrowed(value(column));
    std::erase_if(number, [](char c) { return c == ' ' || c == '\''; });
    if (column < m_reader->header().size()) { // A spreadsheet's format may repeat the header's unit.
        const std::string unit = unitOf(m_reader->header()[*column]);
        if (lowerCase(number).ends_with(unit))
            number.resize(number.size() - unit.size());
    }
    if (constexpr std::string_view kMinus = "\u2212"; number.starts_with(kMinus))
        number.replace(0, kMinus.size(), "-");
    const DecimalMark mark = state.layout.markOf(column.value_or(0));
    const bool mayBeDecimal =
        mark == DecimalMark::Unknown && std::ranges::count(number, ',') == 1 && !number.contains('.');
    // Semicolons separate cells where commas mark decimals.
    if (mayBeDecimal && state.layout.separator != ';' && isGroupedBy(number, ',')) {
        throw Error(
            state.file, m_offset,
            QCoreApplication::translate(
                "Text",
                "The comma in \"%1\" could mark decimals or thousands. Save the table with decimal points and without thousands separators.")
                .arg(toQString(number)));
    }
    const char grouping = mark == DecimalMark::Comma || mayBeDecimal ||
                                  (number.contains(',') && number.rfind(',') > number.rfind('.'))
                              ? '.'
                              : ',';
    if (isGroupedBy(number, grouping))
        std::erase(number, grouping);
    std::ranges::replace(number, ',', '.');
    return number;
}

std::string TableRow::plainValue(ColumnIndex column) const
{
    const std::string plain = plainNumber(column);
    if (plain.ends_with('%')) { // A spreadsheet's format for a ratio.
        if (const auto ratio = parseReal(plain.substr(0, plain.size() - 1) + "e-2"))
            return QByteArray::number(*ratio, 'g', QLocale::FloatingPointShortest).toStdString();
    }
    return parseReal(plain) ? plain : std::string(value(column));
}

template <typename Parse>
auto TableRow::number(ColumnIndex column, const Parse& parse) const
{
    const std::string_view cell = value(column);
    decltype(parse(cell)) parsed;
    if (cell.empty())
        return parsed;
    if (!hasDecimalComma(column))
        parsed = parse(cell);
    if (!parsed) {
        parsed = parse(plainNumber(column));
        m_hasBadNumber = m_hasBadNumber || (!parsed && cell != "-");
    }
    return parsed;
}

std::optional<std::int64_t> TableRow::scaled(ColumnIndex column, int decimals) const
{
    return number(column, [decimals](std::string_view text) { return parseScaled(text, decimals); });
}

std::optional<Nanos> TableRow::timestamp(ColumnIndex column) const
{
    constexpr std::size_t kDigitsToAMicrosecond = 17; // Of a Unix time, with the decimal mark.
    const std::string_view cell = value(column);
    const auto time = microseconds(column);
    if (time && std::min(cell.find('E'), cell.find('e')) < kDigitsToAMicrosecond) {
        throw Error(
            m_reader->m_state->file, m_offset,
            QCoreApplication::translate(
                "Text",
                "A spreadsheet has rounded the timestamps (\"%1\"), so their precision is lost. Use the file as the profiler wrote it.")
                .arg(toQString(cell)));
    }
    return time;
}

std::optional<double> TableRow::real(ColumnIndex column) const
{
    return number(column, parseReal);
}

} // namespace stepscope

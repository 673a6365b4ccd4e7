#include "model/table/table_writers.h"

#include "model/core/decimal.h"
#include "model/core/error.h"
#include "model/core/parallel.h"
#include "model/store/codec.h"
#include "model/table/packed_table.h"

#include <QCoreApplication>

#include <numeric>

namespace stepscope {
namespace {

constexpr std::size_t kRowsPerPiece = 2048;
constexpr std::size_t kWidestAlignedText = 100;

using Columns = std::vector<std::size_t>;
using AppendRow = std::function<void(std::string& text, std::size_t position)>;

/// Formats on all cores and writes in order.
void writeRows(std::size_t count, const AppendRow& appendRow, const TextSink& sink,
               const std::stop_token& stop)
{
    struct Piece {
        std::size_t first = 0;
        std::string text;
    };
    const int threads = count > kRowsPerPiece ? coreCount() : 1;
    std::vector<Piece> pieces(pipelineSlots(threads));
    std::size_t next = 0;
    runPipeline(threads, {.produce =
                              [&](std::size_t slot) {
                                  throwIfStopped(stop);
                                  pieces[slot].first = std::exchange(next, next + kRowsPerPiece);
                                  return pieces[slot].first < count;
                              },
                          .process =
                              [&](std::size_t slot, int) {
                                  std::string text =
                                      std::move(pieces[slot].text); // Off the other threads' cache lines.
                                  text.clear();
                                  for (std::size_t at = pieces[slot].first;
                                       at < std::min(count, pieces[slot].first + kRowsPerPiece); ++at)
                                      appendRow(text, at);
                                  pieces[slot].text = std::move(text);
                              },
                          .consume = [&](std::size_t slot) { sink(pieces[slot].text); }});
}

void writeCsv(const TableOutput& output, const Columns& columns, const TextSink& sink,
              const std::stop_token& stop)
{
    std::string header;
    for (const std::size_t column : columns) {
        appendCsvText(header, output.table.columns()[column].key);
        header += ',';
    }
    sink(header.substr(0, header.size() - 1) + "\r\n");
    const auto appendRow = [&](std::string& line, std::size_t position) {
        for (const std::size_t& column : columns) {
            if (&column != columns.data())
                line += ',';
            const Cell cell = output.table.cell(output.rows[position], column);
            if (const auto* text = std::get_if<std::string_view>(&cell))
                appendCsvText(line, *text);
            else
                appendPlain(line, cell, output.table.columns()[column].unit);
        }
        line += "\r\n";
    };
    writeRows(output.rows.size(), appendRow, sink, stop);
}

void writeJson(const TableOutput& output, const Columns& columns, const TextSink& sink,
               const std::stop_token& stop)
{
    std::vector<std::string> keys;
    for (const std::size_t column : columns) {
        appendJsonString(keys.emplace_back(keys.empty() ? "" : ", "), output.table.columns()[column].key);
        keys.back() += ": ";
    }
    const auto appendRow = [&](std::string& json, std::size_t position) {
        json += position == 0 ? "\n  {" : ",\n  {";
        for (std::size_t i = 0; i < columns.size(); ++i) {
            json += keys[i];
            const std::size_t before = json.size();
            const Cell cell = output.table.cell(output.rows[position], columns[i]);
            if (const auto* text = std::get_if<std::string_view>(&cell))
                appendJsonString(json, *text);
            else
                appendPlain(json, cell, output.table.columns()[columns[i]].unit);
            if (json.size() == before)
                json += "null";
        }
        json += '}';
    };
    sink("[");
    writeRows(output.rows.size(), appendRow, sink, stop);
    sink(output.rows.empty() ? "]\n" : "\n]\n");
}

std::string shownText(const Cell& cell, Unit unit)
{
    if (cell.index() == 0)
        return "-";
    if (const auto* real = std::get_if<double>(&cell))
        return (unit == Unit::Percent ? QByteArray::number(*real, 'f', 2)
                                      : QByteArray::number(*real, 'g', 10))
            .toStdString();
    const auto* text = std::get_if<std::string_view>(&cell);
    return text ? printable(*text) : plainText(cell, unit);
}

void writeAligned(const TableOutput& output, const Columns& columns, const TextSink& sink,
                  const std::stop_token& stop)
{
    const std::vector<Column>& declared = output.table.columns();
    const auto textAt = [&](std::size_t position, std::size_t column) {
        return shownText(output.table.cell(output.rows[position], column), declared[column].unit);
    };
    std::vector<std::size_t> widths(columns.size());
    parallelFor(
        columns.size(), output.rows.size() > kRowsPerPiece ? coreCount() : 1, [&](std::size_t i, int) {
            throwIfStopped(stop);
            std::size_t width = terminalWidth(declared[columns[i]].key);
            for (std::size_t position = 0; position < output.rows.size() && width < kWidestAlignedText;
                 ++position)
                width = std::max(width, terminalWidth(textAt(position, columns[i])));
            widths[i] = std::min(width, kWidestAlignedText); // Longer text is whole, and pushes its row out.
        });
    const auto appendLine = [&](std::string& line, const auto& textOf) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const std::string text = textOf(columns[i]);
            const std::size_t padding = widths[i] - std::min(widths[i], terminalWidth(text));
            const bool isLeft = declared[columns[i]].unit == Unit::Text;
            line.append(isLeft ? 0 : padding, ' ').append(text);
            if (i + 1 < columns.size())
                line.append((isLeft ? padding : 0) + 2, ' ');
        }
        line += '\n';
    };
    std::string header;
    appendLine(header, [&](std::size_t column) { return printable(declared[column].key); });
    sink(header);
    const auto appendRow = [&](std::string& line, std::size_t position) {
        appendLine(line, [&](std::size_t column) { return textAt(position, column); });
    };
    writeRows(output.rows.size(), appendRow, sink, stop);
}

bool looksLikeFormula(std::string_view text)
{
    const std::string_view visible = trimmed(text);
    if (text.starts_with('\t') || text.starts_with('\r'))
        return true;
    return !visible.empty() && std::string_view("=+-@").contains(visible.substr(0, 1)) && !parseReal(visible);
}

} // namespace

std::size_t terminalWidth(std::string_view text)
{
    std::size_t width = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        // U+3000 to U+D7FF hold the Chinese, Japanese and Korean scripts; U+FF00 begins full-width
        // punctuation.
        const bool isWide =
            (byte >= 0xE3 && byte <= 0xED) || (byte == 0xEF && text.substr(at + 1, 1) == "\xBC");
        width += isWide ? 2 : std::size_t((byte & 0xC0) != 0x80);
    }
    return width;
}

void appendCsvText(std::string& line, std::string_view text, char separator)
{
    int special = 0;
    for (const char c : text)
        special |= int(c == separator) | int(c == '"') | int(c == '\n') | int(c == '\r');
    if (special != 0)
        line += '"';
    if (looksLikeFormula(text))
        line += '\'';
    for (auto quote = text.find('"'); quote != std::string_view::npos; quote = text.find('"')) {
        line.append(text.substr(0, quote + 1)) += '"';
        text.remove_prefix(quote + 1);
    }
    line += text;
    if (special != 0)
        line += '"';
}

void writeTable(const TableOutput& output, const TextSink& sink, const std::stop_token& stop)
{
    Columns columns = output.columns;
    if (columns.empty()) {
        columns.resize(output.table.columns().size());
        std::iota(columns.begin(), columns.end(), 0);
    }
    switch (output.format) {
    case TableFormat::Aligned:
        return writeAligned(output, columns, sink, stop);
    case TableFormat::Csv:
        return writeCsv(output, columns, sink, stop);
    case TableFormat::Json:
        return writeJson(output, columns, sink, stop);
    case TableFormat::Columns:
        codec::Encoder encoder;
        encoder.takePart = sink;
        encoder.put(packRows(output.table, output.rows, stop));
        return sink(encoder.bytes);
    }
}

void saveTable(const TableOutput& output, const Path& file, const std::stop_token& stop)
{
    saveFile(file, [&](const TextSink& sink) {
        if (output.format == TableFormat::Csv && !platform::descriptorNamed(file))
            sink("\xEF\xBB\xBF");
        writeTable(output, sink, stop);
    });
}

} // namespace stepscope

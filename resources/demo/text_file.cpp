#include "resources/demo/text_file.h"

#include <array>
#include <charconv>
#include <chrono>
#include <stdexcept>
#include <utility>

namespace stepscope::demo {

TextFile::TextFile(std::filesystem::path path) : m_path(std::move(path))
{
    std::filesystem::create_directories(std::filesystem::absolute(m_path).parent_path());
    m_stream.open(m_path, std::ios::binary);
}

TextFile& TextFile::operator<<(std::string_view text)
{
    m_buffer += text;
    if (m_buffer.size() >= 1 << 16)
        flush();
    return *this;
}

TextFile& TextFile::operator<<(Micros time)
{
    const std::int64_t magnitude = std::abs(time.nanos);
    const std::array fraction{'.', char('0' + magnitude / 100 % 10), char('0' + magnitude / 10 % 10),
                              char('0' + magnitude % 10)};
    return *this << (time.nanos < 0 ? "-" : "") << magnitude / 1000
                 << std::string_view(fraction.data(), fraction.size());
}

TextFile& TextFile::operator<<(double number)
{
    std::array<char, 32> digits;
    const auto result = std::to_chars(digits.begin(), digits.end(), number, std::chars_format::general, 10);
    return *this << std::string_view(digits.data(), result.ptr);
}

TextFile& TextFile::operator<<(const std::vector<int>& numbers)
{
    Comma comma;
    *this << "[";
    for (const int number : numbers)
        *this << comma() << number;
    return *this << "]";
}

TextFile& TextFile::writeInteger(std::int64_t number)
{
    std::array<char, 24> digits;
    return *this << std::string_view(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

void TextFile::flush()
{
    if (!m_stream.write(m_buffer.data(), std::streamsize(m_buffer.size())).flush())
        throw std::runtime_error("Cannot write " + m_path.string());
    m_flushed += std::int64_t(m_buffer.size());
    m_buffer.clear();
}

void TextFile::close()
{
    using namespace std::chrono;
    flush();
    m_stream.close();
    std::filesystem::last_write_time(m_path, file_clock::from_sys(sys_days(2025y / March / 2) + 0ns));
}

std::string_view Comma::operator()()
{
    return std::exchange(m_needed, true) ? "," : "";
}

} // namespace stepscope::demo

#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

namespace stepscope::demo {

/// Nanoseconds, to be written as microseconds with three decimals.
struct Micros {
    std::int64_t nanos;
};

/// A buffered output file. Numbers are written in the C locale, several times faster than by a stream.
class TextFile {
public:
    /// Creates the folders above `path` too.
    explicit TextFile(std::filesystem::path path);

    TextFile& operator<<(std::string_view text);
    TextFile& operator<<(Micros time);
    TextFile& operator<<(double number);
    TextFile& operator<<(const std::vector<int>& numbers); ///< As a JSON array.
    template <std::integral Integer>
    TextFile& operator<<(Integer number)
    {
        return writeInteger(std::int64_t(number));
    }

    std::int64_t size() const { return m_flushed + std::int64_t(m_buffer.size()); }

    /// Completes the file and gives it a fixed modification time. Throws std::runtime_error if that failed.
    void close();

private:
    TextFile& writeInteger(std::int64_t number);
    void flush();

    std::filesystem::path m_path;
    std::ofstream m_stream;
    std::string m_buffer;
    std::int64_t m_flushed = 0;
};

/// Gives nothing the first time that it is called, and a comma from then on.
class Comma {
public:
    std::string_view operator()();

private:
    bool m_needed = false;
};

} // namespace stepscope::demo

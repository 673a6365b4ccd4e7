#pragma once

#include <filesystem>
#include <memory>
#include <protozero/pbf_writer.hpp>
#include <sqlite3.h>
#include <stdexcept>
#include <string>

namespace stepscope::test {

/// A protobuf message, field by field.
class Wire {
public:
    Wire& number(std::uint32_t field, std::int64_t value)
    {
        protozero::pbf_writer(bytes).add_int64(field, value);
        return *this;
    }
    Wire& word(std::uint32_t field, std::uint64_t value)
    {
        protozero::pbf_writer(bytes).add_fixed64(field, value);
        return *this;
    }
    Wire& real(std::uint32_t field, double value)
    {
        protozero::pbf_writer(bytes).add_double(field, value);
        return *this;
    }
    Wire& text(std::uint32_t field, std::string_view value)
    {
        protozero::pbf_writer(bytes).add_bytes(field, value.data(), value.size());
        return *this;
    }
    Wire& part(std::uint32_t field, const Wire& value) { return text(field, value.bytes); }

    std::string bytes;
};

/// Makes the file and its folders if they are not there.
inline std::filesystem::path runSql(const std::filesystem::path& file, const std::string& script)
{
    std::filesystem::create_directories(file.parent_path());
    sqlite3* opened = nullptr;
    sqlite3_open(file.c_str(), &opened);
    const std::unique_ptr<sqlite3, decltype(&sqlite3_close)> database(opened, sqlite3_close);
    if (sqlite3_exec(opened, ("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;" + script).c_str(),
                     nullptr, nullptr, nullptr) != SQLITE_OK)
        throw std::runtime_error(sqlite3_errmsg(opened));
    return file;
}

} // namespace stepscope::test

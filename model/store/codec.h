#pragma once

#include "model/core/large_vector.h"
#include "model/core/text.h"

#include <boost/pfr/core.hpp>

#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

// The stored form of plain structs, made of numbers, enums, strings, optionals, vectors, maps and such
// structs. A vector of flat structs that declare kColumnar is stored as columns of small differences.
// Changing a stored struct needs a new kIndexVersion. Decoding never reads or allocates past what
// the bytes can hold, and rejects a struct whose isSound() is false.
namespace stepscope::codec {

template <typename T, template <typename...> typename Template>
inline constexpr bool kIs = false;
template <template <typename...> typename Template, typename... Arguments>
inline constexpr bool kIs<Template<Arguments...>, Template> = true;

/// Stored as a string of bytes.
template <typename T>
concept Textual = std::is_same_v<T, QString> || std::is_same_v<T, Path>;

/// Left out, and so left as it is by decoding.
template <typename T>
concept Unstored = T::value_type::kUnstored;

template <typename T>
concept Columnar = T::kColumnar;

template <typename T>
std::uint64_t toBits(T value)
{
    if constexpr (std::is_floating_point_v<T>)
        return std::bit_cast<std::uint64_t>(value);
    else
        return static_cast<std::uint64_t>(value);
}

template <typename T>
T fromBits(std::uint64_t bits)
{
    if constexpr (std::is_floating_point_v<T>)
        return std::bit_cast<T>(bits);
    else
        return static_cast<T>(bits);
}

template <typename T, typename Visit>
void forEachColumn(const Visit& visit)
{
    [&]<std::size_t... Field>(std::index_sequence<Field...>) {
        (visit([](auto& row) -> auto& { return boost::pfr::get<Field>(row); }), ...);
    }(std::make_index_sequence<boost::pfr::tuple_size_v<T>>());
}

/// The bytes are not of the type that they are read as.
class Malformed : public std::exception {};

constexpr std::uint64_t mixLayout(std::uint64_t layout, std::uint64_t part)
{
    layout = (layout ^ part) * 0x9E3779B97F4A7C15;
    return layout ^ layout >> 29;
}

/// A hash of the kinds, sizes and order of all that a type stores.
template <typename T>
constexpr std::uint64_t layoutOf()
{
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
        return mixLayout(std::is_enum_v<T>             ? 'e'
                         : std::is_floating_point_v<T> ? 'f'
                         : std::is_signed_v<T>         ? 'i'
                                                       : 'u',
                         sizeof(T) << 8);
    } else if constexpr (Textual<T> || Unstored<T>) {
        return Textual<T> ? 't' : 0;
    } else if constexpr (kIs<T, std::pair>) {
        return mixLayout(layoutOf<std::remove_const_t<typename T::first_type>>(),
                         mixLayout('p', layoutOf<typename T::second_type>()));
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
        return mixLayout('a' + (std::tuple_size_v<T> << 8), layoutOf<typename T::value_type>());
    } else if constexpr (requires { typename T::value_type; }) {
        return mixLayout(kIs<T, std::optional> ? 'o' : 'v', layoutOf<typename T::value_type>());
    } else {
        return []<std::size_t... Field>(std::index_sequence<Field...>) {
            std::uint64_t layout = Columnar<T> ? u'c' : u's';
            ((layout = mixLayout(layout, layoutOf<boost::pfr::tuple_element_t<Field, T>>())), ...);
            return layout;
        }(std::make_index_sequence<boost::pfr::tuple_size_v<T>>());
    }
}

template <typename T>
inline constexpr std::uint64_t kLayout = layoutOf<T>();

/// How many bytes follow the content of what decompress() gives, for the decoder to read past the end.
constexpr std::size_t kPadding = 8;

/// Rows are split into columns this many at a time, so that they stay in the cache meanwhile.
constexpr std::size_t kRowsPerPass = 2048;

/// Writes one column at the least byte width that fits its differences: no branch per value.
class ColumnCoder {
public:
    static constexpr std::size_t kHeaderBytes = 9; ///< The width, and the first value.

    void encode(std::string& bytes, std::size_t count);
    void decode(std::string_view& rest, std::size_t count);
    std::uint64_t& operator[](std::size_t index) { return m_values[index]; }

private:
    std::uint64_t m_values[kRowsPerPass];
};

class Encoder {
public:
    std::string bytes;
    /// If set, it is given `bytes` whenever they reach kPartBytes, and they start afresh.
    std::function<void(std::string_view)> takePart;
    static constexpr std::size_t kPartBytes = std::size_t(1) << 20;

    template <typename T>
    void put(const T& value)
    {
        if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
            putBytes(&value, sizeof value);
        } else if constexpr (std::is_same_v<T, QString>) {
            put(value.toStdString());
        } else if constexpr (std::is_same_v<T, Path>) {
            put(value.native());
        } else if constexpr (Unstored<T>) {
            return;
        } else if constexpr (kIs<T, std::optional>) {
            put(value.has_value());
            if (value)
                put(*value);
        } else if constexpr (kIs<T, std::pair>) {
            put(value.first);
            put(value.second);
        } else if constexpr (requires { typename T::value_type; }) {
            put(std::uint64_t(value.size()));
            putElements(value);
        } else {
            boost::pfr::for_each_field(value, [this](const auto& field) { put(field); });
        }
    }

private:
    void putBytes(const void* data, std::size_t size)
    {
        std::string_view rest(static_cast<const char*>(data), size);
        if (takePart && bytes.size() + size >= kPartBytes)
            rest = passParts(rest);
        bytes.append(rest);
    }
    void passFullPart()
    {
        if (takePart && bytes.size() >= kPartBytes)
            passParts({});
    }
    /// Returns what is left of `more`.
    std::string_view passParts(std::string_view more);

    template <typename Container, typename Element = typename Container::value_type>
    void putElements(const Container& elements)
    {
        if constexpr (std::is_arithmetic_v<Element>) {
            putBytes(elements.data(), elements.size() * sizeof(Element));
        } else if constexpr (Columnar<Element>) {
            ColumnCoder column;
            for (std::size_t first = 0; first < elements.size(); first += kRowsPerPass) {
                const std::size_t count = std::min(kRowsPerPass, elements.size() - first);
                forEachColumn<Element>([&](auto field) {
                    for (std::size_t row = 0; row < count; ++row)
                        column[row] = toBits(field(elements[first + row]));
                    column.encode(bytes, count);
                });
                passFullPart();
            }
        } else {
            for (const Element& element : elements)
                put(element);
        }
    }
};

/// Throws Malformed.
class Decoder {
public:
    /// The last kPadding bytes are no part of the content.
    explicit Decoder(std::string_view padded) : m_rest(padded.substr(0, padded.size() - kPadding)) {}

    /// About how much memory the decoded values take.
    std::size_t allocated() const { return m_allocated; }

    template <typename T>
    void getWhole(T& value)
    {
        get(value);
        if (!m_rest.empty())
            throw Malformed();
    }

private:
    template <typename T>
    void get(T& value)
    {
        if constexpr (std::is_same_v<T, bool>) {
            value = take<std::uint8_t>() != 0;
        } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
            getBytes(&value, sizeof value);
        } else if constexpr (std::is_same_v<T, QString>) {
            value = toQString(take<std::string>());
        } else if constexpr (std::is_same_v<T, Path>) {
            value = take<std::string>();
        } else if constexpr (Unstored<T>) {
            return;
        } else if constexpr (kIs<T, std::optional>) {
            if (take<bool>())
                value = take<typename T::value_type>();
        } else if constexpr (kIs<T, std::pair>) {
            get(value.first);
            get(value.second);
        } else if constexpr (kIs<T, std::map>) {
            for (auto count = take<std::uint64_t>(); count > 0; --count)
                value.insert(take<std::pair<typename T::key_type, typename T::mapped_type>>());
        } else if constexpr (requires { typename T::value_type; }) {
            const auto size = take<std::uint64_t>();
            if (size > roomFor<typename T::value_type>())
                throw Malformed();
            if constexpr (requires { value.resize(0); }) {
                if constexpr (std::is_trivially_copyable_v<typename T::value_type>)
                    reserveLarge(value, size);
                value.resize(size);
            }
            m_allocated += value.size() * sizeof(typename T::value_type);
            getElements(value);
        } else {
            boost::pfr::for_each_field(value, [this](auto& field) { get(field); });
            if constexpr (requires { value.isSound(); }) {
                if (!value.isSound())
                    throw Malformed();
            }
        }
    }

    /// The most elements that the remaining bytes can hold.
    template <typename Element>
    std::size_t roomFor() const
    {
        if constexpr (Columnar<Element>)
            return m_rest.size() /
                   (ColumnCoder::kHeaderBytes * boost::pfr::tuple_size_v<Element>)*kRowsPerPass;
        else
            return m_rest.size() / (std::is_arithmetic_v<Element> ? sizeof(Element) : 1);
    }

    template <typename T>
    T take()
    {
        T value{};
        get(value);
        return value;
    }

    void getBytes(void* data, std::size_t size)
    {
        if (size > m_rest.size())
            throw Malformed();
        m_rest.remove_prefix(m_rest.copy(static_cast<char*>(data), size));
    }

    template <typename Container, typename Element = typename Container::value_type>
    void getElements(Container& elements)
    {
        if constexpr (std::is_arithmetic_v<Element>) {
            getBytes(elements.data(), elements.size() * sizeof(Element));
        } else if constexpr (Columnar<Element>) {
            ColumnCoder column;
            for (std::size_t first = 0; first < elements.size(); first += kRowsPerPass) {
                const std::size_t count = std::min(kRowsPerPass, elements.size() - first);
                forEachColumn<Element>([&](auto field) {
                    column.decode(m_rest, count);
                    for (std::size_t row = 0; row < count; ++row) {
                        auto& target = field(elements[first + row]);
                        target = fromBits<std::remove_reference_t<decltype(target)>>(column[row]);
                    }
                });
            }
        } else {
            for (Element& element : elements)
                get(element);
        }
    }

    std::string_view m_rest;
    std::size_t m_allocated = 0;
};

template <typename T>
std::string encode(const T& value)
{
    Encoder encoder;
    encoder.put(value);
    return std::move(encoder.bytes);
}

/// What decompress() gives, as a T.
template <typename T>
T decode(std::string_view padded)
{
    T value{};
    Decoder(padded).getWhole(value);
    return value;
}

constexpr int kIndexLevel = -2; // Import time matters more than the last few percent of size.
std::string compress(std::string_view bytes, int level = kIndexLevel);

/// Joins the parts. Nothing if any is damaged, or would grow past `mostEach` bytes.
std::optional<std::string> decompress(std::span<const std::string> parts,
                                      std::size_t mostEach = ~std::size_t(0));

} // namespace stepscope::codec

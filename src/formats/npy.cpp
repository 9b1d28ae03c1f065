#include "formats/npy.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <istream>
#include <limits>
#include <numeric>

#include "formats/npy_header.hpp"
#include "formats/streams.hpp"
#include "support/fail.hpp"

namespace fragpu::formats {
namespace {

struct Bool {
    std::uint8_t byte;
};

template <class Stored>
Stored number_in(Stored stored) {
    return stored;
}

int number_in(Bool stored) { return stored.byte != 0 ? 1 : 0; }

float number_in(Half stored) { return stored; }

template <class Stored>
Stored byte_swapped(Stored stored) {
    auto bytes = std::bit_cast<std::array<char, sizeof(Stored)>>(stored);
    std::reverse(bytes.begin(), bytes.end());
    return std::bit_cast<Stored>(bytes);
}

/// Calls `use` with a value of the type that the file stores.
template <class Use>
void with_stored_type(const NpyHeader& header, const Use& use) {
    const auto is = [&](char kind, std::size_t size) {
        return header.kind == kind && header.item_size == size;
    };
    if (is('b', 1)) return use(Bool{});
    if (is('i', 1)) return use(std::int8_t{});
    if (is('i', 2)) return use(std::int16_t{});
    if (is('i', 4)) return use(std::int32_t{});
    if (is('i', 8)) return use(std::int64_t{});
    if (is('u', 1)) return use(std::uint8_t{});
    if (is('u', 2)) return use(std::uint16_t{});
    if (is('u', 4)) return use(std::uint32_t{});
    if (is('u', 8)) return use(std::uint64_t{});
    if (is('f', 2)) return use(Half{});
    if (is('f', 4)) return use(float{});
    use(double{});
}

/// Bools count as int32, as they do in arithmetic.
ElementType natural_type(const NpyHeader& header) {
    ElementType type = ElementType::int32;
    with_stored_type(header, [&]<class Stored>(Stored) {
        if constexpr (Element<Stored>) type = element_traits<Stored>::type;
    });
    return type;
}

[[noreturn]] void refuse_truncated(const NpyHeader& header, std::size_t count, std::size_t found) {
    fail(Errc::bad_argument, "the file is truncated: its shape ", as_tuple(header.extents), " needs ",
         count_of(count, "value", "values"), ", but it ends after ", found);
}

/// Whether a number changed on becoming `value`. No type holds both a double and a 64-bit integer everywhere.
template <class Number>
bool differs(double value, Number number) {
    if constexpr (std::is_integral_v<Number>) {
        const double past_greatest = std::ldexp(1.0, std::numeric_limits<Number>::digits);
        return value >= past_greatest || static_cast<Number>(value) != number;
    } else {
        return std::islessgreater(value, static_cast<double>(number));
    }
}

/// Returns whether a value was rounded.
template <class Stored, class T>
bool read_values(std::istream& in, const NpyHeader& header, std::uint64_t bytes, std::vector<T>& values) {
    const std::size_t count =
        std::accumulate(header.extents.begin(), header.extents.end(), header.parts, std::multiplies());
    values.reserve(std::min<std::uint64_t>(count, bytes / sizeof(Stored)));

    bool rounded = false;
    std::array<Stored, 8192> chunk{};
    for (std::size_t done = 0; done < count; done = values.size()) {
        const std::size_t wanted = std::min(chunk.size(), count - done);
        in.read(reinterpret_cast<char*>(chunk.data()), static_cast<std::streamsize>(wanted * sizeof(Stored)));
        const std::size_t found = static_cast<std::size_t>(in.gcount()) / sizeof(Stored);
        if (found < wanted) refuse_truncated(header, count, done + found);

        values.resize(done + found);
        for (std::size_t k = 0; k < found; ++k) {
            const auto number = +number_in(header.swapped ? byte_swapped(chunk[k]) : chunk[k]);
            if (!fits<T>(number))
                refuse_value(header.extents, header.fortran_order, (done + k) / header.parts, concat(number),
                             element_traits<T>::type);
            values[done + k] = static_cast<T>(number);
            if constexpr (!std::is_integral_v<T> && !std::is_same_v<Stored, T>) {
                rounded = rounded || differs(values[done + k], number);
            }
        }
    }
    return rounded;
}

/// Each element is so many `parts` in a row.
template <class T>
std::vector<T> to_row_major(const std::vector<T>& column_major, Extents extents, std::size_t parts) {
    extents.resize(4, 1);
    std::vector<T> values(column_major.size());
    const std::size_t row_size = extents[1] * extents[2] * extents[3];
    // A band of rows at a time keeps both the reads and the writes in cache.
    constexpr std::size_t band = 16;
    for (std::size_t first = 0; first < extents[0]; first += band) {
        const std::size_t last = std::min(first + band, extents[0]);
        std::size_t to = 0;
        for (std::size_t b = 0; b < extents[1]; ++b) {
            for (std::size_t c = 0; c < extents[2]; ++c) {
                for (std::size_t d = 0; d < extents[3]; ++d, ++to) {
                    const std::size_t from = ((d * extents[2] + c) * extents[1] + b) * extents[0];
                    for (std::size_t a = first; a < last; ++a) {
                        std::copy_n(&column_major[(from + a) * parts], parts,
                                    &values[(a * row_size + to) * parts]);
                    }
                }
            }
        }
    }
    return values;
}

}  // namespace

HostArray read_npy(std::istream& in, std::optional<ElementType> type, std::uint64_t size) {
    const NpyHeader header = read_npy_header(in);
    HostArray array{.extents = header.extents,
                    .values = no_values(type.value_or(natural_type(header))),
                    .is_complex = header.parts == 2};
    if (array.is_complex && type && components_in(*type) != 2)
        fail(Errc::unsupported, "it holds complex numbers, which cannot be read as ", to_string(*type),
             "; use real(), imag() or abs() on them");
    if (array.is_complex) array.extents.push_back(2);
    std::visit(
        [&](auto& values) {
            with_stored_type(header, [&]<class Stored>(Stored) {
                array.lost_detail = read_values<Stored>(in, header, bytes_left(in).value_or(size), values);
            });
            if (header.fortran_order && !values.empty())
                values = to_row_major(values, header.extents, header.parts);
        },
        array.values);
    if (in.peek() != std::istream::traits_type::eof()) {
        fail(Errc::bad_argument, "the file goes on after the values of its shape ", as_tuple(header.extents),
             ": it is damaged, or holds several arrays");
    }
    return array;
}

std::string_view npy_body_of(const HostArray& array) {
    return std::visit(
        []<class T>(const std::vector<T>& values) {
            return std::string_view(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
        },
        array.values);
}

}  // namespace fragpu::formats

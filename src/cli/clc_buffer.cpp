#include "cli/clc_buffer.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include <fragpu/detail/views.hpp>

#include "cli/input.hpp"
#include "compiler/clc/limits.hpp"
#include "formats/format.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

using detail::component_type;
using detail::size_in_bytes;

bool is_one_byte(const ClcType& type) { return type.is_scalar() && size_of(type) == 1; }

/// A prefix gives the kernel the bytes of another type, which is a slip unless C would allow that too.
ElementType type_held(const Argument& argument, const ClcType& element) {
    const std::optional<ElementType> declared = only_scalar_in(element);
    if (!argument.type) {
        if (declared) return *declared;
        fail(Errc::type_mismatch, "a prefix must say what type holds its bytes, as in uint8:", argument.name,
             '=', argument.value);
    }
    const ElementType asked = *argument.type;
    const bool packs_pixels = asked == ElementType::rgba8 && declared == ElementType::uint32;
    if (declared && component_type(asked) != *declared && !is_one_byte(element) && !packs_pixels) {
        fail(Errc::type_mismatch, "it cannot hold ", to_string(asked),
             "; without the prefix, the numbers are converted");
    }
    return asked;
}

/// A picture's levels go from 0 to 1, but a kernel that takes bytes expects them from 0 to 255.
Input load_picture(Argument argument, ElementType scalar, std::size_t lanes,
                   const formats::TableOptions& flags) {
    const bool takes_bytes = scalar == ElementType::uint8;
    if (lanes == 4 && (takes_bytes || scalar == ElementType::float32)) {
        argument.type = takes_bytes ? ElementType::rgba8 : ElementType::vec4;
        return load_input(argument, flags);
    }
    argument.type = takes_bytes ? ElementType::float32 : scalar;
    Input input = load_input(argument, flags);
    if (!takes_bytes) return input;
    if (input.original.depth == 0) {
        argument.type = scalar;
        return load_input(argument, flags);
    }
    const auto& levels = std::get<std::vector<float>>(input.array.values);
    std::vector<std::uint8_t> bytes(levels.size());
    std::ranges::transform(levels, bytes.begin(),
                           [](float level) { return static_cast<std::uint8_t>(std::lround(255 * level)); });
    input.array.values = std::move(bytes);
    input.original.is_in_bytes = true;
    return input;
}

/// Nothing unless the value is numbers with commas between them, and perhaps one at the end.
std::optional<std::vector<std::string>> listed_numbers(const Argument& argument) {
    std::vector<std::string> texts = split(argument.value, ",");
    if (texts.size() == 1 && is_written_as_number(texts[0])) {
        fail(Errc::bad_argument, "write ", argument.name, "=zeros:", texts[0], " for so many elements, or ",
             argument.name, '=', texts[0], ", with a comma for that one number");
    }
    if (texts.size() > 1 && texts.back().empty()) texts.pop_back();
    return std::ranges::all_of(texts, is_written_as_number) ? std::optional(texts) : std::nullopt;
}

}  // namespace

std::size_t ClcBuffer::scalars_in_memory() const {
    const Extents& extents = array.extents;
    if (extents.empty()) return 1;
    // With the axis of an element's scalars, there can be more axes than a Shape has.
    const std::size_t rows = shape_of({extents.begin(), extents.end() - 1}).size();
    const std::size_t row = is_padded ? 4 : extents.back();
    return row > 0 && rows > SIZE_MAX / row ? SIZE_MAX : rows * row;
}

ClcBuffer load_buffer(Argument argument, const ClcType& element, const formats::TableOptions& table_flags) {
    constexpr std::string_view zeros = "zeros:";
    const ElementType held = type_held(argument, element);
    const ElementType scalar = component_type(held);
    const bool is_sized =
        element.kind != ClcType::Kind::nothing && !is_one_byte(element) && size_of(element) > 0;
    const std::size_t element_bytes = is_sized ? size_of(element) : size_in_bytes(held);
    if (element_bytes % size_in_bytes(scalar) != 0)
        fail(Errc::type_mismatch, "an element's ", element_bytes, " bytes cannot be held as ",
             to_string(held));
    const std::size_t lanes = element_bytes / size_in_bytes(scalar);
    const bool has_three_lanes = element.is_vector() && element.length == 3 && lanes == 4;

    ClcBuffer buffer;
    Extents& extents = buffer.array.extents;
    if (argument.value.starts_with(zeros)) {
        buffer.array = {parse_shape(argument.value.substr(zeros.size()), "the shape"), no_values(scalar)};
        if (lanes > 1) extents.push_back(has_three_lanes ? 3 : lanes);
    } else if (const auto texts = listed_numbers(argument)) {
        const std::size_t row = has_three_lanes ? 3 : lanes;
        if (texts->size() % row != 0)
            fail(Errc::shape_mismatch, "each element takes ", row, " numbers, but there are ", texts->size());
        buffer.array = {{texts->size() / row}, numbers_as(scalar, *texts)};
        if (row > 1) extents.push_back(row);
    } else {
        const bool is_picture =
            formats::is_picture(formats::format_named(argument.value).value_or(formats::Format::npy));
        const bool reads_picture = is_picture && !argument.type;
        argument.type = held;
        Input input = reads_picture ? load_picture(argument, scalar, lanes, table_flags)
                                    : load_input(argument, table_flags);
        buffer = {std::move(input.array), false, input.original, std::move(input.warnings)};
    }

    const std::size_t last = extents.empty() ? 1 : extents.back();
    buffer.is_padded = has_three_lanes && last == 3;
    buffer.array.is_complex = detail::is_complex(held) && last == 2;
    if (has_three_lanes ? last != 3 && last != 4 : last % lanes != 0) {
        fail(Errc::shape_mismatch, "its last axis must be ", has_three_lanes ? "3 or " : "a multiple of ",
             lanes, ", but the shape is ", as_tuple(extents));
    }
    if (buffer.scalars_in_memory() > compiler::clc::limits::buffer_bytes / size_in_bytes(scalar))
        fail(Errc::limit_exceeded, "a buffer has at most ", compiler::clc::limits::buffer_bytes, " bytes");
    return buffer;
}

Values with_stride(const Values& values, std::size_t from, std::size_t to) {
    return std::visit(
        [&]<class T>(const std::vector<T>& numbers) -> Values {
            std::vector<T> moved(numbers.size() / from * to);
            for (std::size_t run = 0; run < numbers.size() / from; ++run)
                std::copy_n(&numbers[run * from], std::min(from, to), &moved[run * to]);
            return moved;
        },
        values);
}

}  // namespace fragpu::cli

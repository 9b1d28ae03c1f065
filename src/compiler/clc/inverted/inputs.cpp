#include "compiler/clc/inverted/inputs.hpp"

#include <algorithm>
#include <bit>

#include "compiler/ir/identities.hpp"
#include "compiler/passes/known_inside.hpp"
#include "compiler/passes/texels.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

using ir::Op;

/// Of a place that is not negative, by a power of two. A multiple of the element's own index stays one.
ir::Value scaled_down(ir::Builder& builder, ir::Value place, std::int64_t by) {
    const auto [base, offset] = ir::displacement_of(place);
    if (base != nullptr && base->op == Op::multiply && base->operands[0]->op == Op::index &&
        base->operands[1]->is(by))
        return builder.op(Op::add, {base->operands[0], builder.integer(divide_down(offset, by))});
    return builder.op(Op::shift_right,
                      {place, builder.integer(std::countr_zero(static_cast<std::uint64_t>(by)))});
}

Input input_for(const Form& number, std::size_t place) {
    return {.place = place,
            .number = static_cast<std::int32_t>(number.constant),
            .drift = number.without_constant()};
}

}  // namespace

ir::Value Inputs::number(const Form& of_dials) {
    const Input wanted = input_for(of_dials, 0);
    const auto known = std::ranges::find_if(inputs_, [&](const Input& each) {
        return each.kind == wanted.kind && each.number == wanted.number && each.drift == wanted.drift;
    });
    return uniform(known != inputs_.end() ? static_cast<std::size_t>(known - inputs_.begin())
                                          : place_of(wanted));
}

ir::Value Inputs::number(std::int64_t constant) { return number(Form::given(constant)); }

ir::Value Inputs::argument(const ir::Instruction& argument) {
    const auto at = static_cast<std::size_t>(argument.number);
    if (!inversion_.outline.steering.contains(&argument))
        return uniform(place_of({Input::Kind::argument, at}));
    return uniform(place_of(input_for(inversion_.setting.argument_at(at), at)));
}

ir::Value Inputs::channel(const Input& array, ir::Value index, std::size_t channel) {
    const bool holds_doubles = array.element == ElementType::complex128;
    const ir::Value read =
        builder_.add({.op = Op::read,
                      .type = holds_doubles ? ir::Type::f64 : channel_type(array.element),
                      .operands = {builder_.add({Op::array, ir::Type::array, {}, place_of(array)}), index},
                      .number = holds_doubles ? channel / 2 : channel,
                      .name = known_inside});
    if (holds_doubles) return builder_.op(channel % 2 == 0 ? Op::low_word : Op::high_word, {read});
    return is_real(read->type) ? builder_.bitcast(ir::Type::u32, read)
                               : builder_.convert(ir::Type::u32, read);
}

ir::Value Inputs::bytes_at(Indexer& indexer, Input array, const Form& place, std::int64_t bytes,
                           std::int64_t element_bytes) {
    const TexelFormat format = format_of(array);
    if (bytes == 4 && element_bytes > 4 && element_bytes <= widest_element(format) &&
        (place - place.literal).is_multiple_of(element_bytes)) {
        const std::int64_t within =
            place.constant - divide_down(place.constant, element_bytes) * element_bytes;
        array.element = element_type(format, element_bytes);
        return channel(array, indexer.value(place / element_bytes), static_cast<std::size_t>(within / 4));
    }
    const std::int64_t piece = std::min(bytes, channel_bytes(format));
    if (!place.is_multiple_of(piece)) return bytes_at(array, indexer.value(place), bytes);
    return pieces_at(array, indexer.value(place / piece), bytes);
}

ir::Value Inputs::bytes_at(const Input& array, ir::Value place, std::int64_t bytes) {
    const std::int64_t piece = std::min(bytes, channel_bytes(format_of(array)));
    return pieces_at(array, scaled_down(builder_, builder_.convert(ir::Type::i32, place), piece), bytes);
}

ir::Value Inputs::bytes_at(const Input& array, std::int64_t first, ir::Value index, std::int64_t stride,
                           std::int64_t bytes) {
    const std::int64_t piece = std::min(bytes, channel_bytes(format_of(array)));
    const ir::Value moved = builder_.op(Op::multiply, {index, builder_.integer(stride / piece)});
    // The words of a vector stay at constant distances, and so share their texels.
    const std::int64_t within = first % stride;
    const ir::Value start =
        first == within ? moved : builder_.op(Op::add, {moved, number((first - within) / piece)});
    return pieces_at(array, builder_.op(Op::add, {start, builder_.integer(within / piece)}), bytes);
}

/// `position` counts channels, or if they are wider than what is read, pieces of that size.
ir::Value Inputs::pieces_at(Input array, ir::Value position, std::int64_t bytes) {
    const TexelFormat format = format_of(array);
    const std::int64_t size = channel_bytes(format);
    array.element = element_type(format, size);
    if (bytes < size) {
        const ir::Value word = channel(array, scaled_down(builder_, position, size / bytes), 0);
        const ir::Value within = builder_.op(Op::bit_and, {position, builder_.integer(size / bytes - 1)});
        const ir::Value shift = builder_.op(Op::multiply, {within, builder_.integer(8 * bytes)});
        return bytes_of(builder_, builder_.op(Op::shift_right, {word, shift}), 0, bytes);
    }
    ir::Values pieces;
    for (std::int64_t at = 0; at < bytes / size; ++at)
        pieces.push_back(channel(array, builder_.op(Op::add, {position, builder_.integer(at)}), 0));
    return word_of(builder_, pieces, size);
}

std::size_t Inputs::place_of(const Input& input) {
    const auto place = static_cast<std::size_t>(std::ranges::find(inputs_, input) - inputs_.begin());
    if (place == inputs_.size()) inputs_.push_back(input);
    return place;
}

ir::Value Inputs::uniform(std::size_t place) {
    return builder_.add(
        {Op::uniform, ir::Type::i32, {}, 16 * place + (inputs_[place].is_restless() ? 1 : 0)});
}

ir::Value bytes_of(ir::Builder& builder, ir::Value word, std::int64_t first, std::int64_t count) {
    const ir::Value moved = builder.op(Op::shift_right, {word, builder.integer(8 * first)});
    return builder.op(Op::bit_and,
                      {moved, builder.integer(ir::Type::u32, (std::int64_t{1} << 8 * count) - 1)});
}

ir::Value word_of(ir::Builder& builder, const ir::Values& pieces, std::int64_t piece_bytes) {
    ir::Value word = builder.zero(ir::Type::u32);
    std::int64_t shift = 0;
    for (const ir::Value piece : pieces) {
        word = builder.op(Op::bit_or, {word, builder.op(Op::shift_left, {piece, builder.integer(shift)})});
        shift += 8 * piece_bytes;
    }
    return word;
}

}  // namespace fragpu::compiler::clc::inverted

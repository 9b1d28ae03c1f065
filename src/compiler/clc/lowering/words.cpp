#include "compiler/clc/lowering/words.hpp"

#include <algorithm>

namespace fragpu::compiler::clc::lowering {
namespace {

using ir::Op;

std::uint64_t low_bytes(std::size_t count) { return (std::uint64_t{1} << (8 * count)) - 1; }

ir::Value bits_before(ir::Builder& builder, ir::Value byte) {
    return builder.op(Op::multiply, {byte, word(builder, 8)});
}

}  // namespace

ir::Value extract_bytes(ir::Builder& builder, ir::Value whole, ir::Value first, std::size_t bytes) {
    if (bytes == 4) return whole;
    const ir::Value shifted = builder.op(Op::shift_right, {whole, bits_before(builder, first)});
    return builder.op(Op::bit_and, {shifted, word(builder, low_bytes(bytes))});
}

ir::Value insert_bytes(ir::Builder& builder, ir::Value whole, ir::Value first, std::size_t bytes,
                       ir::Value piece) {
    if (bytes == 4) return piece;
    const ir::Value shift = bits_before(builder, first);
    const ir::Value mask = word(builder, low_bytes(bytes));
    const ir::Value placed = builder.op(Op::shift_left, {builder.op(Op::bit_and, {piece, mask}), shift});
    const bool has_room = whole->range.most >> shift->range.least == 0;
    const ir::Value others = builder.op(Op::bit_not, {builder.op(Op::shift_left, {mask, shift})});
    return builder.op(Op::bit_or, {has_room ? whole : builder.op(Op::bit_and, {whole, others}), placed});
}

void Image::put(std::size_t position, std::size_t bytes, ir::Value piece) {
    const std::size_t fitting = std::min(bytes, 4 - position % 4);
    ir::Value& whole = words_.at(position / 4);
    if (whole->is_constant() &&
        piece->is_constant()) {  // A table of bytes would take too much of the budget.
        const std::uint64_t mask = low_bytes(fitting) << (8 * (position % 4));
        whole = word(builder_, (whole->number & ~mask) | (piece->number << (8 * (position % 4)) & mask));
    } else {
        whole = insert_bytes(builder_, whole, word(builder_, position % 4), fitting, piece);
    }
    if (fitting < bytes)
        put(position + fitting, bytes - fitting,
            extract_bytes(builder_, piece, word(builder_, fitting), bytes - fitting));
}

void Image::put(std::size_t position, const Image& part) {
    for (std::size_t at = 0; at < part.bytes_; at += 4)
        put(position + at, std::min<std::size_t>(part.bytes_ - at, 4), part.words_[at / 4]);
}

void Image::clear(std::size_t position, std::size_t bytes) {
    builder_.count_work(bytes / 64);
    for (const std::size_t end = position + bytes; position < end; position += 4 - position % 4) {
        if (!words_.at(position / 4)->is(0))
            put(position, std::min(end - position, 4 - position % 4), word(builder_, 0));
    }
}

ir::Value Image::get(std::size_t position, std::size_t bytes) const {
    return extract_bytes(builder_, words_.at(position / 4), word(builder_, position % 4), bytes);
}

}  // namespace fragpu::compiler::clc::lowering

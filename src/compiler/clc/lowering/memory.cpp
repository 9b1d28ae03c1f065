#include "compiler/clc/lowering/memory.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace fragpu::compiler::clc::lowering {
namespace {

using ir::Op;

/// A copy or a run of zeros that takes more accesses than this is made in a loop, of four in each turn.
constexpr std::size_t most_spelt_out = 64;
constexpr std::size_t accesses_in_a_turn = 4;

/// Adds a loop of what `build` makes of each multiple of `step` that is below `end`, as a u32.
template <class Build>
void repeat(ir::Builder& builder, std::size_t end, std::size_t step, Build&& build) {
    if (end == 0) return;
    const ir::VariableRef label = ir::new_variable("copying");
    const ir::VariableRef counter = ir::new_variable("copied", ir::Type::u32);
    builder.store(counter, word(builder, 0));
    builder.loop(label, builder.capture([&] {
        const ir::Value turn = builder.load(counter);
        builder.leave_if(builder.op(Op::less_equal, {word(builder, end / step), turn}), label);
        builder.add({.op = Op::turn, .variable = label});
        build(builder.op(Op::multiply, {turn, word(builder, step)}));
        builder.store(counter, builder.op(Op::add, {turn, word(builder, 1)}));
    }));
}

std::size_t widest_access(const Location& location, std::size_t bytes) {
    return std::bit_floor(std::min({bytes, location.alignment, std::size_t{4}}));
}

std::size_t bytes_without_padding(const Type& type) {
    return type.is_pointer() ? 4 : type.length * size_of(lane_type(type));
}

}  // namespace

Location Memory::inside(Location outer, std::size_t position) const {
    outer.pointer = pointers_.moved(outer.pointer, word(builder_, position));
    outer.alignment = std::size_t{1} << std::countr_zero(outer.alignment | position);
    return outer;
}

Parts Memory::load(const Location& from, const Type& type) const {
    return unpack(type, read(from, bytes_without_padding(type)));
}

void Memory::store(const Location& to, const Type& type, const Parts& value) const {
    write(to, pack(type, value));
}

Image Memory::read(const Location& from, std::size_t bytes) const {
    Image image(builder_, bytes);
    for (std::size_t at = 0; at < bytes;) {
        const std::size_t width = widest_access(from, bytes - at);
        image.put(at, width, read_piece(inside(from, at), width));
        at += width;
    }
    return image;
}

void Memory::write(const Location& to, const Image& image) const {
    for (std::size_t at = 0; at < image.bytes();) {
        const std::size_t width = widest_access(to, image.bytes() - at);
        access(Op::memory_store, inside(to, at).pointer, {.bytes = width, .is_volatile = to.is_volatile},
               {image.get(at, width)});
        at += width;
    }
}

void Memory::copy(const Location& to, const Location& from, std::size_t bytes) const {
    const std::size_t width = std::min(widest_access(to, 4), widest_access(from, 4));
    const std::size_t step = accesses_in_a_turn * width;
    const std::size_t looped = bytes / width > most_spelt_out ? bytes / step * step : 0;
    repeat(builder_, looped, step, [&](ir::Value position) {
        const auto part_of = [&](const Location& whole) {
            return Location{pointers_.moved(whole.pointer, position), whole.alignment, whole.is_volatile};
        };
        const Image part = read(part_of(from), step);
        write(part_of(to), part);
    });
    const Image rest = read(inside(from, looped), bytes - looped);
    write(inside(to, looped), rest);
}

/// A row whose cells are all given constants here can become a table, so zeros are spelt out unless they are
/// most of it.
void Memory::fill(std::size_t object, const Image& image) const {
    const auto set = [&](ir::Value position, ir::Value value) {
        access(Op::memory_store, pointers_.moved(pointers_.start_of(object), position),
               {.bytes = initial_word}, {value});
    };
    const ir::Values& words = image.words();
    const ir::Value zero = word(builder_, 0);
    const auto zeros = static_cast<std::size_t>(std::ranges::count(words, zero));
    const bool loops = zeros > most_spelt_out && zeros > words.size() / 2;
    const std::size_t looped = loops ? words.size() / accesses_in_a_turn * accesses_in_a_turn : 0;
    repeat(builder_, 4 * looped, 4 * accesses_in_a_turn, [&](ir::Value position) {
        for (std::size_t at = 0; at < accesses_in_a_turn; ++at)
            set(builder_.op(Op::add, {position, word(builder_, 4 * at)}), zero);
    });
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (at >= looped || words[at] != zero) set(word(builder_, 4 * at), words[at]);
    }
}

ir::Value Memory::atomic(Atomic operation, const Pointer& pointer, const ir::Values& operands) const {
    return access(Op::atomic, pointer, {.operation = operation}, operands);
}

Image Memory::pack(const Type& type, const Parts& value) const {
    Image image(builder_, bytes_without_padding(type));
    if (type.is_pointer()) {
        image.put(0, 4, pointers_.address_of(Pointer::of(value, type.element->space)));
        return image;
    }
    const std::size_t width = std::min<std::size_t>(size_of(lane_type(type)), 4);
    std::size_t position = 0;
    for (const Number& lane : value) {
        for (const ir::Value piece : numbers_.words_of(lane))
            image.put(std::exchange(position, position + width), width, piece);
    }
    return image;
}

Parts Memory::unpack(const Type& type, const Image& image) const {
    if (type.is_pointer()) return pointers_.at(image.get(0, 4), type.element->space).parts();
    const std::size_t size = size_of(lane_type(type));
    Parts value;
    for (std::size_t lane = 0; lane < type.length; ++lane) {
        ir::Values words{image.get(lane * size, std::min<std::size_t>(size, 4))};
        if (size == 8) words.push_back(image.get(lane * size + 4, 4));
        value.push_back(numbers_.of_words(lane_type(type), words));
    }
    return value;
}

/// A constant is read at once where it can be, since it may give another its initial value.
ir::Value Memory::read_piece(const Location& from, std::size_t bytes) const {
    const Pointer& pointer = from.pointer;
    if (pointer.object->is_constant() && pointer.offset->is_constant() && pointer.is_sound->is(1)) {
        const Storage& storage = objects_[static_cast<std::size_t>(pointer.object->number)];
        const std::uint64_t at = pointer.offset->number;
        if (storage.row && !storage.row->table.empty() && at + bytes <= storage.bytes && at % bytes == 0) {
            const ir::Value whole = word(builder_, storage.row->table[static_cast<std::size_t>(at / 4)]);
            return extract_bytes(builder_, whole, word(builder_, at % 4), bytes);
        }
    }
    return access(Op::memory_load, pointer, {.bytes = bytes, .is_volatile = from.is_volatile}, {});
}

ir::Value Memory::access(Op op, const Pointer& pointer, Access how, const ir::Values& data) const {
    how.object = static_cast<std::size_t>(pointer.space);
    ir::Values operands{pointer.offset, pointer.is_sound};
    operands.insert(operands.end(), data.begin(), data.end());
    operands.push_back(pointer.object);
    return builder_.add({.op = op,
                         .type = op == Op::memory_store ? ir::Type::none : ir::Type::u32,
                         .operands = std::move(operands),
                         .number = how.number(),
                         .range = {0, (std::int64_t{1} << (8 * how.bytes)) - 1}});
}

}  // namespace fragpu::compiler::clc::lowering

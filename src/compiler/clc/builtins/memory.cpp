// The built-ins that go through pointers.
#include <algorithm>
#include <array>
#include <utility>

#include "compiler/clc/builtins/call.hpp"

namespace fragpu::compiler::clc::code {
namespace {

bool is_of_halves(const Call& call) { return call.name.stem.ends_with("halfN"); }

/// Where a vload or a vstore starts. The aligned forms leave room for a fourth lane after three.
Parts start_of_vector(const Call& call, ir::Type stored) {
    const bool is_padded = call.name.lanes == 3 && call.name.stem.ends_with("a_halfN");
    return call.item.advance(call.arguments.back(), call.scalar(call.arguments.size() - 2),
                             (is_padded ? 4 : call.name.lanes) * size_of(stored));
}

Atomic atomic_named(std::string_view name, bool has_sign) {
    using Named = std::pair<std::string_view, Atomic>;
    const std::array<Named, 7> others = {{{"xchg", Atomic::exchange},
                                          {"cmpxchg", Atomic::compare_exchange},
                                          {"and", Atomic::bit_and},
                                          {"or", Atomic::bit_or},
                                          {"xor", Atomic::bit_xor},
                                          {"min", has_sign ? Atomic::signed_min : Atomic::unsigned_min},
                                          {"max", has_sign ? Atomic::signed_max : Atomic::unsigned_max}}};
    const auto found = std::ranges::find(others, name, &Named::first);
    return found == others.end() ? Atomic::add : found->second;
}

struct PlaceInGroup {
    ir::Value item, items;
};

PlaceInGroup place_in_group(const Call& call) {
    ir::Builder& builder = call.numbers.builder();
    PlaceInGroup place{builder.zero(ir::Type::u32), builder.integer(ir::Type::u32, 1)};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const ir::Value along =
            builder.op(ir::Op::multiply, {call.item.query(Query::local_id, axis), place.items});
        place.item = builder.op(ir::Op::add, {place.item, along});
        place.items = builder.op(ir::Op::multiply, {place.items, call.item.query(Query::local_size, axis)});
    }
    return place;
}

/// Of an asynchronous copy. Its stride is the global side's.
void copy_element(const Call& call, const Number& index) {
    const Numbers& numbers = call.numbers;
    const std::size_t bytes = size_of(*call.builtin.parameters[0].element);
    const auto element_of = [&](std::size_t side) {
        const bool is_strided =
            call.arguments.size() == 5 && call.builtin.parameters[side].element->space == Space::global;
        if (!is_strided) return call.item.advance(call.arguments[side], index, bytes);
        const Number stride = numbers.convert(ir::Type::u64, call.scalar(3));
        return call.item.advance(
            call.arguments[side],
            numbers.binary(Operator::multiply, numbers.convert(ir::Type::u64, index), stride), bytes);
    };
    const Parts source = element_of(1);
    const std::size_t piece = std::min<std::size_t>(bytes, 4);
    Parts pieces;
    for (std::size_t at = 0; at < bytes / piece; ++at)
        pieces.push_back(
            call.item.load(call.item.advance(source, call.uint_of(at), piece), integer_type(piece, false)));
    store_lanes(call, element_of(0), pieces);
}

}  // namespace

void store_lanes(const Call& call, const Parts& pointer, const Parts& lanes) {
    for (std::size_t at = 0; at < lanes.size(); ++at)
        call.item.store(call.item.advance(pointer, call.uint_of(at), size_of(lanes[at].type)), lanes[at]);
}

Parts load_vector(const Call& call) {
    const ir::Type stored = is_of_halves(call) ? ir::Type::u16 : call.builtin.result.scalar;
    const Parts start = start_of_vector(call, stored);
    Parts lanes;
    for (std::size_t at = 0; at < call.name.lanes; ++at) {
        const Number lane =
            call.item.load(call.item.advance(start, call.uint_of(at), size_of(stored)), stored);
        lanes.push_back(is_of_halves(call) ? call.numbers.call(ir::Type::f32, "from_float16",
                                                               {call.numbers.convert(ir::Type::u32, lane)})
                                           : lane);
    }
    return lanes;
}

Parts store_vector(const Call& call) {
    Parts lanes = call.arguments[0];
    if (is_of_halves(call)) {
        for (Number& lane : lanes) lane = half_of(call, lane);
    }
    store_lanes(call, start_of_vector(call, lanes[0].type), lanes);
    return {};
}

Parts atomic(const Call& call) {
    const Numbers& numbers = call.numbers;
    const ir::Type type = call.builtin.result.scalar;
    const std::string_view name = call.name.stem.substr(call.name.stem.find('_') + 1);
    ir::Values operands;
    for (const Parts& argument : call.arguments.subspan(1))
        operands.push_back(numbers.words_of(argument[0])[0]);
    if (operands.empty()) operands = {call.uint_of(1).low};
    if (name == "sub" || name == "dec")
        operands[0] = numbers.unary(Operator::negate, {ir::Type::u32, operands[0]}).low;
    return {numbers.of_words(
        type, {call.item.atomic(atomic_named(name, is_signed(type)), call.arguments[0], operands)})};
}

/// The items take the elements in turn, and `wait_group_events` is a barrier. So an event need hold nothing.
Parts copy_in_group(const Call& call) {
    ir::Builder& builder = call.numbers.builder();
    const PlaceInGroup place = place_in_group(call);
    const ir::VariableRef label = ir::new_variable("copying");
    const ir::VariableRef next = ir::new_variable("element", ir::Type::u32);
    builder.store(next, place.item);
    builder.loop(label, builder.capture([&] {
        const ir::Value index = builder.load(next);
        builder.leave_if(builder.op(ir::Op::less_equal, {call.scalar(2).low, index}), label);
        builder.add({.op = ir::Op::turn, .variable = label});
        copy_element(call, {ir::Type::u32, index});
        builder.store(next, builder.op(ir::Op::add, {index, place.items}));
    }));
    return {call.uint_of(0)};
}

}  // namespace fragpu::compiler::clc::code

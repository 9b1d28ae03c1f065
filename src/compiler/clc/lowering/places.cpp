// The emitter's rules for places, and for the values of arrays and records, which are in places.
#include <algorithm>
#include <utility>

#include "compiler/clc/lowering/emitter.hpp"

namespace fragpu::compiler::clc::lowering {
namespace {

/// A packed record promises nothing, but is often at a known multiple of 4, and then takes words, not bytes.
Location pointed_at(const Pointer& pointer, const Type& type) {
    const int known_bits = type.is_record() ? std::min(pointer.offset->zero_bits, 2) : 0;
    return {pointer, std::max(alignment_of(type), std::size_t{1} << known_bits), type.is_volatile};
}

}  // namespace

Emitter::Place Emitter::place(const Expression& expression) {
    using Kind = Expression::Kind;
    const Level level = deeper(expression);
    const Type& type = expression.type;
    Place found{.type = &type, .offset = expression.offset};
    switch (expression.kind) {
        case Kind::literal:
            if (expression.variable->type.space == Space::private_memory) initialise(*expression.variable);
            [[fallthrough]];
        case Kind::variable: return variable(*expression.variable, expression.offset);
        case Kind::swizzle: return swizzle(expression);
        case Kind::dereference:
            found.location = pointed_at(pointer(expression.operands[0]), type);
            return found;
        case Kind::member: {
            const Expression& record = expression.operands[0];
            const auto member = static_cast<std::size_t>(expression.number);
            found.location = memory_.inside(aggregate(record), record.type.record->members[member].offset);
            found.location.is_volatile = found.location.is_volatile || type.is_volatile;
            return found;
        }
        default: found.location = aggregate(expression); return found;
    }
}

Emitter::Place Emitter::swizzle(const Expression& swizzle) {
    Place vector = place(swizzle.operands[0]);
    const std::vector<std::size_t> outer = std::exchange(vector.lanes, swizzle.lanes);
    for (std::size_t& lane : vector.lanes) {
        if (!outer.empty()) lane = lane < outer.size() ? outer[lane] : vector.type->length;
    }
    return vector;
}

/// Of a place that is in memory, and of a swizzle that of its first lane.
Location Emitter::location_of(const Place& place) {
    if (place.lanes.empty()) return place.location;
    return memory_.inside(place.location, place.lanes[0] * size_of(place.type->scalar));
}

/// Where the value of an array or a record is.
Location Emitter::aggregate(const Expression& expression) {
    using Kind = Expression::Kind;
    const Level level = deeper(expression);
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.kind) {
        case Kind::comma: value(operands[0]); return aggregate(operands[1]);
        case Kind::convert: return aggregate(operands[0]);
        case Kind::assign: {
            const Location target = aggregate(operands[0]);
            const Location given = aggregate(operands[1]);
            builder_.locate(expression.offset);
            memory_.copy(target, given, size_of(expression.type));
            return target;
        }
        case Kind::aggregate: {
            const std::size_t object = private_object(&expression, "", expression.type, expression.offset);
            Image image(builder_, size_of(expression.type));
            draw(image, 0, expression);
            memory_.fill(object, image);
            return memory_.start_of(object);
        }
        case Kind::call:
        case Kind::choice: {
            const Location temporary =
                memory_.start_of(private_object(&expression, "", expression.type, expression.offset));
            evaluate_into(temporary, expression);
            return temporary;
        }
        default: return place(expression).location;
    }
}

/// Puts a record in a private object that nothing else is using yet.
void Emitter::evaluate_into(const Location& destination, const Expression& expression) {
    const Level level = deeper(expression);
    const std::vector<Expression>& operands = expression.operands;
    if (expression.kind == Expression::Kind::call) {
        call(expression, destination);
    } else if (expression.kind == Expression::Kind::choice) {
        either(
            condition(operands[0]), [&] { evaluate_into(destination, operands[1]); },
            [&] { evaluate_into(destination, operands[2]); });
    } else {
        const Location given = aggregate(expression);
        builder_.locate(expression.offset);
        memory_.copy(destination, given, size_of(expression.type));
    }
}

Parts Emitter::load(const Place& place) {
    if (place.type->kind == Type::Kind::nothing) return {};
    builder_.locate(place.offset);
    const Parts whole =
        place.cells != nullptr ? place.cells->load(builder_) : memory_.load(place.location, *place.type);
    return place.lanes.empty() ? whole : pick(whole, place.lanes);
}

/// In memory only a swizzle's own lanes are written, since the others may be another work-item's.
void Emitter::store(const Place& place, const Parts& value) {
    builder_.locate(place.offset);
    if (place.lanes.empty())
        return place.cells != nullptr ? place.cells->store(builder_, value)
                                      : memory_.store(place.location, *place.type, value);
    const ir::Type scalar = place.type->scalar;
    Parts whole = place.cells != nullptr ? place.cells->load(builder_) : Parts();
    for (std::size_t at = 0; at < place.lanes.size(); ++at) {
        const std::size_t lane = place.lanes[at];
        if (lane >= place.type->length) continue;
        if (place.cells != nullptr) {
            whole[lane] = value[at];
        } else {
            memory_.store(memory_.inside(place.location, lane * size_of(scalar)), numbers(scalar),
                          {value[at]});
        }
    }
    if (place.cells != nullptr) place.cells->store(builder_, whole);
}

}  // namespace fragpu::compiler::clc::lowering

#include "compiler/clc/checker/places.hpp"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/clc/checker/conversions.hpp"
#include "compiler/clc/checker/operations.hpp"
#include "compiler/clc/checker/type_rules.hpp"

namespace fragpu::compiler::clc::checker {
namespace {

using Lanes = std::vector<std::size_t>;

/// A part is in its whole's space, has its qualifiers, and is no better aligned.
Operand part_node(Context& context, Kind kind, Operand whole, const Type& type, std::size_t offset) {
    const bool is_place = whole.is_place;
    Variable* const variable = whole.whole;
    const Type part_type = aligned_at_most(qualified(type, whole->type), alignment_of(whole->type));
    Operand part = context.node(kind, part_type, offset, std::move(whole));
    part.is_place = is_place;
    part.whole = variable;
    return part;
}

/// Gives a value an address, so that it can be indexed.
Operand in_memory(Context& context, Operand operand) {
    if (operand.is_place && operand->kind != Kind::swizzle) return operand;
    const Type type = unqualified(operand->type);
    return unnamed_place(context, type, std::move(operand));
}

Operand pointer_at(Context& context, Operand place, const Type& target, std::size_t offset) {
    if (place.whole != nullptr) place.whole->is_addressed = true;
    return context.node(Kind::address, pointer_to(target), offset, std::move(place));
}

Operand record_member(Context& context, Operand whole, const Token& name) {
    const Record& record = *whole->type.record;
    const std::size_t index = member_index(context, record, name);
    const Record::Member& member = record.members[index];
    check_supported(name.offset, member.type);
    if (member.type.is_array()) whole = in_memory(context, std::move(whole));
    Operand part = part_node(context, Kind::member, std::move(whole), member.type, name.offset);
    part->number = index;
    return member.name.empty() ? record_member(context, std::move(part), name) : std::move(part);
}

/// Those of `.lo`, `.hi`, `.even` or `.odd`, which take a vector of three as one of four.
Lanes half_of_lanes(std::string_view name, std::size_t length) {
    Lanes lanes;
    const std::size_t half = (length + 1) / 2;
    for (std::size_t at = 0; at < half; ++at) {
        if (name == "lo" || name == "hi") lanes.push_back(at + (name == "hi" ? half : 0));
        if (name == "even" || name == "odd") lanes.push_back(2 * at + (name == "odd" ? 1 : 0));
    }
    return lanes;
}

/// Those of `.xyzw`, `.rgba` or `.s0123`. None unless the vector has them all.
Lanes listed_lanes(std::string_view name, std::size_t length) {
    std::string_view letters = name.find_first_of("xyzw") == 0 ? "xyzw" : "rgba";
    const bool is_numbered = name.find_first_of("sS") == 0;
    if (is_numbered) {
        letters = "0123456789abcdef0123456789ABCDEF";
        name.remove_prefix(1);
    }
    Lanes lanes;
    for (const char letter : name) {
        const std::size_t found = letters.find(letter);
        if (found == std::string_view::npos || found % 16 >= length) return {};
        lanes.push_back(found % 16);
    }
    return lanes;
}

Operand swizzle(Context& context, Operand vector, Lanes lanes, std::size_t offset) {
    const Type type = numbers(vector->type.scalar, lanes.size());
    Operand part = part_node(context, Kind::swizzle, std::move(vector), type, offset);
    part->lanes = std::move(lanes);
    return part;
}

Operand vector_lanes(Context& context, Operand vector, const Token& name) {
    Lanes lanes = half_of_lanes(name.text, vector->type.length);
    if (lanes.empty()) lanes = listed_lanes(name.text, vector->type.length);
    if (lanes.empty())
        context.fail_at(name.offset, in_quotes(vector->type), " has no components '", name.text, "'");
    if (lanes.size() > 1 && !is_vector_length(lanes.size()))
        context.fail_at(name.offset, "a vector has 2, 3, 4, 8 or 16 components, not ", lanes.size());
    return swizzle(context, std::move(vector), std::move(lanes), name.offset);
}

/// OpenCL does not ask for `vector[index]`, but most of its compilers take it.
Operand indexed_lane(Context& context, Operand vector, Operand index, std::size_t offset) {
    if (index.is_number()) {
        if (index->number >= vector->type.length)
            context.fail_at(index->offset, "this index is outside ", in_quotes(vector->type));
        return swizzle(context, std::move(vector), {static_cast<std::size_t>(index->number)}, offset);
    }
    const bool is_copied = !vector.is_place || vector->kind == Kind::swizzle;
    vector = in_memory(context, std::move(vector));
    const Type whole = vector->type;
    Type lane = aligned_at_most(qualified(numbers(whole.scalar), whole), alignment_of(whole));
    lane.is_const = lane.is_const || is_copied;
    Operand first =
        converted(context, pointer_at(context, std::move(vector), whole, offset), pointer_to(lane));
    return subscript(context, std::move(first), std::move(index), offset);
}

}  // namespace

Operand place_of(Context& context, Variable& variable, std::size_t offset) {
    Operand place = context.node(Kind::variable, variable.type, offset);
    place->variable = place.whole = &variable;
    place.is_place = true;
    return place;
}

Operand unnamed_place(Context& context, const Type& type, Operand value) {
    Variable& variable = context.new_variable("literal", type, value->offset);
    Operand place = place_of(context, variable, value->offset);
    place->kind = Kind::literal;
    place.depth = value.depth + 1;
    variable.initial = std::move(*value.tree);
    return place;
}

Operand dereference(Context& context, Operand pointer, std::size_t offset) {
    pointer = value_of(context, std::move(pointer));
    if (!pointer->type.is_pointer())
        context.fail_at(offset, "expected a pointer, but this is ", in_quotes(pointer->type));
    const Type target = *pointer->type.element;
    Operand place = context.node(Kind::dereference, target, offset, std::move(pointer));
    place.is_place = true;
    return place;
}

Operand address_of(Context& context, Operand place, std::size_t offset) {
    if (place->kind == Kind::swizzle) context.fail_at(offset, "the components of a vector have no address");
    if (!place.is_place) context.fail_at(offset, "'&' needs a variable or other memory, but this is a value");
    const Type target = place->type;
    return pointer_at(context, std::move(place), target, offset);
}

Operand first_element_address(Context& context, Operand array) {
    const Type element = *array->type.element;
    const std::size_t offset = array->offset;
    return pointer_at(context, std::move(array), element, offset);
}

std::size_t member_index(Context& context, const Record& record, const Token& name) {
    if (!record.is_complete) context.fail_at(name.offset, "'", record.name, "' has not been defined");
    const auto& places = context.facts(record).members;
    const auto found = places.find(name.text);
    if (found == places.end())
        context.fail_at(name.offset, "'", record.name, "' has no member '", name.text, "'");
    return found->second;
}

Operand part_of(Context& context, Operand whole, const Token& name) {
    check_supported_value(name.offset, whole->type);
    if (whole->type.is_record()) return record_member(context, std::move(whole), name);
    if (whole->type.is_vector()) return vector_lanes(context, std::move(whole), name);
    context.fail_at(name.offset, in_quotes(whole->type), " has no member '", name.text, "'",
                    whole->type.is_pointer() ? "; it is a pointer, so use '->'" : "");
}

Operand subscript(Context& context, Operand base, Operand index, std::size_t offset) {
    index = value_of(context, std::move(index));
    if (base->type.is_vector() && is_integral_scalar(index->type))
        return indexed_lane(context, std::move(base), std::move(index), offset);
    base = value_of(context, std::move(base));
    if (index->type.is_pointer() && is_integral_scalar(base->type)) std::swap(base, index);
    if (!base->type.is_pointer() || !is_integral_scalar(index->type))
        context.fail_at(offset, "cannot index ", in_quotes(base->type), " with ", in_quotes(index->type));
    // A fault is shown at the name of the array.
    const std::size_t start = base->offset;
    Operand address = binary_operation(context, Operator::add, std::move(base), std::move(index), offset);
    return dereference(context, std::move(address), start);
}

void check_writable(const Context& context, const Operand& place, std::size_t offset) {
    const Type& type = place->type;
    check_supported_value(offset, type);
    if (!place.is_place)
        context.fail_at(offset, "cannot assign to a value that is not in a variable or memory");
    if (type.space == Space::constant) context.fail_at(offset, "cannot write to __constant memory");
    if (type.is_const || type.is_array() || !is_complete(type))
        context.fail_at(offset, "cannot assign to '", to_string(type), "'");
    for (const Expression* part = place.tree.get(); part->kind == Kind::swizzle;
         part = part->operands.data()) {
        if (std::set(part->lanes.begin(), part->lanes.end()).size() != part->lanes.size())
            context.fail_at(offset, "cannot assign to a vector that has a component twice");
    }
}

}  // namespace fragpu::compiler::clc::checker

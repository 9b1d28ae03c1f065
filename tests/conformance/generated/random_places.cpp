// The leaves of expressions: variables and their parts, literals, and reads of array parameters.
#include <algorithm>
#include <numeric>

#include "conformance/generated/arithmetic.hpp"
#include "conformance/generated/author.hpp"

namespace fragpu::generated {
namespace {

bool can_swizzle_to(const Type& whole, const Type& wanted) {
    return whole.kind == Kind::vector && wanted.is_scalar_or_vector() && whole.scalar == wanted.scalar &&
           whole.size() >= wanted.size();
}

bool contains(const Type& whole, const Type& wanted) {
    return whole == wanted || can_swizzle_to(whole, wanted) ||
           std::ranges::any_of(whole.parts, [&](const Type& part) { return contains(part, wanted); });
}

/// The later declared of two that suit, so that locals are read more often than uniforms.
template <class Test>
std::optional<Variable> some_variable(Author& author, const Test& suits) {
    std::vector<const Variable*> suitable;
    for (const Variable& variable : author.around.variables) {
        if (suits(variable)) suitable.push_back(&variable);
    }
    if (suitable.empty()) return std::nullopt;
    return *suitable[std::max({author.random.below(suitable.size()), author.random.below(suitable.size())})];
}

/// An int that is no constant expression.
Term varying_int(Author& author) {
    const std::optional<Variable> variable = some_variable(author, [](const Variable& each) {
        return each.type == type_of(Scalar::int32) && each.access != Access::constant;
    });
    return read(variable.value_or(author.inputs.count));
}

/// Often inside `length`, and often just outside it.
Term computed_index(Author& author, std::size_t length, int depth) {
    Term start = varying_int(author);
    if (author.random.one_in(6)) return start;
    if (depth > 0) {
        const std::string_view op = author.random.pick({"+", "-", "^"});
        start = binary(start, op, random_term(author, start.type, depth - 1));
    }
    const Term past_end = literal(Scalar::int32, static_cast<double>(length + author.random.below(2)));
    switch (author.random.below(4)) {
        case 0: return binary(start, "%", past_end);
        case 1: return binary(c_cast(Scalar::uint32, start), "%", implicitly(Scalar::uint32, past_end));
        case 2: return binary(binary(start, "&", literal(Scalar::int32, 3)), "-", literal(Scalar::int32, 1));
        default: return binary(start, "&", literal(Scalar::int32, length > 2 ? 3 : 1));
    }
}

Selector step_towards(Author& author, const Type& whole, const Type& wanted, int depth) {
    if (whole.kind == Kind::vector && (wanted.kind == Kind::vector || author.random.one_in(2)))
        return random_swizzle(author, whole, wanted.size(), false);
    for (;;) {
        Selector selector = random_part(author, whole, depth);
        if (contains(selector.type, wanted)) return selector;
    }
}

/// The element's own index along an axis, or one at a distance from it: a literal's, or a loop counter's.
Term near_index(Author& author, std::size_t axis) {
    Term own = read(author.around.indices[axis]);
    if (author.random.one_in(3)) return own;
    const Term distance =
        author.random.one_in(3) ? varying_int(author) : literal(Scalar::int32, author.random.between(1, 5));
    return author.random.one_in(4) ? binary(distance, "+", own)
                                   : binary(own, author.random.pick({"+", "-"}), distance);
}

std::optional<Term> array_read(Author& author, const Type& type, int depth) {
    const std::vector<InputArray>& arrays = author.inputs.arrays;
    const auto array = std::ranges::find(arrays, type, &InputArray::element);
    if (array == arrays.end()) return std::nullopt;
    const bool is_near = !author.around.indices.empty() && !author.random.one_in(3);
    Terms indices;
    for (std::size_t axis = 0; axis < author.inputs.shape.rank(); ++axis) {
        indices.push_back(is_near     ? near_index(author, axis)
                          : depth > 0 ? random_term(author, type_of(Scalar::int32), depth - 1)
                                      : varying_int(author));
    }
    return array->read_at(indices);
}

std::optional<Term> variable_read(Author& author, const Type& type, int depth) {
    const std::optional<Place> place = random_place(author, type, Access::constant, depth);
    return place ? std::optional(read(*place)) : std::nullopt;
}

/// So that floats and bools depend on the element too.
std::optional<Term> converted_read(Author& author, const Type& type, int /*depth*/) {
    if (type.kind != Kind::scalar || type.scalar == Scalar::int32) return std::nullopt;
    const Term number = varying_int(author);
    return constructor(type,
                       {is_real(type.scalar) ? number : binary(number, "%", literal(Scalar::int32, 3))});
}

std::optional<Term> some_literal(Author& author, const Type& type, int /*depth*/) {
    if (type != type_of(Scalar::float32) || author.random.one_in(2))
        return literal(type, random_value(author.random, type));
    return plain_literal({Scalar::float32, author.random.between(-16, 16) / 4.0});
}

std::optional<Term> length_of_variable(Author& author, const Type& type, int /*depth*/) {
    if (type != type_of(Scalar::int32)) return std::nullopt;
    const std::optional<Variable> variable = some_variable(author, [](const Variable& each) {
        return each.type.kind != Kind::scalar && each.type.kind != Kind::structure;
    });
    if (!variable) return std::nullopt;
    Term length = literal(Scalar::int32, static_cast<double>(variable->type.parts.size()));
    length.text = variable->name + ".length()";
    return length;
}

}  // namespace

Selector random_part(Author& author, const Type& whole, int depth) {
    if (whole.kind == Kind::structure || author.random.one_in(3))
        return part_at(whole, author.random.below(whole.parts.size()));
    return part_at(whole, computed_index(author, whole.parts.size(), depth));
}

Selector random_swizzle(Author& author, const Type& whole, std::size_t size, bool can_repeat) {
    Offsets components;
    while (components.size() < size) {
        const std::size_t component = author.random.below(whole.size());
        if (can_repeat || std::ranges::count(components, component) == 0) components.push_back(component);
    }
    return swizzle(whole, components, author.random.pick({"xyzw", "xyzw", "rgba", "stpq"}));
}

std::optional<Place> random_place(Author& author, const Type& type, Access worst, int depth) {
    const std::optional<Variable> variable = some_variable(
        author, [&](const Variable& each) { return each.access <= worst && contains(each.type, type); });
    if (!variable) return std::nullopt;
    Place place(*variable);
    while (place.type() != type || (type.kind == Kind::vector && author.random.one_in(4)))
        place = place[step_towards(author, place.type(), type, depth)];
    return place;
}

Term random_leaf(Author& author, const Type& type, int depth) {
    constexpr std::array<Rule<Term, const Type&, int>, 5> rules = {{{24, variable_read},
                                                                    {9, some_literal},
                                                                    {9, array_read},
                                                                    {3, converted_read},
                                                                    {1, length_of_variable}}};
    return by_some_rule(rules, author, type, depth);
}

}  // namespace fragpu::generated

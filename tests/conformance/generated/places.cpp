#include "conformance/generated/places.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "conformance/generated/arithmetic.hpp"
#include "support/text.hpp"

namespace fragpu::generated {
namespace {

Offsets run_of(std::size_t first, std::size_t count) {
    Offsets offsets(count);
    std::iota(offsets.begin(), offsets.end(), first);
    return offsets;
}

Value gathered(const Value& whole, const Offsets& offsets, const Type& type) {
    if (offsets.empty()) return zero_of(type);
    Value part;
    for (const std::size_t offset : offsets) part.push_back(whole[offset]);
    return part;
}

bool have_same_bits(const Value& a, const Value& b) {
    return std::equal(a.begin(), a.end(), b.begin(), [](Cell x, Cell y) {
        return std::bit_cast<std::uint64_t>(x.number) == std::bit_cast<std::uint64_t>(y.number);
    });
}

/// Evaluates the indices, reads the place, evaluates `term`, and stores. Gives the old value or the new.
std::function<Value()> updating(const Place& place, std::string_view op, const Term& term, bool gives_old) {
    const Variable old{place.type(), "old"};
    const Term updated = op.empty() ? term : binary(read(old), op, term);
    return [=] {
        const Offsets offsets = place.locate();
        *old.value = place.load(offsets);
        const Value value = updated.evaluate();
        place.store(offsets, value);
        return gives_old ? *old.value : value;
    };
}

}  // namespace

Selector part_at(const Type& whole, std::size_t index) {
    std::size_t first = 0;
    for (std::size_t at = 0; at < index; ++at) first += whole.parts[at].size();
    const Type& type = whole.parts[index];
    return {type, whole.kind == Kind::structure ? concat(".m", index) : concat('[', index, ']'),
            [offsets = run_of(first, type.size())] { return offsets; }};
}

Selector part_at(const Type& whole, const Term& index) {
    const auto locate = [index, length = whole.parts.size(), size = whole.parts[0].size()] {
        const double at = index.number();
        const bool is_inside = at >= 0 && at < static_cast<double>(length);
        return is_inside ? run_of(static_cast<std::size_t>(at) * size, size) : Offsets();
    };
    return {whole.parts[0], concat('[', index.text, ']'), locate};
}

Selector swizzle(const Type& whole, const Offsets& components, std::string_view letters) {
    std::string text = ".";
    for (const std::size_t component : components) text += letters[component];
    return {type_of(whole.scalar, components.size()), text, [components] { return components; }};
}

Term select(const Term& whole, const Selector& selector) {
    return {selector.type, whole.as_operand(Precedence::postfix) + selector.text, Precedence::postfix, [=] {
                const Value value = whole.evaluate();
                return gathered(value, selector.locate(), selector.type);
            }};
}

Place::Place(const Variable& variable)
    : whole_(variable.value), path_{variable.type, variable.name, [all = run_of(0, variable.type.size())] {
                                        return all;
                                    }} {}

Place Place::operator[](const Selector& selector) const {
    const auto locate_part = [outer = path_.locate, inner = selector.locate] {
        const Offsets whole = outer();
        Offsets part = inner();
        if (whole.empty()) return Offsets();
        for (std::size_t& offset : part) offset = whole[offset];
        return part;
    };
    Place part = *this;
    part.path_ = {selector.type, path_.text + selector.text, locate_part};
    return part;
}

Value Place::load(const Offsets& offsets) const { return gathered(*whole_, offsets, type()); }

void Place::store(const Offsets& offsets, const Value& value) const {
    for (std::size_t at = 0; at < offsets.size(); ++at) (*whole_)[offsets[at]] = value[at];
}

Term read(const Place& place) {
    return {place.type(), place.text(), Precedence::postfix, [place] {
                // The language does not say whether `a[f()]` sees what f() does to a.
                const Value before = place.whole();
                const Offsets offsets = place.locate();
                if (!have_same_bits(before, place.whole())) throw Unspecified();
                return place.load(offsets);
            }};
}

Term read(const Variable& variable) {
    return {variable.type, variable.name, Precedence::postfix, [value = variable.value] { return *value; }};
}

Term assign(const Place& place, std::string_view op, const Term& term) {
    return {place.type(), concat(place.text(), ' ', op, "= ", term.as_operand()), Precedence::assignment,
            updating(place, op, term, false)};
}

Term pre_step(std::string_view op, const Place& place) {
    return {place.type(), concat(op, op, place.text()), Precedence::prefix,
            updating(place, op, literal(place.type().scalar, 1), false)};
}

Term post_step(const Place& place, std::string_view op) {
    return {place.type(), concat(place.text(), op, op), Precedence::postfix,
            updating(place, op, literal(place.type().scalar, 1), true)};
}

}  // namespace fragpu::generated

#include "compiler/clc/inverted/form.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "compiler/clc/declined.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

void require_room(double magnitude) {
    if (magnitude > 0x1p62) throw Declined{"the numbers in its indices are too large"};
}

}  // namespace

Form Form::terms_before(Atom atom) const {
    return {
        {terms.begin(), std::ranges::find_if(terms, [atom](const Term& each) { return each.atom >= atom; })}};
}

std::int64_t Form::at(std::span<const std::int64_t> values) const {
    std::int64_t sum = constant;
    for (const Term& term : terms) sum += term.factor * values[term.atom];
    return sum;
}

Form Form::factor_of(Atom atom) const {
    const auto term = std::ranges::find(terms, atom, &Term::atom);
    if (term == terms.end()) return {};
    return term->is_literal ? spelt(term->factor) : given(term->factor);
}

Form Form::with(Atom atom, const Form& instead) const {
    return *this + (instead - of(atom)) * factor_of(atom);
}

std::int64_t Form::common_factor() const {
    std::int64_t common = 0;
    for (const Term& term : terms) common = std::gcd(common, term.factor);
    return common;
}

double Form::magnitude() const {
    std::int64_t largest = std::max(std::abs(constant), std::abs(literal));
    for (const Term& term : terms) largest = std::max(largest, std::abs(term.factor));
    return static_cast<double>(largest);
}

Form operator+(const Form& a, const Form& b) {
    require_room(a.magnitude() + b.magnitude());
    Form sum{a.terms, a.constant + b.constant, a.literal + b.literal};
    for (const Term& term : b.terms) {
        const auto place =
            std::ranges::find_if(sum.terms, [&](const Term& each) { return each.atom >= term.atom; });
        if (place == sum.terms.end() || place->atom != term.atom) {
            sum.terms.insert(place, term);
        } else if (place->factor == -term.factor) {
            sum.terms.erase(place);
        } else {
            *place = {term.atom, place->factor + term.factor, place->is_literal && term.is_literal};
        }
    }
    return sum;
}

Form operator-(const Form& a, const Form& b) { return a + b * -1; }

Form operator*(const Form& a, const Form& by) {
    if (by.constant == 0) return {};
    require_room(a.magnitude() * by.magnitude());
    const bool is_literal = by.literal == by.constant;
    Form product{a.terms, a.constant * by.constant, a.literal * by.literal};
    for (Term& term : product.terms)
        term = {term.atom, term.factor * by.constant, term.is_literal && is_literal};
    return product;
}

Form operator/(Form a, std::int64_t by) {
    for (Term& term : a.terms) term.factor /= by;
    a.constant = divide_down(a.constant, by);
    a.literal = divide_down(a.literal, by);
    return a;
}

}  // namespace fragpu::compiler::clc::inverted

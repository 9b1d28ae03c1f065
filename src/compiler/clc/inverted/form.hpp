// Linear forms: what integers are in one launch, when the arguments are known and the ids are not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace fragpu::compiler::clc::inverted {

/// An integer that the host does not know, such as an id. It is a place in Unknowns, so older ones are less.
using Atom = std::size_t;

struct Term {
    Atom atom = 0;
    std::int64_t factor = 1;
    bool is_literal = true;  ///< The factor does not depend on the launch, so a shader can spell it out.

    bool operator==(const Term& other) const { return atom == other.atom && factor == other.factor; }
};

/// A sum of multiples of atoms, and a constant. Its arithmetic is exact, and throws Declined past 2^62.
struct Form {
    std::vector<Term> terms{};  ///< The oldest atom first. No factor is 0.
    std::int64_t constant = 0;
    std::int64_t literal = 0;  ///< The part of the constant that does not depend on the launch.

    static Form of(Atom atom) { return {{{atom}}}; }
    static Form spelt(std::int64_t number) { return {{}, number, number}; }
    static Form given(std::int64_t number) { return {{}, number, 0}; }

    bool is_constant() const { return terms.empty(); }
    bool is(std::int64_t number) const { return terms.empty() && constant == number; }
    bool is_older_than(Atom atom) const { return terms.empty() || terms.back().atom < atom; }
    Form without_constant() const { return {terms}; }

    /// The terms of the atoms before that one, with no constant.
    Form terms_before(Atom atom) const;

    /// Its value, if `values` has one for each of its atoms.
    std::int64_t at(std::span<const std::int64_t> values) const;

    /// The factor of an atom, as a constant form.
    Form factor_of(Atom atom) const;

    /// With another form in the place of an atom.
    Form with(Atom atom, const Form& instead) const;

    /// The greatest common divisor of the factors, or 0 if there are none.
    std::int64_t common_factor() const;
    bool is_multiple_of(std::int64_t number) const {
        return common_factor() % number == 0 && constant % number == 0;
    }

    /// The largest size of any number in it.
    double magnitude() const;

    bool operator==(const Form& other) const { return terms == other.terms && constant == other.constant; }
};

Form operator+(const Form& a, const Form& b);
Form operator-(const Form& a, const Form& b);

/// `by` is constant.
Form operator*(const Form& a, const Form& by);

inline Form operator+(const Form& a, std::int64_t b) { return a + Form::spelt(b); }
inline Form operator-(const Form& a, std::int64_t b) { return a - Form::spelt(b); }
inline Form operator*(const Form& a, std::int64_t by) { return a * Form::spelt(by); }

/// `by` is positive, and divides each factor. The constant is rounded down.
Form operator/(Form a, std::int64_t by);

/// `by` is positive.
constexpr std::int64_t divide_down(std::int64_t number, std::int64_t by) {
    return number / by - (number % by < 0 ? 1 : 0);
}

}  // namespace fragpu::compiler::clc::inverted

#include "compiler/clc/inverted/unknowns.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "compiler/clc/declined.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

constexpr std::int64_t unbounded = std::int64_t{1} << 60U;

/// A positive multiple of a form, plus one of a limit that cancels its newest atom.
struct Eliminated {
    Form sum;
    std::int64_t multiple;
};

std::optional<Eliminated> eliminate(const Form& form, const Form& limit) {
    const std::int64_t common = std::gcd(form.terms.back().factor, limit.terms.back().factor);
    const std::int64_t of_form = std::abs(limit.terms.back().factor) / common;
    const std::int64_t of_limit = std::abs(form.terms.back().factor) / common;
    if (form.magnitude() * static_cast<double>(of_form) + limit.magnitude() * static_cast<double>(of_limit) >
        0x1p58)
        return std::nullopt;
    return Eliminated{form * of_form + limit * of_limit, of_form};
}

/// The form with its newest atom at the end of `range` that makes it greatest.
std::optional<Form> at_best(Form form, ir::Range range) {
    const std::int64_t factor = form.terms.back().factor;
    const std::int64_t end = factor > 0 ? range.most : range.least;
    if (std::abs(static_cast<double>(factor) * static_cast<double>(end)) + form.magnitude() > 0x1p58)
        return std::nullopt;
    form.terms.pop_back();
    form.constant += factor * end;
    return form;
}

}  // namespace

Atom Unknowns::add(Unknown unknown) {
    atoms_.push_back(std::move(unknown));
    return atoms_.size() - 1;
}

Form Unknowns::quotient(const Form& dividend, const Form& divisor) {
    steps_ += quotients_.size() / 16;
    for (const Atom atom : quotients_) {
        const std::optional<Unknown::Quotient>& known = atoms_[atom].quotient;
        if (known && known->dividend == dividend && known->divisor == divisor) return Form::of(atom);
    }
    const ir::Range range = bounds(dividend, anywhere);
    const Form remainder = dividend - Form::of(next()) * divisor;
    quotients_.push_back(
        add({.range = {divide_down(range.least, divisor.constant), divide_down(range.most, divisor.constant)},
             .limits = {remainder, divisor - 1 - remainder},
             .quotient = Unknown::Quotient{dividend, divisor}}));
    return Form::of(quotients_.back());
}

Context Unknowns::assume(Context context, const Form& form) {
    int tries = 12;
    return assume(context, form, tries);
}

/// It also adds what follows for the older atoms, which a search would not find from there.
Context Unknowns::assume(Context context, const Form& form, int& tries) {
    if (context == nowhere || most(form, context) < 0) return nowhere;
    if (least(form, context) >= 0) return context;
    const Form fact = form / form.common_factor();
    const Term newest = fact.terms.back();
    const std::vector<const Form*> limits = limits_on(newest.atom, newest.factor > 0, context);
    facts_.push_back({fact, context});
    context = facts_.size();
    if (const std::optional<Form> rest = at_best(fact, atoms_[newest.atom].range))
        context = assume(context, *rest, tries);
    for (const Form* limit : limits) {
        const std::optional<Eliminated> rest = --tries > 0 ? eliminate(fact, *limit) : std::nullopt;
        if (rest) context = assume(context, rest->sum, tries);
    }
    return context;
}

std::int64_t Unknowns::most(const Form& form, Context context) {
    int tries = 48;
    return search(form, context, tries);
}

std::int64_t Unknowns::search(const Form& form, Context context, int& tries) {
    if (form.is_constant()) return form.constant;
    count_step();
    // Atoms are integers, so a bound on the rest can be rounded down once this is taken out.
    if (const std::int64_t common = form.common_factor(); common > 1) {
        const std::int64_t rest = search(form.without_constant() / common, context, tries);
        const bool fits = std::abs(static_cast<double>(rest) * static_cast<double>(common)) < 0x1p58;
        return fits ? rest * common + form.constant : unbounded;
    }
    const Term newest = form.terms.back();
    std::int64_t best = unbounded;
    for (const Form* limit : limits_on(newest.atom, newest.factor > 0, context)) {
        const std::optional<Eliminated> rest = --tries > 0 ? eliminate(form, *limit) : std::nullopt;
        const std::int64_t found = rest ? search(rest->sum, context, tries) : unbounded;
        if (rest && found < unbounded) best = std::min(best, divide_down(found, rest->multiple));
    }
    const std::optional<Form> rest = at_best(form, atoms_[newest.atom].range);
    return rest ? std::min(best, search(*rest, context, tries)) : best;
}

std::vector<const Form*> Unknowns::limits_on(Atom atom, bool rises, Context context) const {
    std::vector<const Form*> limits;
    const auto consider = [&](const Form& limit) {
        if (limit.terms.back().atom == atom && (limit.terms.back().factor < 0) == rises)
            limits.push_back(&limit);
    };
    for (; context != anywhere; context = facts_[context - 1].earlier) consider(facts_[context - 1].form);
    for (const Form& limit : atoms_[atom].limits) consider(limit);
    return limits;
}

void Unknowns::count_step() {
    constexpr std::size_t most_steps = 300'000;
    if (++steps_ > most_steps) throw Declined{"its indices take too long to work out"};
}

}  // namespace fragpu::compiler::clc::inverted

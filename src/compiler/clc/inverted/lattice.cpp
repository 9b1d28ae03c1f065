#include "compiler/clc/inverted/lattice.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <set>
#include <utility>

#include "compiler/clc/declined.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

/// Adds the atoms of a form, and those of the dividends of its quotients.
void collect_atoms(const Unknowns& unknowns, const Form& form, std::set<Atom>& atoms) {
    for (const Term& term : form.terms) {
        const std::optional<Unknown::Quotient>& quotient = unknowns[term.atom].quotient;
        if (atoms.insert(term.atom).second && quotient) collect_atoms(unknowns, quotient->dividend, atoms);
    }
}

Digit negated(const Digit& digit) {
    return {digit.form * -1, {-digit.range.most, -digit.range.least}, -digit.stride};
}

bool has_shorter_stride(const Digit& a, const Digit& b) { return std::abs(a.stride) < std::abs(b.stride); }

/// With the factors that are nearest to 0 and differ from its own by multiples of `radix`.
Form modulo(Form form, std::int64_t radix) {
    for (Term& term : form.terms) term.factor -= divide_down(term.factor + radix / 2, radix) * radix;
    std::erase_if(form.terms, [](const Term& term) { return term.factor == 0; });
    return form;
}

/// Starts with a digit for each id and turn, and changes them until the place is a sum of their multiples.
/// No two digits have the same oldest atom.
class LatticeFinder {
public:
    LatticeFinder(Trace& trace, std::span<const Context> contexts, std::size_t offset)
        : trace_(trace), contexts_(contexts), offset_(offset) {}

    Lattice run(const Form& place) {
        for (const Atom atom : atoms_for(place)) {
            const Unknown& unknown = trace_.unknowns[atom];
            if (unknown.quotient) {
                split(atom, *unknown.quotient);
            } else if (unknown.loop != nullptr || std::ranges::count(trace_.id_atoms, atom) > 0) {
                digits_.push_back(digit_of(Form::of(atom)));
            } else {
                decline();
            }
        }
        find_strides(place);
        while (merge_strided_loop()) find_strides(place);

        return finished(place, find_strides(place));
    }

    /// With the counters of triangular loops for digits, in place of their turns. `place` has no quotients.
    Lattice run_on_counters(const Form& place) {
        for (const Atom atom : atoms_for(place)) digits_.push_back(digit_of(Form::of(atom)));
        Form rest = place;
        for (std::size_t at = digits_.size(); at-- > 0;) {
            Digit& digit = digits_[at];
            const Atom atom = digit.form.terms[0].atom;
            if (const std::optional<Digit> start = start_of(atom, std::span(digits_).first(at))) {
                const Digit counter = digit_of(digit.form + start->form);
                lattice_.joins.push_back({digit, counter, negated(*start), Form::spelt(1), true});
                digit = counter;
            }
            digit.stride = rest.factor_of(atom).constant;
            rest = rest - digit.form * digit.stride;
        }
        std::stable_sort(digits_.begin(), digits_.end(), has_shorter_stride);
        return finished(place, rest.constant);
    }

    /// Lets the digits take in the drift where they can. In `a[(y + k) * n + x + k]` they become the row and
    /// the column, which do not depend on k. What is left should be whole texels, for a window to follow.
    Lattice with_drift(Lattice lattice, const Form& drift) {
        lattice.drift = drift;
        for (std::size_t at = 0; at < lattice.digits.size(); ++at) {
            const std::int64_t stride = lattice.digits[at].stride;
            if (stride == 0 || lattice.drift.is(0) || !lattice.drift.is_multiple_of(stride)) break;
            const Form all = lattice.drift / stride;
            if (at + 1 < lattice.digits.size()) {
                lattice = after_taking_in(lattice, at, modulo(all, lattice.digits[at + 1].stride / stride));
                continue;
            }
            Lattice still = after_taking_in(lattice, at, all);
            const std::int64_t count = lattice.digits[at].count();
            if (still.digits[at].count() <= count + count / 8) return still;
            return after_taking_in(lattice, at, modulo(all, widest_texel / std::gcd(widest_texel, stride)));
        }
        return lattice;
    }

private:
    /// As it was, if that would make stores overlap.
    Lattice after_taking_in(const Lattice& lattice, std::size_t at, const Form& part) {
        if (part.is(0)) return lattice;
        const Digit& old = lattice.digits[at];
        Lattice next = lattice;
        Digit& digit = next.digits[at] = digit_of(old.form + part);
        digit.stride = old.stride;
        next.first = (Form::given(digit.range.least - old.range.least) * old.stride + lattice.first).constant;
        next.drift = lattice.drift - part * old.stride;
        next.outgrown.push_back(old);
        return next.is_one_to_one(1) ? next : lattice;
    }

    std::set<Atom> atoms_for(const Form& place) const {
        std::set<Atom> atoms(trace_.id_atoms.begin(), trace_.id_atoms.end());
        collect_atoms(trace_.unknowns, place, atoms);
        return atoms;
    }

    /// Where the counter of a turn starts, as in `for (j = i + 1; ...)`, if that is a sum of older digits.
    std::optional<Digit> start_of(Atom turn, std::span<const Digit> older) const {
        const ir::Value loop = trace_.unknowns[turn].loop;
        if (loop == nullptr) return std::nullopt;
        for (const auto& [cell, counter] : trace_.loops.at(loop).counters) {
            const std::int64_t gain = counter.factor_of(turn).constant;
            Digit start{{}, {0, 0}};
            for (const Digit& digit : older) {
                const std::int64_t sign = counter.factor_of(digit.form.terms[0].atom).constant * gain;
                if (std::abs(sign) != 1) continue;
                const Digit part = sign > 0 ? digit : negated(digit);
                start = {start.form + part.form,
                         {start.range.least + part.range.least, start.range.most + part.range.most}};
            }
            if (!start.form.is_constant() && start.form.terms.size() + 1 == counter.terms.size())
                return start;
        }
        return std::nullopt;
    }

    /// `constant` is the place where each digit is 0.
    Lattice finished(const Form& place, std::int64_t constant) {
        lattice_.first = constant;
        lattice_.loops = loops_behind(trace_.unknowns, place);
        for (Digit digit : digits_) {
            if (digit.stride < 0) digit = negated(digit);
            lattice_.first = (Form::given(digit.range.least) * digit.stride + lattice_.first).constant;
            (digit.count() == 1 ? lattice_.pinned : lattice_.digits).push_back(std::move(digit));
        }
        return std::move(lattice_);
    }

    [[noreturn]] void decline() const { throw Declined{"a store's index is not affine", offset_}; }

    Digit digit_of(Form form) {
        ir::Range range = trace_.unknowns.bounds(form, contexts_[0]);
        for (const Context context : contexts_.subspan(1))
            range = hull(range, trace_.unknowns.bounds(form, context));
        if (range.least > range.most || !is_within(range, {INT32_MIN, INT32_MAX})) decline();
        return {std::move(form), range};
    }

    /// Gives each digit its factor in the form, and sorts them by its size. Returns the constant that is
    /// left.
    std::int64_t find_strides(Form form) {
        const auto oldest = [](const Digit& digit) { return digit.form.terms[0]; };
        std::sort(digits_.begin(), digits_.end(),
                  [&](const Digit& a, const Digit& b) { return oldest(a).atom < oldest(b).atom; });
        for (Digit& digit : digits_) {
            digit.stride = form.factor_of(oldest(digit).atom).constant / oldest(digit).factor;
            form = form - digit.form * digit.stride;
        }
        if (!form.is_constant()) decline();
        std::stable_sort(digits_.begin(), digits_.end(), has_shorter_stride);
        return form.constant;
    }

    /// Makes one digit of the dividend, and then two of that: the quotient and the remainder.
    void split(Atom quotient, const Unknown::Quotient& division) {
        const auto first_part = [&] {
            find_strides(division.dividend);
            return static_cast<std::size_t>(
                std::ranges::count_if(digits_, [](const Digit& each) { return each.stride == 0; }));
        };
        while (first_part() + 1 < digits_.size()) {
            const std::size_t low = first_part();
            if (!merge(low, low + 1)) decline();
        }
        if (digits_.empty() || digits_.back().stride != 1) decline();
        const Digit high = digit_of(Form::of(quotient));
        Digit low = digit_of(division.dividend - high.form * division.divisor);
        low.range = {std::max<std::int64_t>(low.range.least, 0),
                     std::min(low.range.most, division.divisor.constant - 1)};
        if (low.count() <= 0) decline();
        lattice_.joins.push_back({digit_of(division.dividend), low, high, division.divisor, true});
        digits_.back() = low;
        digits_.push_back(high);
    }

    bool merge(std::size_t lower, std::size_t higher) {
        const Digit low = digits_[lower];
        const Digit high = digits_[higher];
        if (low.stride == 0 || high.stride % low.stride != 0 || high.stride / low.stride < low.count())
            return false;
        const Form radix = Form::given(high.stride / low.stride);
        digits_[lower] = digit_of(low.form + high.form * radix);
        Join& join = lattice_.joins.emplace_back(Join{digits_[lower], low, high, radix});
        join.low.stride = join.high.stride = 0;
        digits_.erase(digits_.begin() + static_cast<std::ptrdiff_t>(higher));
        return true;
    }

    /// The test of a loop that strides over the grid bounds the id and the turn together, and neither alone.
    bool merge_strided_loop() {
        for (std::size_t high = 0; high < digits_.size(); ++high) {
            if (digits_[high].count() == 1 || loops_behind(trace_.unknowns, digits_[high].form).empty())
                continue;
            for (std::size_t low = 0; low < high; ++low) {
                const bool fills = digits_[high].stride / digits_[low].count() == digits_[low].stride;
                if (fills && digits_[low].count() > 1 && is_worth_merging(digits_[low], digits_[high]) &&
                    merge(low, high))
                    return true;
            }
        }
        return false;
    }

    /// Rows with gaps between them stay rows, unless the last is cut short.
    bool is_worth_merging(const Digit& low, const Digit& high) {
        if (low.stride == 0) return false;
        const std::int64_t radix = high.stride / low.stride;
        return radix == low.count() ||
               digit_of(low.form + high.form * radix).count() < low.count() + radix * (high.count() - 1);
    }

    Trace& trace_;
    std::span<const Context> contexts_;
    std::size_t offset_;
    std::vector<Digit> digits_;
    Lattice lattice_;
};

}  // namespace

std::int64_t Lattice::last() const {
    Form place = Form::given(first);
    for (const Digit& digit : digits) place = place + Form::given(digit.count() - 1) * digit.stride;
    return place.constant;
}

bool Lattice::is_one_to_one(std::int64_t width) const {
    for (const Digit& digit : digits) {
        if (digit.stride < width) return false;
        width = (Form::given(digit.count() - 1) * digit.stride + width).constant;
    }
    return true;
}

std::vector<Digit> Lattice::ranges() const {
    std::vector<Digit> all = digits;
    all.insert(all.end(), pinned.begin(), pinned.end());
    all.insert(all.end(), outgrown.begin(), outgrown.end());
    for (const Join& join : joins) all.insert(all.end(), {join.whole, join.low, join.high});
    return all;
}

Lattice lattice_of(Trace& trace, const Form& place, std::span<const Context> contexts, std::size_t offset) {
    if (const Form drift = place.terms_before(trace.dials); !drift.is(0)) {
        return LatticeFinder(trace, contexts, offset)
            .with_drift(lattice_of(trace, place - drift, contexts, offset), drift);
    }
    Lattice plain = LatticeFinder(trace, contexts, offset).run(place);
    if (plain.loops.empty() || std::ranges::any_of(plain.joins, &Join::is_split)) return plain;
    Lattice skewed = LatticeFinder(trace, contexts, offset).run_on_counters(place);
    const bool is_tighter =
        !plain.is_one_to_one(1) || skewed.last() - skewed.first < plain.last() - plain.first;
    return !skewed.joins.empty() && skewed.is_one_to_one(1) && is_tighter ? skewed : plain;
}

ir::Values loops_behind(const Unknowns& unknowns, const Form& form) {
    std::set<Atom> atoms;
    collect_atoms(unknowns, form, atoms);
    ir::Values loops;
    for (const Atom atom : atoms) {
        if (unknowns[atom].loop != nullptr) loops.push_back(unknowns[atom].loop);
    }
    return loops;
}

}  // namespace fragpu::compiler::clc::inverted

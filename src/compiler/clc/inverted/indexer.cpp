#include "compiler/clc/inverted/indexer.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>

#include "compiler/clc/declined.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

using ir::Op;

/// Those that are not of dials.
std::span<const Term> free_terms(const Form& form, Atom dials) {
    std::span<const Term> terms = form.terms;
    while (!terms.empty() && terms[0].atom < dials) terms = terms.subspan(1);
    return terms;
}

/// How many times over a form has all of some terms, or 0.
Form times_in(const Form& form, std::span<const Term> terms) {
    const Term& pivot = terms[0];
    const Form factor = form.factor_of(pivot.atom);
    const std::int64_t times = factor.constant / pivot.factor;
    const auto is_matched = [&](const Term& term) {
        const std::int64_t own = form.factor_of(term.atom).constant;
        return own % term.factor == 0 && own / term.factor == times;
    };
    if (!std::ranges::all_of(terms, is_matched)) return {};
    const bool is_literal = std::abs(times) == 1 || (factor.literal == factor.constant && pivot.is_literal);
    return is_literal ? Form::spelt(times) : Form::given(times);
}

/// The digits that the lattice's first unit has if units are counted from the window's start, less `shift`.
/// With no shift the row and the column of an element are its index's own quotient and remainder.
struct Origin {
    std::int64_t shift = 0;
    std::vector<std::int64_t> digits{};
};

Origin origin_of(const Sweep& sweep, std::int64_t width) {
    const std::vector<Digit>& digits = sweep.lattice().digits;
    Origin plain{sweep.first.constant / sweep.unit_bytes, std::vector<std::int64_t>(digits.size())};
    if (plain.shift < 0 || digits.size() < 2 || !sweep.first.is_constant()) return plain;
    Origin origin = plain;
    for (std::size_t at = digits.size(); at-- > 0;) {
        origin.digits[at] = origin.shift / (digits[at].stride / sweep.unit_bytes);
        origin.shift %= digits[at].stride / sweep.unit_bytes;
    }
    for (std::size_t at = 0; at < digits.size(); ++at) {
        const std::int64_t stride = digits[at].stride / sweep.unit_bytes;
        if (stride < width) return plain;
        width += stride * (origin.digits[at] + digits[at].count() - 1);
    }
    return origin;
}

}  // namespace

Indexer::Owner Indexer::find_owner(const Sweep& sweep, ir::Value index, std::int64_t unit, bool is_interior) {
    constexpr std::int64_t longest_spelt_stride = 4;
    const Cluster& cluster = *sweep.clusters[0];
    const Lattice& lattice = cluster.lattice;
    const std::int64_t width = divide_up(cluster.width, sweep.unit_bytes);
    const Origin origin = origin_of(sweep, width);
    std::vector<Form> strides;
    for (const Digit& digit : lattice.digits) {
        const std::int64_t stride = digit.stride / sweep.unit_bytes;
        const bool is_spelt = strides.empty() && stride <= std::max(width, longest_spelt_stride);
        strides.push_back(is_spelt ? Form::spelt(stride) : Form::given(stride));
    }

    const ir::Value own =
        builder_.op(Op::add, {builder_.op(Op::multiply, {index, builder_.integer(sweep.units_in_element())}),
                              builder_.integer(unit)});
    const Form shift = sweep.first.without_constant() / sweep.unit_bytes + Form::given(origin.shift);
    const std::int64_t most = origin.shift > 0 || !shift.is_constant() || sweep.is_column
                                  ? UINT32_MAX
                                  : sweep.elements * sweep.units_in_element() - 1 - origin.shift;
    const std::vector<Part> parts =
        digits_of({builder_.op(Op::add, {own, constant(shift * -1)}), most}, strides);
    exists_ = parts[0].most < width ? builder_.boolean(true)
                                    : builder_.inside(parts[0].value, builder_.integer(width));
    for (const Digit& digit : lattice.pinned) name(digit.form, constant(Form::given(digit.range.least)));
    for (std::size_t at = 0; at < lattice.digits.size(); ++at) {
        const Digit& digit = lattice.digits[at];
        const std::int64_t at_zero = digit.range.least - origin.digits[at];
        name(digit.form - Form::given(at_zero), parts[at + 1].value);
        if (!is_interior || at + 1 < lattice.digits.size())
            require(digit, {at_zero, at_zero + parts[at + 1].most});
    }
    for (const Digit& digit : lattice.outgrown) require(digit, {});
    std::for_each(lattice.joins.rbegin(), lattice.joins.rend(), [this](const Join& join) { undo(join); });

    const Form place = cluster.place - lattice.drift - Form::given(lattice.first) + sweep.first;
    if (width == 1 && !place.is_older_than(dials_) && place.is_multiple_of(sweep.unit_bytes))
        name(place / sweep.unit_bytes, own);
    return {exists_, parts[0].value};
}

/// What is left below the first stride, and then the digit of each. It divides by the least stride first if
/// it can, as a schedule's rows are of that length.
std::vector<Indexer::Part> Indexer::digits_of(Part number, std::vector<Form> strides) {
    if (strides.empty()) return {number};
    const auto is_multiple = [&](const Form& each) { return each.constant % strides[0].constant == 0; };
    const bool starts_low = std::ranges::all_of(strides, is_multiple);
    const Form by = starts_low ? strides.front() : strides.back();
    const Part quotient{divided(Op::divide, number.value, by), number.most / by.constant};
    const Part remainder{divided(Op::remainder, number.value, by), std::min(number.most, by.constant - 1)};
    strides.erase(starts_low ? strides.begin() : strides.end() - 1);
    if (starts_low) {
        for (Form& stride : strides) stride = Form::given(stride.constant / by.constant);
    }
    std::vector<Part> parts = digits_of(starts_low ? quotient : remainder, std::move(strides));
    parts.insert(starts_low ? parts.begin() : parts.end(), starts_low ? remainder : quotient);
    return parts;
}

void Indexer::undo(const Join& join) {
    const auto& [whole, low, high, radix, is_split] = join;
    if (is_split) {
        const ir::Value rows = builder_.op(Op::multiply, {value(high.form), constant(radix)});
        name(whole.form, builder_.op(Op::add, {rows, value(low.form)}));
        return require(whole, {low.range.least + radix.constant * high.range.least,
                               low.range.most + radix.constant * high.range.most});
    }
    const std::int64_t lowest =
        std::min<std::int64_t>(divide_down(whole.range.least - low.range.least, radix.constant), 0);
    const std::int64_t start = low.range.least + radix.constant * lowest;
    const ir::Value number = value(whole.form - Form::given(start));
    name(low.form - Form::given(low.range.least), divided(Op::remainder, number, radix));
    name(high.form - Form::given(lowest), divided(Op::divide, number, radix));
    require(low, {low.range.least, low.range.least + radix.constant - 1});
    require(high, {lowest + (whole.range.least - start) / radix.constant,
                   lowest + (whole.range.most - start) / radix.constant});
}

void Indexer::require(const Digit& digit, ir::Range possible) {
    if (is_within(possible, digit.range)) return;
    const ir::Value distance = value(digit.form - Form::given(digit.range.least));
    exists_ = builder_.both(exists_, builder_.inside(distance, numbers_(Form::given(digit.count()))));
}

/// The terms that change most often are added last, so that a loop can start from the sum of the others.
ir::Value Indexer::value(Form form) {
    constexpr std::size_t most_work = 1'000'000;
    if (builder_.work() > most_work) throw Declined{"it would take too long to compile"};
    std::for_each(replaced_.rbegin(), replaced_.rend(),
                  [&](const auto& each) { form = form.with(each.first, each.second); });
    std::vector<std::pair<Atom, ir::Value>> parts;
    while (!form.is_older_than(dials_)) {
        const Atom newest = form.terms.back().atom;
        Name name = longest_name_in(form).value_or(Name{Form::of(newest), nullptr});
        const std::optional<Unknown::Quotient>& division = unknowns_[name.form.terms.back().atom].quotient;
        if (name.value == nullptr)
            name.value = division && name.form.terms.size() > 1
                             ? divided(Op::remainder, value(division->dividend), division->divisor)
                             : atom(newest);
        const Form times = times_in(form, free_terms(name.form, dials_));
        parts.emplace_back(name.form.terms.back().atom,
                           builder_.op(Op::multiply, {name.value, constant(times)}));
        form = form - name.form * times;
    }
    std::stable_sort(parts.begin(), parts.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    ir::Value sum = constant(form - form.literal);
    for (const auto& [newest, part] : parts) sum = builder_.op(Op::add, {sum, part});
    return builder_.op(Op::add, {sum, builder_.integer(form.literal)});
}

void Indexer::forget(ir::Value loop) {
    std::erase_if(names_, [&](const Name& name) {
        return std::ranges::count(loops_behind(unknowns_, name.form), loop) > 0;
    });
}

/// Of those with as many terms, the latest. The remainders of its quotients count too.
std::optional<Indexer::Name> Indexer::longest_name_in(const Form& form) const {
    std::optional<Name> longest;
    const auto consider = [&](const Name& name) {
        const std::span<const Term> terms = free_terms(name.form, dials_);
        if ((!longest || terms.size() >= free_terms(longest->form, dials_).size()) &&
            !times_in(form, terms).is(0))
            longest = name;
    };
    for (const Term& term : form.terms) {
        const std::optional<Unknown::Quotient>& division = unknowns_[term.atom].quotient;
        if (division) consider({division->dividend - Form::of(term.atom) * division->divisor, nullptr});
    }
    std::ranges::for_each(names_, consider);
    return longest;
}

ir::Value Indexer::atom(Atom atom) {
    const Unknown& unknown = unknowns_[atom];
    if (unknown.quotient)
        return divided(Op::divide, value(unknown.quotient->dividend), unknown.quotient->divisor);
    return builder_.convert(ir::Type::i32, values_(unknown.value));
}

ir::Value Indexer::constant(const Form& form) {
    return form.is(form.literal) ? builder_.integer(form.constant) : numbers_(form);
}

/// The value is taken as unsigned.
ir::Value Indexer::divided(Op op, ir::Value value, const Form& by) {
    if (by.is(1)) return op == Op::divide ? value : builder_.integer(0);
    const ir::Values words = {builder_.convert(ir::Type::u32, value),
                              builder_.convert(ir::Type::u32, constant(by))};
    return builder_.convert(ir::Type::i32, builder_.op(op, words));
}

}  // namespace fragpu::compiler::clc::inverted

#include "compiler/clc/inverted/integers.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "compiler/analysis/ranges.hpp"
#include "compiler/ir/evaluate.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

using ir::Op;

constexpr std::int64_t word_values = std::int64_t{1} << 32U;

std::int64_t as_int(std::int64_t number) { return static_cast<std::int32_t>(number); }

/// The same form modulo 2^32, with numbers small enough to be multiplied, if it is worth keeping.
std::optional<Form> reduced(Form form) {
    constexpr std::size_t most_terms = 10;
    form.constant = as_int(form.constant);
    form.literal = as_int(form.literal);
    return form.terms.size() <= most_terms && form.magnitude() <= 0x1p31 ? std::optional(form) : std::nullopt;
}

/// Code that cannot be reached may find that they have nothing in common.
ir::Range narrowed(ir::Range range, ir::Range by) {
    const ir::Range both{std::max(range.least, by.least), std::min(range.most, by.most)};
    return both.least <= both.most ? both : range;
}

/// Says that the atom is a minimum or a maximum, of which a side may be unknown.
void make_extreme(Unknown& unknown, Atom atom, const std::array<std::optional<Form>, 2>& sides,
                  std::int64_t sign) {
    for (const std::optional<Form>& side : sides) {
        if (side && !side->is_constant()) unknown.limits.push_back((*side - Form::of(atom)) * sign);
    }
    if (const auto& [a, b] = sides; a && b) unknown.extreme = Unknown::Extreme{{*a, *b}, sign};
}

}  // namespace

void Integers::work_out(const ir::Instruction& operation) {
    unknowns_.count_step();
    forms_.erase(&operation);
    const auto is_followed = [](ir::Value each) {
        return is_word(each->type) || each->type == ir::Type::boolean;
    };
    if (operation.operands.empty() || !std::ranges::all_of(operation.operands, is_followed))
        return set(&operation, std::nullopt);
    if (const std::optional<Form> constant = fold(operation)) return set(&operation, constant);
    if (operation.type == ir::Type::boolean) {
        if (const std::optional<bool> known = truth(&operation)) set(&operation, Form::spelt(*known ? 1 : 0));
        return;
    }
    if (operation.op == Op::select) return set(&operation, chosen(operation));
    if (operation.op < Op::add || operation.op > Op::bitcast || !is_word(operation.operands[0]->type))
        return set(&operation, std::nullopt);
    if (const std::optional<Form> form = linear(operation)) {
        // What could be anything is of more use as an atom, which a later test can narrow.
        const ir::Range range = unknowns_.bounds(*form, context_);
        return set(&operation, range.most - range.least < word_values - 1 ? form : std::nullopt);
    }
    if (const std::optional<Form> form = nonlinear(operation)) return set(&operation, form);
    set(&operation, std::nullopt,
        range_after(operation.op, operation.type, range_of(operation.operands.front()),
                    range_of(operation.operands.back())));
}

void Integers::set(ir::Value value, const std::optional<Form>& form, ir::Range range) {
    forms_.erase(value);
    if (const std::optional<Form> kept = form ? reduced(*form) : std::nullopt) {
        forms_[value] = *kept;
    } else if (is_word(value->type)) {
        range = narrowed(narrowed(whole_range(value->type), value->range), range);
        forms_[value] = range.least == range.most ? Form::given(as_int(range.least))
                                                  : Form::of(unknowns_.add({.range = range, .value = value}));
    }
}

std::optional<Form> Integers::find(ir::Value value) const {
    if (value->is_constant()) return Form::spelt(as_int(value->integer()));
    const auto found = forms_.find(value);
    return found == forms_.end() ? std::nullopt : std::optional(found->second);
}

Form Integers::form_of(ir::Value integer) const {
    return integer->is_constant() ? Form::spelt(as_int(integer->integer())) : forms_.at(integer);
}

std::optional<Form> Integers::exact(const Form& form, ir::Type type) {
    const ir::Range range = unknowns_.bounds(form, context_);
    const ir::Range whole = whole_range(type);
    const std::int64_t wraps = divide_down(range.least - whole.least, word_values);
    if (std::abs(wraps) > 1 || range.most - wraps * word_values > whole.most) return std::nullopt;
    return form - wraps * word_values;
}

ir::Range Integers::range_of(ir::Value integer) {
    const std::optional<Form> form = exact(integer);
    const ir::Range own = narrowed(whole_range(integer->type), integer->range);
    return form ? narrowed(own, unknowns_.bounds(*form, context_)) : own;
}

std::optional<Form> Integers::fold(const ir::Instruction& operation) {
    const auto is_known = [this](ir::Value operand) {
        const std::optional<Form> form = find(operand);
        return form && form->is_constant();
    };
    const bool keeps_literal = is_word(operation.type) && linear(operation).has_value();
    if (keeps_literal || !std::ranges::all_of(operation.operands, is_known)) return std::nullopt;
    std::vector<ir::Instruction> constants;
    for (const ir::Value operand : operation.operands) {
        const auto bits = static_cast<std::uint64_t>(form_of(operand).constant);
        constants.push_back({.type = operand->type,
                             .number = is_word(operand->type) ? ir::wrapped(operand->type, bits) : bits});
    }
    ir::Instruction known = operation;
    for (std::size_t at = 0; at < constants.size(); ++at) known.operands[at] = &constants[at];
    const std::optional<std::uint64_t> bits = ir::fold(known);
    return bits ? std::optional(Form::given(as_int(static_cast<std::int64_t>(*bits)))) : std::nullopt;
}

std::optional<Form> Integers::linear(const ir::Instruction& operation) {
    if (!is_word(operation.operands.front()->type) || !is_word(operation.operands.back()->type))
        return std::nullopt;
    const Form a = form_of(operation.operands.front());
    const Form b = form_of(operation.operands.back());
    switch (operation.op) {
        case Op::add: return a + b;
        case Op::subtract: return a - b;
        case Op::negate: return a * -1;
        case Op::bit_not: return a * -1 - 1;
        case Op::convert:
        case Op::bitcast: return a;
        case Op::multiply:
            if (b.is_constant()) return a * b;
            return a.is_constant() ? std::optional(b * a) : std::nullopt;
        case Op::shift_left: {
            if (!b.is_constant() || b.constant < 0 || b.constant > 31) return std::nullopt;
            const std::int64_t power = std::int64_t{1} << b.constant;
            return a * (b.literal == b.constant ? Form::spelt(power) : Form::given(power));
        }
        default: return std::nullopt;
    }
}

std::optional<Form> Integers::nonlinear(const ir::Instruction& operation) {
    const ir::Value a = operation.operands.front();
    const ir::Value b = operation.operands.back();
    const Form by = form_of(b);
    switch (operation.op) {
        case Op::minimum:
        case Op::maximum: return extreme(operation);
        case Op::divide: return quotient(a, by);
        case Op::remainder: {
            const std::optional<Form> whole = quotient(a, by);
            return whole ? std::optional(form_of(a) - *whole * by) : std::nullopt;
        }
        case Op::shift_right: {
            if (!by.is_constant() || by.constant < 0 || by.constant > 31) return std::nullopt;
            const std::int64_t power = std::int64_t{1} << by.constant;
            return quotient(a, b->is_constant() ? Form::spelt(power) : Form::given(power));
        }
        case Op::high_product: {
            const double most = static_cast<double>(range_of(a).most) * static_cast<double>(range_of(b).most);
            return most < 0x1p32 ? std::optional(Form()) : std::nullopt;
        }
        case Op::bit_and: return by.is_constant() ? masked(a, b) : masked(b, a);
        case Op::bit_or:
        case Op::bit_xor: {
            const std::optional<Form> sum = joined(a, b);
            return sum ? sum : joined(b, a);
        }
        default: return std::nullopt;
    }
}

std::optional<Form> Integers::quotient(ir::Value dividend, const Form& divisor) {
    const std::int64_t by = divisor.constant;
    const std::optional<Form> whole = divisor.is_constant() && by > 0 ? exact(dividend) : std::nullopt;
    if (!whole) return std::nullopt;
    const auto only_quotient = [&](const Form& form) {
        const ir::Range range = unknowns_.bounds(form, context_);
        const std::int64_t least = divide_down(range.least, by);
        return least == divide_down(range.most, by) ? std::optional(Form::given(least)) : std::nullopt;
    };
    if (std::optional<Form> known = only_quotient(*whole)) return known;
    Form multiples = whole->without_constant();
    std::erase_if(multiples.terms, [by](const Term& term) { return term.factor % by != 0; });
    if (const std::optional<Form> rest = only_quotient(*whole - multiples)) return multiples / by + *rest;
    if (unknowns_.least(*whole, context_) < 0 || by > INT32_MAX) return std::nullopt;
    return unknowns_.quotient(*whole, divisor);
}

/// A mask of low bits gives a remainder, and one of high bits the rest.
std::optional<Form> Integers::masked(ir::Value value, ir::Value mask) {
    const Form bits = form_of(mask);
    if (!bits.is_constant()) return std::nullopt;
    if (bits.is(0) || bits.is(-1)) return form_of(value) * (bits.is(0) ? 0 : 1);
    const bool keeps_low = bits.constant > 0;
    const Form power = keeps_low ? bits + 1 : bits * -1;
    if (!std::has_single_bit(static_cast<std::uint64_t>(power.constant))) return std::nullopt;
    const std::optional<Form> whole = quotient(value, power);
    if (!whole || whole->magnitude() > 0x1p30) return std::nullopt;
    return keeps_low ? form_of(value) - *whole * power : *whole * power;
}

/// Their sum, if they have no bit in common.
std::optional<Form> Integers::joined(ir::Value high, ir::Value low) {
    const Form upper = form_of(high);
    if (upper.is(0)) return form_of(low);
    const ir::Range range = range_of(low);
    const auto room =
        static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(std::abs(range.most)) + 1));
    return range.least >= 0 && upper.is_multiple_of(room) ? std::optional(upper + form_of(low))
                                                          : std::nullopt;
}

std::optional<Form> Integers::extreme(const ir::Instruction& operation) {
    const std::optional<Form> a = exact(operation.operands[0]);
    const std::optional<Form> b = exact(operation.operands[1]);
    const std::int64_t sign = operation.op == Op::minimum ? 1 : -1;
    if (a && b) {
        const ir::Range lead = unknowns_.bounds((*b - *a) * sign, context_);
        if (lead.least >= 0 || lead.most <= 0) return lead.least >= 0 ? a : b;
    }
    Unknown unknown{.range = range_after(operation.op, operation.type, range_of(operation.operands[0]),
                                         range_of(operation.operands[1])),
                    .value = &operation};
    make_extreme(unknown, unknowns_.next(), {a, b}, sign);
    return Form::of(unknowns_.add(std::move(unknown)));
}

Form Integers::chosen(const ir::Instruction& select) {
    const ir::Values& operands = select.operands;
    if (form_of(operands[1]) == form_of(operands[2])) return form_of(operands[1]);
    const Context outer = context_;
    std::array<ir::Range, 2> ranges;
    std::array<std::optional<Form>, 2> sides;
    std::array<Context, 2> contexts{};
    for (std::size_t side = 0; side < 2; ++side) {
        assume(operands[0], side == 0);
        contexts[side] = context_;
        const bool is_reached = context_ != nowhere;
        if (is_reached) {
            ranges[side] = range_of(operands[1 + side]);
            sides[side] = exact(operands[1 + side]);
        }
        context_ = outer;
        if (!is_reached) return form_of(operands[2 - side]);
    }
    Unknown unknown{.range = hull(ranges[0], ranges[1]), .value = &select};
    if (const auto& [yes, no] = sides; yes && no) {
        unknown.choice = Unknown::Choice{operands[0], *yes, *no};
        // `if (a < b) a = b` is a maximum, and the other way round a minimum.
        for (const std::int64_t sign : {1, -1}) {
            const Form lead = (*no - *yes) * sign;
            if (unknowns_.least(lead, contexts[0]) >= 0 && unknowns_.most(lead, contexts[1]) <= 0)
                make_extreme(unknown, unknowns_.next(), sides, sign);
        }
    }
    return Form::of(unknowns_.add(std::move(unknown)));
}

}  // namespace fragpu::compiler::clc::inverted

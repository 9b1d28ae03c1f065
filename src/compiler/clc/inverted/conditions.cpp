// The part of Integers that is about booleans.
#include <utility>

#include "compiler/clc/inverted/integers.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

/// How far a condition is followed into its operands.
constexpr int deepest_condition = 24;

bool compares_words(const ir::Instruction& operation) {
    return is_comparison(operation.op) && is_word(operation.operands[0]->type);
}

}  // namespace

/// What was open where it was computed may be settled by the tests since.
std::optional<bool> Integers::truth(ir::Value condition, int depth) {
    if (const std::optional<Form> known = find(condition)) return known->constant != 0;
    if (compares_words(*condition)) return compare(*condition);
    if (depth == deepest_condition) return std::nullopt;
    unknowns_.count_step();
    const auto operand = [&](std::size_t at) { return truth(condition->operands[at], depth + 1); };
    switch (condition->op) {
        case ir::Op::bit_not: {
            const std::optional<bool> a = operand(0);
            return a ? std::optional(!*a) : a;
        }
        case ir::Op::bit_and:
        case ir::Op::bit_or: {
            const bool deciding = condition->op == ir::Op::bit_or;
            const std::optional<bool> a = operand(0);
            if (a == deciding) return a;
            const std::optional<bool> b = operand(1);
            return a || b == deciding ? b : std::nullopt;
        }
        case ir::Op::select: {
            if (const std::optional<bool> which = operand(0)) return operand(*which ? 1 : 2);
            const std::optional<bool> yes = operand(1);
            return yes && yes == operand(2) ? yes : std::nullopt;
        }
        case ir::Op::bit_xor:
        case ir::Op::equal: {
            if (condition->operands[0]->type != ir::Type::boolean) return std::nullopt;
            const std::optional<bool> a = operand(0);
            const std::optional<bool> b = a ? operand(1) : a;
            return b ? std::optional((a == b) == (condition->op == ir::Op::equal)) : b;
        }
        default: return std::nullopt;
    }
}

std::optional<bool> Integers::compare(const ir::Instruction& comparison) {
    const ir::Value left = comparison.operands[0];
    const ir::Value right = comparison.operands[1];
    const std::optional<Form> a = exact(left);
    const std::optional<Form> b = exact(right);
    ir::Range lead;
    if (a && b) {
        lead = unknowns_.bounds(*b - *a, context_);
    } else {
        const ir::Range low = range_of(left);
        const ir::Range high = range_of(right);
        lead = {high.least - low.most, high.most - low.least};
    }
    const ir::Range holds =
        comparison.op == ir::Op::equal ? ir::Range{0, 0} : ir::Range{comparison.op == ir::Op::less ? 1 : 0};
    if (is_within(lead, holds)) return true;
    return lead.most < holds.least || lead.least > holds.most ? std::optional(false) : std::nullopt;
}

std::optional<std::vector<Form>> Integers::assume(ir::Value condition, bool holds) {
    std::vector<Form> needs;
    return assume(condition, holds, needs, 0) ? std::optional(std::move(needs)) : std::nullopt;
}

std::vector<Form> Integers::differences_in(ir::Value condition, int depth) const {
    constexpr int deepest = 4;
    std::vector<Form> found;
    if (condition->op == ir::Op::equal && compares_words(*condition)) {
        const std::optional<Form> a = find(condition->operands[0]);
        const std::optional<Form> b = find(condition->operands[1]);
        if (a && b) found.push_back(*b - *a);
    }
    for (const ir::Value operand : condition->operands) {
        if (operand->type != ir::Type::boolean || depth == deepest) continue;
        for (Form& each : differences_in(operand, depth + 1)) found.push_back(std::move(each));
    }
    return found;
}

/// Returns whether all that the condition says has been added to `needs`.
bool Integers::assume(ir::Value condition, bool holds, std::vector<Form>& needs, int depth) {
    if (context_ == nowhere) return true;
    if (const std::optional<bool> known = truth(condition)) {
        if (*known != holds) context_ = nowhere;
        return true;
    }
    if (compares_words(*condition)) {
        const std::optional<std::vector<Form>> forms = needs_of(*condition, holds);
        if (!forms) return false;
        for (const Form& form : *forms) context_ = unknowns_.assume(context_, needs.emplace_back(form));
        return true;
    }
    if (depth == deepest_condition) return false;
    const ir::Values& operands = condition->operands;
    if (condition->op == ir::Op::bit_not) return assume(operands[0], !holds, needs, depth + 1);
    if (condition->op == ir::Op::select) {
        const std::optional<bool> which = truth(operands[0]);
        return which && assume(operands[*which ? 1 : 2], holds, needs, depth + 1);
    }
    if (condition->op != ir::Op::bit_and && condition->op != ir::Op::bit_or) return false;
    if ((condition->op == ir::Op::bit_and) == holds) {
        const bool has_first = assume(operands[0], holds, needs, depth + 1);
        return assume(operands[1], holds, needs, depth + 1) && has_first;
    }
    // Either operand would do, so it says something only if the other is ruled out.
    for (std::size_t side = 0; side < 2; ++side) {
        if (truth(operands[1 - side]) == !holds) return assume(operands[side], holds, needs, depth + 1);
    }
    return false;
}

std::optional<std::vector<Form>> Integers::needs_of(const ir::Instruction& comparison, bool holds) {
    const bool swaps = !holds && comparison.op != ir::Op::equal;
    const ir::Value lower = comparison.operands[swaps ? 1 : 0];
    std::optional<Form> a = exact(lower);
    const std::optional<Form> b = exact(comparison.operands[swaps ? 0 : 1]);
    if (!b) return std::nullopt;
    if (comparison.op == ir::Op::equal) {
        if (!a) return std::nullopt;
        if (holds) return std::vector{*b - *a, *a - *b};
        const ir::Range lead = unknowns_.bounds(*b - *a, context_);
        if (lead.least != 0 && lead.most != 0) return std::nullopt;
        return std::vector{(lead.least == 0 ? *b - *a : *a - *b) - 1};
    }
    const std::int64_t gap = (comparison.op == ir::Op::less) == holds ? 1 : 0;
    if (a) return std::vector{*b - *a - gap};

    // A negative number is large as a uint, so one comparison tests both ends.
    a = exact(form_of(lower), ir::Type::i32);
    if (!a || lower->type != ir::Type::u32 || unknowns_.most(*b, context_) > INT32_MAX) return std::nullopt;
    return std::vector{*a, *b - *a - gap};
}

}  // namespace fragpu::compiler::clc::inverted

#include "compiler/clc/staged/terms.hpp"

#include <algorithm>
#include <optional>
#include <unordered_set>
#include <utility>

#include "compiler/clc/declined.hpp"
#include "compiler/clc/entry.hpp"
#include "compiler/clc/limits.hpp"

namespace fragpu::compiler::clc::staged {
namespace {

using ir::Op;
using ir::Value;

constexpr std::size_t most_monomials = 24;

Uses own_uses(const ir::Instruction& term) {
    switch (term.op) {
        case Op::constant: return 0;
        case Op::index: return 1U << term.number;
        case Op::uniform: return uses_group;
        case Op::argument:
            return term.number < Entry::argument_of(Query::global_size) ? uses_group : uses_arguments;
        case Op::native: return term.name == "unknown" ? uses_unknown : uses_device;
        default: return is_real(term.type) ? uses_device : 0;
    }
}

}  // namespace

Value Terms::make(const ir::Instruction& like, ir::Values operands) {
    ir::Instruction made = like;
    made.operands = std::move(operands);
    return settled(builder_.add(std::move(made)));
}

Value Terms::all_of(const ir::Values& conditions) {
    Value all = boolean(true);
    for (const Value each : conditions) all = op(Op::bit_and, {all, each});
    return all;
}

Value Terms::index(std::size_t which) {
    const std::int64_t most = which < cell_index ? static_cast<std::int64_t>(group_[which]) - 1 : INT32_MAX;
    return make({.op = Op::index, .type = ir::Type::i32, .number = which, .range = {0, most}});
}

Value Terms::shared_turn(std::size_t number) {
    return make({.op = Op::uniform, .type = ir::Type::i32, .number = number});
}

/// Of those that an item can ask about.
Value Terms::argument(std::size_t which) {
    constexpr auto most = static_cast<std::int64_t>(limits::work_items) - 1;
    return make({.op = Op::argument, .type = ir::Type::u32, .number = which, .range = {0, most}});
}

Value Terms::unknown(ir::Type type) {
    return builder_.add({.op = Op::native, .type = type, .number = ++unknowns_, .name = "unknown"});
}

Value Terms::load(const ir::Instruction& access, Value offset) {
    ir::Instruction like = access;
    like.op = Op::native;
    like.name = "load";
    return make(like, {offset});
}

Terms::Facts Terms::facts_of(Value term) {
    if (const auto known = facts_.find(term); known != facts_.end()) return known->second;
    Facts facts{own_uses(*term), 0};
    for (const Value operand : term->operands) {
        const Facts inner = facts_of(operand);
        facts = {facts.uses | inner.uses, std::max(facts.depth, inner.depth + 1)};
    }
    return facts_[term] = facts;
}

Value Terms::settled(Value term) {
    constexpr std::size_t deepest = 160, steps_of_a_term = 50;
    count_steps(steps_of_a_term);
    if (facts_of(term).depth > deepest) return unknown(term->type);
    return is_word(term->type) ? spelt(polynomial(term), term->type) : term;
}

const Polynomial& Terms::polynomial(Value word) {
    if (const auto known = polynomials_.find(word); known != polynomials_.end()) return known->second;
    Polynomial sum = expanded(word);
    return polynomials_[word] = std::move(sum);
}

Polynomial Terms::expanded(Value word) {
    if (word->is_constant()) return sum_of({}, {{Monomial(), 1}}, static_cast<std::uint32_t>(word->number));
    std::optional<Polynomial> sum;
    if (!word->operands.empty() && is_word(word->operands[0]->type)) {
        const Value a = word->operands.front();
        const Value b = word->operands.back();
        if (word->op == Op::convert || word->op == Op::bitcast) sum = polynomial(a);
        if (word->op == Op::negate) sum = sum_of({}, polynomial(a), UINT32_MAX);
        if (word->op == Op::shift_left && b->is_constant() && b->number < 32)
            sum = sum_of({}, polynomial(a), 1U << b->number);
        if (word->op == Op::add || word->op == Op::subtract || word->op == Op::multiply) {
            const Polynomial& left = polynomial(a);
            sum = word->op == Op::multiply
                      ? product_of(left, polynomial(b))
                      : sum_of(left, polynomial(b), word->op == Op::add ? 1 : UINT32_MAX);
        }
    }
    if (sum && sum->size() <= most_monomials) return *sum;
    atom_numbers_[word] = atoms_.size();
    atoms_.push_back(word);
    return {{Monomial{atoms_.size() - 1}, 1}};
}

Value Terms::spelt(const Polynomial& sum, ir::Type type) {
    Value all = builder_.integer(0);
    for (const auto& [monomial, factor] : sum) {
        Value product = builder_.integer(1);
        for (const std::size_t each : monomial)
            product = builder_.op(Op::multiply, {product, builder_.convert(ir::Type::i32, atoms_[each])});
        all = builder_.op(Op::add, {all, builder_.op(Op::multiply, {product, builder_.integer(factor)})});
    }
    return builder_.convert(type, all);
}

Value Terms::substituted(Value term, Substitution instead) { return substituted_once(term, instead); }

Value Terms::substituted_once(Value term, Substitution& done) {
    if (const auto known = done.find(term); known != done.end()) return known->second;
    ir::Values operands;
    for (const Value each : term->operands) operands.push_back(substituted_once(each, done));
    const Value made = operands == term->operands ? term : make(*term, std::move(operands));
    return done[term] = made;
}

ir::Values Terms::conjuncts(ir::Values conditions) {
    ir::Values found;
    while (!conditions.empty()) {
        count_steps(1);
        const Value each = conditions.back();
        conditions.pop_back();
        const ir::Values& sides = each->operands;
        if (each->op == Op::bit_and) {
            conditions.insert(conditions.end(), sides.begin(), sides.end());
        } else if (each->op == Op::bit_not && sides[0]->op == Op::bit_or) {
            for (const Value side : sides[0]->operands) conditions.push_back(op(Op::bit_not, {side}));
        } else if ((each->op == Op::less || each->op == Op::less_equal) && sides[1]->op == Op::minimum &&
                   !is_real(sides[1]->type)) {
            for (const Value bound : sides[1]->operands)
                conditions.push_back(op(each->op, {sides[0], bound}));
        } else if (!each->is(1) && std::ranges::count(found, each) == 0) {
            found.push_back(each);
        }
    }
    return found;
}

void Terms::count_steps(std::size_t steps) {
    constexpr std::size_t most_steps = 20'000'000;
    if ((steps_ += steps) > most_steps) throw Declined{"its use of local memory is too intricate"};
}

ir::Values parts_of(Value term) {
    ir::Values parts{term};
    std::unordered_set<Value> seen{term};
    for (std::size_t at = 0; at < parts.size(); ++at) {
        for (const Value operand : parts[at]->operands) {
            if (seen.insert(operand).second) parts.push_back(operand);
        }
    }
    return parts;
}

}  // namespace fragpu::compiler::clc::staged

#include "compiler/ir/builder.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "compiler/analysis/ranges.hpp"
#include "compiler/ir/evaluate.hpp"
#include "compiler/ir/identities.hpp"

namespace fragpu::compiler::ir {

Value Builder::add(Instruction instruction) {
    ++work_;
    if (is_shared(instruction) && !instruction.operands.empty()) {
        if (const std::optional<std::uint64_t> bits = fold(instruction))
            return constant(instruction.type, *bits);
        if (const Value simpler = simplify(*this, instruction)) return simpler;
    }
    if (is_integer(instruction.type)) {
        work_out_range(instruction);
        if (!instruction.is_constant() && instruction.range.least == instruction.range.most)
            return integer(instruction.type, instruction.range.least);
    }
    const bool shared = is_shared(instruction);
    if (const auto like = shared ? at_hand_.find(&instruction) : at_hand_.end(); like != at_hand_.end())
        return *like;

    instruction.offset = offset_;
    const Value value = &pool_->emplace_back(std::move(instruction));
    if (shared) at_hand_.insert(value);
    if (!is_input(value->op)) block_.push_back(value);
    return value;
}

Value Builder::integer(Type type, std::int64_t value) {
    return constant(type, wrapped(type, static_cast<std::uint64_t>(value)));
}

Value Builder::real(Type type, double value) {
    return constant(type, type == Type::f32 ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                                            : std::bit_cast<std::uint64_t>(value));
}

Value Builder::op(Op op, Values operands) {
    Type type = operands[op == Op::select ? 1 : 0]->type;
    if (op == Op::less || op == Op::less_equal || op == Op::equal) type = Type::boolean;
    if (op == Op::low_word || op == Op::high_word) type = Type::u32;
    if (op == Op::of_words) type = Type::f64;
    if (op == Op::size) type = Type::i32;
    return add({.op = op, .type = type, .operands = std::move(operands)});
}

Value Builder::inside(Value index, Value length) {
    const Value position = convert(Type::u32, index);
    return op(Op::less, {position, convert(Type::u32, length)});
}

Value Builder::load(const VariableRef& variable, Value index) {
    return add({.op = Op::load,
                .type = variable->type,
                .operands = variable->length > 0 ? Values{index} : Values{},
                .variable = variable});
}

void Builder::store(const VariableRef& variable, Value value, Value index) {
    add({.op = Op::store,
         .operands = variable->length > 0 ? Values{value, index} : Values{value},
         .variable = variable});
}

void Builder::store_if(Value condition, const VariableRef& variable, Value value, Value index) {
    if (condition->is(0)) return;
    if (variable->length > 0 && !index->is_constant())
        return store(variable, value,
                     select(condition, index, integer(static_cast<std::int64_t>(variable->length))));
    store(variable, condition->is(1) ? value : select(condition, value, load(variable, index)), index);
}

void Builder::branch(Value condition, Block yes, Block no) {
    if (condition->is_constant()) return splice(condition->is(1) ? yes : no);
    if (yes.empty() && no.empty()) return;
    Instruction instruction{.op = Op::branch, .operands = {condition}};
    instruction.blocks.push_back(std::move(yes));
    instruction.blocks.push_back(std::move(no));
    add(std::move(instruction));
}

void Builder::loop(const VariableRef& label, Block body, std::uint64_t added_copies) {
    add({.op = Op::loop, .number = added_copies, .variable = label, .blocks = {std::move(body)}});
}

void Builder::region(const VariableRef& label, Block body) {
    add({.op = Op::region, .variable = label, .blocks = {std::move(body)}});
}

void Builder::leave_if(Value condition, const VariableRef& label) {
    branch(condition, capture([&] { leave(label); }));
}

bool Builder::is_shared(const Instruction& instruction) {
    return is_pure(instruction.op) || (instruction.op == Op::load && !instruction.variable->table.empty());
}

void Builder::close_block() {
    for (const Instruction* instruction : block_) {
        if (is_shared(*instruction)) forget(instruction);
    }
    const auto leave = std::ranges::find_if(block_, [](Value each) { return each->op == Op::leave; });
    if (leave != block_.end()) block_.erase(leave + 1, block_.end());
}

/// A spliced block can hold a twin of an operation that is still at hand.
void Builder::forget(Value value) {
    const auto found = at_hand_.find(value);
    if (found != at_hand_.end() && *found == value) at_hand_.erase(found);
}

std::size_t Builder::Likeness::operator()(Value value) const {
    std::uint64_t hash =
        static_cast<std::uint64_t>(value->op) << 8U | static_cast<std::uint64_t>(value->type);
    const auto mix = [&hash](std::uint64_t more) {
        hash = (hash ^ (hash >> 29U) ^ more) * 0x9E3779B97F4A7C15U;
    };
    mix(0);
    mix(value->number);
    mix(std::hash<const void*>()(value->variable.get()));
    for (const Value operand : value->operands) mix(std::hash<Value>()(operand));
    return static_cast<std::size_t>(hash ^ (hash >> 32U));
}

bool Builder::Likeness::operator()(Value a, Value b) const {
    return a->op == b->op && a->type == b->type && a->number == b->number && a->operands == b->operands &&
           a->variable == b->variable && a->function == b->function && a->name == b->name;
}

}  // namespace fragpu::compiler::ir

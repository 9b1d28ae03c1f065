#include "compiler/ir/rewriter.hpp"

namespace fragpu::compiler::ir {

Function Rewriter::run(const Function& function) {
    return builder_.function(function.name, function.parameters, [&] { return expand(function); });
}

Values Rewriter::expand(const Function& function, Values arguments) {
    arguments_ = std::move(arguments);
    begin();
    rewrite_all(function.body);
    Values results = now(function.results);
    end(results);
    return results;
}

void Rewriter::rewrite_all(std::span<const Instruction* const> block) {
    for (const Instruction* old : block) {
        visit(*old);
        if (old->op == Op::leave) return;
    }
}

void Rewriter::visit(const Instruction& old) {
    if (old.offset != 0) builder_.locate(old.offset);  // The library's code is located at its call.
    const Value value = rewrite(old);
    values_[&old] = value;
}

Value Rewriter::copy(const Instruction& old) {
    if (old.op == Op::branch) {
        const Value condition = now(old.operands[0]);
        if (condition->is_constant()) {
            rewrite_all(old.blocks[condition->is(1) ? 0 : 1]);
        } else {
            Block yes = rewritten(old.blocks[0]);
            builder_.branch(condition, std::move(yes), rewritten(old.blocks[1]));
        }
        return nullptr;
    }
    Instruction made{old.op, old.type, now(old.operands), old.number, old.variable, old.function, old.name};
    made.range = old.range;
    made.zero_bits = old.zero_bits;
    for (const Block& block : old.blocks) made.blocks.push_back(rewritten(block));
    if (!old.blocks.empty()) builder_.locate(old.offset);
    return builder_.add(std::move(made));
}

Block Rewriter::rewritten(std::span<const Instruction* const> block) {
    return builder_.capture([&] { rewrite_all(block); });
}

Value Rewriter::now(Value old) {
    if (const auto found = values_.find(old); found != values_.end()) return found->second;
    const bool is_given = old->op == Op::argument && !arguments_.empty();
    const Value value = is_given ? arguments_[static_cast<std::size_t>(old->number)] : rewrite(*old);
    return values_[old] = value;
}

Values Rewriter::now(const Values& old) {
    Values values;
    values.reserve(old.size());
    for (const Value each : old) values.push_back(now(each));
    return values;
}

}  // namespace fragpu::compiler::ir

#include "compiler/clc/phases/foresight.hpp"

#include <algorithm>

#include "compiler/clc/inverted/outline.hpp"
#include "compiler/ir/rewriter.hpp"

namespace fragpu::compiler::clc::phases {
namespace {

/// Copies a formula with constants for its arguments and ranges for its ids. The builder does the rest.
class Foreseer : private ir::Rewriter {
public:
    Foreseer(ir::Builder& builder, LaunchNumbers& numbers, const Batch& batch)
        : Rewriter(builder), numbers_(numbers), batch_(batch) {}

    using Rewriter::now;

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (old.op != ir::Op::argument) return copy(old);
        const auto place = static_cast<std::size_t>(old.number);
        if (!inverted::is_id(place)) return builder().constant(old.type, numbers_.consult(place));
        ir::Instruction id = old;
        id.range = range_of(static_cast<Query>(place / 3), place % 3);
        return copy(id);
    }

    ir::Range range_of(Query id, std::size_t axis) {
        const std::int64_t size = numbers_.consult(Query::local_size, axis);
        if (id == Query::local_id) return {0, size - 1};
        const std::int64_t first = axis == batch_.axis ? static_cast<std::int64_t>(batch_.first) : 0;
        const std::int64_t end = axis == batch_.axis ? static_cast<std::int64_t>(batch_.end)
                                                     : std::int64_t{numbers_.consult(Query::groups, axis)};
        if (id == Query::group_id) return {first, end - 1};
        const std::int64_t offset = numbers_.consult(Query::global_offset, axis);
        return {offset + first * size, offset + end * size - 1};
    }

    LaunchNumbers& numbers_;
    const Batch& batch_;
};

}  // namespace

Formulas::Facts Formulas::facts_of(ir::Value value) {
    if (is_input(value->op))
        return {0, value->op == ir::Op::argument && value->number < Entry::argument_of(Query::group_id)};
    if (!is_pure(value->op)) return {deepest + 1};
    if (const auto known = facts_.find(value); known != facts_.end()) return known->second;
    Facts facts{1};
    for (const ir::Value operand : value->operands) {
        const Facts own = facts_of(operand);
        facts = {std::max(facts.depth, own.depth + 1), facts.needs_item || own.needs_item};
    }
    return facts_[value] = facts;
}

std::size_t LaunchNumbers::add(std::uint32_t value) {
    values.push_back(value);
    is_consulted.push_back(false);
    return values.size() - 1;
}

std::uint32_t LaunchNumbers::consult(std::size_t place) {
    is_consulted[place] = true;
    return values[place];
}

std::optional<std::uint64_t> foresee(ir::Value formula, LaunchNumbers& numbers, const Batch& batch,
                                     std::size_t& work) {
    ir::Builder builder;
    const ir::Value folded = Foreseer(builder, numbers, batch).now(formula);
    work += builder.work();
    return folded->is_constant() ? std::optional(folded->number) : std::nullopt;
}

}  // namespace fragpu::compiler::clc::phases

#include "compiler/clc/groups/serial.hpp"

#include <utility>
#include <vector>

#include "compiler/analysis/cost.hpp"
#include "compiler/analysis/liveness.hpp"
#include "compiler/clc/declined.hpp"
#include "compiler/clc/groups/item_loops.hpp"
#include "compiler/clc/groups/local_rows.hpp"
#include "compiler/clc/groups/votes.hpp"
#include "compiler/clc/groups/webs.hpp"
#include "compiler/clc/lowering/costs.hpp"
#include "compiler/clc/uses.hpp"
#include "compiler/ir/rewriter.hpp"

namespace fragpu::compiler::clc::groups {
namespace {

/// Afterwards only the local ids tell the items of a group apart.
class ShapeFixer : public ir::Rewriter {
public:
    ShapeFixer(ir::Builder& builder, const GroupShape& shape) : Rewriter(builder), shape_(shape) {}

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (old.op == ir::Op::turn) return nullptr;
        if (old.op != ir::Op::argument) return copy(old);
        for (std::size_t axis = 0; axis < shape_.sizes.size(); ++axis) {
            if (old.number == Entry::argument_of(Query::global_id, axis)) return global_id(axis);
            if (old.number == Entry::argument_of(Query::local_id, axis)) return local_id(axis);
            if (old.number == Entry::argument_of(Query::local_size, axis)) return word(shape_.sizes[axis]);
        }
        return copy(old);
    }

    /// It is worked out once, where every later use can see it.
    void begin() override {
        for (std::size_t axis = 0; axis < shape_.sizes.size(); ++axis) global_id(axis);
    }

    ir::Value global_id(std::size_t axis) {
        const ir::Value before =
            builder().op(ir::Op::multiply, {query(Query::group_id, axis), word(shape_.sizes[axis])});
        const ir::Value first = builder().op(ir::Op::add, {query(Query::global_offset, axis), before});
        return builder().op(ir::Op::add, {first, local_id(axis)});
    }

    ir::Value local_id(std::size_t axis) {
        return query(Query::local_id, axis, static_cast<std::int64_t>(shape_.sizes[axis]) - 1);
    }

    ir::Value query(Query what, std::size_t axis, std::int64_t most = INT32_MAX) {
        return builder().add({.op = ir::Op::argument,
                              .type = ir::Type::u32,
                              .number = Entry::argument_of(what, axis),
                              .range = {0, most}});
    }

    ir::Value word(std::size_t value) { return builder().constant(ir::Type::u32, value); }

    const GroupShape& shape_;
};

std::size_t bytes_of_rows(const ir::Function& code) {
    std::size_t bytes = 0;
    for (const ir::VariableRef& variable : variables_stored_in(code.body))
        bytes += variable->length * (variable->type == ir::Type::f64 ? 8 : 4);
    return bytes;
}

ir::Function tidied(const ir::Function& code) { return drop_dead_code(propagate(code, flattening)); }

}  // namespace

void require_serialisable(const Entry& entry) {
    constexpr std::size_t most_cost = 20'000;
    const std::vector<Use> uses = uses_in(entry);
    bool cooperates = false;
    walk(entry.code.body, [&](const ir::Instruction& each) {
        if (each.op == ir::Op::print) throw Declined{"it prints", each.offset};
        cooperates = cooperates || each.op == ir::Op::barrier;
        if (!is_access(each)) return;
        const Access access = Access::of(each);
        const bool is_local = entry.objects[access.object].space == Space::local;
        cooperates = cooperates || is_local || each.op == ir::Op::atomic;
        // Its items may count on running in step.
        if (each.op == ir::Op::memory_load && access.is_volatile && uses[access.object].is_written())
            throw Declined{"it reads volatile memory that it also writes", each.offset};
    });
    if (!cooperates) throw Declined{"it has no local memory, barriers or atomics"};
    if (cost_of(entry.code.body) > most_cost) throw Declined{"it would take too long to compile"};
}

Serial serialised(const Entry& entry, const GroupShape& shape) {
    constexpr std::size_t most_private_bytes = 48 << 10;
    Entry looped = entry;
    looped.code = with_a_variable_for_each_web(tidied(ir::run_pass<ShapeFixer>(entry.code, shape)));
    looped = with_votes(std::move(looped), shape.sizes);
    looped.code = tidied(with_item_loops(looped, shape.sizes));

    std::vector<std::size_t> own_bytes = shape.own_bytes;
    own_bytes.push_back(looped.objects.back().bytes);
    Entry derived = with_local_rows(looped, own_bytes);
    derived.objects.pop_back();
    derived.private_bytes = bytes_of_rows(derived.code);
    if (derived.private_bytes > most_private_bytes)
        throw Declined{"a group keeps too much across its barriers for one fragment"};
    return {std::move(derived), std::move(looped)};
}

}  // namespace fragpu::compiler::clc::groups

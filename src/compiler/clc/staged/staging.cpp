#include "compiler/clc/staged/staging.hpp"

#include <array>
#include <utility>

#include "compiler/analysis/cost.hpp"
#include "compiler/analysis/liveness.hpp"
#include "compiler/clc/lowering/costs.hpp"
#include "compiler/clc/staged/follower.hpp"
#include "compiler/clc/staged/writer.hpp"
#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler::clc::staged {
namespace {

class ArgumentFixer : public ir::Rewriter {
public:
    ArgumentFixer(ir::Builder& builder, const Assumptions& assumed) : Rewriter(builder), assumed_(assumed) {}

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (old.op != ir::Op::argument) return copy(old);
        const auto at = static_cast<std::size_t>(old.number);
        if (assumed_.arguments.contains(at)) return builder().constant(old.type, assumed_.arguments.at(at));
        ir::Instruction argument = old;
        if (at / 3 == static_cast<std::size_t>(Query::local_id))
            argument.range = {0, static_cast<std::int64_t>(assumed_.group_size(at % 3)) - 1};
        return copy(argument);
    }

    const Assumptions& assumed_;
};

void stage_code(const Entry& entry, const ir::Function& code, Staging& staging) {
    const Assumptions& assumed = staging.assumptions;
    Terms terms({assumed.group_size(0), assumed.group_size(1), assumed.group_size(2)});
    const Findings findings = follow(entry, code, assumed, terms);
    staging.code = drop_dead_code(written(entry, code, assumed, terms, findings, Purpose::results));
    staging.premises = drop_dead_code(written(entry, code, assumed, terms, findings, Purpose::premises));
}

bool stores_in_rows(const ir::Function& code) {
    return variables_stored_in(code.body).size() > cells_stored_in(code.body).size();
}

/// What a loop works out has no term, so a short one may do better unrolled. If that turns private arrays
/// into single cells it always does, since each result then needs only its own. But schedules share the most
/// fetches in loops that are still rolled, so it unrolls no more than it must.
void stage_as_assumed(const Entry& entry, Staging& staging) {
    const ir::Function code =
        drop_dead_code(propagate(ir::run_pass<ArgumentFixer>(entry.code, staging.assumptions), flattening));
    constexpr std::size_t most_turns = 33;
    std::optional<Declined> declined;
    std::size_t loops = SIZE_MAX;  // Of the last attempt.
    for (const std::size_t turns : std::array<std::size_t, 5>{0, 4, 8, 16, most_turns}) {
        if (declined && turns < most_turns) continue;
        ir::Function unrolled = turns == 0 ? code : propagate(code, unrolling(turns));
        if (const std::optional<ir::Function> split = simplify_rows(unrolled))
            unrolled = propagate(*split, flattening);
        if ((turns < most_turns && stores_in_rows(unrolled)) || loops_in(unrolled.body) == loops) continue;
        loops = loops_in(unrolled.body);
        try {
            return stage_code(entry, drop_dead_code(unrolled), staging);
        } catch (const Declined& reason) {
            declined = reason;
        }
    }
    throw Declined(declined.value_or(Declined()));
}

/// It has a loop, and then many stores, or else a private array.
bool may_keep_a_block_of_sums(const ir::Function& code) {
    constexpr std::size_t fewest_stores = 4;
    std::size_t stores = 0;
    bool stores_in_loop = false;
    walk(code.body, [&](const ir::Instruction& each) {
        stores += each.op == ir::Op::memory_store ? 1 : 0;
        stores_in_loop =
            stores_in_loop || (each.op == ir::Op::loop && contains({&each}, ir::Op::memory_store));
    });
    return loops_in(code.body) > 0 && (stores_in_rows(code) || (stores >= fewest_stores && !stores_in_loop));
}

}  // namespace

std::optional<Declined> why_nothing_is_staged(const Entry& entry) {
    bool cooperates = false;
    walk(entry.code.body, [&](const ir::Instruction& each) {
        cooperates = cooperates || each.op == ir::Op::barrier || is_local_access(entry, each);
    });
    if (cooperates) return std::nullopt;
    return Declined{"it has no local memory and no barrier"};
}

std::optional<Declined> obstacle_in(const Entry& entry) {
    std::optional<Declined> first =
        may_keep_a_block_of_sums(entry.code) ? std::nullopt : why_nothing_is_staged(entry);
    walk(entry.code.body, [&](const ir::Instruction& each) {
        const bool is_access = each.op == ir::Op::memory_load || each.op == ir::Op::memory_store;
        if (first) return;
        if (each.op == ir::Op::atomic) first = {"it has an atomic operation", each.offset};
        if (each.op == ir::Op::print) first = {"it prints", each.offset};
        if (is_access && Access::of(each).is_volatile) first = {"it uses volatile memory", each.offset};
    });
    return first;
}

Staging stage(const Entry& entry, std::span<const std::uint32_t> arguments, std::vector<std::size_t> arrays) {
    Staging staging{{.arrays = std::move(arrays)}};
    const auto assume = [&](std::size_t at) { staging.assumptions.arguments[at] = arguments[at]; };
    for (std::size_t axis = 0; axis < 3; ++axis) {
        assume(Entry::argument_of(Query::local_size, axis));
        const std::size_t offset = Entry::argument_of(Query::global_offset, axis);
        if (arguments[offset] == 0) assume(offset);
    }
    for (std::size_t object = 0; object < entry.objects.size(); ++object) {
        if (entry.objects[object].space == Space::local) assume(Entry::size_argument(object));
    }
    constexpr int most_rounds = 8;
    for (int round = 0; round < most_rounds; ++round) {
        try {
            stage_as_assumed(entry, staging);
            return staging;
        } catch (const ArgumentsWanted& wanted) {
            for (const std::size_t at : wanted.places) assume(at);
        } catch (const Declined& declined) {
            staging.declined = declined;
            return staging;
        }
    }
    staging.declined = {"too many arguments decide which cells of local memory it touches"};
    return staging;
}

}  // namespace fragpu::compiler::clc::staged

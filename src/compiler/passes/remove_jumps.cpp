// Drivers turn `return`, `continue` and `switch` into nested branches, and give wrong values when those are
// too deep: llvmpipe past 80, and softpipe past 32. So we do it for them. A label becomes a flag that says
// that it is being left, and what follows a jump runs only if no flag is set.
// Test: ManyBranches.*.
#include <algorithm>
#include <unordered_map>
#include <utility>

#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

using ir::Op;
using ir::Value;

/// Past this depth, what follows a jump is not put in a branch, but is predicated: its operations always run,
/// and its effects have a guard.
constexpr std::size_t deepest_rest = 6;

/// Past this, the sides of a branch are predicated too.
constexpr std::size_t deepest_branch = 14;

class JumpRemover : public ir::Rewriter {
public:
    using Rewriter::Rewriter;

private:
    using Code = std::span<const ir::Instruction* const>;
    using Labels = std::vector<ir::VariableRef>;

    void rewrite_all(Code code) override { write(code, builder().boolean(true)); }

    /// The code's effects happen only if `guard` holds.
    void write(Code code, Value guard) {
        for (; !code.empty() && !guard->is(0); code = code.subspan(1)) {
            const ir::Instruction& old = *code[0];
            const Code rest = code.subspan(1);
            if (old.op == Op::leave) return write_jump(old.variable, guard);
            const bool can_nest = guard->is(1) && depth_ < deepest_rest && !rest.empty();
            if (can_nest && is_early_exit(old))
                return write_branch(now(old.operands[0]), old.blocks[0], rest, guard);
            write_one(old, guard);
            if (old.blocks.empty() || rest.empty()) continue;

            const Value goes_on = builder().opposite(any_flag(old, false));
            if (can_nest && !goes_on->is(1)) return write_branch(goes_on, rest, {}, guard);
            guard = builder().both(guard, goes_on);
        }
    }

    /// `if (...) { ...; return; }`, for which what follows can be the other side.
    bool is_early_exit(const ir::Instruction& old) const {
        return old.op == Op::branch && old.blocks[1].empty() && old.blocks[0].back()->op == Op::leave &&
               !is_beyond_loop(old.blocks[0].back()->variable);
    }

    void write_one(const ir::Instruction& old, Value guard) {
        if (old.op == Op::branch)
            return write_branch(now(old.operands[0]), old.blocks[0], old.blocks[1], guard);
        if (old.op == Op::store) {
            const ir::Values operands = now(old.operands);
            return builder().store_if(guard, old.variable, operands.front(), operands.back());
        }
        if (is_pure(old.op) || old.op == Op::load) return visit(old);
        if (old.type != ir::Type::none && !guard->is(1)) return write_guarded_value(old, guard);
        if (old.blocks.empty()) return guarded(guard, [&] { visit(old); });

        builder().store(old.variable, builder().boolean(false));
        loops_outside_[old.variable.get()] = loops_.size();
        if (old.op == Op::region) return write(old.blocks[0], guard);
        guarded(guard, [&] {
            loops_.push_back(old.variable);
            ir::Block body = rewritten(old.blocks[0]);
            loops_.pop_back();
            builder().locate(old.offset);
            builder().loop(old.variable, std::move(body));
        });
        if (!loops_.empty()) builder().leave_if(builder().both(guard, any_flag(old, true)), loops_.back());
    }

    /// The value of a memory_load or an atomic comes out of its guard's branch in a cell.
    void write_guarded_value(const ir::Instruction& old, Value guard) {
        const ir::VariableRef cell = ir::new_variable("guarded", old.type);
        builder().store(cell, builder().zero(old.type));
        guarded(guard, [&] {
            visit(old);
            builder().store(cell, now(&old));
        });
        replace(&old, builder().load(cell));
    }

    void write_branch(Value condition, Code yes, Code no, Value guard) {
        const Value takes_yes = builder().both(guard, condition);
        const Value takes_no = builder().both(guard, builder().opposite(condition));
        if (depth_ >= deepest_branch) {
            write(yes, takes_yes);
            return write(no, takes_no);
        }
        ++depth_;
        ir::Block first = rewritten(yes);
        ir::Block second = rewritten(no);
        --depth_;
        if (guard->is(1)) return builder().branch(condition, std::move(first), std::move(second));
        builder().branch(takes_yes, std::move(first));
        builder().branch(takes_no, std::move(second));
    }

    void write_jump(const ir::VariableRef& label, Value guard) {
        if (loops_.empty() || label != loops_.back())
            builder().store_if(guard, label, builder().boolean(true));
        if (is_beyond_loop(label)) builder().leave_if(guard, loops_.back());
    }

    template <class Build>
    void guarded(Value guard, Build&& build) {
        const std::size_t outer = std::exchange(depth_, depth_ + (guard->is(1) ? 0 : 1));
        builder().branch(guard, builder().capture(std::forward<Build>(build)));
        depth_ = outer;
    }

    /// Whether leaving the label leaves the innermost loop.
    bool is_beyond_loop(const ir::VariableRef& label) const {
        return loops_outside_.at(label.get()) < loops_.size();
    }

    /// Whether the instruction has jumped to one of the labels that are, or are not, beyond the innermost
    /// loop.
    Value any_flag(const ir::Instruction& old, bool beyond_loop) {
        Value any = builder().boolean(false);
        for (const ir::VariableRef& label : escapes(old)) {
            if (is_beyond_loop(label) == beyond_loop) any = builder().either(any, builder().load(label));
        }
        return any;
    }

    /// The labels outside the instruction that it may jump to.
    const Labels& escapes(const ir::Instruction& old) {
        if (const auto known = escapes_.find(&old); known != escapes_.end()) return known->second;
        Labels labels;
        const auto add = [&](const ir::VariableRef& label) {
            if (label != old.variable && std::ranges::find(labels, label) == labels.end())
                labels.push_back(label);
        };
        for (const ir::Block& block : old.blocks) {
            for (const ir::Instruction* each : block) {
                if (each->op == Op::leave) add(each->variable);
                if (!each->blocks.empty()) std::ranges::for_each(escapes(*each), add);
            }
        }
        return escapes_[&old] = std::move(labels);
    }

    std::size_t depth_ = 0;  // Of branches.
    Labels loops_;
    std::unordered_map<const ir::Variable*, std::size_t> loops_outside_;
    std::unordered_map<const ir::Instruction*, Labels> escapes_;
};

}  // namespace

ir::Function remove_jumps(const ir::Function& function) { return run_pass<JumpRemover>(function); }

}  // namespace fragpu::compiler

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "compiler/analysis/cost.hpp"
#include "compiler/analysis/counters.hpp"
#include "compiler/analysis/liveness.hpp"
#include "compiler/analysis/ranges.hpp"
#include "compiler/ir/identities.hpp"
#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

/// What the single cells hold. A store is only made once control flow needs it.
class KnownCells {
public:
    using Variables = std::vector<ir::VariableRef>;

    explicit KnownCells(ir::Builder& builder) : builder_(builder) {}

    ir::Value find(const ir::VariableRef& variable) const {
        const auto found = cells_.find(variable.get());
        return found == cells_.end() ? nullptr : found->second.value;
    }

    ir::Value load(const ir::VariableRef& variable, ir::Range range = {}, int zero_bits = 0) {
        if (const ir::Value known = find(variable)) return known;
        const ir::Value loaded = builder_.add({.op = ir::Op::load,
                                               .type = variable->type,
                                               .variable = variable,
                                               .range = range,
                                               .zero_bits = zero_bits});
        set(variable, {loaded, true});
        return loaded;
    }

    void store(const ir::VariableRef& variable, ir::Value value) {
        if (find(variable) != value) set(variable, {value, false});
    }

    /// Makes the stores that are owed.
    void settle(const Variables& variables) {
        for (const ir::VariableRef& variable : variables) {
            const Cell cell = cells_[variable.get()];
            if (cell.is_stored) continue;
            builder_.store(variable, cell.value);
            set(variable, {cell.value, true});
        }
    }

    /// A point in time, for settle_since().
    std::size_t mark() const { return changes_.size(); }

    void settle_since(std::size_t mark) {
        Variables changed;
        for (; mark < changes_.size(); ++mark) changed.push_back(changes_[mark].first);
        settle(changed);
    }

    void forget(const Variables& variables) {
        for (const ir::VariableRef& variable : variables) set(variable, {});
    }

    /// Runs `action`, and then undoes what it changed here.
    template <class Action>
    void try_out(Action&& action) {
        const std::size_t start = mark();
        std::forward<Action>(action)();
        for (; changes_.size() > start; changes_.pop_back())
            cells_[changes_.back().first.get()] = changes_.back().second;
    }

private:
    struct Cell {
        ir::Value value = nullptr;
        bool is_stored = true;
    };

    void set(const ir::VariableRef& variable, Cell cell) {
        changes_.emplace_back(variable, std::exchange(cells_[variable.get()], cell));
    }

    ir::Builder& builder_;
    std::unordered_map<const ir::Variable*, Cell> cells_;
    std::vector<std::pair<ir::VariableRef, Cell>> changes_;
};

bool can_flatten(const ir::Instruction& branch) {
    bool can = true;
    ir::walk({&branch}, [&can](const ir::Instruction& each) {
        const bool is_harmless = is_pure(each.op) || each.op == ir::Op::load || each.op == ir::Op::branch ||
                                 (each.op == ir::Op::store && each.variable->length == 0);
        can = can && is_harmless && (each.op != ir::Op::apply || each.function->loops == 0);
    });
    return can;
}

class Propagator : public ir::Rewriter {
public:
    Propagator(ir::Builder& builder, const Propagation& wanted)
        : Rewriter(builder), wanted_(wanted), cells_(builder) {}

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        const bool is_of_cell =
            (old.op == ir::Op::load || old.op == ir::Op::store) && old.variable->length == 0;
        if (is_of_cell && old.op == ir::Op::load) {
            const auto counted = ranges_.find(&old);
            return cells_.load(old.variable, counted != ranges_.end() ? counted->second : old.range,
                               old.zero_bits);
        }
        if (is_of_cell) {
            cells_.store(old.variable, now(old.operands[0]));
        } else if (old.op == ir::Op::branch && !now(old.operands[0])->is_constant()) {
            can_flatten(old) && cost_of({&old}) <= wanted_.flat_cost ? flatten(old) : write_branch(old);
            if (const auto test = tests_.find(&old); test != tests_.end())
                narrow(test->second.first, test->second.second);
        } else if (old.op == ir::Op::loop) {
            write_loop(old);
        } else {
            if (old.op == ir::Op::leave) cells_.settle_since(loop_settled_);
            return copy(old);
        }
        return nullptr;
    }

    /// Loads a counter again after its test, with a range that leaves the bound out. That frees `row[k]` of a
    /// guard.
    void narrow(ir::Value load, ir::Range range) {
        if (cells_.find(load->variable) != now(load)) return;
        cells_.forget({load->variable});
        replace(load, cells_.load(load->variable, range));
    }

    void flatten(const ir::Instruction& branch) {
        const KnownCells::Variables stored = cells_stored_in({&branch});
        std::array<ir::Values, 2> values;
        for (std::size_t side = 0; side < 2; ++side) {
            cells_.try_out([&] {
                rewrite_all(branch.blocks[side]);
                for (const ir::VariableRef& variable : stored) values[side].push_back(cells_.load(variable));
            });
        }
        for (std::size_t at = 0; at < stored.size(); ++at)
            cells_.store(stored[at], builder().select(now(branch.operands[0]), values[0][at], values[1][at]));
    }

    void write_branch(const ir::Instruction& branch) {
        const KnownCells::Variables stored = cells_stored_in({&branch});
        cells_.settle(stored);
        if (cells_.mark() > loop_settled_ + most_owed && contains({&branch}, ir::Op::leave)) {
            cells_.settle_since(loop_settled_);
            loop_settled_ = cells_.mark();
        }
        ir::Block yes = settled(branch.blocks[0], stored);
        builder().branch(now(branch.operands[0]), std::move(yes), settled(branch.blocks[1], stored));
        for (const ir::Block& side : branch.blocks) {
            if (!ends_by_leaving(side)) cells_.forget(cells_stored_in(side));
        }
    }

    ir::Block settled(const ir::Block& old, const KnownCells::Variables& stored) {
        const std::size_t outer = loop_settled_;
        ir::Block block = builder().capture([&] {
            cells_.try_out([&] {
                rewrite_all(old);
                cells_.settle(stored);
            });
        });
        loop_settled_ = outer;
        return block;
    }

    void write_loop(const ir::Instruction& loop) {
        if (const std::optional<Counter> counter = wanted_.turns > 0 ? counter_of(loop) : std::nullopt) {
            const ir::Value initial = cells_.load(counter->load->variable);
            if (const std::optional<std::size_t> turns = turns_to_unroll(loop, *counter, initial))
                return unroll(loop.blocks[0], *counter->test, *turns);
            ranges_[counter->load] = counter->range(initial->range);
            tests_[counter->test] = {counter->load, counter->range_past_test(initial->range)};
        }
        const KnownCells::Variables stored = cells_stored_in({&loop});
        cells_.settle(stored);
        cells_.forget(stored);
        const std::size_t outer = std::exchange(loop_settled_, cells_.mark());
        ir::Block body = settled(loop.blocks[0], stored);
        loop_settled_ = outer;
        builder().locate(loop.offset);
        builder().loop(loop.variable, std::move(body), loop.number);
    }

    std::optional<std::size_t> turns_to_unroll(const ir::Instruction& loop, const Counter& counter,
                                               ir::Value initial) {
        const auto [base, offset] = ir::displacement_of(counter.bound);
        const bool is_inside = std::ranges::find(loop.blocks[0], base) != loop.blocks[0].end();
        if (!counter.is_only_exit || is_inside || contains(loop.blocks[0], ir::Op::barrier))
            return std::nullopt;
        const std::optional<std::size_t> turns =
            turns_between(counter, initial, base != nullptr ? now(base) : nullptr, offset);
        if (!turns || *turns > wanted_.turns || loops_in(loop.blocks[0]) > wanted_.inner_loops)
            return std::nullopt;

        // Copies of large functions would take long to compile, and share nothing.
        constexpr std::size_t large = 60;
        bool applies_large = false;
        walk(loop.blocks[0],
             [&](const ir::Instruction& each) { applies_large = applies_large || own_cost(each) > large; });
        const std::size_t cost = copies_ * *turns * cost_of(loop.blocks[0]);
        if (*turns > 1 && (applies_large || cost > wanted_.unrolled_cost || builder().size() > most_unrolled))
            return std::nullopt;
        return turns;
    }

    /// From `initial` to `base + offset`, if both are constants or are at constant distances from one value.
    std::optional<std::size_t> turns_between(const Counter& counter, ir::Value initial, ir::Value base,
                                             std::int64_t offset) {
        const ir::Value distance = builder().integer(initial->type, offset);
        const ir::Value bound = base != nullptr ? builder().op(ir::Op::add, {base, distance}) : distance;
        const ir::Displaced first = ir::displacement_of(initial);
        const ir::Displaced last = ir::displacement_of(bound);
        const ir::Range whole = whole_range(initial->type);
        const bool may_wrap = initial->type != ir::Type::i32 || counter.offset != 0 ||
                              initial->range == whole || bound->range == whole;
        if (first.base != last.base || (first.base != nullptr && may_wrap)) return std::nullopt;
        return counter.turns(first.offset, last.offset);
    }

    void unroll(const ir::Block& body, const ir::Instruction& test, std::size_t turns) {
        const std::size_t outer = std::exchange(copies_, copies_ * std::max<std::size_t>(turns, 1));
        const std::span<const ir::Instruction* const> code = body;
        const auto before = static_cast<std::size_t>(std::ranges::find(body, &test) - body.begin());
        for (std::size_t turn = 0; turn <= turns; ++turn) {
            rewrite_all(code.first(before));
            if (turn < turns) rewrite_all(code.subspan(before + 1));
        }
        const ir::Block& way_out = test.blocks[test.blocks[0].empty() ? 1 : 0];
        rewrite_all(std::span(way_out).first(way_out.size() - 1));
        copies_ = outer;
    }

    static constexpr std::size_t most_unrolled =
        10'000;  // Instructions, after which nothing more is unrolled.

    /// Each way out of a loop makes the stores that are owed. More than these are made once, before it.
    static constexpr std::size_t most_owed = 64;

    Propagation wanted_;
    KnownCells cells_;
    std::size_t loop_settled_ = 0;                     // When the innermost loop last owed no store.
    std::unordered_map<ir::Value, ir::Range> ranges_;  // Of the loads of counters.
    std::unordered_map<const ir::Instruction*, std::pair<ir::Value, ir::Range>> tests_;  // For narrow().
    std::size_t copies_ = 1;  // That unrolling is making of the current code.
};

}  // namespace

ir::Function propagate(const ir::Function& function, const Propagation& wanted) {
    return run_pass<Propagator>(function, wanted);
}

}  // namespace fragpu::compiler

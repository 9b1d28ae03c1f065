#include "compiler/analysis/counters.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "compiler/analysis/ranges.hpp"
#include "compiler/ir/identities.hpp"

namespace fragpu::compiler {
namespace {

using ir::Op;
using ir::Value;

/// The furthest that a tested value can be, one step after it passed the test.
std::int64_t furthest(const Counter& counter) {
    const int strictness = counter.is_strict ? 1 : 0;
    return counter.step.least > 0 ? counter.bound->range.most - strictness + counter.step.most
                                  : counter.bound->range.least + strictness + counter.step.least;
}

/// Looks through a conversion between an int and a uint.
Value as_word(Value value) {
    const auto is_word = [](Value each) { return is_integer(each->type) && bits_of(each->type) == 32; };
    return value->op == Op::convert && is_word(value) && is_word(value->operands[0]) ? value->operands[0]
                                                                                     : value;
}

class CounterSearch {
public:
    CounterSearch(const ir::Instruction& loop, bool must_end) : body_(loop.blocks[0]), must_end_(must_end) {
        note_stores(body_, false);
        walk(body_, [this](const ir::Instruction& each) {
            const bool is_changed = each.op == Op::memory_load || each.op == Op::atomic ||
                                    (each.op == Op::load && stores_.contains(each.variable.get()));
            if (is_changed || std::ranges::any_of(each.operands, [this](Value operand) {
                    return varying_.contains(operand);
                }))
                varying_.insert(&each);
        });
    }

    std::optional<Counter> run() {
        for (const ir::Instruction* each : body_) {
            for (std::size_t side = 0; each->op == Op::branch && side < 2; ++side) {
                std::optional<Counter> counter;
                if (ends_by_leaving(each->blocks[side])) counter = from_exit(each->operands[0], side == 0, 0);
                if (!counter) continue;
                counter->test = each;
                counter->is_only_exit =
                    counter->is_only_exit && exits_ == 1 && each->blocks[1 - side].empty();
                return counter;
            }
        }
        return std::nullopt;
    }

private:
    /// A store on the way out of the loop does not matter to it.
    void note_stores(const ir::Block& block, bool is_nested) {
        if (!is_nested && &block != &body_ && ends_by_leaving(block)) {
            exits_ += contains(block, Op::branch) ? 2U : 1U;
            return;
        }
        for (const ir::Instruction* each : block) {
            if (each->op == Op::leave && !is_nested) ++exits_;
            if (each->op == Op::store || each->op == Op::clear) {
                const auto [store, is_first] = stores_.try_emplace(each->variable.get(), each);
                if (!is_first || &block != &body_) store->second = nullptr;
            }
            for (const ir::Block& inner : each->blocks) note_stores(inner, is_nested || each->op == Op::loop);
        }
    }

    /// The loop is left if `condition` is `leaves_if`.
    std::optional<Counter> from_exit(Value condition, bool leaves_if, int depth) const {
        constexpr int max_depth = 8;
        if (depth == max_depth) return std::nullopt;
        const ir::Values& sides = condition->operands;
        if (condition->op == Op::bit_not) return from_exit(sides[0], !leaves_if, depth + 1);
        if (condition->op == (leaves_if ? Op::bit_or : Op::bit_and)) {
            std::optional<Counter> counter = from_exit(sides[0], leaves_if, depth + 1);
            if (!counter) counter = from_exit(sides[1], leaves_if, depth + 1);
            if (counter) counter->is_only_exit = false;
            return counter;
        }
        if ((condition->op != Op::less && condition->op != Op::less_equal) || !is_integer(sides[0]->type))
            return std::nullopt;
        const Value lower = sides[leaves_if ? 1 : 0];
        const Value upper = sides[leaves_if ? 0 : 1];
        const bool is_strict = (condition->op == Op::less) != leaves_if;
        if (!must_end_) return with_any_stride(as_word(lower), upper, is_strict);
        const std::optional<Counter> rising = from_test(lower, upper, is_strict, true);
        return rising ? rising : from_test(upper, lower, is_strict, false);
    }

    std::optional<Counter> from_test(Value tested, Value bound, bool is_strict, bool rises) const {
        const auto [load, offset] = ir::displacement_of(tested);
        // A load from before the loop is a copy that stays put.
        if (!varying_.contains(load) || load->op != Op::load || !load->operands.empty() ||
            varying_.contains(bound) || bits_of(load->type) != 32) {
            return std::nullopt;
        }
        const std::optional<ir::Range> step = step_of(load);
        if (!step || (rises ? step->least <= 0 : step->most >= 0)) return std::nullopt;
        const Counter counter{load, offset, *step, bound, is_strict, nullptr, true};
        const ir::Range whole = whole_range(load->type);
        const bool can_wrap = furthest(counter) > whole.most || furthest(counter) < whole.least;
        return can_wrap ? std::nullopt : std::optional(counter);
    }

    std::optional<Counter> with_any_stride(Value load, Value bound, bool is_strict) const {
        const auto store = load->op == Op::load ? stores_.find(load->variable.get()) : stores_.end();
        if (store == stores_.end() || store->second == nullptr || !varying_.contains(load) ||
            !load->operands.empty() || varying_.contains(bound) || bits_of(load->type) != 32)
            return std::nullopt;
        const Value next = as_word(store->second->operands[0]);
        if (next->op != Op::add || as_word(next->operands[0]) != load || varying_.contains(next->operands[1]))
            return std::nullopt;
        return Counter{load, 0, {}, bound, is_strict, nullptr, true, next->operands[1]};
    }

    std::optional<ir::Range> step_of(Value load) const {
        const auto store = stores_.find(load->variable.get());
        if (store == stores_.end() || store->second == nullptr) return std::nullopt;
        const Value next = store->second->operands[0];
        if ((next->op != Op::add && next->op != Op::subtract) || next->operands[0]->op != Op::load ||
            next->operands[0]->variable != load->variable)
            return std::nullopt;
        const Value step = next->operands[1];
        if (varying_.contains(step)) return std::nullopt;
        const auto constant = static_cast<std::int32_t>(step->number);
        const ir::Range range = step->is_constant() ? ir::Range{constant, constant} : step->range;
        return next->op == Op::add ? range : ir::Range{-range.most, -range.least};
    }

    const ir::Block& body_;
    bool must_end_;
    std::unordered_map<const ir::Variable*, const ir::Instruction*>
        stores_;  // Null unless there is one, at each turn.
    std::unordered_set<Value> varying_;
    std::size_t exits_ = 0;
};

}  // namespace

ir::Range Counter::range(ir::Range initial) const {
    if (offset != 0) return {};
    return step.least > 0 ? ir::Range{initial.least, std::max(initial.most, furthest(*this))}
                          : ir::Range{std::min(initial.least, furthest(*this)), initial.most};
}

ir::Range Counter::range_past_test(ir::Range initial) const {
    const ir::Range passed = step.least > 0 ? ir::Range{initial.least, furthest(*this) - step.most}
                                            : ir::Range{furthest(*this) - step.least, initial.most};
    return offset == 0 && passed.least <= passed.most ? passed : ir::Range{};
}

std::optional<std::size_t> Counter::turns(std::int64_t initial, std::int64_t bound_value) const {
    const ir::Range whole = whole_range(load->type);
    const std::int64_t first = initial + static_cast<std::int32_t>(offset);
    if (step.least != step.most || first < whole.least || first > whole.most) return std::nullopt;
    const std::int64_t distance =
        (step.least > 0 ? bound_value - first : first - bound_value) - (is_strict ? 1 : 0);
    return distance < 0 ? 0 : static_cast<std::size_t>(distance / std::abs(step.least)) + 1;
}

std::optional<Counter> counter_of(const ir::Instruction& loop) { return CounterSearch(loop, true).run(); }

std::optional<Counter> strided_counter_of(const ir::Instruction& loop) {
    return CounterSearch(loop, false).run();
}

}  // namespace fragpu::compiler

#include <algorithm>
#include <cstdlib>
#include <unordered_map>
#include <unordered_set>

#include "compiler/analysis/cost.hpp"
#include "compiler/analysis/counters.hpp"
#include "compiler/analysis/steps.hpp"
#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

/// Whether an index of an array with several elements a texel moves by little from one turn to the next.
bool walks_along_array(const ir::Block& body, std::span<const Parameter> inputs) {
    const auto steps = steps_in(body);
    std::unordered_set<ir::Value> moving;
    bool walks = false;
    walk(body, [&](const ir::Instruction& each) {
        const auto step = each.op == ir::Op::load ? steps.find(each.variable.get()) : steps.end();
        if (step != steps.end() && std::abs(step->second) <= 2) moving.insert(&each);
        if (std::ranges::none_of(each.operands, [&](ir::Value operand) { return moving.contains(operand); }))
            return;
        if (each.op == ir::Op::element) walks = walks || lanes_of(*inputs[each.array_number()].element) > 1;
        for (const ir::Op keeps_pace :
             {ir::Op::add, ir::Op::subtract, ir::Op::minimum, ir::Op::maximum, ir::Op::convert}) {
            if (each.op == keeps_pace) moving.insert(&each);
        }
    });
    return walks;
}

/// A loop that reads OpenCL C's memory has no texels to share, so its step may be anything.
std::optional<Counter> even_counter_of(const ir::Instruction& loop) {
    constexpr std::int64_t longest_step = 1 << 20;
    const std::optional<Counter> counter = counter_of(loop);
    if (counter && counter->step.least == counter->step.most && std::abs(counter->step.least) <= longest_step)
        return counter;
    return contains(loop.blocks[0], ir::Op::memory_load) ? strided_counter_of(loop) : std::nullopt;
}

/// If one test ends the loop, before a turn has had any effect, and the counter's steps are all the same.
std::optional<Counter> plain_counter_of(const ir::Instruction& loop) {
    const std::optional<Counter> counter = even_counter_of(loop);
    if (!counter || !counter->is_only_exit || counter->offset != 0) return std::nullopt;
    const ir::Block& body = loop.blocks[0];
    const auto effect = std::ranges::find_if(
        body, [](ir::Value each) { return !is_pure(each->op) && each->op != ir::Op::load; });
    return *effect == counter->test ? counter : std::nullopt;
}

class WalkUnroller : public ir::Rewriter {
public:
    WalkUnroller(ir::Builder& builder, std::span<const Parameter> inputs, int turns, bool& has_unrolled)
        : Rewriter(builder), inputs_(inputs), turns_(turns), has_unrolled_(has_unrolled) {}

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (aligned_.erase(&old) > 0) {
            ir::Instruction first = old;
            first.zero_bits = 2;
            return copy(first);
        }
        const bool is_innermost = old.op == ir::Op::loop && loops_in(old.blocks[0]) == 0;
        const ir::Value value = is_innermost && unroll(old) ? nullptr : copy(old);
        if (old.op == ir::Op::store) stored_[old.variable.get()] = now(old.operands[0]);
        if (!old.blocks.empty()) stored_.clear();
        return value;
    }

    void rewrite_all(std::span<const ir::Instruction* const> block) override {
        stored_.clear();
        Rewriter::rewrite_all(block);
    }

    /// A loop whose turns cannot be counted keeps all its exits, so it gains only if it shares texels.
    bool unroll(const ir::Instruction& loop) {
        const ir::Block& body = loop.blocks[0];
        const std::optional<Counter> counter = plain_counter_of(loop);
        const bool reads = contains(body, ir::Op::element) || contains(body, ir::Op::memory_load);
        if (counter ? !reads : !walks_along_array(body, inputs_)) return false;
        if ((counter && is_short(*counter)) || contains(body, ir::Op::barrier)) return false;
        note_aligned_loads(body);
        if (counter) {
            unroll_counted(loop, *counter);
        } else {
            builder().loop(loop.variable, builder().capture([&] {
                for (int turn = 0; turn < turns_; ++turn) rewrite_all(body);
            }),
                           static_cast<std::uint64_t>(turns_ - 1));
        }
        return has_unrolled_ = true;
    }

    /// Whether all its turns would be left over.
    bool is_short(const Counter& counter) const {
        const ir::Range range = counter.load->range;
        return counter.stride == nullptr &&
               (range.most - range.least) / std::abs(counter.step.least) < turns_;
    }

    /// A counter that starts at a multiple of 4 is one at the start of every fourth turn.
    void note_aligned_loads(const ir::Block& body) {
        auto steps = steps_in(body);
        for (const ir::Instruction* each : body) {
            const auto initial = stored_.find(each->variable.get());
            const bool is_first_load = steps.erase(each->variable.get()) > 0;
            if (is_first_load && initial != stored_.end() && initial->second->zero_bits >= 2)
                aligned_.insert(each);
        }
    }

    /// One test serves all the copies. Unless no turns can be left over, the loop as it was takes those.
    void unroll_counted(const ir::Instruction& loop, const Counter& counter) {
        const std::span<const ir::Instruction* const> body = loop.blocks[0];
        const auto test = static_cast<std::size_t>(std::ranges::find(body, counter.test) - body.begin());
        const bool leaves_none = turns_ == 4 && counter.stride == nullptr &&
                                 aligned_.contains(counter.load) && counter.bound->zero_bits >= 2 &&
                                 counter.is_strict && std::abs(counter.step.least) == 1;
        builder().loop(loop.variable, builder().capture([&] {
            for (int turn = 0; turn < turns_; ++turn) {
                rewrite_all(body.first(test));
                if (turn == 0 && leaves_none) visit(*counter.test);
                if (turn == 0 && !leaves_none) builder().leave_if(has_few_turns_left(counter), loop.variable);
                rewrite_all(body.subspan(test + 1));
            }
        }),
                       static_cast<std::uint64_t>(turns_ - 1));
        if (!leaves_none) builder().loop(loop.variable, rewritten(body), ir::finishing_loop);
    }

    /// A stride that is negative, or so long that it may wrap, leaves all the turns to the finishing loop.
    ir::Value has_few_strides_left(const Counter& counter) {
        const ir::Value bound = now(counter.bound), at = builder().convert(bound->type, now(counter.load));
        const auto word = [&](std::int64_t number) { return builder().integer(ir::Type::u32, number); };
        const ir::Value distance =
            builder().convert(ir::Type::u32, builder().op(ir::Op::subtract, {bound, at}));
        const ir::Value stride = builder().convert(ir::Type::u32, now(counter.stride));
        const ir::Value reach =
            builder().select(builder().op(ir::Op::less, {stride, word(INT32_MAX / turns_)}),
                             builder().op(ir::Op::multiply, {stride, word(turns_ - 1)}), word(UINT32_MAX));
        return builder().either(builder().op(ir::Op::less, {bound, at}),
                                builder().op(ir::Op::less_equal, {distance, reach}));
    }

    /// The distance to the bound is unsigned, so it cannot wrap.
    ir::Value has_few_turns_left(const Counter& counter) {
        if (counter.stride != nullptr) return has_few_strides_left(counter);
        ir::Values ends = {now(counter.bound), now(counter.load)};
        if (counter.step.least < 0) std::swap(ends[0], ends[1]);
        const ir::Value distance = builder().convert(ir::Type::u32, builder().op(ir::Op::subtract, ends));
        const std::int64_t least = (turns_ - 1) * std::abs(counter.step.least) + (counter.is_strict ? 1 : 0);
        const ir::Value is_near =
            builder().op(ir::Op::less, {distance, builder().integer(ir::Type::u32, least)});
        return builder().either(builder().op(ir::Op::less, ends), is_near);
    }

    std::span<const Parameter> inputs_;
    int turns_;
    bool& has_unrolled_;
    std::unordered_map<const ir::Variable*, ir::Value>
        stored_;                             // In this block, since its last branch or loop.
    std::unordered_set<ir::Value> aligned_;  // Loads, in their first copies.
};

}  // namespace

std::optional<ir::Function> unroll_walks(const ir::Function& function, std::span<const Parameter> inputs,
                                         int turns) {
    bool has_unrolled = false;
    ir::Function unrolled = run_pass<WalkUnroller>(function, inputs, turns, has_unrolled);
    return has_unrolled ? std::optional(std::move(unrolled)) : std::nullopt;
}

}  // namespace fragpu::compiler

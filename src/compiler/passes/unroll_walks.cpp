#include <algorithm>
#include <cstdlib>
#include <unordered_map>
#include <unordered_set>

#include "compiler/analysis/cost.hpp"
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
        if (each.op == ir::Op::element)
            walks =
                walks || lanes_of(*inputs[static_cast<std::size_t>(each.operands[0]->number)].element) > 1;
        for (const ir::Op keeps_pace :
             {ir::Op::add, ir::Op::subtract, ir::Op::minimum, ir::Op::maximum, ir::Op::convert}) {
            if (each.op == keeps_pace) moving.insert(&each);
        }
    });
    return walks;
}

class WalkUnroller : public ir::Rewriter {
public:
    WalkUnroller(ir::Builder& builder, std::span<const Parameter> inputs, bool& has_unrolled)
        : Rewriter(builder), inputs_(inputs), has_unrolled_(has_unrolled) {}

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        if (aligned_.erase(&old) > 0) {
            ir::Instruction first = old;
            first.zero_bits = 2;
            return copy(first);
        }
        const bool is_walk = old.op == ir::Op::loop && loops_in(old.blocks[0]) == 0 &&
                             walks_along_array(old.blocks[0], inputs_);
        const ir::Value value = is_walk ? unroll(old) : copy(old);
        if (old.op == ir::Op::store) stored_[old.variable.get()] = now(old.operands[0]);
        if (!old.blocks.empty()) stored_.clear();
        return value;
    }

    void rewrite_all(std::span<const ir::Instruction* const> block) override {
        stored_.clear();
        Rewriter::rewrite_all(block);
    }

    /// A counter that starts at a multiple of 4 is one at the start of every fourth turn.
    ir::Value unroll(const ir::Instruction& loop) {
        constexpr std::uint64_t turns = 4;
        auto steps = steps_in(loop.blocks[0]);
        for (const ir::Instruction* each : loop.blocks[0]) {
            const auto initial = stored_.find(each->variable.get());
            const bool is_first_load = steps.erase(each->variable.get()) > 0;
            if (is_first_load && initial != stored_.end() && initial->second->zero_bits >= 2)
                aligned_.insert(each);
        }
        ir::Block body = builder().capture([&] {
            for (std::uint64_t turn = 0; turn < turns; ++turn) rewrite_all(loop.blocks[0]);
        });
        builder().loop(loop.variable, std::move(body), turns - 1);
        has_unrolled_ = true;
        return nullptr;
    }

    std::span<const Parameter> inputs_;
    bool& has_unrolled_;
    std::unordered_map<const ir::Variable*, ir::Value>
        stored_;                             // In this block, since its last branch or loop.
    std::unordered_set<ir::Value> aligned_;  // Loads, in their first copies.
};

}  // namespace

std::optional<ir::Function> unroll_walks(const ir::Function& function, std::span<const Parameter> inputs) {
    bool has_unrolled = false;
    ir::Function unrolled = run_pass<WalkUnroller>(function, inputs, has_unrolled);
    return has_unrolled ? std::optional(std::move(unrolled)) : std::nullopt;
}

}  // namespace fragpu::compiler

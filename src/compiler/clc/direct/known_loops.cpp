#include "compiler/clc/direct/known_loops.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <utility>

#include "compiler/analysis/cost.hpp"
#include "compiler/clc/direct/outline.hpp"
#include "compiler/ir/evaluate.hpp"
#include "compiler/ir/rewriter.hpp"

namespace fragpu::compiler::clc::direct {
namespace {

using ConstantCells = std::unordered_map<const ir::Variable*, std::optional<std::uint64_t>>;

/// Runs a loop's body on the host, as far as it is made of constants.
class TurnCounter {
public:
    explicit TurnCounter(ConstantCells cells) : cells_(std::move(cells)) {}

    /// How often the test lets the loop go on, if that is at most so often.
    std::optional<std::size_t> count(const ir::Block& body, ir::Value test, std::size_t most) {
        for (std::size_t turns = 0; turns <= most; ++turns) {
            for (const ir::Value each : body) {
                if (each != test) {
                    run(*each);
                    continue;
                }
                const std::optional<std::uint64_t> condition = bits_of(test->operands[0]);
                if (!condition) return std::nullopt;
                if (ends_by_leaving(test->blocks[*condition != 0 ? 0 : 1])) return turns;
            }
        }
        return std::nullopt;
    }

private:
    void run(const ir::Instruction& each) {
        for (const ir::Block& block : each.blocks) {
            walk(block, [this](const ir::Instruction& inner) {
                if (inner.op == ir::Op::store) cells_.erase(inner.variable.get());
            });
        }
        const bool is_of_cell = each.variable && each.variable->length == 0;
        if (is_of_cell && each.op == ir::Op::store) cells_[each.variable.get()] = bits_of(each.operands[0]);
        if (is_of_cell && each.op == ir::Op::load) values_[&each] = cells_[each.variable.get()];
        if (!is_pure(each.op) || is_real(each.type)) return;
        ir::Bits operands;
        for (const ir::Value operand : each.operands) {
            if (const std::optional<std::uint64_t> bits = bits_of(operand)) operands.push_back(*bits);
        }
        std::size_t steps = 0;
        const bool is_known = !operands.empty() && operands.size() == each.operands.size();
        values_[&each] = is_known ? ir::value_of(each, operands, steps) : std::nullopt;
    }

    std::optional<std::uint64_t> bits_of(ir::Value value) {
        return value->is_constant() ? value->number : values_[value];
    }

    ConstantCells cells_;
    std::unordered_map<ir::Value, std::optional<std::uint64_t>> values_;
};

class KnownLoopUnroller : public ir::Rewriter {
public:
    KnownLoopUnroller(ir::Builder& builder, bool& has_unrolled)
        : Rewriter(builder), has_unrolled_(has_unrolled) {}

private:
    /// propagate() leaves the stores that a loop starts from just before it.
    void rewrite_all(std::span<const ir::Instruction* const> block) override {
        ConstantCells cells;
        for (const ir::Value each : block) {
            if (each->op != ir::Op::loop || !unroll(each->blocks[0], cells)) visit(*each);
            if (!each->blocks.empty()) cells.clear();
            if (each->op != ir::Op::store) continue;
            const ir::Value value = each->operands[0];
            cells[each->variable.get()] = value->is_constant() ? std::optional(value->number) : std::nullopt;
        }
    }

    bool unroll(const ir::Block& body, const ConstantCells& cells) {
        constexpr std::size_t most_turns = 16, most_cost = 3000, most_in_all = 8000;
        const auto test = std::ranges::find_if(body, may_leave);
        if (is_unrolling_ || std::ranges::count_if(body, may_leave) != 1 || (*test)->op != ir::Op::branch)
            return false;
        const bool leaves_if = (*test)->blocks[1].empty();
        const ir::Block& way_out = (*test)->blocks[leaves_if ? 0 : 1];
        if (!(*test)->blocks[leaves_if ? 1 : 0].empty() || !ends_by_leaving(way_out) ||
            std::ranges::count_if(way_out, may_leave) != 1 || builder().size() > most_in_all)
            return false;
        const std::size_t most = std::min(most_turns, most_cost / (cost_of(body) + 1));
        const std::optional<std::size_t> turns = TurnCounter(cells).count(body, *test, most);
        if (!turns) return false;

        const auto before = static_cast<std::size_t>(test - body.begin());
        is_unrolling_ = has_unrolled_ = true;
        for (std::size_t turn = 0; turn <= *turns; ++turn) {
            rewrite_all(std::span(body).first(before));
            if (turn < *turns) rewrite_all(std::span(body).subspan(before + 1));
        }
        rewrite_all(std::span(way_out).first(way_out.size() - 1));
        is_unrolling_ = false;
        return true;
    }

    bool& has_unrolled_;
    bool is_unrolling_ = false;
};

}  // namespace

std::optional<ir::Function> unroll_known_loops(const ir::Function& function) {
    bool has_unrolled = false;
    ir::Function unrolled = ir::run_pass<KnownLoopUnroller>(function, has_unrolled);
    return has_unrolled ? std::optional(std::move(unrolled)) : std::nullopt;
}

}  // namespace fragpu::compiler::clc::direct

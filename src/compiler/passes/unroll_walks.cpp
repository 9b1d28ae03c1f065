#include <algorithm>
#include <cstdlib>
#include <unordered_map>
#include <unordered_set>

#include "compiler/analysis/cost.hpp"
#include "compiler/ir/identities.hpp"
#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

/// The loads of the integers to which each turn adds a small constant.
ir::Values stepping_loads(const ir::Block& body) {
    ir::Values loads;
    for (const ir::Instruction* each : body) {
        if (each->op != ir::Op::store || each->variable->length > 0 || !is_integer(each->variable->type))
            continue;
        const auto [base, step] = ir::displacement_of(each->operands[0]);
        const bool is_own = base != nullptr && base->op == ir::Op::load && base->variable == each->variable;
        if (is_own && std::abs(std::int64_t{static_cast<std::int32_t>(step)}) <= 2) loads.push_back(base);
    }
    return loads;
}

/// Whether an index of an array with several elements a texel moves with one of the loads.
bool walks_along_array(const ir::Block& body, const ir::Values& loads, std::span<const Parameter> inputs) {
    std::unordered_set<ir::Value> moving(loads.begin(), loads.end());
    bool walks = false;
    walk(body, [&](const ir::Instruction& each) {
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
    void rewrite_all(std::span<const ir::Instruction* const> block) override {
        std::unordered_map<const ir::Variable*, ir::Value> stored;  // Since the last branch or loop.
        for (const ir::Instruction* each : block) {
            if (each->op != ir::Op::loop || !unroll(*each, stored)) visit(*each);
            if (each->op == ir::Op::store) stored[each->variable.get()] = now(each->operands[0]);
            if (!each->blocks.empty()) stored.clear();
        }
    }

    bool unroll(const ir::Instruction& loop,
                const std::unordered_map<const ir::Variable*, ir::Value>& initial) {
        constexpr std::uint64_t turns = 4;
        const ir::Block& body = loop.blocks[0];
        const ir::Values loads = stepping_loads(body);
        if (loops_in(body) > 0 || ends_by_leaving(body) || !walks_along_array(body, loads, inputs_))
            return false;
        builder().loop(loop.variable, builder().capture([&] {
            for (const ir::Value load : loads) {
                const auto start = initial.find(load->variable.get());
                restate(*load, start != initial.end() && start->second->zero_bits >= 2 &&
                                   has_one_store(body, *load->variable));
            }
            for (std::uint64_t turn = 0; turn < turns; ++turn) Rewriter::rewrite_all(body);
        }),
                       turns - 1);
        has_unrolled_ = true;
        return true;
    }

    /// A mask changes nothing in a counter that starts at a multiple of 4, but shows which reads share a
    /// texel.
    void restate(const ir::Instruction& load, bool is_aligned) {
        if (!is_aligned) return;
        const ir::Value value = builder().load(load.variable);
        builder().store(load.variable,
                        builder().op(ir::Op::bit_and, {value, builder().integer(load.type, -4)}));
    }

    /// Stores on the way out do not count.
    static bool has_one_store(const ir::Block& body, const ir::Variable& variable) {
        std::size_t stores = 0;
        for (const ir::Instruction* each : body) {
            stores += each->op == ir::Op::store && each->variable.get() == &variable ? 1U : 0U;
            for (const ir::Block& side : each->blocks) {
                if (ends_by_leaving(side)) continue;
                walk(side, [&](const ir::Instruction& inner) {
                    stores += inner.op == ir::Op::store && inner.variable.get() == &variable ? 1U : 0U;
                });
            }
        }
        return stores == 1;
    }

    std::span<const Parameter> inputs_;
    bool& has_unrolled_;
};

}  // namespace

std::optional<ir::Function> unroll_walks(const ir::Function& function, std::span<const Parameter> inputs) {
    bool has_unrolled = false;
    ir::Function unrolled = run_pass<WalkUnroller>(function, inputs, has_unrolled);
    return has_unrolled ? std::optional(std::move(unrolled)) : std::nullopt;
}

}  // namespace fragpu::compiler

#include "compiler/clc/groups/guards.hpp"

#include <algorithm>
#include <optional>

#include "compiler/clc/inverted/integers.hpp"
#include "compiler/ir/evaluate.hpp"

namespace fragpu::compiler::clc::groups {
namespace {

using LocalId = std::array<std::int64_t, 3>;

/// How much of a condition is looked at, in instructions.
constexpr std::size_t most_guard_steps = 64;

/// Nothing if it needs more than the item's local id.
std::optional<std::uint64_t> value_for_item(ir::Value value, const LocalId& item, std::size_t& steps) {
    if (value->is_constant()) return value->number;
    if (const std::size_t axis = axis_of_local_id(value); axis < item.size())
        return static_cast<std::uint64_t>(item[axis]);
    if (is_input(value->op) || !is_pure(value->op) || is_real(value->type) || ++steps > most_guard_steps)
        return std::nullopt;
    ir::Bits operands;
    for (const ir::Value operand : value->operands) {
        const std::optional<std::uint64_t> bits = value_for_item(operand, item, steps);
        if (!bits) return std::nullopt;
        operands.push_back(*bits);
    }
    return ir::value_of(*value, operands, steps);
}

/// Tries the test on every item, which also settles such as `16 * y + x < 64`.
void shrink_box(Guard& guard, ir::Value test, bool outcome) {
    const std::array<ir::Range, 3> old = guard.box;
    std::array<ir::Range, 3> box;
    box.fill({INT32_MAX, -1});
    LocalId item{};
    for (item[2] = old[2].least; item[2] <= old[2].most; ++item[2]) {
        for (item[1] = old[1].least; item[1] <= old[1].most; ++item[1]) {
            for (item[0] = old[0].least; item[0] <= old[0].most; ++item[0]) {
                std::size_t steps = 0;
                const std::optional<std::uint64_t> found = value_for_item(test, item, steps);
                if (!found) return;
                for (std::size_t axis = 0; (*found != 0) == outcome && axis < box.size(); ++axis)
                    box[axis] = {std::min(box[axis].least, item[axis]), std::max(box[axis].most, item[axis])};
            }
        }
    }
    if (box[0].least > box[0].most) return;
    guard.is_narrow = guard.is_narrow || box != old;
    guard.box = box;
}

std::optional<Guard::Bound> bound_of(ir::Value test, bool outcome, const Uniformity& uniformity) {
    using Kind = Guard::Bound::Kind;
    if (!is_comparison(test->op) || (test->op == ir::Op::equal && !outcome)) return std::nullopt;
    for (std::size_t side = 0; side < 2; ++side) {
        const std::size_t axis = axis_of_local_id(test->operands[side]);
        const ir::Value limit = test->operands[1 - side];
        if (axis == 3 || uniformity.of(limit) == Varies::by_item) continue;
        const bool is_strict = (test->op == ir::Op::less) == outcome;
        const Kind upper = is_strict ? Kind::below : Kind::at_most;
        const Kind lower = is_strict ? Kind::above : Kind::at_least;
        const Kind kind = test->op == ir::Op::equal ? Kind::at : (side == 0) == outcome ? upper : lower;
        return Guard::Bound{axis, kind, limit, test, outcome};
    }
    return std::nullopt;
}

void narrow_guard(Guard& guard, ir::Value test, bool outcome, const Uniformity& uniformity, int depth = 0) {
    constexpr int deepest = 6;
    const bool is_negation = test->op == ir::Op::bit_not;
    if (depth < deepest && (is_negation || test->op == (outcome ? ir::Op::bit_and : ir::Op::bit_or))) {
        for (const ir::Value part : test->operands)
            narrow_guard(guard, part, outcome != is_negation, uniformity, depth + 1);
    } else if (const std::optional<Guard::Bound> bound = bound_of(test, outcome, uniformity)) {
        guard.bounds.push_back(*bound);
        guard.is_narrow = true;
    } else {
        shrink_box(guard, test, outcome);
    }
}

}  // namespace

Guard::Guard(const GroupSizes& sizes) {
    for (std::size_t axis = 0; axis < box.size(); ++axis)
        box[axis] = {0, static_cast<std::int64_t>(sizes[axis]) - 1};
}

Guard::Guard(const GroupSizes& sizes, const ir::Instruction& instruction, const Uniformity& uniformity)
    : Guard(sizes) {
    if (instruction.op == ir::Op::branch && (instruction.blocks[0].empty() || instruction.blocks[1].empty()))
        narrow_guard(*this, instruction.operands[0], instruction.blocks[1].empty(), uniformity);
}

std::size_t axis_of_local_id(ir::Value value) {
    while ((value->op == ir::Op::convert || value->op == ir::Op::bitcast) && inverted::is_word(value->type))
        value = value->operands[0];
    const std::uint64_t axis = value->number - Entry::argument_of(Query::local_id);
    return value->op == ir::Op::argument && axis < 3 ? static_cast<std::size_t>(axis) : 3;
}

}  // namespace fragpu::compiler::clc::groups

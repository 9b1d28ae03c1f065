// NVIDIA (580) moves the negation of an integer into the operation that uses it, even where that is wrong.
// Two of the cases need a *mask*, which is 0 or all ones as a comparison says, and so is a negated bool:
// - It refuses its own output for `double(-x)`.
// - It makes `-(x ^ mask)` of `-x ^ mask`.
// - It takes a mask of all ones to be less than `0u`.
// It finds negations, masks and zeros that the code does not show, such as `k ^ k`.
// So an operand is hidden wherever it could be one.
#include <cstddef>
#include <cstdint>
#include <utility>

#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

/// Whether the driver can know nothing of an integer.
bool is_opaque(ir::Value value) {
    const ir::Values& operands = value->operands;
    switch (value->op) {
        case ir::Op::uniform:
        case ir::Op::size:
        case ir::Op::extent:
        case ir::Op::channel:
        case ir::Op::high_product: return true;
        case ir::Op::convert: return is_integer(operands[0]->type) && is_opaque(operands[0]);
        default: return false;
    }
}

/// Whether it might find an integer that is not a constant to be a negation, as a mask is.
bool may_be_negation(ir::Value value) {
    const ir::Values& operands = value->operands;
    switch (value->op) {
        case ir::Op::constant: return false;
        case ir::Op::bit_xor: return !is_opaque(operands[0]) && !is_opaque(operands[1]);
        case ir::Op::shift_right: return is_signed(value->type) || !operands[1]->is_constant();
        default: return !is_opaque(value);
    }
}

bool may_be_mask(ir::Value value) {
    const std::int64_t all_ones = is_signed(value->type) ? -1 : std::int64_t{UINT32_MAX};
    return may_be_negation(value) && value->range.least <= all_ones && all_ones <= value->range.most;
}

bool may_be_below_zero(ir::Value lesser, ir::Value greater) {
    return lesser->type == ir::Type::u32 && may_be_mask(lesser) && greater->range.least <= 0 &&
           !is_opaque(greater);
}

class NegationHider : public ir::Rewriter {
public:
    using Rewriter::Rewriter;

private:
    static bool must_hide(const ir::Instruction& user, std::size_t operand) {
        const ir::Values& sides = user.operands;
        if (!is_integer(sides[operand]->type)) return false;
        switch (user.op) {
            case ir::Op::convert: return user.type == ir::Type::f64;
            case ir::Op::bit_xor:
                return operand == 0 && may_be_negation(sides[0]) && may_be_negation(sides[1]) &&
                       (may_be_mask(sides[0]) || may_be_mask(sides[1]));
            case ir::Op::less: return operand == 1 && may_be_below_zero(sides[0], sides[1]);
            case ir::Op::less_equal: return operand == 0 && may_be_below_zero(sides[1], sides[0]);
            default: return false;
        }
    }

    ir::Value rewrite(const ir::Instruction& old) override {
        for (std::size_t at = 0; at < old.operands.size(); ++at) {
            if (!must_hide(old, at)) continue;
            ir::Values operands = now(old.operands);
            const ir::Value zero = builder().convert(operands[at]->type, hidden_zero(builder()));
            operands[at] = builder().op(ir::Op::bit_xor, {operands[at], zero});
            return builder().add({.op = old.op, .type = old.type, .operands = std::move(operands)});
        }
        return copy(old);
    }
};

}  // namespace

ir::Function hide_negations(const ir::Function& function) { return run_pass<NegationHider>(function); }

}  // namespace fragpu::compiler

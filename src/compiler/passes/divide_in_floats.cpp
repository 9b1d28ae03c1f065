// A reciprocal that is a little too small gives a quotient that is right in its first 19 bits, and never too
// large. The same again on what is left is at most 1 short.
#include <algorithm>

#include "compiler/ir/rewriter.hpp"
#include "compiler/passes/passes.hpp"

namespace fragpu::compiler {
namespace {

using ir::Op;
using ir::Type;

class FloatDivider : public ir::Rewriter {
public:
    using Rewriter::Rewriter;

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        const auto fits = [](ir::Value operand) { return operand->range.most <= INT32_MAX; };
        const bool divides = (old.op == Op::divide || old.op == Op::remainder) && old.type == Type::u32;
        if (!divides || old.operands[1]->is_constant() || !std::ranges::all_of(old.operands, fits))
            return copy(old);

        const ir::Value divisor = builder().convert(Type::i32, now(old.operands[1]));
        const ir::Value reciprocal = builder().op(
            Op::divide, {builder().real(Type::f32, 1 - 0x1p-20), builder().convert(Type::f32, divisor)});
        ir::Value quotient = builder().integer(0);
        ir::Value rest = builder().convert(Type::i32, now(old.operands[0]));
        for (int round = 0; round < 2; ++round) {
            const ir::Value share =
                builder().op(Op::multiply, {builder().convert(Type::f32, rest), reciprocal});
            const ir::Value part = builder().convert(Type::i32, share);
            quotient = builder().op(Op::add, {quotient, part});
            rest = builder().op(Op::subtract, {rest, builder().op(Op::multiply, {part, divisor})});
        }
        const ir::Value so_far = old.op == Op::divide ? quotient : rest;
        const ir::Value corrected = old.op == Op::divide
                                        ? builder().op(Op::add, {quotient, builder().integer(1)})
                                        : builder().op(Op::subtract, {rest, divisor});
        return builder().convert(
            Type::u32, builder().select(builder().op(Op::less, {rest, divisor}), so_far, corrected));
    }
};

}  // namespace

ir::Function divide_in_floats(const ir::Function& function) { return run_pass<FloatDivider>(function); }

}  // namespace fragpu::compiler

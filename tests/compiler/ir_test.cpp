// The builder's folding, and the validator.
#include <algorithm>
#include <cmath>
#include <limits>

#include "compiler/ir/builder.hpp"
#include "compiler/ir/evaluate.hpp"
#include "compiler/ir/validate.hpp"
#include "support/fails_with.hpp"

namespace fragpu::compiler::ir {
namespace {

/// Compares with the host's own integers, on values at the ends of their range.
template <class Integer>
void expect_folding(Type type) {
    using Limits = std::numeric_limits<Integer>;
    const std::vector<Integer> values = {0, 1, 7, static_cast<Integer>(-3), Limits::min(), Limits::max()};
    Builder builder;
    const auto constant = [&](auto value) { return builder.integer(type, static_cast<std::int64_t>(value)); };
    for (const Integer a : values) {
        const auto x = static_cast<std::uint64_t>(+a);
        for (const Integer b : values) {
            const auto y = static_cast<std::uint64_t>(+b);
            const auto expect = [&](Op op, auto wanted) {
                const Value folded = builder.op(op, {constant(a), constant(b)});
                EXPECT_TRUE(folded->is(static_cast<std::int64_t>(static_cast<Integer>(wanted))))
                    << "operation " << static_cast<int>(op) << " of " << +a << " and " << +b;
            };
            expect(Op::add, x + y);
            expect(Op::subtract, x - y);
            expect(Op::multiply, x * y);
            expect(Op::bit_xor, x ^ y);
            expect(Op::minimum, std::min(a, b));
            expect(Op::maximum, std::max(a, b));
            expect(Op::less, a < b);
            expect(Op::less_equal, a <= b);
            if (b == 1 || b == 7) expect(Op::shift_left, x << y);
            if (b == 1 || b == 7) expect(Op::shift_right, a >> b);
            if (!Limits::is_signed && b != 0) expect(Op::divide, x / y);
            if (!Limits::is_signed && b != 0) expect(Op::remainder, x % y);
        }
        EXPECT_EQ(builder.op(Op::negate, {constant(a)}), constant(0 - x));
        EXPECT_TRUE(builder.convert(Type::i8, constant(a))->is(static_cast<std::int8_t>(a)));
        EXPECT_EQ(builder.convert(Type::u64, constant(a))->number, x);
        EXPECT_EQ(builder.convert(Type::f32, constant(a)), builder.real(Type::f32, static_cast<float>(a)));
    }
}

TEST(Builder, FoldsIntegersOfEveryWidth) {
    expect_folding<std::int8_t>(Type::i8);
    expect_folding<std::uint8_t>(Type::u8);
    expect_folding<std::int16_t>(Type::i16);
    expect_folding<std::uint16_t>(Type::u16);
    expect_folding<std::int32_t>(Type::i32);
    expect_folding<std::uint32_t>(Type::u32);
    expect_folding<std::int64_t>(Type::i64);
    expect_folding<std::uint64_t>(Type::u64);
}

Value argument(Builder& builder, Type type, Range range = {}) {
    return builder.add(
        {.op = Op::argument, .type = type, .number = static_cast<std::uint64_t>(type), .range = range});
}

TEST(Builder, DoesNoAlgebraOnReals) {
    Builder builder;
    const Value x = argument(builder, Type::f32);
    const Value zero = builder.zero(Type::f32);
    for (const Op op : {Op::add, Op::multiply}) EXPECT_EQ(builder.op(op, {x, zero})->op, op);
    for (const Op op : {Op::subtract, Op::divide, Op::equal}) EXPECT_EQ(builder.op(op, {x, x})->op, op);
    EXPECT_TRUE(std::isnan(real_value(Type::f32, builder.op(Op::divide, {zero, zero})->number)));
}

TEST(Builder, MovesAnIntegersConstantTermOutwards) {
    Builder builder;
    const Value i = argument(builder, Type::i32);
    const auto with = [&](Op op, Value value, int number) {
        return builder.op(op, {value, builder.integer(number)});
    };
    EXPECT_EQ(with(Op::subtract, with(Op::multiply, with(Op::add, i, 1), 2), 3),
              with(Op::add, with(Op::multiply, i, 2), -1));
}

TEST(Builder, KnowsNothingOfASumThatMayWrap) {
    for (const std::int64_t most : {INT32_MAX - 1, INT32_MAX}) {
        Builder builder;
        const Value next = builder.op(Op::add, {argument(builder, Type::i32, {0, most}), builder.integer(1)});
        EXPECT_EQ(builder.op(Op::less, {builder.integer(0), next})->is(1), most < INT32_MAX);
    }
}

TEST(Builder, SharesAnOperationOnlyWhereItHasAValue) {
    Builder builder;
    const auto root = [&] { return builder.op(Op::sqrt, {argument(builder, Type::f32)}); };
    const Block inner = builder.capture(root);
    const Value outer = root();
    EXPECT_NE(outer, inner.at(0));
    EXPECT_TRUE(builder.capture(root).empty());
}

TEST(Builder, DropsWhatFollowsAJump) {
    Builder builder;
    const VariableRef label = new_variable("label");
    const Block block = builder.capture([&] {
        builder.leave_if(builder.boolean(true), label);
        builder.store(new_variable("flag"), builder.boolean(true));
    });
    ASSERT_EQ(block.size(), 1U);
    EXPECT_EQ(block[0]->op, Op::leave);
}

template <class Build>
void validate_built(Build build) {
    Builder builder;
    validate(builder.function("f", {}, [&] {
        build(builder);
        return Values();
    }));
}

TEST(Validator, RefusesWrongTypes) {
    const auto with = [](Op op, Type first, Type second) {
        validate_built([&](Builder& builder) {
            builder.op(op, {argument(builder, first), argument(builder, second)});
        });
    };
    EXPECT_NO_THROW(with(Op::divide, Type::u32, Type::u32));
    EXPECT_ERROR(compile_failed, "bug in fragpu's compiler: in 'f', 'divide' has the wrong types",
                 with(Op::divide, Type::i32, Type::i32));
    EXPECT_ERROR(compile_failed, "'add' has the wrong types", with(Op::add, Type::f32, Type::f64));
    EXPECT_ERROR(compile_failed, "'bit_or' has the wrong types", with(Op::bit_or, Type::f32, Type::f32));
}

TEST(Validator, RefusesBrokenStructure) {
    const VariableRef flag = new_variable("flag");
    const auto uses_inner_value = [&](Builder& builder) {
        const Block inner = builder.capture([&] { builder.load(flag); });
        builder.branch(builder.load(flag), inner);
        builder.store(flag, inner[0]);
    };
    const auto repeats = [&](Builder& builder) {
        const Block once = builder.capture([&] { builder.load(flag); });
        builder.splice({once[0], once[0]});
    };
    const auto goes_on = [&](Builder& builder) {
        builder.loop(flag, {builder.capture([&] { builder.leave(flag); })[0],
                            builder.capture([&] { builder.load(flag); })[0]});
    };
    EXPECT_ERROR(compile_failed, "'load' is used where it has no value", validate_built(uses_inner_value));
    EXPECT_ERROR(compile_failed, "'load' is there twice", validate_built(repeats));
    EXPECT_ERROR(compile_failed, "'leave' is not the last of its block", validate_built(goes_on));
    EXPECT_ERROR(compile_failed, "'leave' is outside what it leaves",
                 validate_built([&](Builder& builder) { builder.leave(flag); }));
}

}  // namespace
}  // namespace fragpu::compiler::ir

// OpenCL C's operators and casts, against the host's.
#include <random>

#include "compiler/clc/host_item.hpp"

namespace fragpu::compiler::clc {
namespace {

std::uint64_t by_the_host(Operator op, ir::Type type, std::uint64_t a, std::uint64_t b) {
    const auto [left, right] = std::pair(static_cast<std::int64_t>(a), static_cast<std::int64_t>(b));
    const std::uint64_t count = b % static_cast<unsigned>(bits_of(type));
    const bool is_less = is_signed(type) ? left < right : a < b;
    switch (op) {
        case Operator::add: return a + b;
        case Operator::subtract: return a - b;
        case Operator::multiply: return a * b;
        case Operator::divide:
            return b == 0             ? 0
                   : !is_signed(type) ? a / b
                   : right == -1      ? 0 - a
                                      : static_cast<std::uint64_t>(left / right);
        case Operator::remainder: return a - b * by_the_host(Operator::divide, type, a, b);
        case Operator::bit_and: return a & b;
        case Operator::bit_or: return a | b;
        case Operator::bit_xor: return a ^ b;
        case Operator::shift_left: return a << count;
        case Operator::shift_right:
            return is_signed(type) ? static_cast<std::uint64_t>(left >> count) : a >> count;
        case Operator::less: return is_less ? 1 : 0;
        case Operator::less_equal: return is_less || a == b ? 1 : 0;
        case Operator::greater: return is_less || a == b ? 0 : 1;
        case Operator::greater_equal: return is_less ? 0 : 1;
        default: return (a == b) == (op == Operator::equal) ? 1 : 0;
    }
}

void expect_as_on_the_host(const Numbers& on, Operator op, ir::Type type, std::uint64_t a, std::uint64_t b) {
    EXPECT_EQ(HostItem::known(on.binary(op, on.constant(type, a), on.constant(type, b))),
              ir::wrapped(type, by_the_host(op, type, a, b)))
        << to_string(numbers(type)) << ": operator " << static_cast<int>(op) << " of " << a << " and " << b;
}

TEST(ClcNumbers, IntegerOperatorsWrapAtEachWidth) {
    const HostItem item;
    for (const ir::Type type : integer_types) {
        for (const std::uint64_t a : edges_of(type)) {
            const Number number = item.on.constant(type, a);
            EXPECT_EQ(HostItem::known(item.on.unary(Operator::negate, number)), ir::wrapped(type, 0 - a));
            EXPECT_EQ(HostItem::known(item.on.unary(Operator::bit_not, number)), ir::wrapped(type, ~a));
            for (const std::uint64_t b : edges_of(type)) {
                for (int op = 0; op <= static_cast<int>(Operator::not_equal); ++op)
                    expect_as_on_the_host(item.on, static_cast<Operator>(op), type, a, b);
            }
        }
    }
}

TEST(ClcNumbers, LongDivisionIsExactForQuotientsOfEverySize) {
    const HostItem item;
    std::mt19937_64 random(1);
    for (std::uint64_t shift = 0; shift < 256; ++shift) {
        const std::uint64_t divisor = (random() | std::uint64_t{1} << 63U) >> (shift % 64);
        const std::uint64_t multiple = random() / divisor * divisor;
        expect_as_on_the_host(item.on, Operator::divide, ir::Type::u64, multiple - shift / 64 % 2, divisor);
    }
}

TEST(ClcNumbers, CastsAndWordsKeepWhatFits) {
    const HostItem item;
    const Numbers& on = item.on;
    for (const ir::Type from : integer_types) {
        for (const std::uint64_t a : edges_of(from)) {
            const Number number = on.constant(from, a);
            for (const ir::Type to : integer_types)
                EXPECT_EQ(HostItem::known(on.convert(to, number)), ir::wrapped(to, a));
            EXPECT_EQ(HostItem::known(on.convert(ir::Type::boolean, number)), a != 0 ? 1U : 0U);
            EXPECT_EQ(HostItem::known(on.of_words(from, on.words_of(number))), a);
        }
    }
    EXPECT_EQ(on.words_of(on.constant(ir::Type::i8, 0xFE))[0]->number, 0xFEU);
}

TEST(ClcNumbers, LongsRoundOnceOnTheirWayToReals) {
    const HostItem item;
    const Numbers& on = item.on;
    for (const std::int64_t a : {INT64_MIN, INT64_MAX, INT64_C(0x4000004000000001), INT64_C(0x20000000000001),
                                 INT64_C(-0x20000000000003), INT64_C(-5)}) {
        const Number number = on.constant(ir::Type::i64, static_cast<std::uint64_t>(a));
        EXPECT_EQ(HostItem::known(on.convert(ir::Type::f32, number)),
                  std::bit_cast<std::uint32_t>(static_cast<float>(a)));
        EXPECT_EQ(HostItem::known(on.convert(ir::Type::f64, number)),
                  std::bit_cast<std::uint64_t>(static_cast<double>(a)));
    }
    const Number real = on.constant(ir::Type::f64, bits_of_real(ir::Type::f64, -123456789012.75));
    EXPECT_EQ(static_cast<std::int64_t>(HostItem::known(on.convert(ir::Type::i64, real))), -123456789012);
}

TEST(ClcNumbers, ASmallLongHasNoHighWord) {
    HostItem item;
    const Numbers& on = item.on;
    const Number row = item.unknown(ir::Type::u32, {0, 1000});
    const Number wide = on.convert(ir::Type::i64, row);
    const Number scaled = on.binary(Operator::multiply, wide, on.constant(ir::Type::i64, 300));
    const Number index = on.binary(Operator::add, scaled,
                                   on.binary(Operator::shift_left, wide, on.constant(ir::Type::i64, 2)));
    EXPECT_TRUE(index.high->is(0));
    EXPECT_EQ(index.low->op, ir::Op::add);
    EXPECT_TRUE(on.binary(Operator::divide, index, wide).high->is(0));

    const Number a = item.unknown(ir::Type::i32);
    const Number b = item.unknown(ir::Type::i32);
    EXPECT_EQ(on.binary(Operator::less, on.convert(ir::Type::i64, a), on.convert(ir::Type::i64, b)).low,
              on.binary(Operator::less, a, b).low);
}

}  // namespace
}  // namespace fragpu::compiler::clc

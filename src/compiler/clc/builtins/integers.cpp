// The integer functions, each written once for all eight types.
#include <algorithm>
#include <array>

#include "compiler/clc/builtins/call.hpp"

namespace fragpu::compiler::clc::code {
namespace {

/// An integer or a bool whose operators add code. They keep its type, and so wrap at its width.
struct Whole {
    const Numbers* numbers = nullptr;
    Number number{};

    Whole with(const Number& other) const { return {numbers, other}; }
    Whole with(Operator op, const Whole& other) const {
        return with(numbers->binary(op, number, other.number));
    }
    Whole as(ir::Type type) const { return with(numbers->convert(type, number)); }
    Whole constant(std::uint64_t value) const { return with(numbers->constant(number.type, value)); }

    std::size_t bits() const { return 8 * size_of(number.type); }
    bool has_sign() const { return is_signed(number.type); }
    Whole without_sign() const { return as(integer_type(size_of(number.type), false)); }
    Whole widened() const { return as(integer_type(2 * size_of(number.type), has_sign())); }
    Whole most() const { return constant(UINT64_MAX >> (64 - bits() + (has_sign() ? 1 : 0))); }
    Whole least() const { return most() ^ constant(UINT64_MAX); }
    Whole is_negative() const { return *this < constant(0); }

    Whole operator+(const Whole& b) const { return with(Operator::add, b); }
    Whole operator-(const Whole& b) const { return with(Operator::subtract, b); }
    Whole operator*(const Whole& b) const { return with(Operator::multiply, b); }
    Whole operator&(const Whole& b) const { return with(Operator::bit_and, b); }
    Whole operator|(const Whole& b) const { return with(Operator::bit_or, b); }
    Whole operator^(const Whole& b) const { return with(Operator::bit_xor, b); }
    Whole operator<(const Whole& b) const { return with(Operator::less, b); }
    Whole operator<<(std::size_t count) const { return with(Operator::shift_left, constant(count)); }
    Whole operator>>(std::size_t count) const { return with(Operator::shift_right, constant(count)); }
};

using Wholes = std::vector<Whole>;

Whole either_of(const Whole& condition, const Whole& yes, const Whole& no) {
    return yes.with(yes.numbers->select(condition.number.low, yes.number, no.number));
}

/// The library's function of these, with the first one's type.
Whole by_routine(const std::string& name, const Wholes& x) {
    Parts operands;
    for (const Whole& each : x) operands.push_back(each.number);
    return x[0].with(x[0].numbers->call(x[0].number.type, name, operands));
}

Whole difference_of(const Whole& a, const Whole& b) {
    const Whole is_less = a < b;
    const Whole down = a - b;
    return either_of(is_less, b - a, down).without_sign();
}

/// The sum or the difference. It has overflowed if it moved the wrong way from `a`.
Whole saturated(Operator op, const Whole& a, const Whole& b) {
    const Whole result = a.with(op, b);
    const Whole turned = op == Operator::add ? result < a : a < result;
    const Whole is_negative = b.is_negative();
    const Whole end = op == Operator::add ? either_of(is_negative, a.least(), a.most())
                                          : either_of(is_negative, a.most(), a.least());
    return either_of(turned ^ is_negative, end, result);
}

Whole high_half(const Wholes& x) {
    if (x[0].bits() == 64) return by_routine("cl_mul_hi", {x[0], x[1]});
    if (x[0].bits() == 32) return by_routine("high_word_of_product", {x[0], x[1]});
    const Whole a = x[0].widened();
    return (a * x[1].widened() >> x[0].bits()).as(x[0].number.type);
}

/// The whole result has a high and a low half. It fits if the high one only extends the low one.
Whole saturated_mad(const Wholes& x) {
    const auto extension = [](const Whole& a) { return a.has_sign() ? a >> (a.bits() - 1) : a.constant(0); };
    const Whole low = x[0] * x[1] + x[2];
    const Whole addend = x[2].without_sign();
    const Whole carry = (low.without_sign() < addend).as(low.number.type);
    Whole high = high_half(x) + carry;
    high = high + extension(x[2]);
    const Whole end = either_of(high.is_negative(), low.least(), low.most());
    return either_of(high.with(Operator::equal, extension(low)), low, end);
}

Whole rotated(const Wholes& x) {
    const Whole bits = x[0].without_sign();
    const Whole count = x[1].without_sign();
    const Whole left = bits.with(Operator::shift_left, count);
    return (left | bits.with(Operator::shift_right, count.constant(0) - count)).as(x[0].number.type);
}

/// Counts bits of `a` in a uint or a ulong, which has `spare` more zeros.
Whole counted(const std::string& routine, const Whole& a, std::size_t spare) {
    const Whole bits = a.without_sign().as(a.bits() == 64 ? ir::Type::u64 : ir::Type::u32);
    return (by_routine(routine, {bits}) - bits.constant(spare)).as(a.number.type);
}

Whole joined(const Wholes& x) {
    const Whole high = x[0].widened() << x[0].bits();
    return high | x[1].as(high.number.type);
}

struct IntegerFunction {
    std::string_view name;
    Whole (*of)(const Wholes& x);
};

// `mul24` is only defined for factors of 24 bits, whose plain product is right.
constexpr std::array<IntegerFunction, 15> integer_functions = {{
    {"abs", [](const Wholes& x) { return difference_of(x[0], x[0].constant(0)); }},
    {"abs_diff", [](const Wholes& x) { return difference_of(x[0], x[1]); }},
    {"add_sat", [](const Wholes& x) { return saturated(Operator::add, x[0], x[1]); }},
    {"sub_sat", [](const Wholes& x) { return saturated(Operator::subtract, x[0], x[1]); }},
    {"hadd", [](const Wholes& x) { return (x[0] & x[1]) + ((x[0] ^ x[1]) >> 1); }},
    {"rhadd", [](const Wholes& x) { return (x[0] | x[1]) - ((x[0] ^ x[1]) >> 1); }},
    {"clz",
     [](const Wholes& x) { return counted("cl_clz", x[0], 32 - std::min<std::size_t>(x[0].bits(), 32)); }},
    {"popcount", [](const Wholes& x) { return counted("cl_popcount", x[0], 0); }},
    {"mul_hi", high_half},
    {"mad_hi", [](const Wholes& x) { return high_half(x) + x[2]; }},
    {"mad_sat", saturated_mad},
    {"rotate", rotated},
    {"upsample", joined},
    {"mul24", [](const Wholes& x) { return x[0] * x[1]; }},
    {"mad24", [](const Wholes& x) { return x[0] * x[1] + x[2]; }},
}};

}  // namespace

Parts on_integers(const Call& call) {
    const IntegerFunction& function =
        *std::ranges::find(integer_functions, call.name.stem, &IntegerFunction::name);
    return call.each_lane([&](const Parts& operands) {
        Wholes wholes;
        for (const Number& operand : operands) wholes.push_back({&call.numbers, operand});
        return function.of(wholes).number;
    });
}

}  // namespace fragpu::compiler::clc::code

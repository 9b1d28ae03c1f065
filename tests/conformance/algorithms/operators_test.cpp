// What each operator and function of an expression computes.
#include "conformance/algorithms/checks.hpp"

namespace fragpu::algorithm_tests {
namespace {

/// Evaluates each of the expressions. They share one shader, since compiling is most of a test's time.
template <class T>
std::vector<std::vector<T>> read_each(const std::vector<Expression<T>>& expressions) {
    std::vector<std::vector<T>> results;
    const int choices = static_cast<int>(expressions.size());
    for (int wanted = 0; wanted < choices; ++wanted) {
        const auto selector = gpu().alloc({wanted});
        Expression<T> chosen = expressions[0];
        for (int choice = 1; choice < choices; ++choice) {
            chosen = where(selector == choice, expressions[static_cast<std::size_t>(choice)], chosen);
        }
        results.push_back(chosen.read());
    }
    return results;
}

/// Every ordered pair of some values, on the host and on the device.
template <class T>
class OperandPairs {
public:
    template <class Result>
    struct Operation {
        std::string_view text;
        Expression<Result> on_device;
        Result (*on_host)(T, T);
        double tolerance = 0;
    };

    explicit OperandPairs(const std::vector<T>& values) {
        for (const T left : values) {
            lefts_.insert(lefts_.end(), values.size(), left);
            rights_.insert(rights_.end(), values.begin(), values.end());
        }
        a = gpu().alloc(lefts_);
        b = gpu().alloc(rights_);
    }

    template <class Result = T>
    void expect(const std::vector<Operation<Result>>& operations) const {
        std::vector<Expression<Result>> expressions;
        expressions.reserve(operations.size());
        for (const auto& operation : operations) expressions.push_back(operation.on_device);
        const auto results = read_each(expressions);
        for (std::size_t which = 0; which < operations.size(); ++which) {
            const auto& operation = operations[which];
            for (std::size_t at = 0; at < lefts_.size(); ++at) {
                expect_number(concat(to_string(element_traits<T>::type), ' ', operation.text,
                                     " with a = ", lefts_[at], ", b = ", rights_[at]),
                              results[which].at(at), operation.on_host(lefts_[at], rights_[at]),
                              operation.tolerance);
            }
        }
    }

    GPUMemory<T> a;
    GPUMemory<T> b;

private:
    std::vector<T> lefts_;
    std::vector<T> rights_;
};

template <class T>
std::vector<T> edge_operands() {
    using Limits = std::numeric_limits<T>;
    if constexpr (std::is_integral_v<T>) {
        std::vector<T> values = {Limits::min(), Limits::max(), Limits::max() / 2 + 1};
        for (const int value :
             {0, 1, 2, 3, 7, 8, 31, 32, 33, 91, 200, 16'777'217, 821'892'087, -1, -3, -7, -32})
            values.push_back(static_cast<T>(value));
        return values;
    } else {
        const T below_half = std::nextafter(T{0.5}, T{0});
        const T odd_without_fraction = 1 / Limits::epsilon() + 1;
        return {0,    -T{0}, 1, 1 + Limits::epsilon(), -1,    0.5,      -0.5,      below_half, 1.5, 2.5,
                -2.5, -2.75, 3, odd_without_fraction,  -1e10, infinity, -infinity, nan};
    }
}

template <class T>
T c_quotient(T a, T b) {
    return b == 0 ? T{0} : static_cast<T>(std::int64_t{a} / std::int64_t{b});
}

template <class T>
T c_remainder(T a, T b) {
    return b == 0 ? a : static_cast<T>(std::int64_t{a} % std::int64_t{b});
}

std::int64_t shift_count(std::int64_t count) { return count < 0 || count > 32 ? 32 : count; }

template <class T>
void expect_integer_operators() {
    const OperandPairs<T> pairs(edge_operands<T>());
    const auto& a = pairs.a;
    const auto& b = pairs.b;
    using Wide = decltype(+T{});
    pairs.template expect<Wide>({
        {"a + b", a + b, [](T x, T y) { return wrapping_sum<Wide>(x, y); }},
        {"a - b", a - b, [](T x, T y) { return static_cast<Wide>(std::int64_t{x} - y); }},
        {"a * b", a * b, [](T x, T y) { return wrapping_product<Wide>(x, y); }},
        {"a << b", a << b,
         [](T x, T y) { return static_cast<Wide>(static_cast<std::uint64_t>(x) << shift_count(y)); }},
        {"-a", -a, [](T x, T) { return static_cast<Wide>(-std::int64_t{x}); }},
    });
    pairs.expect({
        {"a / b", a / b, c_quotient<T>},
        {"a % b", a % b, c_remainder<T>},
        {"a & b", a & b, [](T x, T y) { return static_cast<T>(x & y); }},
        {"a | b", a | b, [](T x, T y) { return static_cast<T>(x | y); }},
        {"a ^ b", a ^ b, [](T x, T y) { return static_cast<T>(x ^ y); }},
        {"a >> b", a >> b, [](T x, T y) { return static_cast<T>(std::int64_t{x} >> shift_count(y)); }},
        {"abs(a)", abs(a), [](T x, T) { return static_cast<T>(std::abs(std::int64_t{x})); }},
        {"min(a, b)", min(a, b), [](T x, T y) { return std::min(x, y); }},
        {"max(a, b)", max(a, b), [](T x, T y) { return std::max(x, y); }},
    });
}

TEST(Operators, IntegersWrapAndDivideAsInC) {
    expect_integer_operators<std::int32_t>();
    expect_integer_operators<std::uint32_t>();
    expect_integer_operators<std::uint8_t>();
}

TEST(Operators, BytesArePromotedAsInCpp) {
    using Byte = std::uint8_t;
    const OperandPairs<Byte> pairs({0, 1, 3, 100, 128, 200, 255});
    const auto& a = pairs.a;
    const auto& b = pairs.b;
    pairs.expect<int>({
        {"(a + b) / 2", (a + b) / 2, [](Byte x, Byte y) { return (x + y) / 2; }},
        {"(a * b) >> 1", (a * b) >> 1, [](Byte x, Byte y) { return (x * y) >> 1; }},
        {"a << 8 | b", a << 8 | b, [](Byte x, Byte y) { return x << 8 | y; }},
        {"abs(a - b)", abs(a - b), [](Byte x, Byte y) { return std::abs(x - y); }},
        {"300 - a - b", 300 - a - b, [](Byte x, Byte y) { return 300 - x - y; }},
        {"-a % 7", -a % 7, [](Byte x, Byte) { return -x % 7; }},
    });
}

TEST(Operators, TildeInvertsEveryBit) {
    EXPECT_EQ((~gpu().alloc({0, -1, INT32_MIN, 5})).read(), (Ints{-1, 0, INT32_MAX, -6}));
    EXPECT_EQ((~gpu().alloc({0U, 0xF0F0F0F0U})).read(), (Words{UINT32_MAX, 0x0F0F0F0F}));
}

template <class T>
void expect_real_operators() {
    const OperandPairs<T> pairs(edge_operands<T>());
    const auto& a = pairs.a;
    const auto& b = pairs.b;
    constexpr double few_ulps = 4 * std::numeric_limits<T>::epsilon();
    pairs.expect({
        {"a + b", a + b, [](T x, T y) { return x + y; }},
        {"a - b", a - b, [](T x, T y) { return x - y; }},
        {"a * b", a * b, [](T x, T y) { return x * y; }},
        {"a / b", a / b, [](T x, T y) { return x / y; }, few_ulps},
        {"-a", -a, [](T x, T) { return -x; }},
        {"abs(a)", abs(a), [](T x, T) { return std::abs(x); }},
        {"min(a, b)", min(a, b), [](T x, T y) { return std::isnan(y) ? y : std::min(x, y); }},
        {"max(a, b)", max(a, b), [](T x, T y) { return std::isnan(y) ? y : std::max(x, y); }},
        {"clamp(a, -1, 2)", clamp(a, -1, 2), [](T x, T) { return std::clamp<T>(x, -1, 2); }},
        {"floor(a)", floor(a), [](T x, T) { return std::floor(x); }},
        {"ceil(a)", ceil(a), [](T x, T) { return std::ceil(x); }},
        {"trunc(a)", trunc(a), [](T x, T) { return std::trunc(x); }},
        {"round(a)", round(a), [](T x, T) { return std::round(x); }},
        {"sqrt(a)", sqrt(a), [](T x, T) { return std::sqrt(x); }, few_ulps},
        {"isnan(a)", cast<T>(isnan(a)), [](T x, T) -> T { return std::isnan(x); }},
        {"isinf(a)", cast<T>(isinf(a)), [](T x, T) -> T { return std::isinf(x); }},
    });
}

TEST(Operators, RealsGiveCsResults) {
    expect_real_operators<float>();
    expect_real_operators<double>();
}

TEST(Operators, FloatsAreComputedAsWritten) {
    const auto a = gpu().alloc<float>({1, nan, infinity});
    const auto b = gpu().alloc<float>({1e-8F, 1, 1});
    expect_numbers<float>("what a sum loses", (b - ((a + b) - a)).read(), {1e-8F, nan, nan});
    expect_numbers<float>("a - a", (a - Expression(a)).read(), {0, nan, nan});
    expect_numbers<float>("a choice", where(a < b, b, a).read(), {1, nan, infinity});
    EXPECT_EQ(count((a + b) - a == 0), 1U);
}

TEST(Operators, MathsIsAsAccurateAsInAKernel) {
    const OperandPairs<float> pairs({0.3F, -0.7F, 1e-4F, 1.5F, -2, 3, -4, 50, 1e5F, infinity, nan});
    const auto& a = pairs.a;
    const auto& b = pairs.b;
    constexpr double bound = 16 * std::numeric_limits<float>::epsilon();
    pairs.expect({
        {"exp(a)", exp(a), [](float x, float) { return std::exp(x); }, bound},
        {"exp2(a)", exp2(a), [](float x, float) { return std::exp2(x); }, bound},
        {"log(a)", log(a), [](float x, float) { return std::log(x); }, bound},
        {"log2(a)", log2(a), [](float x, float) { return std::log2(x); }, bound},
        {"pow(a, b)", pow(a, b), [](float x, float y) { return std::pow(x, y); }, bound},
        {"sin(a)", sin(a), [](float x, float) { return std::sin(x); }, bound},
        {"cos(a)", cos(a), [](float x, float) { return std::cos(x); }, bound},
        {"tan(a)", tan(a), [](float x, float) { return std::tan(x); }, bound},
        {"asin(a)", asin(a), [](float x, float) { return std::asin(x); }, bound},
        {"acos(a)", acos(a), [](float x, float) { return std::acos(x); }, bound},
        {"atan(a)", atan(a), [](float x, float) { return std::atan(x); }, bound},
        {"atan2(a, b)", atan2(a, b), [](float x, float y) { return std::atan2(x, y); }, bound},
        {"sinh(a)", sinh(a), [](float x, float) { return std::sinh(x); }, bound},
        {"cosh(a)", cosh(a), [](float x, float) { return std::cosh(x); }, bound},
        {"tanh(a)", tanh(a), [](float x, float) { return std::tanh(x); }, bound},
    });
}

TEST(Operators, OnlyNotEqualHoldsForANaN) {
    for_each_number_type([]<class T>(T) {
        using Bit = std::uint8_t;
        const OperandPairs<T> pairs(edge_operands<T>());
        const auto& a = pairs.a;
        const auto& b = pairs.b;
        const Expression<T> also_a = a;
        pairs.template expect<Bit>({
            {"a == b", a == b, [](T x, T y) -> Bit { return x == y; }},
            {"a != b", a != b, [](T x, T y) -> Bit { return x != y; }},
            {"a < b", a < b, [](T x, T y) -> Bit { return x < y; }},
            {"a <= b", a <= b, [](T x, T y) -> Bit { return x <= y; }},
            {"a > b", a > b, [](T x, T y) -> Bit { return x > y; }},
            {"a >= b", a >= b, [](T x, T y) -> Bit { return x >= y; }},
            // A compiler that ignores NaN would simplify these.
            {"a != a", a != also_a, [](T x, T) -> Bit { return std::isnan(x); }},
            {"!(a < b)", !(a < b), [](T x, T y) -> Bit { return !std::isless(double(x), double(y)); }},
        });
    });
}

TEST(Operators, AnyByteButZeroIsTrue) {
    using Byte = std::uint8_t;
    const OperandPairs<Byte> pairs({0, 1, 2, 128, 255});
    const Expression<Byte> a = pairs.a;
    const auto& b = pairs.b;
    pairs.expect({
        {"a && b", a && b, [](Byte x, Byte y) -> Byte { return x != 0 && y != 0; }},
        {"b || a", b || a, [](Byte x, Byte y) -> Byte { return x != 0 || y != 0; }},
        {"!a", !a, [](Byte x, Byte) -> Byte { return x == 0; }},
        {"where(a, b, 9)", where(a, b, 9), [](Byte x, Byte y) -> Byte { return x != 0 ? y : 9; }},
    });
}

TEST(Operators, WhereIgnoresTheSideThatItDoesNotTake) {
    const auto mask = gpu().alloc(Masks{1, 0, 7, 0});
    EXPECT_EQ(
        where(mask, gpu().alloc<float>({1, nan, 3, infinity}), gpu().alloc<float>({nan, 2, -infinity, 4}))
            .read(),
        counting(4));
    EXPECT_EQ(where(mask, 16'777'217, -1).read(), (Ints{16'777'217, -1, 16'777'217, -1}));
    EXPECT_EQ(where(mask, 1, 2.5F).read(), (Floats{1, 2.5F, 1, 2.5F}));
}

template <class To, class From>
To saturating_cast(From value) {
    if constexpr (std::is_integral_v<To> && std::is_floating_point_v<From>) {
        if (std::isnan(value)) return 0;
        return static_cast<To>(
            std::clamp<double>(value, std::numeric_limits<To>::min(), std::numeric_limits<To>::max()));
    } else {
        return static_cast<To>(value);
    }
}

template <class T>
std::vector<T> cast_operands() {
    const Doubles values = {0,
                            0.75,
                            -0.75,
                            1.5,
                            -1.5,
                            254.9,
                            255.5,
                            256,
                            300,
                            -129,
                            16'777'217,
                            2'147'483'520,
                            2'147'483'647,
                            2'147'483'648,
                            -2'147'483'648,
                            -2'147'483'904,
                            3e9,
                            4'294'967'040,
                            4'294'967'295,
                            4'294'967'296,
                            1e18,
                            -1e18};
    std::vector<T> operands;
    operands.reserve(values.size() + 3);
    for (const double value : values)
        operands.push_back(std::is_integral_v<T> ? static_cast<T>(static_cast<std::int64_t>(value))
                                                 : saturating_cast<T>(value));
    for (const float value : {infinity, -infinity, nan}) operands.push_back(saturating_cast<T>(value));
    return operands;
}

TEST(Operators, CastsConvertAsStaticCastAndFloatsSaturate) {
    for_each_number_type([]<class To>(To) {
        std::vector<std::string> names;
        std::vector<Expression<To>> casts;
        std::vector<std::vector<To>> expected;
        for_each_number_type([&]<class From>(From) {
            const std::vector<From> operands = cast_operands<From>();
            names.push_back(
                label<From>(concat("cast to ", to_string(element_traits<To>::type)), operands.size()));
            casts.push_back(cast<To>(gpu().alloc(operands)));
            expected.emplace_back();
            for (const From operand : operands) expected.back().push_back(saturating_cast<To>(operand));
        });
        const auto found = read_each(casts);
        for (std::size_t which = 0; which < casts.size(); ++which)
            expect_numbers(names[which], found[which], expected[which]);
    });
}

TEST(Operators, AHostNumberTakesTheArraysType) {
    EXPECT_EQ((16'777'217 - gpu().alloc({91, -7, 7}) / 2LL % 7).read(),
              (Ints{16'777'214, 16'777'220, 16'777'214}));
    EXPECT_EQ((gpu().alloc({1U, 300'000'000U}) + 4'000'000'001).read(), (Words{4'000'000'002, 5'032'705}));

    const auto tenths = gpu().alloc({0.1F, 0.2F, nan});
    EXPECT_EQ((tenths == 0.1).read(), (Masks{1, 0, 0}));
    EXPECT_EQ((tenths == nan).read(), (Masks{0, 0, 0}));
    EXPECT_EQ((gpu().alloc({1.0, 3.0}) * 0.1).read(), (Doubles{0.1, 3 * 0.1}));
}

template <class Number>
void apply_every_assignment(Number& value) {
    value += 1000;
    value -= 7;
    value *= 37;
    value /= 5;
    value %= 4099;
    value <<= 3;
    value |= 0x105;
    value &= 0x7FF3;
    value ^= 0x5A5;
    value >>= 1;
}

TEST(Operators, EachHasItsAssignment) {
    Ints values = {0, 1, 12'345, -54'321, 99};
    Expression<std::int32_t> expression = gpu().alloc(values);
    apply_every_assignment(expression);
    for (std::int32_t& value : values) apply_every_assignment(value);
    EXPECT_EQ(expression.read(), values);
}

TEST(Overloads, WinOverTheStandardLibrarys) {
    using std::clamp, std::max, std::min;
    const auto x = gpu().alloc({1, 5});
    const auto y = gpu().alloc({3, 2});
    EXPECT_EQ((min(x, y) * 100 + max(x, y) * 10 + clamp(x, y, y)).read(), (Ints{133, 252}));
}

}  // namespace
}  // namespace fragpu::algorithm_tests

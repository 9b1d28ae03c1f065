// The functions that have one right answer, against the host's. Those written once for both run on doubles
// too.
#include <bit>
#include <cmath>
#include <limits>

#include "sampling.hpp"
#include "suite.hpp"

namespace fragpu {
namespace {

template <class T>
struct ExactFunction {
    std::string call;  ///< Of x, y and z. It may use the variables `T whole` and `int count`.
    T (*reference)(T x, T y, T z);
};

template <class T>
struct Triples {
    std::vector<T> xs, ys, zs;

    void add(T x, T y, T z) {
        xs.push_back(x);
        ys.push_back(y);
        zs.push_back(z);
    }
};

template <class T>
std::vector<T> edge_values() {
    using Real = std::numeric_limits<T>;
    std::vector<T> values;
    for (const T value : {T{0}, Real::infinity(), Real::quiet_NaN(), Real::min(), Real::max(), T{0.5},
                          std::nextafter(T{0.5}, T{0}), T{1}, T{2.5}, T{7}, T{1e9}, T{0x1p31}, T{0x1p64},
                          1 / Real::epsilon() - T{0.5}, 1 / Real::epsilon() + 1}) {
        values.insert(values.end(), {value, -value});
    }
    return values;
}

/// A normal number, with few or many bits, near 1 or anywhere in a float's range.
template <class T>
T any_normal(Random& random) {
    const int bits = random.pick({1, 3, 12, 24});
    const auto significand = static_cast<T>((random.bits() | 0x80000000U) >> (32 - bits));
    const int exponent = random.one_in(3) ? random.between(-125, 128) : random.between(-3, 26);
    return std::ldexp(random.one_in(2) ? significand : -significand, exponent - bits);
}

/// Every triple of edge values, and random ones. A z near -x * y, or far below it, is the hardest for fma.
template <class T>
Triples<T> normal_triples() {
    Triples<T> triples;
    const std::vector<T> edges = edge_values<T>();
    for (const T x : edges) {
        for (const T y : edges) {
            for (const T z : edges) triples.add(x, y, z);
        }
    }
    Random random(1);
    for (std::size_t round = 0; round < 8192 * effort(); ++round) {
        const T x = any_normal<T>(random);
        const T y = any_normal<T>(random);
        for (const T z : {any_normal<T>(random), -x * y, std::ldexp(x * y, -random.between(20, 70))})
            triples.add(x, y, std::isnormal(z) ? z : 1);
    }
    return triples;
}

enum class Match : std::uint8_t { bits, bits_or_flushed, value };

template <class T>
bool matches(Match match, T found, T expected) {
    if (std::isnan(expected)) return std::isnan(found);
    if (match == Match::bits_or_flushed && found == 0 && std::fpclassify(expected) == FP_SUBNORMAL)
        return true;
    return found == expected && (match == Match::value || std::signbit(found) == std::signbit(expected));
}

template <class T>
void expect_exact(const std::vector<ExactFunction<T>>& functions, Match match,
                  const Triples<T>& triples = normal_triples<T>()) {
    const std::string type = std::is_same_v<T, float> ? "float" : "double";
    for (const auto& [call, reference] : functions) {
        const std::vector<T> found = run<T>(
            concat(type, " xs[], ", type, " ys[], ", type, " zs[]"),
            concat(type, " gpu(int i) { ", type,
                   " x = xs(i), y = ys(i), z = zs(i), whole; int count; return ", type, "((", call, ")); }"),
            triples.xs.size(), {{"xs", triples.xs}, {"ys", triples.ys}, {"zs", triples.zs}});
        for (std::size_t at = 0; at < found.size(); ++at) {
            const T expected = reference(triples.xs[at], triples.ys[at], triples.zs[at]);
            if (matches(match, found[at], expected)) continue;
            ADD_FAILURE() << concat(call, " of ", triples.xs[at], ", ", triples.ys[at], ", ", triples.zs[at],
                                    " is ", found[at], ", not ", expected);
            break;
        }
    }
}

template <class T>
int saturated(T x) {
    return std::isnan(x) ? 0 : static_cast<int>(std::clamp<double>(x, -0x1p31, 0x1p31 - 1));
}

template <class T>
T least(T a, T b) {
    return std::isnan(b) ? b : std::min(a, b);
}

template <class T>
T greatest(T a, T b) {
    return std::isnan(b) ? b : std::max(a, b);
}

template <class T>
class ExactReals : public testing::Test {};

using RealTypes = testing::Types<float, double>;
TYPED_TEST_SUITE(ExactReals, RealTypes);

TYPED_TEST(ExactReals, RoundAsInC) {
    using T = TypeParam;
    expect_exact<T>({{"ceil(x)", [](T x, T, T) { return std::ceil(x); }},
                     {"floor(x)", [](T x, T, T) { return std::floor(x); }},
                     {"round(x)", [](T x, T, T) { return std::round(x); }},
                     {"roundEven(x)", [](T x, T, T) { return std::rint(x); }},
                     {"i % 2 == 0 ? rint(x) : nearbyint(x)", [](T x, T, T) { return std::rint(x); }},
                     {"lround(x)", [](T x, T, T) { return static_cast<T>(saturated(std::round(x))); }},
                     {"lrint(x)", [](T x, T, T) { return static_cast<T>(saturated(std::rint(x))); }},
                     {"fract(x)", [](T x, T, T) { return x - std::floor(x); }},
                     {"modf(x, whole)", [](T x, T whole, T) { return std::modf(x, &whole); }},
                     {"modf(x, whole), whole", [](T x, T, T) { return std::trunc(x); }}},
                    Match::bits);
}

TYPED_TEST(ExactReals, ChoicesKeepANaNUnlessTheyAreCs) {
    using T = TypeParam;
    expect_exact<T>(
        {{"min(x, y)", [](T x, T y, T) { return least(x, y); }},
         {"max(x, y)", [](T x, T y, T) { return greatest(x, y); }},
         {"max(x, 0.0)", [](T x, T, T) { return greatest(x, T{0}); }},
         {"min(1.0, x)", [](T x, T, T) { return least(x, T{1}); }},
         {"clamp(x, y, z)", [](T x, T y, T z) { return least(greatest(x, y), z); }},
         {"clamp(x, 0.0, 1.0)", [](T x, T, T) { return least(greatest(x, T{0}), T{1}); }},
         {"fmin(x, y)", [](T x, T y, T) { return std::fmin(x, y); }},
         {"fmax(x, y)", [](T x, T y, T) { return std::fmax(x, y); }},
         {"fmax(x, 0.0)", [](T x, T, T) { return std::fmax(x, T{0}); }},
         {"sign(x)", [](T x, T, T) { return x == 0 || std::isnan(x) ? x : std::copysign(T{1}, x); }},
         {"step(x, y)", [](T x, T y, T) { return std::isunordered(x, y) ? x + y : static_cast<T>(y >= x); }},
         {"mix(x, y, signbit(z))", [](T x, T y, T z) { return std::signbit(z) ? y : x; }}},
        Match::value);
    expect_exact<T>({{"fdim(x, y)", [](T x, T y, T) { return std::fdim(x, y); }},
                     {"fabs(x)", [](T x, T, T) { return std::fabs(x); }}},
                    Match::bits_or_flushed);
}

TYPED_TEST(ExactReals, OnlyNotEqualHoldsOfANaN) {
    using T = TypeParam;
    const auto relations = [](T x, T y, T) {
        return static_cast<T>(x < y ? 0b100011 : x > y ? 0b101100 : x == y ? 0b011010 : 0b100000);
    };
    const auto c_relations = [](T x, T y, T) {
        return static_cast<T>(x < y ? 0b010011 : x > y ? 0b011100 : x == y ? 0b001010 : 0b100000);
    };
    expect_exact<T>(
        {{"int(lessThan(x, y)) + 2 * int(lessThanEqual(x, y)) + 4 * int(greaterThan(x, y)) + "
          "8 * int(greaterThanEqual(x, y)) + 16 * int(equal(x, y)) + 32 * int(notEqual(x, y))",
          relations},
         {"int(isless(x, y)) + 2 * int(islessequal(x, y)) + 4 * int(isgreater(x, y)) + "
          "8 * int(isgreaterequal(x, y)) + 16 * int(islessgreater(x, y)) + 32 * int(isunordered(x, y))",
          c_relations}},
        Match::bits);
}

float floored_remainder(float x, float y) {
    const float rest = std::fmod(x, y);
    return rest != 0 && (rest < 0) != (y < 0) ? rest + y : std::copysign(rest, y);
}

/// The sign and the last 7 bits of the whole number nearest to x / y. C's remquo promises only 3.
float last_bits_of_quotient(float x, float y, float /*z*/) {
    if (!std::isfinite(x) || !std::isfinite(y) || y == 0) return 0;
    const double reduced = std::fmod(double{x}, 128.0 * y);
    return static_cast<float>(std::lround((reduced - std::remainder(reduced, double{y})) / y) % 128);
}

TEST(ExactFloats, RemaindersHoldForAnyQuotient) {
    expect_exact<float>({{"fmod(x, y)", [](float x, float y, float) { return std::fmod(x, y); }},
                         {"mod(x, y)", [](float x, float y, float) { return floored_remainder(x, y); }},
                         {"mod(x, 7.0)", [](float x, float, float) { return floored_remainder(x, 7); }},
                         {"mod(x, 2.0)", [](float x, float, float) { return floored_remainder(x, 2); }},
                         {"remainder(x, y)", [](float x, float y, float) { return std::remainder(x, y); }},
                         {"remquo(x, y, count), count", last_bits_of_quotient}},
                        Match::bits_or_flushed);
}

/// Emscripten's fmaf rounds twice. The product is exact as a double, and a sum that is rounded to odd rounds
/// to the right float.
float fused(float x, float y, float z) {
    const double product = double{x} * y;
    const double sum = product + z;
    const double taken = sum - product;
    const double lost = (product - (sum - taken)) + (z - taken);
    const bool must_be_odd = std::isfinite(sum) && lost != 0 && (std::bit_cast<std::uint64_t>(sum) & 1U) == 0;
    return static_cast<float>(must_be_odd ? std::nextafter(sum, lost * HUGE_VAL) : sum);
}

TEST(ExactFloats, FmaRoundsOnce) { expect_exact<float>({{"fma(x, y, z)", fused}}, Match::bits_or_flushed); }

TEST(ExactFloats, AProductIsRoundedBeforeItsFractionIsTaken) {
    Triples<float> triples;
    for (int whole = 1; whole < 100; ++whole)
        triples.add(static_cast<float>(whole), 1 / static_cast<float>(whole), 0);
    expect_exact<float>({{"fract(x * y)", [](float x, float y, float) { return std::fmod(x * y, 1.0F); }},
                         {"mod(x * y, 1.0)", [](float x, float y, float) { return std::fmod(x * y, 1.0F); }}},
                        Match::bits, triples);
}

float kind_of_float(float x, float /*y*/, float /*z*/) {
    const int kind = std::isnan(x) ? 1 : std::isinf(x) ? 2 : std::isnormal(x) ? 12 : 4;
    return static_cast<float>(kind + (std::signbit(x) && !std::isnan(x) ? 16 : 0));
}

float exponent_by_frexp(float x, float /*y*/, float /*z*/) {
    int exponent = 0;
    if (std::isfinite(x)) std::frexp(x, &exponent);
    return static_cast<float>(exponent);
}

TEST(ExactFloats, PartsAreRightForDenormalsToo) {
    Triples<float> triples = normal_triples<float>();
    Random random(2);
    for (int round = 0; round < 4096; ++round) {
        const float tiny =
            std::ldexp(static_cast<float>(random.between(-0xFFFFFF, 0xFFFFFF)), random.between(-172, -140));
        triples.add(tiny, static_cast<float>(random.between(-30, 300)), tiny);
    }
    expect_exact<float>({{"int(isnan(x)) + 2 * int(isinf(x)) + 4 * int(isfinite(x)) + 8 * int(isnormal(x)) + "
                          "16 * int(signbit(x) && !isnan(x))",
                          kind_of_float},
                         {"copysign(x, y)", [](float x, float y, float) { return std::copysign(x, y); }},
                         {"nextafter(x, y)", [](float x, float y, float) { return std::nextafter(x, y); }},
                         {"frexp(x, count)",
                          [](float x, float, float) {
                              int exponent = 0;
                              return std::frexp(x, &exponent);
                          }},
                         {"frexp(x, count), count", exponent_by_frexp},
                         {"i % 2 == 0 ? ldexp(x, int(y)) : scalbn(x, int(y))",
                          [](float x, float y, float) { return std::ldexp(x, saturated(y)); }},
                         {"logb(x)", [](float x, float, float) { return std::logb(x); }},
                         {"ilogb(x)",
                          [](float x, float, float) {
                              return std::isnan(x) ? 0x1p31F : static_cast<float>(saturated(std::logb(x)));
                          }}},
                        Match::bits, triples);
}

}  // namespace
}  // namespace fragpu

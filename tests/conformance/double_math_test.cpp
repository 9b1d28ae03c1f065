// The maths functions of doubles against the host's long doubles. FRAGPU_TEST_EFFORT multiplies the
// arguments, and where doubles are emulated also the functions, each of which takes seconds to compile.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <limits>
#include <numbers>

#include "conformance/f64_pairs.hpp"
#include "conformance/sampling.hpp"
#include "conformance/suite.hpp"

namespace fragpu {
namespace {

using Long = long double;

struct DoubleFunction {
    std::string call;  ///< Of x, or of x and y. The int n is free for an `out` argument.
    Long (*reference)(Long, Long);
    double bound;  ///< In ULP.
    double reach;  ///< Most of what happens, happens within this of 0.
    /// Below this x, a result that is smaller than 16 is allowed the error of one that is 16.
    double cancels_below = -std::numeric_limits<double>::infinity();
};

double narrowed(Long x) { return static_cast<double>(x); }

Long floored_modulo(Long x, Long y) {
    const double rest = narrowed(std::fmod(x, y));
    return rest != 0 && std::signbit(x) != std::signbit(y) ? rest + narrowed(y) : std::copysign(rest, y);
}

Long frexp_sum(Long x, Long /*y*/) {
    int exponent = 0;
    const double fraction = std::frexp(narrowed(x), &exponent);
    return std::isfinite(x) ? fraction + exponent : x;
}

/// C promises only the last 3 bits.
Long remquo_bits(Long x, Long y) {
    int quotient = 0;
    return std::isnan(std::remquo(x, y, &quotient)) ? 0 : quotient % 8;
}

Long scaled_by(Long x, Long y) {
    return std::ldexp(narrowed(x), std::isnan(y) ? 0 : static_cast<int>(std::clamp<Long>(y, -1e9, 1e9)));
}

/// With OpenCL 1.2's bounds. It has none for lgamma.
const std::vector<DoubleFunction> double_functions = {
    {"sin(x)", [](Long x, Long) { return std::sin(x); }, 4, 100},
    {"cos(x)", [](Long x, Long) { return std::cos(x); }, 4, 100},
    {"tan(x)", [](Long x, Long) { return std::tan(x); }, 5, 100},
    {"asin(x)", [](Long x, Long) { return std::asin(x); }, 4, 1},
    {"acos(x)", [](Long x, Long) { return std::acos(x); }, 4, 1},
    {"atan(x)", [](Long x, Long) { return std::atan(x); }, 5, 10},
    {"atan2(x, y)", [](Long x, Long y) { return std::atan2(x, y); }, 6, 10},
    {"sinh(x)", [](Long x, Long) { return std::sinh(x); }, 4, 712},
    {"cosh(x)", [](Long x, Long) { return std::cosh(x); }, 4, 712},
    {"tanh(x)", [](Long x, Long) { return std::tanh(x); }, 5, 20},
    {"asinh(x)", [](Long x, Long) { return std::asinh(x); }, 4, 10},
    {"acosh(x)", [](Long x, Long) { return std::acosh(x); }, 4, 10},
    {"atanh(x)", [](Long x, Long) { return std::atanh(x); }, 5, 1},
    {"exp(x)", [](Long x, Long) { return std::exp(x); }, 3, 750},
    {"exp2(x)", [](Long x, Long) { return std::exp2(x); }, 3, 1080},
    {"exp10(x)", [](Long x, Long) { return std::pow(10.0L, x); }, 3, 330},
    {"expm1(x)", [](Long x, Long) { return std::expm1(x); }, 3, 50},
    {"log(x)", [](Long x, Long) { return std::log(x); }, 3, 10},
    {"log2(x)", [](Long x, Long) { return std::log2(x); }, 3, 10},
    {"log10(x)", [](Long x, Long) { return std::log10(x); }, 3, 10},
    {"log1p(x)", [](Long x, Long) { return std::log1p(x); }, 2, 10},
    {"pow(x, y)", [](Long x, Long y) { return std::pow(x, y); }, 16, 100},
    {"rsqrt(x)", [](Long x, Long) { return 1 / std::sqrt(x); }, 2, 10},
    {"cbrt(x)", [](Long x, Long) { return std::cbrt(x); }, 2, 10},
    {"hypot(x, y)", [](Long x, Long y) { return std::hypot(x, y); }, 4, 10},
    {"erf(x)", [](Long x, Long) { return std::erf(x); }, 16, 6},
    {"erfc(x)", [](Long x, Long) { return std::erfc(x); }, 16, 28},
    {"tgamma(x)", [](Long x, Long) { return std::tgamma(x); }, 16, 190},
    {"lgamma(x)", [](Long x, Long) { return std::lgamma(x); }, 16, 30, -2},  // NOLINT(concurrency-mt-unsafe)
    {"fmod(x, y)", [](Long x, Long y) { return std::fmod(x, y); }, 0, 100},
    {"mod(x, y)", floored_modulo, 0, 100},
    {"remainder(x, y)", [](Long x, Long y) { return std::remainder(x, y); }, 0, 100},
    {"(remquo(x, y, n), n % 8)", remquo_bits, 0, 100},
    {"frexp(x, n) + n", frexp_sum, 0, 10},
    {"ldexp(x, int(y))", scaled_by, 0, 1100},
    {"logb(x)", [](Long x, Long) { return std::logb(x); }, 0, 10},
    {"nextafter(x, y)", [](Long x, Long y) -> Long { return std::nextafter(narrowed(x), narrowed(y)); }, 0,
     10},
};

/// In units of the last place of `exact`, or of `least` if that is larger. A NaN, an infinity and the sign
/// must be right.
double double_ulps(double found, Long exact, Long least) {
    using Limits = std::numeric_limits<double>;
    if (std::isnan(exact) || std::isnan(found))
        return std::isnan(exact) && std::isnan(found) ? 0 : Limits::infinity();
    if (std::signbit(found) != std::signbit(exact)) return Limits::infinity();
    if (std::isinf(exact) || exact == 0) return found == exact ? 0 : Limits::infinity();
    const Long overflow = std::ldexp(1.0L, Limits::max_exponent);
    const Long capped = std::min(std::abs(exact), overflow);
    const int exponent = std::min(std::ilogb(std::max(capped, least)), Limits::max_exponent - 1);
    return narrowed(std::ldexp(std::abs(std::min<Long>(std::abs(found), overflow) - capped), 52 - exponent));
}

/// Adds the arguments at which some function changes its method or its kind of result.
void add_turning_points(DoublePairs& points) {
    for (const double value :
         {0x1p-54, 0x1p-28, 0.75, std::numbers::pi / 4, std::numbers::pi, 2.5, 12.0, 27.2, 171.0,
          171.6243769563027, 184.0, 709.782712893384, 710.4758600739439, 745.13, 1024.0, 1074.0, 0x1p60,
          6381956970095103 * 0x1p797 /* nearest to k pi / 2 */}) {
        for (const double x : {std::nextafter(value, 0.0), value, std::nextafter(value, 2 * value)}) {
            points.a.insert(points.a.end(), {x, -x});
            points.b.insert(points.b.end(), {3, 3});
        }
    }
}

DoublePairs points_for(const DoubleFunction& function, Random& random) {
    DoublePairs points(2000, random.bits());
    add_turning_points(points);
    const auto add = [&](double x, double y) {
        points.a.push_back(x);
        points.b.push_back(y);
    };
    const auto within = [&](double reach) {
        return reach * (std::ldexp(static_cast<double>(random.below(1U << 26U)), -25) - 1) +
               reach * std::ldexp(random.bits(), -57);
    };
    const auto any_scale = [&](int least, int most) { return std::ldexp(1, random.between(least, most)); };
    for (std::size_t round = 0; round < 1000 * effort(); ++round) {
        add(within(function.reach), within(function.reach));
        add(within(function.reach), std::round(within(function.reach)));
        add(std::round(within(function.reach)) + within(any_scale(-60, 0)), within(1));
        add(within(2), within(2));
        add(within(any_scale(-70, 70)), within(1));
        add(std::round(within(any_scale(0, 40))) * std::numbers::pi / 2, within(1));
        // The exponent that takes a base to anywhere in the range, which is where pow is hardest.
        for (const double x : {std::abs(within(any_scale(-1000, 1000))), 1 + within(any_scale(-52, -1))})
            add(x, within(1080) / std::log2(x));
    }
    return points;
}

void expect_within_bound(const DoubleFunction& function, Random& random) {
    const DoublePairs points = points_for(function, random);
    const std::vector<double> found = run<double>(
        "double xs[], double ys[]",
        concat("double gpu(int i) { double x = xs(i), y = ys(i); int n; return ", function.call, "; }"),
        points.a.size(), {{"xs", points.a}, {"ys", points.b}});
    double worst = 0;
    std::size_t worst_at = 0;
    for (std::size_t at = 0; at < found.size(); ++at) {
        const Long least = points.a[at] < function.cancels_below ? 16 : std::numeric_limits<double>::min();
        const double error = double_ulps(found[at], function.reference(points.a[at], points.b[at]), least);
        if (error <= worst) continue;
        worst = error;
        worst_at = at;
    }
    std::printf("worst error of %s: %.2f ULP\n", function.call.c_str(), worst);
    EXPECT_LE(worst, function.bound) << function.call << " is " << found[worst_at] << " for "
                                     << points.a[worst_at] << " and " << points.b[worst_at];
}

TEST(DoubleMath, FunctionsAreWithinTheirBounds) {
    Random random(std::stoul(environment("FRAGPU_TEST_SEED").value_or("0")));
    constexpr std::size_t one_in = 8;
    std::size_t turn = random.below(one_in);
    for (const DoubleFunction& function : double_functions) {
        if (gpu().info().doubles || turn++ % one_in < effort()) expect_within_bound(function, random);
    }
}

TEST(DoubleMath, FmaRoundsOnce) {
    const GPUProgram program = gpu().program("double a[], double b[], double c[]",
                                             "double gpu(int i) { return fma(a(i), b(i), c(i)); }");
    for_each_seed(1, [&](Random& random) {
        const DoublePairs pairs(50'000, random.bits());
        std::vector<double> addends;
        for (std::size_t at = 0; at < pairs.a.size(); ++at) {
            const double product = pairs.a[at] * pairs.b[at];
            addends.push_back(
                random.pick({pairs.a[random.below(pairs.a.size())], -product, -std::nextafter(product, 0.0),
                             std::ldexp(product, random.between(-110, 60))}));
        }
        const std::vector<double> found =
            program.exec<double>(addends.size(), {{"a", pairs.a}, {"b", pairs.b}, {"c", addends}}).read();
        for (std::size_t at = 0; at < found.size(); ++at) {
            // musl's fma adds a zero after rounding, which loses the sign of a product that underflows.
            const bool is_product = addends[at] == 0 && pairs.a[at] != 0 && pairs.b[at] != 0;
            const double right =
                is_product ? pairs.a[at] * pairs.b[at] : std::fma(pairs.a[at], pairs.b[at], addends[at]);
            ASSERT_EQ(double_ulps(found[at], right, std::numeric_limits<double>::min()), 0)
                << found[at] << " for " << pairs.a[at] << " * " << pairs.b[at] << " + " << addends[at];
        }
    });
}

TEST(DoubleMath, WholePowersAreExact) {
    std::vector<double> bases;
    std::vector<double> exponents;
    std::vector<double> powers;
    for (std::int64_t base = -200; base <= 200; ++base) {
        std::int64_t power = 1;
        for (int exponent = 0; exponent <= 53 && std::abs(power) <= std::int64_t{1} << 53U; ++exponent) {
            bases.push_back(static_cast<double>(base));
            exponents.push_back(exponent);
            powers.push_back(static_cast<double>(power));
            power *= base;
        }
    }
    EXPECT_TRUE(
        same_bits(run<double>("double x[], double y[]", "double gpu(int i) { return pow(x(i), y(i)); }",
                              powers.size(), {{"x", bases}, {"y", exponents}}),
                  powers));
}

TEST(DoubleMath, FactorialsAreExact) {
    std::vector<double> factorials = {1};
    for (int n = 1; n <= 22; ++n) factorials.push_back(factorials.back() * n);
    EXPECT_TRUE(
        same_bits(run<double>("", "double gpu(int i) { return tgamma(double(i + 1)); }", 23), factorials));
}

// Each call takes 74 turns of the library's loop, so the sum is past llvmpipe's budget of 65,535.
TEST(DoubleMath, LoopsInsideFunctionsAreNeverCutSilently) {
    const GPUProgram program = gpu().program("double x", R"(
        double gpu(int i) {
            double sum = 0.0;
            for (int k = 1; k <= 1000; ++k) sum += fmod(x, ldexp(double(k), -1000));
            return ldexp(sum, 1000);
        })");
    double right = 0;
    for (int k = 1; k <= 1000; ++k) right += std::ldexp(std::fmod(1e300, std::ldexp(k, -1000)), 1000);
    try {
        EXPECT_EQ(program.exec<double>(1, {{"x", 1e300}}).read()[0], right);
    } catch (const Error& error) {
        EXPECT_EQ(error.code(), Errc::limit_exceeded) << error.what();
        std::printf("%s\n", error.what());
    }
}

TEST(DoubleMath, ConstantsAndVectorsTakeTheSameFunctions) {
    const std::vector<double> found = run<double>("double x", R"(
        const double pi = 4.0 * atan(1.0lf);
        double gpu(int i) { return dvec4(pi, sin(1e22lf), ldexp(dvec2(x, 3.0), ivec2(-1074, 2)))[i]; })",
                                                  4, {{"x", 1.0}});
    EXPECT_EQ(found[0], std::numbers::pi);
    EXPECT_DOUBLE_EQ(found[1], -0.8522008497671888);
    EXPECT_EQ(found[2], 0x1p-1074);
    EXPECT_EQ(found[3], 12);
}

}  // namespace
}  // namespace fragpu

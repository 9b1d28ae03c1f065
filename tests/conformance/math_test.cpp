// The accurate functions against the host's, in doubles. FRAGPU_MATH_SAMPLES asks for more arguments.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>
#include <limits>
#include <numbers>
#include <random>

#include "suite.hpp"

namespace fragpu {
namespace {

using Limits = std::numeric_limits<float>;
constexpr float infinity = Limits::infinity();

enum class Leeway : std::uint8_t {
    none,
    flushes_argument,    ///< A denormal x may be taken as zero.
    cancels_below_zero,  ///< For a negative x, errors are in the last place of 1 at least.
};

struct Function {
    std::string name;
    std::string call;  ///< Of x and y.
    double (*reference)(double, double);
    double bound;  ///< In ULP. It is OpenCL 1.2's, which has none for lgamma.
    float reach;   ///< Most of what happens, happens within this of 0.
    Leeway leeway = Leeway::none;
};

void PrintTo(const Function& function, std::ostream* out) {  // NOLINT(readability-identifier-naming)
    *out << function.call;
}

const std::vector<Function> elementary_functions = {
    {"sin", "sin(x)", [](double x, double) { return std::sin(x); }, 4, 100},
    {"cos", "cos(x)", [](double x, double) { return std::cos(x); }, 4, 100},
    {"tan", "tan(x)", [](double x, double) { return std::tan(x); }, 5, 100},
    {"asin", "asin(x)", [](double x, double) { return std::asin(x); }, 4, 1},
    {"acos", "acos(x)", [](double x, double) { return std::acos(x); }, 4, 1},
    {"atan", "atan(x)", [](double x, double) { return std::atan(x); }, 5, 10},
    {"atan2", "atan(x, y)", [](double x, double y) { return std::atan2(x, y); }, 6, 10},
    {"sinh", "sinh(x)", [](double x, double) { return std::sinh(x); }, 4, 90},
    {"cosh", "cosh(x)", [](double x, double) { return std::cosh(x); }, 4, 90},
    {"tanh", "tanh(x)", [](double x, double) { return std::tanh(x); }, 5, 10},
    {"exp", "exp(x)", [](double x, double) { return std::exp(x); }, 3, 105},
    {"exp2", "exp2(x)", [](double x, double) { return std::exp2(x); }, 3, 152},
    {"log", "log(x)", [](double x, double) { return std::log(x); }, 3, 10},
    {"log2", "log2(x)", [](double x, double) { return std::log2(x); }, 3, 10},
    {"pow", "pow(x, y)", [](double x, double y) { return std::pow(x, y); }, 16, 30},
};

const std::vector<Function> further_functions = {
    {"asinh", "asinh(x)", [](double x, double) { return std::asinh(x); }, 4, 10},
    // musl gives a number for a large negative argument.
    {"acosh", "acosh(x)", [](double x, double) { return x < 1 ? double{NAN} : std::acosh(x); }, 4, 10},
    {"atanh", "atanh(x)", [](double x, double) { return std::atanh(x); }, 5, 1},
    {"exp10", "exp10(x)", [](double x, double) { return std::pow(10.0, x); }, 3, 46},
    {"expm1", "expm1(x)", [](double x, double) { return std::expm1(x); }, 3, 90},
    {"log10", "log10(x)", [](double x, double) { return std::log10(x); }, 3, 10},
    {"log1p", "log1p(x)", [](double x, double) { return std::log1p(x); }, 2, 10},
    {"rsqrt", "rsqrt(x)", [](double x, double) { return 1 / std::sqrt(x); }, 2, 10, Leeway::flushes_argument},
    {"cbrt", "cbrt(x)", [](double x, double) { return std::cbrt(x); }, 2, 10},
    {"hypot", "hypot(x, y)", [](double x, double y) { return std::hypot(x, y); }, 4, 10},
    {"erf", "erf(x)", [](double x, double) { return std::erf(x); }, 16, 5, Leeway::flushes_argument},
    {"erfc", "erfc(x)", [](double x, double) { return std::erfc(x); }, 16, 11},
    {"tgamma", "tgamma(x)", [](double x, double) { return std::tgamma(x); }, 16, 43,
     Leeway::flushes_argument},
    {"lgamma", "lgamma(x)", [](double x, double) { return std::lgamma(x); }, 16, 20,
     Leeway::cancels_below_zero},
};

/// The error in units of the exact result's last place. A NaN, an infinity and the sign must be right.
double error_in_ulp(float found, double exact) {
    if (std::isnan(exact) || std::isnan(found)) return std::isnan(exact) && std::isnan(found) ? 0 : infinity;
    if (std::signbit(found) != std::signbit(exact)) return infinity;
    if (std::isinf(exact) || exact == 0) return found == exact ? 0 : infinity;
    if (found == 0 && std::abs(exact) < Limits::min()) return 0;  // A denormal may be flushed.
    const double overflow = std::ldexp(1.0, Limits::max_exponent);
    const double capped = std::min(std::abs(exact), overflow);
    const int exponent = std::clamp(std::ilogb(capped), Limits::min_exponent - 1, Limits::max_exponent - 1);
    return std::ldexp(std::abs(std::min<double>(std::abs(found), overflow) - capped), 23 - exponent);
}

double error_at(const Function& function, float x, float y, float found) {
    const double exact = function.reference(x, y);
    if (function.leeway == Leeway::cancels_below_zero && x < 0 && std::abs(exact) < 1 && !std::isnan(found))
        return std::abs(found - exact) / Limits::epsilon();
    const double error = error_in_ulp(found, exact);
    if (function.leeway != Leeway::flushes_argument || std::fpclassify(x) != FP_SUBNORMAL) return error;
    return std::min(error, error_in_ulp(found, function.reference(std::copysign(0.0, x), y)));
}

struct Points {
    Floats xs, ys;

    void add(float x, float y) {
        xs.push_back(x);
        ys.push_back(y);
    }
};

/// Every pair of the values at which some function changes its method or its kind of result.
Points special_points() {
    Floats values = {0, infinity, Limits::quiet_NaN(), Limits::denorm_min(), Limits::max()};
    for (const float value : {Limits::min(), 0x1p-13F,    0.5F,
                              0.625F,        0.70710678F, 1.0F,
                              1.5707964F,    2.0F,        3.0F,
                              3.1415927F,    50.0F,       87.33655F,
                              88.72284F,     89.415985F,  126.0F,
                              128.0F,        1e5F,        0x1p23F,
                              0x1p24F,       0x1p40F,     16367173.0F * 0x1p72F /* nearest to k pi / 2 */}) {
        values.insert(values.end(), {std::nextafter(value, 0.0F), value, std::nextafter(value, infinity)});
    }
    values.insert(values.end(), {0x1p-25F, 10.05F, 16, 21, 35.04F, 38.53184F, 41.5F, 0x1p30F});
    Points points;
    for (const float x : values) {
        for (const float y : values) {
            for (const float sign : {1.0F, -1.0F}) {
                points.add(sign * x, y);
                points.add(sign * x, -y);
            }
        }
    }
    return points;
}

Points random_points(const Function& function, std::mt19937& random) {
    const auto any = [&] { return std::bit_cast<float>(static_cast<std::uint32_t>(random())); };
    const auto within = [&](double reach) {
        return static_cast<float>(reach * (std::ldexp(static_cast<double>(random()), -31) - 1));
    };
    const auto any_scale = [&](float top) { return std::exp2(top - std::abs(within(24))); };
    // The exponent that takes a base to anywhere in the range, which is where pow is hardest.
    const auto exponent_for = [&](float x) { return within(130) / std::log2(std::abs(x)); };
    Points points;
    for (int round = 0; round < 1 << 13; ++round) {
        points.add(any(), any());
        points.add(within(function.reach), within(function.reach));
        points.add(within(function.reach), std::round(within(function.reach)));
        points.add(within(2), within(2));
        points.add(static_cast<float>(std::round(any_scale(24)) * std::numbers::pi / 2), any());
        for (const float x : {std::abs(any()), 1 + within(0.5), 1 + within(any_scale(0))})
            points.add(x, exponent_for(x));
    }
    return points;
}

struct Worst {
    double error = 0;
    float x = 0, y = 0, found = 0;

    void update(const Function& function, const Points& points, const Floats& results) {
        for (std::size_t at = 0; at < results.size(); ++at) {
            const double next = error_at(function, points.xs[at], points.ys[at], results[at]);
            if (next > error) *this = {next, points.xs[at], points.ys[at], results[at]};
        }
    }

    std::string where() const { return concat("x = ", x, ", y = ", y, " gives ", found); }
};

class Accuracy : public testing::TestWithParam<Function> {};

TEST_P(Accuracy, IsWithinOpenCLsBound) {
    const Function& function = GetParam();
    const GPUProgram program =
        gpu().program("float xs[], float ys[]",
                      concat("float gpu(int i) { float x = xs(i), y = ys(i); return ", function.call, "; }"));
    Worst worst;
    const auto check = [&](const Points& points) {
        worst.update(function, points,
                     program.exec(points.xs.size(), {{"xs", points.xs}, {"ys", points.ys}}).read());
        return points.xs.size();
    };
    check(special_points());
    std::mt19937 random(1);
    const std::uint64_t samples = std::stoull(environment("FRAGPU_MATH_SAMPLES").value_or("65536"));
    for (std::size_t done = 0; done < samples;) done += check(random_points(function, random));

    std::printf("worst error of %s: %.2f ULP, where %s\n", function.name.c_str(), worst.error,
                worst.where().c_str());
    EXPECT_LE(worst.error, function.bound) << worst.where();
}

const auto name_of_test = [](const auto& test) { return test.param.name; };
INSTANTIATE_TEST_SUITE_P(Math, Accuracy, testing::ValuesIn(elementary_functions), name_of_test);
INSTANTIATE_TEST_SUITE_P(FurtherMath, Accuracy, testing::ValuesIn(further_functions), name_of_test);

class AccuracyOfVectors : public testing::TestWithParam<Function> {};

// The kernel's own values are highp, so that only the function's insides could lose precision.
TEST_P(AccuracyOfVectors, HoldsAtLowPrecision) {
    const Function& function = GetParam();
    const std::string source =
        concat("#define F(x, y) ", function.call,
               "\nhighp float gpu(int i) {\n"
               "    highp vec4 x = vec4(0.5, 0.25, xs(i), 0.75), y = vec4(1.5, 2.5, ys(i), 3.5);\n"
               "    highp vec2 two = F(x.xz, y.xz);\n"
               "    highp vec3 three = F(x.xyz, y.xyz);\n"
               "    highp vec4 four = F(x.wxyz, y.wxyz);\n"
               "    return i % 3 == 0 ? two.y : i % 3 == 1 ? three.z : four.w;\n}");
    const GPUProgram program = gpu().program("float xs[], float ys[]", source, {.precision = Precision::low});
    std::mt19937 random(2);
    const Points points = random_points(function, random);
    Worst worst;
    worst.update(function, points,
                 program.exec(points.xs.size(), {{"xs", points.xs}, {"ys", points.ys}}).read());
    EXPECT_LE(worst.error, function.bound) << worst.where();
}

INSTANTIATE_TEST_SUITE_P(Math, AccuracyOfVectors, testing::ValuesIn(elementary_functions), name_of_test);

TEST(Math, WorksOutsideGLSLsDomain) {
    // Literals take another way through the compiler than values from an array do.
    for (const char* one : {"1.0", "a(0)"}) {
        const Floats found = run("float a[]",
                                 concat("float gpu(int i) { float one = ", one,
                                        "; return vec4(pow(-2.0 * one, 3.0), pow(-4.0 * one, 1.5),"
                                        " tanh(50.0 * one), pow(-3.0 * one, 2.0))[i]; }"),
                                 4, {{"a", Floats{1}}});
        EXPECT_EQ(found[0], -8) << one;
        EXPECT_TRUE(std::isnan(found[1])) << one;
        EXPECT_EQ(found[2], 1) << one;
        EXPECT_EQ(found[3], 9) << one;
    }
}

TEST(Math, WholePowersAreExact) {
    Points points;
    Floats expected;
    for (int base = -4096; base <= 4096; ++base) {
        for (int power = 0; power <= 24 && std::abs(std::pow(base, power)) <= 0x1p24; ++power) {
            points.add(static_cast<float>(base), static_cast<float>(power));
            expected.push_back(static_cast<float>(std::pow(base, power)));
        }
    }
    EXPECT_TRUE(same_bits(run("float x[], float y[]", "float gpu(int i) { return pow(x(i), y(i)); }",
                              expected.size(), {{"x", points.xs}, {"y", points.ys}}),
                          expected));
}

TEST(Math, PowersOfTwoAreExact) {
    EXPECT_EQ(run("", "float gpu(int i) { return log2(exp2(float(i - 126))); }", 254),
              counting(254, -126.0F));
}

TEST(Math, WholeResultsOfWholeArgumentsAreExact) {
    const auto found = run<Vec4>(
        "", "vec4 gpu(int i) { return vec4(tgamma(i + 1), exp10(i), log10(exp10(i)), cbrt(i * i * i)); }",
        11);
    float factorial = 1;
    float power = 1;
    for (std::size_t at = 0; at < found.size(); ++at) {
        const auto whole = static_cast<float>(at);
        EXPECT_EQ(found[at], (Vec4{factorial, power, whole, whole}));
        factorial *= whole + 1;
        power *= 10;
    }
}

TEST(Math, SurroundingArithmeticChangesNothing) {
    // A compiler that saw through the functions' steps would merge these constants with theirs.
    const Floats xs = {0.3F, 1.5707964F, 3.0000002F, 20.7F, 41.0F};
    const auto found =
        run<Vec4>("float a[]",
                  "vec4 gpu(int i) { float x = a(i);"
                  " return vec4(sin(x * 2.0), exp(x * 2.0), log(x * 0.5), pow(x * 2.0, 7.5)) * 4.0; }",
                  xs.size(), {{"a", xs}});
    for (std::size_t at = 0; at < xs.size(); ++at) {
        const double x = xs[at];
        EXPECT_LE(error_in_ulp(found[at][0], 4 * std::sin(x * 2)), 4) << x;
        EXPECT_LE(error_in_ulp(found[at][1], 4 * std::exp(x * 2)), 3) << x;
        EXPECT_LE(error_in_ulp(found[at][2], 4 * std::log(x / 2)), 3) << x;
        EXPECT_LE(error_in_ulp(found[at][3], 4 * std::pow(x * 2, 7.5)), 16) << x;
    }
}

TEST(Math, ConstantsAreWithinTheBoundsToo) {
    const Floats found = run("const float big",
                             "const vec4 c = vec4(acos(-1.0), sin(big), exp(80.0), pow(-1.7, 101.0));"
                             "float gpu(int i) { return c[i]; }",
                             4, {{"big", 1e5}});
    EXPECT_LE(error_in_ulp(found[0], std::numbers::pi), 4);
    EXPECT_LE(error_in_ulp(found[1], std::sin(1e5)), 4);
    EXPECT_LE(error_in_ulp(found[2], std::exp(80.0)), 3);
    EXPECT_LE(error_in_ulp(found[3], std::pow(double{-1.7F}, 101)), 16);
}

}  // namespace
}  // namespace fragpu

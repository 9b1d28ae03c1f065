// The maths that only OpenCL C has. tests/conformance has the rest of the library.
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include "compiler/analysis/cost.hpp"
#include "compiler/clc/host_item.hpp"
#include "compiler/clc/special_values.hpp"
#include "compiler/ir/validate.hpp"

namespace fragpu::compiler::clc {
namespace {

using Reals = std::vector<double>;

double value_of_call(HostItem& item, ir::Type type, std::string_view name, const Reals& values) {
    std::vector<Given> arguments;
    for (const double value : values)
        arguments.push_back(
            given(takes_an_int(name) && arguments.size() == 1 ? ir::Type::i32 : type, {value}));
    return ir::real_value(type, item.call(name, arguments).lanes.at(0));
}

class ClcMaths : public testing::TestWithParam<ir::Type> {
protected:
    static constexpr double inf = std::numeric_limits<double>::infinity();
    static constexpr double nan = std::numeric_limits<double>::quiet_NaN();

    static bool is_single() { return GetParam() == ir::Type::f32; }
    static double rounded(double value) {
        return ir::real_value(GetParam(), bits_of_real(GetParam(), value));
    }

    /// In units in the last place.
    static double error_of(double found, long double exact) {
        const int unit = std::ilogb(static_cast<double>(exact)) - (is_single() ? 23 : 52);
        return found == exact ? 0 : static_cast<double>(std::ldexp(std::fabs(found - exact), -unit));
    }

    Reals lanes_of(std::string_view name, const std::vector<Reals>& vectors) {
        std::vector<Given> arguments;
        arguments.reserve(vectors.size());
        for (const Reals& vector : vectors) arguments.push_back(given(GetParam(), vector));
        Reals lanes;
        for (const std::uint64_t bits : item.call(name, arguments).lanes)
            lanes.push_back(ir::real_value(GetParam(), bits));
        return lanes;
    }

    HostItem item{gl33_with_doubles};
};

TEST_P(ClcMaths, SpecialValuesAreTheSpecifications) {
    for (const Target& target : {gl33_with_doubles, es30}) {
        HostItem each_item(target);
        for (const SpecialValue& each : special_values()) {
            const double found = value_of_call(each_item, GetParam(), each.name, each.arguments);
            EXPECT_TRUE(is_same_real(found, each.expected))
                << each.name << '(' << join(each.arguments) << ") gave " << found;
        }
    }
}

TEST_P(ClcMaths, IsWithinTheSpecificationsBounds) {
    if (!is_single() && std::numeric_limits<long double>::digits < 64)
        GTEST_SKIP() << "the host has nothing wider than a double";
    constexpr long double pi = std::numbers::pi_v<long double>;
    std::mt19937 random(2);
    const auto share = [&] { return (static_cast<double>(random()) + 0.5) / 0x1p32; };
    const auto expect_near = [&](std::string_view name, const Reals& arguments, long double exact,
                                 double bound) {
        EXPECT_LE(error_of(value_of_call(item, GetParam(), name, arguments), exact), bound)
            << name << '(' << join(arguments) << ')';
    };
    const double octaves = is_single() ? 120 : 1000;
    for (int turn = 0; turn < 150; ++turn) {
        const double x = rounded(std::ldexp(2 * share() - 1, turn % 5 == 0 ? -turn / 2 : 0));
        const double far = rounded(x * 9);
        const long double sine = std::sin(pi * (far - std::rint(far))) * std::cos(pi * std::rint(far));
        const long double cosine = std::sin(pi * (0.5L - std::fabs(std::remainder(far, 2))));
        expect_near("asinpi", {x}, std::asin(1.0L * x) / pi, 5);
        expect_near("acospi", {x}, std::acos(1.0L * x) / pi, 5);
        expect_near("atanpi", {far}, std::atan(1.0L * far) / pi, 5);
        expect_near("atan2pi", {x, -0.25}, std::atan2(1.0L * x, -0.25L) / pi, 6);
        expect_near("sinpi", {far}, sine, 4);
        expect_near("cospi", {far}, cosine, 4);
        expect_near("tanpi", {far}, sine / cosine, 6);

        const double n = std::ceil(std::exp2(share() * 30.9)) * (turn % 2 == 0 ? 1 : -1);
        const double power = rounded(std::exp2((2 * share() - 1) * octaves));
        const double base = rounded(std::pow(power, 0.5 / n));
        expect_near("rootn", {power, n}, std::pow(1.0L * power, 1.0L / n), 16);
        expect_near("pown", {base, n}, std::pow(1.0L * base, 1.0L * n), 16);
    }
}

TEST_P(ClcMaths, EachNameMeansItsFunction) {
    const double x = 0.75, y = 1.25;
    // clang-format off
    const std::vector<SpecialValue> cases = {
        {"acos", {x}, std::acos(x)}, {"acosh", {y}, std::acosh(y)}, {"asin", {x}, std::asin(x)},
        {"asinh", {x}, std::asinh(x)}, {"atan", {x}, std::atan(x)}, {"atan2", {x, y}, std::atan2(x, y)},
        {"atanh", {x}, std::atanh(x)}, {"cbrt", {8}, 2}, {"ceil", {x}, 1}, {"copysign", {x, -1}, -x},
        {"cos", {x}, std::cos(x)}, {"cosh", {x}, std::cosh(x)}, {"erf", {x}, std::erf(x)},
        {"erfc", {x}, std::erfc(x)}, {"exp", {x}, std::exp(x)}, {"exp2", {3}, 8}, {"exp10", {2}, 100},
        {"expm1", {x}, std::expm1(x)}, {"fabs", {-x}, x}, {"fdim", {y, x}, 0.5}, {"floor", {y}, 1},
        {"fma", {2, 3, 4}, 10}, {"fmax", {x, y}, y}, {"fmin", {x, y}, x}, {"fmod", {-7, 4}, -3},
        {"hypot", {3, 4}, 5}, {"ldexp", {x, 2}, 3}, {"lgamma", {3}, std::log(2.0)}, {"log", {x}, std::log(x)},
        {"log2", {8}, 3}, {"log10", {100}, 2}, {"log1p", {x}, std::log1p(x)}, {"logb", {9}, 3},
        {"nextafter", {x, x}, x}, {"pow", {-2, 3}, -8}, {"remainder", {7, 4}, -1}, {"rsqrt", {4}, 0.5},
        {"sin", {x}, std::sin(x)}, {"sinh", {x}, std::sinh(x)}, {"sqrt", {9}, 3}, {"tan", {x}, std::tan(x)},
        {"tanh", {x}, std::tanh(x)}, {"tgamma", {4}, 6}, {"trunc", {-y}, -1}, {"smoothstep", {0, 2, 1}, 0.5},
        {"degrees", {std::numbers::pi}, 180}, {"radians", {180}, std::numbers::pi}, {"min", {x, y}, x},
        {"half_divide", {3, 4}, x}, {"half_recip", {4}, 0.25}, {"half_powr", {2, 3}, 8},
        {"native_exp2", {3}, 8},
    };
    // clang-format on
    for (const SpecialValue& each : cases) {
        if (!is_single() && each.name.find('_') != std::string_view::npos) continue;
        EXPECT_LE(error_of(value_of_call(item, GetParam(), each.name, each.arguments), each.expected), 4)
            << each.name;
    }
    EXPECT_EQ(item.call("ilogb", {given(GetParam(), {9, 0})}).lanes,
              given(ir::Type::i32, {3, INT32_MIN}).lanes);
    const Given made = item.call("nan", {given(is_single() ? ir::Type::u32 : ir::Type::u64, {5})});
    EXPECT_EQ(made.lanes, ir::Bits{is_single() ? 0x7FC00005 : 0x7FF8000000000005U});
}

TEST_P(ClcMaths, APointerGetsTheSecondResult) {
    struct Case {
        std::string_view name;
        Reals arguments;
        double returned, stored;
    };
    const double below_one = 1 - (is_single() ? 0x1p-24 : 0x1p-53);
    // clang-format off
    const std::vector<Case> cases = {
        {"fract", {-1.25}, 0.75, -2}, {"fract", {-1e-30}, below_one, -1}, {"fract", {-inf}, -0.0, -inf},
        {"fract", {-0.0}, -0.0, -0.0}, {"fract", {nan}, nan, nan}, {"modf", {-1.25}, -0.25, -1},
        {"modf", {inf}, 0, inf}, {"sincos", {0}, 0, 1}, {"frexp", {-48}, -0.75, 6}, {"frexp", {inf}, inf, 0},
        {"remquo", {-7, 2}, 1, -4}, {"remquo", {1, 0}, nan, 0}, {"lgamma_r", {2}, 0, 1},
        {"lgamma_r", {-2}, inf, 0}, {"lgamma_r", {0}, inf, 0},
    };
    // clang-format on
    const auto expect_both = [&](const Case& each, bool checks_returned) {
        const bool stores_ints = each.name == "frexp" || each.name == "remquo" || each.name == "lgamma_r";
        const ir::Type stored = stores_ints ? ir::Type::i32 : GetParam();
        std::vector<Given> arguments;
        for (const double value : each.arguments) arguments.push_back(given(GetParam(), {1, value}));
        arguments.push_back(pointer_into(Space::local, numbers(stored, 2)));
        const double returned = ir::real_value(GetParam(), item.call(each.name, arguments).lanes.at(1));
        const Number second = item.load({item.on.constant(ir::Type::u32, size_of(stored))}, stored);
        EXPECT_TRUE(!checks_returned || is_same_real(returned, each.returned))
            << each.name << each.arguments[0];
        EXPECT_TRUE(is_same_real(
            ir::real_value(ir::Type::f64, HostItem::known(item.on.convert(ir::Type::f64, second))),
            each.stored))
            << each.name << each.arguments[0];
    };
    for (const Case& each : cases) expect_both(each, true);
    expect_both({"lgamma_r", {-0.5}, 0, -1}, false);
    expect_both({"lgamma_r", {-1.5}, 0, 1}, false);
}

TEST_P(ClcMaths, LengthsNeitherOverflowNorVanish) {
    const int far = is_single() ? 124 : 1020;
    for (const double unit : {std::ldexp(1.0, -far), 1.0, std::ldexp(1.0, far)}) {
        EXPECT_EQ(lanes_of("length", {{3 * unit, 0, -4 * unit}}), Reals{5 * unit});
        EXPECT_EQ(lanes_of("distance", {{4 * unit, unit}, {unit, 5 * unit}}), Reals{5 * unit});
        EXPECT_EQ(lanes_of("normalize", {{3 * unit, -4 * unit}}), (Reals{rounded(0.6), rounded(-0.8)}));
    }
    EXPECT_EQ(lanes_of("length", {{-2}}), Reals{2});
    EXPECT_EQ(lanes_of("length", {{1, -inf}}), Reals{inf});
    EXPECT_EQ(lanes_of("normalize", {{0, 0, 0}}), (Reals{0, 0, 0}));
    EXPECT_EQ(lanes_of("normalize", {{5, -inf}}), (Reals{0, -1}));
    EXPECT_TRUE(std::isnan(lanes_of("normalize", {{inf, nan}})[0]));
    EXPECT_EQ(lanes_of("fast_normalize", {{0, 0}}), (Reals{0, 0}));
    EXPECT_EQ(lanes_of("fast_distance", {{4, 1}, {1, 5}}), Reals{5});
    EXPECT_EQ(lanes_of("dot", {{1, 2, 3, 4}, {5, 6, 7, 8}}), Reals{70});
    EXPECT_EQ(lanes_of("cross", {{1, 2, 3, 9}, {4, 5, 6, 9}}), (Reals{-3, 6, -3, 0}));
}

TEST_P(ClcMaths, ACostlyFunctionIsCompiledOnceForAllLanes) {
    const auto cost_for = [](std::size_t lanes) {
        HostItem soft;
        const Given vector = given(GetParam(), Reals(lanes));
        std::vector<Parts> arguments(2);
        for (std::size_t at = 0; at < 2 * lanes; ++at) arguments[at % 2].push_back(soft.unknown(GetParam()));
        const ir::Function code = soft.builder.function("power", {}, [&] {
            return ir::Values{
                call_builtin(soft.on, soft, soft.resolve("pow", {vector, vector}), arguments).back().low};
        });
        ir::validate(code);
        return cost_of(code.body);
    };
    EXPECT_LT(cost_for(16), 2 * cost_for(1));
}

INSTANTIATE_TEST_SUITE_P(Reals, ClcMaths, testing::Values(ir::Type::f32, ir::Type::f64),
                         [](const auto& each) { return to_string(numbers(each.param)); });

}  // namespace
}  // namespace fragpu::compiler::clc

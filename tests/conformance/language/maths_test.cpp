// The functions of <math.h> by their C names, at arguments where simple formulas fail. The bounds are
// OpenCL 1.2's.
#include <cmath>

#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

/// The float that a kernel's literal stands for, so that the host's double function gives the reference.
constexpr double narrow(double number) { return static_cast<float>(number); }

TEST(MathsByName, InverseHyperbolicFunctionsHoldAtBothEnds) {
    expect_cases(As::single, {{"asinh(H(3e20))", std::asinh(narrow(3e20)), 4},
                              {"asinh(H(-1e-8))", narrow(-1e-8), 4},
                              {"acosh(H(3e20))", std::acosh(narrow(3e20)), 4},
                              {"acosh(H(1.0000001))", std::acosh(narrow(1.0000001)), 4},
                              {"acosh(H(0.5))", not_a_number},
                              {"atanh(H(1e-8))", narrow(1e-8), 5},
                              {"atanh(H(1.0))", inf}});
}

TEST(MathsByName, FloatsHaveCsFunctions) {
    expect_cases(As::single,
                 {{"atan2(H(1.0), H(-2.0))", std::atan2(1.0, -2.0), 6},
                  {"expm1(H(1e-8))", narrow(1e-8), 3},
                  {"log1p(H(1e-8))", narrow(1e-8), 2},
                  {"log10(H(3e20))", std::log10(narrow(3e20)), 3},
                  {"cbrt(H(-10.0))", std::cbrt(-10.0), 2},
                  {"hypot(H(3e30), H(4e30))", std::hypot(narrow(3e30), narrow(4e30)), 4},
                  {"erf(H(0.5))", std::erf(0.5), 16},
                  {"erfc(H(5.0))", std::erfc(5.0), 16},
                  {"tgamma(H(4.5))", std::tgamma(4.5), 16},
                  {"fabs(H(-2.5))", 2.5},
                  {"copysign(H(2.0), H(-0.5))", -2},
                  {"fdim(H(1.0), H(3.0))", 0},
                  {"rint(H(2.5))", 2},
                  {"remainder(H(7.0), H(4.0))", -1},
                  {"nextafter(H(1.0), H(2.0))", 1 + 0x1p-23},
                  {"ldexp(H(0.75), H(100))", 0x3p98},
                  {"int e; float m = frexp(H(48.0), e); return m + e;", 6.75},
                  {"float whole; float rest = modf(H(-2.25), whole); return whole * 10.0 + rest;", -20.25}});
}

TEST(MathsByName, ConstantsAreAsAccurateAsValues) {
    expect_cases(
        As::single,
        {{"turned", std::sin(1e5), 4}, {"negative_root", not_a_number}, {"log_of_zero", -inf}, {"cube", -8}},
        "const float turned = sin(1e5), negative_root = pow(-4.0, 1.5), log_of_zero = log(0.0), "
        "cube = pow(-2.0, 3.0);");
}

/// The host's reference is itself up to a unit off, so the bound is one less than OpenCL's.
TEST(MathsByName, DoublesHaveThemToo) {
    expect_cases(As::wide, {{"sqrt(H(2.0lf))", std::sqrt(2.0)}, {"exp(H(100.5lf))", std::exp(100.5), 2}});
}

}  // namespace
}  // namespace fragpu::language

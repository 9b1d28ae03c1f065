// What names, calls and declarations mean, in kernels whose result the compiler can work out by itself.
#include <gtest/gtest.h>

#include "compile.hpp"
#include "compiler/ir/evaluate.hpp"

namespace fragpu::compiler {
namespace {

/// The value that `statements` leave in `x`.
double value(std::string_view statements, std::string_view globals = "") {
    const Compiled kernel("", kernel_with(statements, globals));
    std::size_t steps = 0;
    return ir::real_value(ir::Type::f32, ir::evaluate(kernel.plan.element, {}, steps).value().at(0));
}

TEST(Names, OfTheUserWinOverBuiltIns) {
    EXPECT_EQ(value("x = sin(2.0);", "float sin(float v) { return v; }"), 2);
    EXPECT_EQ(value("x = float(cbrt(8.0));", "double cbrt(double v) { return v; }"), 8);
    EXPECT_EQ(value("float M_PI = 3, precise = 1, sample = 1; x = M_PI + precise + sample;"), 5);
    EXPECT_EQ(value("x = max(1.0, 2.0) + max(4.0);", "float max(float v) { return v; }"), 6);
}

TEST(Names, OfGlslsFunctionsWinWhereOnlyTheyFitExactly) {
    EXPECT_EQ(value("x = float(exp2(3.0lf));", "double exp2(double v) { return exp2(float(v)) + 1.0; }"), 9);
    EXPECT_EQ(value("x = abs(-2);", "float abs(float v) { return 7.0; }"), 2);
}

TEST(Names, OfVariablesDoNotHideFunctionsOrArrays) {
    EXPECT_EQ(value("float step = 2.0; x = step(step, 3.0);"), 1);
    EXPECT_NO_THROW(Compiled("float a[]", kernel_with("float a = a(i); x = a + a(i + 1);")));
}

TEST(Names, ComeIntoSightAfterTheirInitialisers) {
    EXPECT_EQ(value("int k = 2; { int k = k + 1; x = k; }"), 3);
}

TEST(Declarations, InALoopsConditionAreMadeAtEachTurn) {
    EXPECT_EQ(value("while (bool goes_on = x < 3.0) x += float(goes_on);"), 3);
    EXPECT_EQ(value("for (; bool goes_on = x < 3.0; x += float(goes_on)) {}"), 3);
}

TEST(Declarations, ThatASwitchJumpsOverGiveZero) {
    EXPECT_EQ(
        value("for (int j = 0; j < 2; ++j) switch (j) { case 0: int k = 5; break; case 1: x = k + 1; }"), 1);
}

TEST(Literals, TakeFullPrecisionBesideADouble) {
    EXPECT_EQ(value("x = float(1.0lf * 0.1 == 0.1lf && to_f64(-(0.1)) == -0.1lf && 1.0lf * 0.1f != 0.1lf);"),
              1);
    EXPECT_EQ(value("double third = 1.0 / 3.0; x = float(third == 1.0lf / 3.0lf);"), 1);
    EXPECT_EQ(
        value("const float h = 0.1; x = float(to_f64(1.0 / 3.0) == 1.0lf / 3.0lf && to_f64(h) == 0.1f);"), 1);
}

TEST(Literals, InOctalAndHexadecimalSpellBits) { EXPECT_EQ(value("x = 0xFFFFFFFF + 010 + int(0X1Eu);"), 37); }

TEST(Evaluation, GoesFromLeftToRight) {
    EXPECT_EQ(value("int j; ivec2 v = ivec2(j, ++j); x = v.x * 10 + v.y;"), 1);
    EXPECT_EQ(value("int j, v[2]; v[j] = ++j; x = v[0];"), 1);
}

TEST(Constants, CanComeFromAnyBuiltIn) {
    EXPECT_EQ(value("float v[int(exp2(2.0)) + idiv(-7, -2)]; x = v.length();"), 7);
    EXPECT_EQ(value("switch (15360) { case packHalf2x16(vec2(1.0, 0.0)): x = 1.0; }"), 1);
}

}  // namespace
}  // namespace fragpu::compiler

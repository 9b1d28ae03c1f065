#include "cli/expression.hpp"

#include "cli/helpers.hpp"
#include "support/text.hpp"

namespace fragpu::cli {
namespace {

ExpressionKernel kernel_for(const std::string& text, Scalar real = Scalar::float32, std::size_t rank = 2) {
    const std::vector<Parameter> parameters{
        {"n", "", {Scalar::int32}},
        {"at", "", {Scalar::int32, 2}},
        {"x", "", {Scalar::float32}, ElementType::float32, {5}},
        {"single", "", {Scalar::float32}, ElementType::float32, {}},
        {"d", "", {Scalar::float64}, ElementType::float64},
        {"b", "", {Scalar::uint32}, ElementType::uint8},
        {"u", "", {Scalar::uint32}, ElementType::uint32},
    };
    return {text, parameters, {Scalar::float32}, rank, real};
}

/// The expression as the kernel has it, without spaces.
std::string promoted(const std::string& text, Scalar real = Scalar::float32) {
    std::string source = kernel_for(text, real).source();
    std::erase(source, ' ');
    const std::string_view before = "returnfloat(";
    const std::size_t start = source.find(before) + before.size();
    return source.substr(start, source.rfind(");}") - start);
}

TEST(Expression, ConversionsAreSpeltOut) {
    EXPECT_EQ(promoted("n * x(i) + 1"), "float(n)*x(i)+float(1)");
    EXPECT_EQ(promoted("n / 2 * x(i + n)"), "float(n/2)*x(i+n)");
    EXPECT_EQ(promoted("x(i) > 0 ? x(i) : -1"), "x(i)>float(0)?x(i):float(-1)");
    EXPECT_EQ(promoted("(x(i) > 1e-3) * 2"), "int((x(i)>1e-3))*2");
    EXPECT_EQ(promoted("u(i) >> 1 & 0xf"), "u(i)>>1&uint(0xf)");
    EXPECT_EQ(promoted("x(u(i))"), "x(int(u(i)))");
    EXPECT_EQ(promoted("b(i) * .5"), "float(int(b(i)))*.5");
    EXPECT_EQ(promoted("length(at * 0.5) + at.x"), "length(vec2(at)*0.5)+float(at.x)");
    EXPECT_EQ(promoted("imod(n, 3) * x(i)"), "float(imod(n,3))*x(i)");
    EXPECT_EQ(promoted("pow(x(i), 2) + max(n, 0)"), "pow(x(i),float(2))+float(max(n,0))");
    EXPECT_EQ(promoted("mix(0, 1, n > 2)"), "mix(float(0),float(1),n>2)");
    EXPECT_EQ(promoted("x(i) / size_of(x)"), "x(i)/float(size_of(x))");
}

TEST(Expression, RandomNumbersHaveTheirOwnTypes) {
    EXPECT_EQ(promoted("2 * random_uniform(7, i, 0) - 1"), "float(2)*random_uniform(7,i,0)-float(1)");
    EXPECT_EQ(promoted("random_bits(at, u(i), n > 0) % 6"), "random_bits(uvec2(at),u(i),uint(n>0))%uint(6)");
    EXPECT_EQ(promoted("random_normal(n, i, 0) * 0.1", Scalar::float64),
              "double(random_normal(n,i,0))*0.1lf");
}

TEST(Expression, WhatIsNotUnderstoodIsLeftToTheCompiler) {
    EXPECT_EQ(promoted("bitCount(n) * 0.5"), "bitCount(n)*0.5");
    EXPECT_EQ(promoted("0 < n < 5"), "0<n<5");
}

TEST(Expression, LiteralsAreDoublesBesideDoubles) {
    EXPECT_EQ(promoted("d(i) * 0.1 + n", Scalar::float64), "d(i)*0.1lf+double(n)");
    EXPECT_EQ(promoted("d(i) * sqrt(2)", Scalar::float64), "d(i)*sqrt(double(2))");
    EXPECT_EQ(promoted("pow(x(i), 0.5) * 0.1", Scalar::float64), "double(pow(x(i),0.5))*0.1lf");
}

TEST(Expression, AxisNamesChooseTheSignature) {
    EXPECT_TRUE(kernel_for("i").source().starts_with("float gpu(int i) {"));
    EXPECT_TRUE(kernel_for("col").source().starts_with("float gpu(int i0, int col) {"));
    EXPECT_TRUE(
        kernel_for("row + i0 + i")
            .source()
            .starts_with(
                "float gpu(int row, int i1) { int i0 = row; int i = (row) * extent_of(gpu, 1) + i1;"));
}

TEST(Expression, MistakesAreNamed) {
    const std::pair<std::string, const char*> cases[] = {
        {"x(i) + z", "expression:1:8: error: 'z' is not declared"},
        {"x(i) +", "expected a value\nx(i) +\n      ^"},
        {"(x(i)", "expected ')'"},
        {"1,5 * x(i)", "expected an operator, not ','"},
        {"x(i) \u2212 1", "not '\u2212'"},
        {"x(i) ** 2", "write pow(x, y)"},
        {"2 * x", "'x' is an array; read an element with x(i)"},
        {"2 * single", "read an element with single(0)"},
        {"n(i)", "'n' is a number"},
        {"x(i * 0.5)", "an index is an integer"},
        {"random_uniform(i)", "takes a seed, an index and a draw"},
        {"random_normal(7, x(i), 0)", "expression:1:18: error: random_normal() takes integers"},
        {"sin(d(i))", "no sin() of a double"},
        {"x(i) * 3000000000", "does not fit in int"},
        {"at * x(i)", "the expression's type is vec2"},
        {"i2", "the result has 2 axes"},
        {std::string(100'000, '('), "nested too deeply"},
    };
    for (const auto& mistake : cases)
        EXPECT_TRUE(refuses([&] { kernel_for(mistake.first); }, mistake.second));
}

TEST(Expression, CompilerErrorsPointIntoTheExpression) {
    const ExpressionKernel kernel = kernel_for("2*x(i)+y(i)");
    const std::string errors =
        concat("expression:1:", kernel.source().find('y') + 1, ": error: no y\n    ", kernel.source(), "  ^");
    EXPECT_EQ(kernel.in_own_terms(errors), "expression:1:8: error: no y\n2*x(i)+y(i)\n       ^");
    EXPECT_EQ(kernel.in_own_terms("out of memory"), "out of memory");
}

}  // namespace
}  // namespace fragpu::cli

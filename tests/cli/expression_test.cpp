#include "cli/expression.hpp"

#include "cli/helpers.hpp"
#include "support/text.hpp"

namespace fragpu::cli {
namespace {

/// Takes an expression as far as a kernel of floats on two axes, and gives its own type.
std::string checked(const std::string& text, Scalar real = Scalar::float32) {
    const std::vector<Parameter> parameters{
        {"n", "", "int"},
        {"at", "", "ivec2"},
        {"x", "", "float", ElementType::float32, {5}, "[]"},
        {"d", "", "double", ElementType::float64, {5}, "[]"},
        {"b", "", "uint8", ElementType::uint8, {5}, "[]"},
        {"u", "", "uint", ElementType::uint32, {5}, "[]"},
    };
    static compiler::Libraries libraries({});
    const Expression expression(text, real);
    const compiler::Type type = expression.type(parameters, libraries.target());
    check_components(type, ElementType::float32);
    const KernelText made = expression.kernel(ElementType::float32, 2);
    parse(read_kernel(parameter_list(parameters), made.source, made.options, libraries.target()), libraries);
    return to_string(type);
}

TEST(Expression, NumbersMixAsInC) {
    const std::pair<const char*, const char*> cases[] = {
        {"n * x(i) + 1", "float"},
        {"n / 2", "int"},
        {"x(i) > 0 ? x(i) : -1", "float"},
        {"x(i) > 0", "bool"},
        {"(x(i) > 1e-3) * 2", "int"},
        {"(n > 0) & (n < 5)", "int"},
        {"n > 0 ? n > 1 : n > 2", "bool"},
        {"n > 0 ? n > 1 : 0.5", "float"},
        {"u(i) >> 1 & 0xf", "uint"},
        {"x(u(i)) + x(n > 0)", "float"},
        {"b(i)", "int"},
        {"length(at * 0.5) + at.x", "float"},
        {"max(n > 0, 2)", "int"},
        {"bitCount(n) * 0.5", "float"},
        {"x(i) / size_of(x) * extent_of(gpu, 1)", "float"},
        {"random_bits(at, u(i), n > 0) % 6", "uint"},
        {"(printf(\"// %d\", row), col) /* a note */", "int"},
    };
    for (const auto& [text, type] : cases) EXPECT_EQ(checked(text), type) << text;
}

TEST(Expression, RealNumbersAreDoublesBesideDoubles) {
    for (const char* text : {"i * 0.1", "M_PI", "sqrt(2)", "pow(x(i), 0.5)", "sin(d(i))"})
        EXPECT_EQ(checked(text, Scalar::float64), "double") << text;
    for (const char* text : {"i * 0.1f", "sqrt(x(i))", "sqrtf(2)", "random_normal(n, i, 0)"})
        EXPECT_EQ(checked(text, Scalar::float64), "float") << text;
    EXPECT_EQ(checked("abs(n)", Scalar::float64), "int");
}

TEST(Expression, MistakesAreNamed) {
    const std::pair<std::string, const char*> cases[] = {
        {"x(i) + z", "expression:1:8: error: 'z' is not declared; give it as an argument"},
        {"x(i) +", "expected a value, but the text ends\nx(i) +\n      ^"},
        {"x(i) +\n  z", "expression:2:3: error"},
        {"", "expected a value"},
        {"(x(i)", "expected ')'"},
        {"x(i)) + (1", "expression:1:5: error: expected an operator before ')'"},
        {"1,5 * x(i)", "expected an operator before ','"},
        {"(1,5) * x(i)", "expected an operator before ','"},
        {"x(i) \u2212 1", "expression:1:6: error: outside comments, GLSL takes only ASCII"},
        {"x(i) ** 2", "write pow(x, y)"},
        {"n // 2", "expression:1:3: error: there is no //"},
        {"#include \"expression\"", "stray '#'"},
        {"0 < n < 5", "'<' cannot take bool and int"},
        {"i++", "read-only"},
        {"2 * x", "read an element of the array"},
        {"x", "read an element of it"},
        {"n(i)", "'n' is an int, not a function"},
        {"x(i * 0.5)", "an index is an int"},
        {"random_uniform(i)", "'random_uniform' cannot take (int)"},
        {"random_normal(7, x(i), 0)", "'random_normal' cannot take (int, float, int)"},
        {"x(i) * 3000000000", "expression:1:8: error: an int cannot hold 3000000000"},
        {"at * x(i)", "the expression's type is vec2"},
        {"mat2(1)", "must give a number or a vector"},
        {"1 + i2", "expression:1:5: error: 'i2' is the index along axis 2, but the result has 2 axes"},
        {std::string(100'000, '('), "nest too deeply"},
    };
    for (const auto& mistake : cases) EXPECT_TRUE(refuses([&] { checked(mistake.first); }, mistake.second));
}

TEST(Expression, TheFirstCallOfEachNameIsCounted) {
    const compiler::Calls expected{{"a", 2}, {"b", 3}, {"c", 0}, {"max", 2}};
    EXPECT_EQ(Expression("a(max(1, 2), b(a(0), v[0], c())) + b(1)", Scalar::float32).calls(), expected);
}

TEST(Expression, AnErrorAboutTheWholeShowsNoGeneratedText) {
    EXPECT_EQ(without_generated_text("<generated>:1:7: error: too large\nfloat gpu(int i) {\n      ^"),
              "expression: error: too large");
    EXPECT_EQ(without_generated_text("out of memory"), "out of memory");
}

}  // namespace
}  // namespace fragpu::cli

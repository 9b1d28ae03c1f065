// Each mistake is shown at its line and column, with both types and what would be right.
#include <gtest/gtest.h>

#include "compile.hpp"

namespace fragpu::compiler {
namespace {

struct Mistake {
    std::string_view line;
    std::size_t column;
    std::string_view message;
};

std::string report_of(std::string_view line) {
    try {
        Parsed("float a[], float gain",
               kernel_with(line, "vec2 v; void halve(inout float p) {} float later(float p);"));
    } catch (const Error& error) {
        EXPECT_EQ(error.code(), Errc::compile_failed) << line;
        return error.what();
    }
    return "no error";
}

void expect_errors(const std::vector<Mistake>& mistakes) {
    for (const auto& [line, column, message] : mistakes) {
        EXPECT_EQ(report_of(line), concat("kernel:2:", column, ": error: ", message, '\n', line, '\n',
                                          std::string(column - 1, ' '), '^'));
    }
}

TEST(Errors, OfConversions) {
    expect_errors({
        {"return v;", 8, "the result of 'gpu' is a float, but this is a vec2; pick components, as in v.x"},
        {"return;", 1, "the result of 'gpu' is a float, so 'return' needs one"},
        {"int k = x;", 9, "'k' is an int, but this is a float; convert it with int(...)"},
        {"x = 1.0lf;", 5, "the left of '=' is a float, but this is a double; convert it with float(...)"},
        {"vec2 p = 1.0;", 10, "'p' is a vec2, but this is a float; convert it with vec2(...)"},
    });
}

TEST(Errors, OfSyntaxAndConditions) {
    expect_errors({
        {"x = neighbors;", 5, "'neighbors' is not declared"},
        {"x = sin;", 5, "'sin' is not declared, except as a function"},
        {"x = i +;", 8, "expected a value before ';'"},
        {"x = 1.0 x++;", 9, "expected ';' before 'x'"},
        {"x = a(i;", 8, "expected ')' before ';'"},
        {"if (i) x++;", 5, "a condition is a bool, but this is an int; compare it, as in x != 0"},
        {"if (equal(v, v)) x++;", 5, "a condition is a bool, but this is a bvec2; use any() or all()"},
        {"if (i > 0); x++; else x--;", 18,
         "this 'else' has no 'if'; is there a ';' too many, or are braces missing?"},
    });
}

TEST(Errors, OfOperators) {
    expect_errors({
        {"x = x % 2.0;", 7,
         "'%' cannot take float and float; it takes integers, and for floats there are mod() and fmod()"},
        {"v = v + vec3(1.0);", 7,
         "'+' cannot take vec2 and vec3; they need one size, or one must be a scalar"},
        {"v < v;", 3, "'<' cannot take vec2 and vec2; for vectors there are lessThan() and its relatives"},
        {"true & false;", 6, "'&' cannot take bool and bool; for bools, write &&"},
        {"x = !i;", 5, "'!' takes a bool, not an int"},
        {"x = i > 0 ? v : x;", 17, "the sides of '?:' need one type, but they are vec2 and float"},
        {"x = v.z;", 7, "a vec2 has no 'z'; a swizzle has one to four of the letters 'xy'"},
        {"x = i.length();", 5, "an int has no length()"},
        {"x = v[2];", 7, "index 2 is outside a vec2"},
        {"x = i[0];", 5, "an int has no elements to index"},
        {"x = v[x];", 7, "an index is an int or a uint, not a float; convert it with int()"},
    });
}

TEST(Errors, OfArraysAndWrites) {
    expect_errors({
        {"x = a[i];", 5, "an array parameter is read with round brackets, as in a(i) or a(row, col)"},
        {"x = a;", 5, "the left of '=' is a float, but this is a float[]; read an element of it, as in a(i)"},
        {"x = a * 2.0;", 7, "'*' cannot take float[] and float; read an element of the array, as in a(i)"},
        {"x = a(x);", 7, "an index is an int or a uint, not a float; convert it with int(), or use sample()"},
        {"x = a(i, i);", 5, "this array is a float[], so it takes 1 index, not 2"},
        {"x = gain(i);", 5,
         "'gain' is a float, not a function; in the parameter list, 'gain[]' declares an array"},
        {"float w[2]; x = w(0);", 17,
         "'w' is a float[2], not a function; a local array is read with square brackets"},
        {"a(i) = 1.0;", 1,
         "an array parameter is read-only; return its new elements, and run with exec_into"},
        {"halve(a(i));", 7,
         "an array parameter is read-only; return its new elements, and run with exec_into"},
        {"size_of(a) -= 1;", 1, "this is not a variable, so it cannot be changed"},
        {"gain = 1.0;", 1, "a program's parameter is read-only; copy it to a variable"},
        {"const int k = 1; k++;", 18, "this is const, so it cannot be changed"},
    });
}

TEST(Errors, OfCallsAndConstructors) {
    expect_errors({
        {"halve(i);", 1, "'halve' cannot take (int); it takes (inout float)"},
        {"halve(v);", 7, "argument 1 of 'halve' is a float, but this is a vec2; pick components, as in v.x"},
        {"halve();", 1, "'halve' cannot take (); it takes (inout float)"},
        {"x = size_of(gain);", 5, "'size_of' cannot take (float); it takes an array parameter, or gpu"},
        {"x = extent_of(a, 4);", 18, "an axis is 0, 1, 2 or 3"},
        {"v = vec2(1.0, 2.0, 3.0);", 20, "vec2 has 2 numbers, so this is one argument too many"},
        {"vec3 p = vec3(v);", 10, "vec3 needs 3 numbers, but the arguments have 2"},
        {"float w[2] = {1.0, 2.0, 3.0};", 14, "a float[2] needs 2 values, not 3"},
    });
}

TEST(Errors, OfDeclarations) {
    expect_errors({
        {"float w[i];", 9,
         "an array's length must be a constant; a parameter is one if it is declared const"},
        {"float w[2.0];", 9, "an array's length is an int or a uint, not a float"},
        {"float w[];", 7, "'w' needs a length or an initialiser"},
        {"float x;", 7, "'x' is already declared in this scope"},
        {"long k;", 1, "'long' is not a type; a kernel's integers are int and uint"},
        {"float3 p;", 1, "'float3' is not a type; vectors of floats are vec2, vec3 and vec4"},
        {"int f64;", 5, "'f64' is a keyword, so it cannot be a name"},
        {"int fragpu_k;", 5, "names that start with 'fragpu_' are reserved"},
        {"uniform float t;", 1, "a kernel has no uniforms; put this in the parameter list"},
        {"shared float t[4];", 1,
         "a kernel has no 'shared' variables; its inputs are parameters, and its outputs the results of "
         "'gpu'"},
    });
}

TEST(Errors, OfWhatAKernelCannotDo) {
    expect_errors({
        {"discard;", 1, "a kernel has no 'discard', since every element gets a value; use return"},
        {"break;", 1, "'break' is only for a loop or a switch"},
        {"x = gl_FragCoord.x;", 5,
         "'gl_FragCoord' is not declared; a kernel has the indices of 'gpu' instead"},
        {"x = dFdx(x);", 5, "'dFdx' is not declared; elements are independent, so there are no derivatives"},
        {"switch (x) {}", 9, "a switch takes an int or a uint, not a float"},
        {"switch (i) { case 1: case 1: ; }", 22, "this switch already has case 1"},
        {"float f() { return 1.0; }", 1, "a function cannot be inside another; is a '}' missing?"},
    });
}

TEST(Errors, OfLiteralsFormatsAndMissingCode) {
    expect_errors({
        {"i = 3000000000;", 5, "an int cannot hold 3000000000; write 3000000000.0 or 3000000000u"},
        {"x = 1e39;", 5, "a float cannot hold 1e+39; for a double, write 1e+39lf"},
        {"x = 1f;", 5,
         "'1f' is not a number, or is out of its type's range; numbers look like 7, 7u, 7L, 0x7F, 0.5, 1e-3f "
         "and "
         "0.1lf"},
        {"to_f64(-3000000000);", 8, "an int cannot hold -3000000000; write -3000000000.0"},
        {"to_f64(1e999lf);", 8,
         "'1e999lf' is not a number, or is out of its type's range; numbers look like 7, 7u, 7L, 0x7F, 0.5, "
         "1e-3f and 0.1lf"},
        {R"(printf("%d", x);)", 14, "%d takes integers, not a float; use %g"},
        {R"(printf("%g %g", x);)", 8, "this format has 2 fields, but the call has 1 value"},
        {"x = later(x);", 5, "'later' is declared, but never defined"},
        {"x = gpu(i);", 5, "'gpu' calls itself, and a kernel has no recursion; use a loop"},
    });
}

TEST(Errors, AreNotCutShortByANulInAString) {
    std::string line = R"(x = "a b";)";
    line[6] = '\0';
    const std::string report = report_of(line);
    EXPECT_TRUE(report.ends_with("x = \"a?b\";\n    ^")) << report;
}

}  // namespace
}  // namespace fragpu::compiler

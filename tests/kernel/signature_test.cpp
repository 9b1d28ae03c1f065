#include "kernel/kernel.hpp"
#include "kernel/outline.hpp"
#include "support/fails_with.hpp"

namespace fragpu::kernel {
namespace {

Kernel read(std::string_view source, std::string_view parameters = "float a[]") {
    return analyse(parameters, source, {}, {});
}

TEST(Signature, IsFoundThroughQualifiersAndMacros) {
    const Signature signature =
        read("#define T vec2\nT gpu(int, int);\nhighp T gpu(const in int r, highp int c) {}").signature;
    EXPECT_EQ(signature.indices, (std::vector<std::string>{"r", "c"}));
    EXPECT_EQ(signature.results.at(0).usual_type, ElementType::vec2);
}

TEST(Signature, MistakesArePointedAt) {
    EXPECT_ERROR(compile_failed, "must define a function 'gpu'", read(""));
    EXPECT_ERROR(compile_failed, "must define a function 'gpu'", read("void main() {}"));
    EXPECT_ERROR(compile_failed, "2:5: error: the kernel defines 'gpu' twice",
                 read("int gpu(int i) {}\nint gpu(int r, int c) {}"));
    EXPECT_ERROR(compile_failed, "needs an index", read("float gpu() {}"));
    EXPECT_ERROR(compile_failed, "1:11: error: 'gpu' takes indices", read("float gpu(uint i) {}"));
    EXPECT_ERROR(compile_failed, "at most 4 indices",
                 read("float gpu(int a, int b, int c, int d, int e) {}"));
    EXPECT_ERROR(compile_failed, "come before", read("void gpu(out float x, int i) {}"));
    EXPECT_ERROR(compile_failed, "either returns", read("void gpu(int i) {}"));
    EXPECT_ERROR(compile_failed, "either returns", read("float gpu(int i, out float x) {}"));
    EXPECT_ERROR(compile_failed, "cannot be 'vec3'", read("vec3 gpu(int i) {}"));
    EXPECT_ERROR(compile_failed, "uint8 is a uint", read("uint8 gpu(int i) {}"));
    EXPECT_ERROR(compile_failed, "1:28: error: this '(' is never closed",
                 read("float gpu(int i) { return a(i; }"));
    EXPECT_ERROR(compile_failed, "this ')' closes nothing", read("float gpu(int i) { return i); }"));
}

TEST(Analysis, RefusesWhatHasNoMeaningInAKernel) {
    EXPECT_ERROR(compile_failed, "uniforms in the parameter list",
                 read("uniform float t; float gpu(int i) { return t; }"));
    EXPECT_ERROR(compile_failed, "inputs are parameters", read("in float t; float gpu(int i) { return t; }"));
    EXPECT_ERROR(compile_failed, "cannot discard", read("float gpu(int i) { discard; }"));
    EXPECT_ERROR(compile_failed, "'gl_FragCoord' has no meaning",
                 read("float gpu(int i) { return gl_FragCoord.x; }"));
    EXPECT_ERROR(compile_failed, "'dFdx' has no meaning", read("float gpu(int i) { return dFdx(a(i)); }"));
    EXPECT_ERROR(compile_failed, "reserved", read("float gpu(int i) { return fragpu_at.x; }"));
    EXPECT_ERROR(compile_failed, "already the name of a parameter",
                 read("float a(int i) {} float gpu(int i) {}"));
    EXPECT_ERROR(compile_failed, "'a' takes 1 index, not 2", read("float gpu(int i) { return a(i, i); }"));
    EXPECT_ERROR(compile_failed, "'x' is a single value; in the parameter list, 'x[]' declares an array",
                 read("float gpu(int i) { return x(i); }", "float x"));
    EXPECT_ERROR(compile_failed, "'b' is not an array", read("int gpu(int i) { return size_of(b); }"));
    EXPECT_ERROR(compile_failed, "expected extent_of(a, axis)",
                 read("int gpu(int i) { return extent_of(a); }"));
    EXPECT_ERROR(compile_failed, "from 0 to 3", read("int gpu(int i) { return extent_of(a, 4); }"));
}

TEST(Analysis, RefusesAWriteThatWouldBeLost) {
    const auto with = [](std::string_view statements) {
        return read(
            concat("void f(float u, inout float v) {} bool g() {} float gpu(int i) {\n", statements, '}'),
            "float x[], vec2 p[]");
    };
    for (const char* write :
         {"x(i) = 1.0;", "x(i) *= 2.0;", "x(i + 1) += x(i);", "x(i)++;", "if (g()) --(x(i));",
          "p(i).x = 9.0;", "(p(i).yx)[0]--;", "return (x(i)) = 1.0;", "f(1.0, x(i));", "f(1.0, (p(i).y));",
          "modf(1.5, x(i));"}) {
        EXPECT_ERROR(compile_failed, "arrays are read-only", with(write));
    }
    EXPECT_ERROR(compile_failed,
                 "2:3: error: arrays are read-only: copy the element of 'x' to a variable, and return",
                 with("++x(i);"));
    EXPECT_ERROR(compile_failed, "a call cannot be changed", with("size_of(x) -= 1;"));
    EXPECT_NO_THROW(
        with("float x = x(i), w[size_of(p)] = v; x++; w[int(x(i))] += x(i); ++w[int(x(i))];"
             "f(x(i), w[int(x(i))]); if (g()) ++i; while (g()) --i; for (; g();) ++i; (x) = x(i);"));
    EXPECT_NO_THROW(with("f(1.0, 2.0 + x(i));"));  // It may be for another overload.
}

TEST(Analysis, NeverDemotesADouble) {
    EXPECT_ERROR(unsupported, "parameters:1:8: error: this driver has no doubles",
                 read("float gpu(int i) {}", "double d[]"));
    EXPECT_ERROR(unsupported, "kernel:1:20:", read("float gpu(int i) { dvec2 z; }"));
    EXPECT_ERROR(unsupported, "kernel:1:33:", read("float gpu(int i) { return float(1.0lf); }"));
}

TEST(Analysis, TellsGlobalVariablesFromOtherDeclarations) {
    const auto has_variables = [](std::string_view text) {
        return read(concat(text, " float gpu(int i) {}")).has_global_variables;
    };
    EXPECT_FALSE(
        has_variables("const float k = f(1.0); float f(float); struct S { int n; }; precision highp int;"));
    EXPECT_TRUE(has_variables("float total;"));
    EXPECT_TRUE(has_variables("vec2 at = vec2(0);"));
    EXPECT_TRUE(has_variables("struct S { int n; } state;"));
}

TEST(Outline, ListsCallsAndResults) {
    DeviceInfo device;
    device.glsl_version = 330;
    const Outline found =
        outline("k", "void gpu(int r, int c, out bool b) { b = x(r, min(c, 2)) > v.length(); }", device);
    EXPECT_EQ(found.index_count, 2U);
    EXPECT_EQ(found.result_types, std::vector<std::string>{"bool"});
    EXPECT_EQ(found.calls.at("x"), 2U);
    EXPECT_FALSE(found.calls.contains("length"));
}

}  // namespace
}  // namespace fragpu::kernel

#include "kernel/generate.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "kernel/texture_copy.hpp"
#include "validator.hpp"

namespace fragpu::kernel {
namespace {

/// Validates the likely variant, and then each of the others.
void expect_valid(const Dialect& dialect, std::string_view parameters, std::string_view source,
                  const ProgramOptions& options = {}) {
    const Kernel kernel = analyse(parameters, source, options, dialect);
    Variant variant = likely_variant(kernel, {}, 4);
    EXPECT_TRUE(is_valid(generate(kernel, variant).vertex, "vert"));
    EXPECT_TRUE(is_valid(generate(kernel, variant).main.text()));
    for (Variant::Argument& argument : variant.arguments) argument.layered = true;
    variant.stride_residues = {3, 1, 2, 0};
    variant.whole_rows = false;
    EXPECT_TRUE(is_valid(generate(kernel, variant, Listing::Style::token_a_line).main.text()));
    for (Variant::Argument& argument : variant.arguments) argument.matches = false;
    variant.one_lane = variant.canary = variant.phases = true;
    EXPECT_TRUE(is_valid(generate(kernel, variant).main.text()));
    if (dialect.es || dialect.version >= 430) {
        variant = likely_variant(kernel, {.compute = true, .canary = kernel.has_loops}, 3);
        EXPECT_TRUE(is_valid(generate(kernel, variant).main.text(), "comp"));
    }
}

std::string workload(std::string_view name) {
    std::ostringstream text;
    text << std::ifstream(concat(FRAGPU_SHADERS "/workloads/", name)).rdbuf();
    return text.str();
}

TEST(Validator, RefusesABadShader) {
    EXPECT_FALSE(is_valid("#version 300 es\nvoid main() { int i = 1.0; }\n"));
}

TEST(Generated, ShadersAreValidInBothDialects) {
    for (const Dialect& dialect : {gl33, gl43, es30, Dialect{true, 300, false, true, true}}) {
        EXPECT_TRUE(is_valid(plain_vertex_shader(dialect), "vert"));
        expect_valid(dialect, "float a[], float b[]", workload("vector_add.glsl"),
                     {.precision = Precision::medium});
        expect_valid(dialect, "int rule, int cells[]", workload("automaton.glsl"));
        expect_valid(dialect,
                     "wrap vec2 a[][], clamp rgba8 b[][], uint8 c[][], vec4 d[][][][], const ivec2 k, mat3 "
                     "m, bool step",
                     "void gpu(int r, int c_, out float f, out bool yes, out uint u, out int n) {\n"
                     "  f = a(r - 1, c_ + 1).x + b(r + 2, c_).y + d(0, 1, r, c(r, c_)).w * m[0].x;\n"
                     "  yes = step; u = c(r, c_ - 1); n = size_of(a) + extent_of(gpu, k.x);\n"
                     "  for (int j = 0; j < r; ++j) n += j; }");
        expect_valid(dialect, "vec2 a[]", "vec2 gpu(int i) { return a(i + 1); }");
        expect_valid(dialect, "vec4 a[][][]", "vec4 gpu(int x, int y, int z) { return a(x + 1, y - 1, z); }");
    }
}

TEST(Generated, DoubleShadersAreValid) {
    for (const Dialect& dialect : {gl33_with_doubles, gl43}) {
        expect_valid(dialect, "double a[], double b[], const double k", workload("double_add.glsl"));
        expect_valid(dialect, "const float f", "const double k = 0.1lf * f; double gpu(int i) { return k; }");
        expect_valid(dialect, "float xs[], float ys[], int max_steps", workload("mandelbrot.glsl"));
    }
}

TEST(Generated, F64ShadersAreValid) {
    expect_valid(es30, "f64 a[], f64 b[]", workload("double_add_f64.glsl"));
    expect_valid(es30, "float xs[], float ys[], int max_steps", workload("mandelbrot_f64.glsl"));
    for (const Dialect& dialect : {gl33, gl43, es30}) {
        expect_valid(dialect, "wrap f64 a[][], f64 b[][], f64 dt, const f64 k",
                     "void gpu(int r, int c, out f64 x, out f64 y) {\n"
                     "  x = f64_div(a(r - 1, c), dt); y = f64_sqrt(f64_mul(b(r, c + 1), k)); }");
    }
}

TEST(Generated, ZerosAreValidAndOnlyWhereAValueCanBeMissing) {
    const auto text = [](std::string_view source) {
        const Kernel kernel = analyse("", source, {}, es30);
        return generate(kernel, likely_variant(kernel, {}, 4)).main.text();
    };
    EXPECT_TRUE(is_valid(text(R"(
        mat2 f(int i) { if (i > 0) return mat2(1.0); else return mat2(2.0); }
        f64 g(int i, out float w[2]) { for (;;) { return to_f64(i); } }
        void gpu(int i, out highp vec2 half, out bool step, out f64 y) {})")));
    EXPECT_EQ(text("int gpu(int i) { if (i > 0) { return 1; } return 2; }").find("return int(0)"),
              std::string::npos);
    for (const char* mistake : {"int gpu(int i) { i++; }", "int gpu(int i) { return 1; if (i > 0) }",
                                "void gpu(int i, out int y) { int y = 1; }"})
        EXPECT_FALSE(is_valid(text(mistake)));
}

TEST(Generated, CopyingShadersAreValid) {
    using enum ElementType;
    for (const Dialect& dialect : {gl33, es30}) {
        for (const auto& [array, pixel] : {std::pair(float32, float32),
                                           {vec2, float32},
                                           {int32, int32},
                                           {uint8, float32},
                                           {rgba8, uint32}}) {
            EXPECT_TRUE(is_valid(copy_to_texture_shaders(dialect, array, array == vec2, pixel).main.text()));
            EXPECT_TRUE(is_valid(copy_from_texture_shaders(dialect, array, pixel).main.text()));
        }
    }
}

std::size_t fetches_in_main(std::string_view parameters, std::string_view source) {
    const Kernel kernel = analyse(parameters, source, {}, gl43);
    const std::string text = generate(kernel, likely_variant(kernel, {}, 4)).main.text();
    std::size_t count = 0;
    for (std::size_t at = text.find("void main");
         (at = text.find("= fragpu_fetch", at + 1)) != std::string::npos;) {
        if (!text.substr(at, 20).starts_with("= fragpu_fetched")) ++count;
    }
    return count;
}

TEST(Generated, LoopsOverANeighbourhoodShareFetches) {
    EXPECT_EQ(fetches_in_main("wrap int a[][]", R"(
        int gpu(int r, int c) {
            int sum = 0;
            for (int down = -1; down <= 1; down++)
                for (int right = 0; right < 3; ++right) {
                    if (down == 0 && right == 1) continue;
                    sum += a(r + down, c + right - 1);
                }
            return sum;
        })"),
              9U);
}

TEST(Generated, LoopsThatReachCostlyFunctionsAreKept) {
    const auto is_kept = [](std::string_view term, Math math = Math::accurate) {
        const std::string source = concat(
            "float inner(float); float outer(float v) { return inner(v); } float inner(float v) { return "
            "sin(v); }"
            "float plain(float v) { return v * v; }"
            "float gpu(int i) { float sum = exp(log(i)); for (int k = -3; k <= 3; ++k) sum += log(i + k) * ",
            term, "; return sum; }");
        return analyse("float log[], f64 u", source, {.math = math}, es30).has_loops;
    };
    for (const char* term :
         {"pow(sum, sum)", "random_normal(1, i, 0)", "f64_to_float(f64_mul(u, u))", "outer(sum)"})
        EXPECT_TRUE(is_kept(term)) << term;
    for (const char* term : {"2.0", "plain(sqrt(sum))", "float(imod(i, 3))"})
        EXPECT_FALSE(is_kept(term)) << term;
    EXPECT_FALSE(is_kept("outer(sum)", Math::fast));
}

TEST(Generated, NeighboursShareFetches) {
    EXPECT_EQ(fetches_in_main("float a[]", "float gpu(int i) { return a(i) * a(i); }"), 1U);
    EXPECT_EQ(fetches_in_main("float a[]", "float gpu(int i) { return a(i) + a(1 + i) + a(i + 4); }"), 2U);
    EXPECT_EQ(fetches_in_main("int rule, int cells[]", workload("automaton.glsl")), 3U);
    EXPECT_EQ(fetches_in_main("float a[][]",
                              "float gpu(int r, int c) { return a(r, c) + a(r - 1, c) + a(r + 1, c) + a(r, c "
                              "- 1) + a(r, c + 1); }"),
              5U);
}

}  // namespace
}  // namespace fragpu::kernel

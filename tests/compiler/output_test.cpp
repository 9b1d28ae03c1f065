// glslang takes every shader that the compiler writes.
#include <gtest/gtest.h>

#include <array>
#include <set>

#include "glslang.hpp"
#include "kernel_files.hpp"

namespace fragpu::compiler {
namespace {

constexpr std::array all_targets = {
    gl33,
    gl33_with_doubles,
    gl43,
    es30,
    Target{.es = true, .version = 310, .float_fences = true},
    Target{.version = 430, .doubles = true, .software = true, .hidden_uniforms = true},
    Target{.es = true,
           .version = 300,
           .sampled_fetches = true,
           .uniforms_as_inputs = true,
           .flat_choices = true},
};

bool has_compute(const Target& target) { return target.version >= (target.es ? 310 : 430); }

class Output : public testing::Test {
protected:
    void add(const Compiled& kernel, const Variant& variant) {
        const ShaderText shader = kernel.shader(variant);
        shaders_.push_back({shader.main, variant.compute ? "comp" : "frag"});
        if (!variant.compute && vertex_shaders_.insert(shader.vertex).second)
            shaders_.push_back({shader.vertex, "vert"});
    }

    void add_each_engine(const Compiled& kernel) {
        add(kernel, kernel.variant());
        if (has_compute(kernel.target)) add(kernel, kernel.variant({.compute = true}));
    }

    void add_each_variant(const Compiled& kernel) {
        add_each_engine(kernel);
        Variant variant = kernel.variant();
        for (Variant::Argument& argument : variant.arguments) argument.layered = true;
        variant.stride_residues = {3, 1, 2, 0};
        variant.whole_rows = false;
        add(kernel, variant);
        for (Variant::Argument& argument : variant.arguments) argument.matches = false;
        variant.one_lane = variant.canary = variant.phases = true;
        add(kernel, variant);
        variant.phases = false;
        variant.compute = true;
        if (has_compute(kernel.target)) add(kernel, variant);
    }

    void TearDown() override {
        ASSERT_FALSE(shaders_.empty());
        const std::vector<std::string> errors = glslang_errors(shaders_);
        for (std::size_t at = 0; at < errors.size(); ++at) ASSERT_EQ(errors[at], "") << shaders_[at].text;
    }

private:
    std::vector<Shader> shaders_;
    std::set<std::string> vertex_shaders_;
};

TEST(Glslang, TellsBadShadersFromGoodOnes) {
    const std::vector<std::string> errors =
        glslang_errors({{"#version 330\nvoid main() { float f = 1; }\n"},
                        {"#version 300 es\nvoid main() { highp float f = 1; }\n"}});
    EXPECT_EQ(errors[0], "");
    EXPECT_NE(errors[1], "");
}

TEST_F(Output, OfTheProjectsKernels) {
    for (const char* folder : {FRAGPU_GOLDEN, FRAGPU_SHADERS "/gallery", FRAGPU_SHADERS "/workloads"}) {
        for (const std::filesystem::path& file : kernels_in(folder)) {
            for (const Target& target : all_targets) add_each_engine(compile_file(file, target));
        }
    }
}

TEST_F(Output, OfEveryKindOfParameterInEveryVariant) {
    for (const Target& target : all_targets) {
        add_each_variant(
            {"wrap vec2 a[][], clamp rgba8 b[][], uint8 c[m][], vec4 d[][][][], ivec2 k, mat3 t, bvec2 step",
             R"(
            void gpu(int r, int col, out float f, out bool yes, out uint u) {
                f = a(r - 1, col + 1).x + b(r + 2, col).y + d(0, 1, r, c(r, col)).w * t[0].x;
                yes = step.y;
                u = c(r, col - 1) + size_of(a) + extent_of(gpu, k.x) + m;
                for (int j = 0; j != r; ++j) u += j;
            })",
             {target}});
        add_each_variant({"vec2 a[]", "vec2 gpu(int i) { return a(i + 1); }", {target}});
        add_each_variant(
            {"vec4 a[][][]", "vec4 gpu(int x, int y, int z) { return a(x + 1, y - 1, z); }", {target}});
        add_each_variant({"wrap double a[][], dvec2 dt",
                          R"(
            const double table[2] = {0.1, 0.2};
            double gpu(int r, int c) { return a(r - 1, c) * dt.y + table[c]; })",
                          {target}});
    }
}

TEST_F(Output, EmulatedDoublesHaveNoBranchesForMesa) {
    const Compiled kernel("double a[]", "double gpu(int i) { return a(i) * a(i) + 0.1lf; }",
                          {{.es = true, .version = 300, .picked_choices = true}});
    const std::string text = kernel.glsl();
    for (const char* routine : {"_soft_multiply(", "_soft_add("}) {
        const std::size_t start = text.find(routine);
        ASSERT_NE(start, std::string::npos) << routine;
        EXPECT_EQ(text.substr(start, text.find("\n}", start) - start).find('?'), std::string::npos)
            << routine;
    }
    add(kernel, kernel.variant());
}

TEST_F(Output, UnderEveryOption) {
    const std::string source =
        kernel_with("for (int j = 0; j < i; ++j) x += sin(a(j)) / 3.0; precise float y = x * x + x; x = y;");
    for (const Target& target : all_targets) {
        for (const ProgramOptions& options : {ProgramOptions{.precision = Precision::medium},
                                              {.precision = Precision::low},
                                              {.math = Math::fast},
                                              {.checks = {true, true}},
                                              {.max_turns = 9}}) {
            add_each_engine({"float a[]", source, {target, options}});
        }
    }
}

TEST_F(Output, ThatCollectsPrints) {
    for (const Target& target : all_targets) {
        const Compiled kernel("double d", kernel_with(R"(printf("%d %g %g", i, vec2(i), d);)"), {target});
        add(kernel, kernel.variant());
        for (const Method::Job job : {Method::Job::count_words, Method::Job::list_words}) {
            Variant variant = kernel.variant({.job = job});
            variant.outputs = {{0, ElementType::uint32}};
            variant.arguments.resize(4);
            add(kernel, variant);
        }
    }
}

TEST_F(Output, OfNamesAndConstantsThatDriversRefuse) {
    const std::string source = kernel_with(R"(
        float half = i, a__b = i, _ = i, main = i, texture = i, input[2], v1 = i, t1 = i;
        while (half < 9.0) { half++; a__b++; _++; main++; texture++; input[i]++; v1++; t1++; }
        const bool flags[2] = {true, false};
        x = half + a__b + _ + main + texture + input[1] + v1 + t1 + (i + INT_MIN) + (i ^ UINT_MAX);
        x = flags[i] ? x * -0.0 + 1e-40 : i > 2 ? INFINITY : x + NAN;)");
    for (const Target& target : all_targets) add_each_engine({"", source, {target}});
}

TEST_F(Output, OfLocalArraysThatAGpuNeedsPacked) {
    const std::string source = kernel_with(R"(
        float reals[1024]; int wholes[1023]; bool flags[1022]; vec2 pairs[9]; double wide[5];
        reals[i] = i; wholes[i] = i; flags[i] = i > 2; pairs[i] = vec2(i); wide[i] = i;
        x = flags[i / 2] ? reals[i / 2] + wholes[i / 2] : pairs[i / 2].y + float(wide[i / 2]);)");
    for (const Target& target : {gl43, es30}) {
        const Compiled kernel("", source, {target});
        EXPECT_NE(kernel.body().find("_reals[258]"), std::string::npos);
        add_each_engine(kernel);
    }
}

TEST_F(Output, OfASampleOfTheLibrary) {
    for (const char* value :
         {"sin(u) + pow(u, u) + atan(u, 2) + tgamma(u)",
          "fmod(u, 3.0) + fma(u, u, u) + round(u) + ldexp(u, i)", "exp(d) + sqrt(d) / d + int(d)",
          "packHalf2x16(vec2(u)) + unpackSnorm4x8(i).x + findMSB(i) + i / int(u)",
          "random_normal(7, i, 0) + inverse(mat2(u))[0].x + smoothstep(0.0, 1.0, u)"}) {
        for (const Target& target : {gl33, gl33_with_doubles, gl43, es30}) {
            for (const Math math : {Math::accurate, Math::fast})
                add_each_engine({"float u, double d",
                                 concat("vec4 gpu(int i) { return vec4(", value, "); }"),
                                 {target, {.math = math}}});
        }
    }
}

}  // namespace
}  // namespace fragpu::compiler

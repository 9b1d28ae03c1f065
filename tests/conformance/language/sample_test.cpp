// sample() interpolates linearly between elements, which stand at whole coordinates. The weights here are
// exact.
#include <cmath>

#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

TEST(Sample, KeepsTheEdgeMode) {
    const GPUProgram program =
        gpu().program("float at[], float plain[], wrap float ring[], clamp float held[]", R"(
        float through(float a[], float x) { return sample(a, x); }
        vec4 gpu(int i) {
            return vec4(sample(plain, at(i)), sample(ring, at(i)), sample(held, at(i)), through(ring, at(i)));
        })");
    const Floats a = {8, 16, 40};
    const Floats at = {0, 2, 0.5F, 1.25F, -0.25F, 2.5F, -4.5F, 301};
    EXPECT_EQ(program.exec<Vec4>(at.size(), {{"at", at}, {"plain", a}, {"ring", a}, {"held", a}}).read(),
              (std::vector<Vec4>{{8, 8, 8, 8},
                                 {40, 40, 40, 40},
                                 {12, 12, 12, 12},
                                 {22, 22, 22, 22},
                                 {6, 16, 8, 16},
                                 {20, 24, 40, 24},
                                 {0, 28, 8, 28},
                                 {0, 16, 40, 16}}));
}

TEST(Sample, HoldsTheEdgeFarAwayAndIsANaNAtOne) {
    const Floats at = {-3e9F, 3e9F, 3e38F, static_cast<float>(not_a_number)};
    const auto found =
        run<Vec2>("float at[], float plain[], clamp float held[]",
                  "vec2 gpu(int i) { return vec2(sample(plain, at(i)), sample(held, at(i))); }", at.size(),
                  {{"at", at}, {"plain", Floats{8, 40}}, {"held", Floats{8, 40}}});
    EXPECT_EQ(std::vector(found.begin(), found.end() - 1), (std::vector<Vec2>{{0, 8}, {0, 40}, {0, 40}}));
    EXPECT_TRUE(std::isnan(found[3][0]) && std::isnan(found[3][1]));
}

TEST(Sample, TakesCoordinatesInTheOrderOfTheAxes) {
    const GPUProgram program =
        gpu().program("float two[][], float three[][][], float four[][][][], float t", R"(
        vec4 gpu(int i) {
            return vec4(sample(two, vec2(t, 1.5)), sample(three, vec3(t, 1.5, 2.75)),
                        sample(four, vec4(t, 1.5, 2.75, 0.5)), sample(two, vec2(1 + t, -0.5)));
        })");
    // Each element is its own flat index, so inside the array interpolation gives that same linear function.
    const Args args = {{"two", gpu().alloc(counting<float>(6, 0), {2, 3})},
                       {"three", gpu().alloc(counting<float>(24, 0), {2, 3, 4})},
                       {"four", gpu().alloc(counting<float>(48, 0), {2, 3, 4, 2})},
                       {"t", 0.25}};
    EXPECT_EQ(program.exec<Vec4>(1, args).read().at(0), (Vec4{2.25F, 11.75F, 24, 1.125F}));
}

TEST(Sample, InterpolatesVectorsAndColours) {
    EXPECT_EQ(run<Vec4>("vec2 path[], rgba8 colours[]",
                        "vec4 gpu(int i) { return vec4(sample(path, 0.25), sample(colours, 0.25).ra); }", 1,
                        {{"path", std::vector<Vec2>{{0, 8}, {4, 0}}},
                         {"colours", std::vector<Rgba8>{{255, 0, 0, 0}, {0, 0, 0, 255}}}})
                  .at(0),
              (Vec4{1, 6, 0.75F, 0.25F}));
}

TEST(Sample, NeedsACoordinateForEachAxis) {
    for (const char* call : {"sample(image, 0.5)", "sample(image, vec3(0.5))", "sample(1.0, 0.5)"})
        EXPECT_TRUE(
            is_refused("float image[][]", concat("float gpu(int i) {\nreturn ", call, "; }"), {"kernel:2:"}));
}

}  // namespace
}  // namespace fragpu::language

// A function can take an array parameter as its argument.
#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

TEST(ArrayArguments, KeepTheirShapesAndEdges) {
    const GPUProgram program = gpu().program("float plain[][], wrap float ring[][], clamp float held[][]", R"(
        float total(float a[][], int row) {
            float sum = 0.0;
            for (int k = 0; k <= extent_of(a, 1); ++k) sum += a(row, k);
            return sum;
        }
        float gap(float a[][], float b[][], int row) { return total(a, row) - total(b, row) + size_of(b); }
        vec4 gpu(int row) { return vec4(total(plain, row), total(ring, row), total(held, row), gap(ring, held, row)); })");
    const auto wide = gpu().alloc(counting(6), {2, 3});
    const auto tall = gpu().alloc(counting(8), {4, 2});
    EXPECT_EQ(program.exec<Vec4>(3, {{"plain", wide}, {"ring", wide}, {"held", tall}}).read(),
              (std::vector<Vec4>{{6, 7, 5, 10}, {15, 19, 11, 16}, {0, 7, 17, -2}}));
}

TEST(ArrayArguments, ChooseAnOverloadAndHideAParameter) {
    EXPECT_EQ(run("float a[], float b[], int k[], vec2 v[]", R"(
                  float next(float a[], int i) { return a(i + 1); }
                  float next(int a[], int i) { return 10 * a(i + 1); }
                  void next(vec2 a[], inout int i, out float y) { y = a(++i).y; }
                  float gpu(int i) {
                      float y, sum = next(b, i) + next(k, i);
                      next(v, i, y);
                      return sum + y + a(i);
                  })",
                  2,
                  {{"a", Floats{0, 1000, 2000}},
                   {"b", Floats{1, 2}},
                   {"k", Ints{3, 4, 5}},
                   {"v", std::vector<Vec2>{{0, 0}, {0, 600}}}}),
              (Floats{1642, 2050}));
}

TEST(ArrayArguments, MustSuitTheFunction) {
    const auto calling = [](std::string_view argument) {
        return concat("float first(float a[]) { return a(0); }\nfloat gpu(int i) { return first(", argument,
                      "); }");
    };
    for (const char* argument : {"grid", "counts", "1.0", "i > 0 ? x : x"})
        EXPECT_TRUE(is_refused("float x[], float grid[][], int counts[]", calling(argument), {"kernel:2:"}));
    EXPECT_TRUE(is_refused("float x[]",
                           "void clear(float a[]) {\na(0) = 0.0; }\nfloat gpu(int i) { clear(x); }",
                           {"kernel:2:"}));
}

}  // namespace
}  // namespace fragpu::language

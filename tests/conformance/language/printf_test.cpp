// printf() has C's formats for numbers. Its output comes in the order of the elements, and is bounded.
#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

/// What a run has printed by the time that it returns.
std::string printed_by(std::string_view parameters, std::string_view source, const Shape& shape,
                       const Args& args = {}) {
    std::string printed;
    const GPUProgram program =
        gpu().program(parameters, source, {.print = [&](std::string_view text) { printed += text; }});
    const GPUMemory<float> result = program.exec(shape, args);
    return printed;
}

TEST(Printf, HasCsFormats) {
    EXPECT_EQ(printed_by("int k, float x, double d", R"(float gpu(int i) {
                  printf("plain \"text\"\t100%%\n");
                  printf("%d %i %5d|%-5d|%05d %+d\n", k, k, k, k, k, -k);
                  printf("%u %x %#X %o\n", uint(k), 255u, 255u, 8u);
                  printf("%f %.2f %8.3e %g\n", x, x, x, x);
                  printf("%.17g %f %d\n", d, 1.0 / (x - x), k < 0);
                  return x;
              })",
                         1, {{"k", -42}, {"x", 1.5}, {"d", 0.1}}),
              "plain \"text\"\t100%\n"
              "-42 -42   -42|-42  |-0042 +42\n"
              "4294967254 ff 0XFF 10\n"
              "1.500000 1.50 1.500e+00 1.5\n"
              "0.10000000000000001 inf 1\n");
}

TEST(Printf, ComesInTheOrderOfElementsAndThenOfCalls) {
    std::string expected;
    for (int row = 0; row < 9; ++row) {
        for (int col = 0; col < 7; ++col) {
            for (int k = 0; k < (row + col) % 4; ++k) append(expected, row * 100 + col * 10 + k, ' ');
            if (col == 6) expected += '\n';
        }
    }
    EXPECT_EQ(printed_by("", R"(
                  void show(int n) { printf("%d ", n); }
                  float gpu(int row, int col) {
                      for (int k = 0; k < (row + col) % 4; ++k) show(row * 100 + col * 10 + k);
                      if (col == 6) printf("\n");
                      return 0.0;
                  })",
                         {9, 7}),
              expected);
}

TEST(Printf, LeavesTheResultAloneAndSeesTheOldValuesInPlace) {
    std::string printed;
    const GPUProgram program =
        gpu().program("int x[]", R"(int gpu(int i) { int n = x(i); printf("%d,", n++); return n * 2; })",
                      {.print = [&](std::string_view text) { printed += text; }});
    auto x = gpu().alloc(Ints{1, 2, 3});
    program.exec_into(x, {{"x", x}});
    program.exec_into(x, {{"x", x}});
    EXPECT_EQ(x.read(), (Ints{10, 14, 18}));
    EXPECT_EQ(printed, "1,2,3,4,6,8,");
}

TEST(Printf, StopsAtItsBoundAndSaysHowMuchIsLeftOut) {
    const std::string printed =
        printed_by("", R"(float gpu(int i) { printf("%d\n", i); return 0.0; })", 100'000);
    const std::string kept = repeated(32'768, "#\n");  // Each is a call and a value.
    ASSERT_TRUE(printed.starts_with(kept));
    const std::string last = printed.substr(kept.size());
    EXPECT_EQ(std::ranges::count(last, '\n'), 1) << last;
    EXPECT_NE(last.find("left out"), std::string::npos) << last;
}

#if GTEST_HAS_STREAM_REDIRECTION
TEST(Printf, GoesToTheStandardOutputByDefault) {
    const GPUProgram program = gpu().program("", R"(float gpu(int i) { printf("<%d>", i); return 0.0; })");
    testing::internal::CaptureStdout();
    const GPUMemory<float> result = program.exec(3);
    EXPECT_EQ(testing::internal::GetCapturedStdout(), "<0><1><2>");
}
#endif

TEST(Printf, ItsFormatIsCheckedAgainstItsArguments) {
    for (const char* call :
         {R"(printf("%d");)", R"(printf("%d", i, i);)", R"(printf("%d", 1.5);)", R"(printf("%s", i);)",
          R"(printf("%n", i);)", R"(printf("%");)", "printf(i);", R"(float x = "text";)"})
        EXPECT_TRUE(is_refused("", concat("float gpu(int i) {\n", call, " return 0.0; }"), {"kernel:2:"}));
}

}  // namespace
}  // namespace fragpu::language

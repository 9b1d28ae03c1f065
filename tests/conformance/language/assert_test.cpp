// A failed assert() is an error with the line and the first such element, from whatever reads the result.
#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

GPUProgram positive_copy() {
    return gpu().program("float x[]", R"(float gpu(int i) {
        assert(x(i) < 100.0);
        if (x(i) != 0.0) assert(x(i) > 0.0);
        return x(i);
    })",
                         {.name = "copy.glsl"});
}

TEST(Assert, NamesTheLineAndTheFirstElement) {
    const GPUProgram program = positive_copy();
    const auto read = [&](const Floats& x) { return program.exec(x.size(), {{"x", x}}).read(); };
    Floats x(70'001, 1);
    x[3] = 0;
    EXPECT_EQ(read(x), x);
    x[70'000] = 100;
    EXPECT_ERROR(check_failed, "copy.glsl:2:", read(x));
    EXPECT_ERROR(check_failed, "element 70000", read(x));
    x[5] = -1;
    x[6] = 100;
    EXPECT_ERROR(check_failed, "copy.glsl:3:", read(x));
    EXPECT_ERROR(check_failed, "element 5", read(x));
}

TEST(Assert, FailsWhateverIsComputedFromTheResult) {
    const GPUProgram program = positive_copy();
    auto failed = program.exec(2, {{"x", Floats{1, -1}}});
    const auto other = program.exec(2, {{"x", Floats{1, 2}}});
    EXPECT_ERROR(check_failed, "element 1", failed.read_async().get());
    EXPECT_ERROR(check_failed, "element 1", (failed * 0 + other).read());
    EXPECT_ERROR(check_failed, "element 1", sum(failed));
    EXPECT_ERROR(check_failed, "element 1", sort(failed).read());
    EXPECT_ERROR(check_failed, "element 1", program.exec(1, {{"x", failed}}).read());
    EXPECT_EQ(other.read(), (Floats{1, 2}));
    program.exec_into(failed, {{"x", other}});
    EXPECT_EQ(failed.read(), (Floats{1, 2}));
}

TEST(Assert, WorksInHelpersAndLoopsWithSeveralResults) {
    const GPUProgram program = gpu().program("int bad", R"(int checked(int n) {
            assert(n++ != bad);
            return n;
        }
        void gpu(int row, int col, out int total, out float other) {
            for (int k = 0; k < col; ++k) total += checked(row * 10 + k);
        })");
    auto total = gpu().zeros<std::int32_t>({2, 3});
    auto other = gpu().zeros<float>({2, 3});
    program.exec_into({total, other}, {{"bad", 12}});
    EXPECT_EQ(total.read(), (Ints{0, 1, 3, 0, 11, 23}));
    program.exec_into({total, other}, {{"bad", 11}});
    EXPECT_ERROR(check_failed, "kernel:2:", total.read());
    EXPECT_ERROR(check_failed, "element (1, 2)", other.read());
}

TEST(Assert, SeesOnlyTheElementsThatExist) {
    const GPUProgram program = gpu().program("", "int gpu(int i) { assert(i < 5); return i; }");
    EXPECT_EQ(program.exec<std::int32_t>(5).read(), (Ints{0, 1, 2, 3, 4}));
    EXPECT_EQ(program.exec<std::int32_t>(0).read(), Ints());
    EXPECT_ERROR(check_failed, "element 5", program.exec<std::int32_t>(6).read());
}

TEST(Assert, TakesOneBool) {
    for (const char* call : {"assert();", "assert(vec2(1.0));", "assert(true, true);"})
        EXPECT_TRUE(is_refused("", concat("float gpu(int i) {\n", call, " return 0.0; }"), {"kernel:2:"}));
}

}  // namespace
}  // namespace fragpu::language

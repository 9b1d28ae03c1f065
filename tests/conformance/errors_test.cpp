#include "conformance/suite.hpp"

namespace fragpu {
namespace {

/// Every mistake is tried on one output, which must come through unchanged.
class Mistakes : public testing::Test {
protected:
    void TearDown() override {
        EXPECT_EQ(out.read(), Ints(6, 42));
        step.exec_into(out, {{"cells", cells}, {"rule", 2}});
        EXPECT_EQ(out.read(), (Ints{2, 4, 6, 8, 10, 12}));
    }

    void attempt(const Args& args) { step.exec_into(out, args); }

    GPUProgram step =
        gpu().program("int cells[][], int rule", "int gpu(int r, int c) { return cells(r, c) * rule; }");
    GPUMemory<std::int32_t> cells = gpu().alloc(counting<std::int32_t>(6), {2, 3});
    GPUMemory<std::int32_t> out = gpu().alloc(Ints(6, 42), {2, 3});
};

TEST_F(Mistakes, InNames) {
    EXPECT_ERROR(bad_argument, "argument 'cels' is not a parameter of this program; it takes cells, rule",
                 attempt({{"cels", cells}, {"rule", 1}}));
    EXPECT_ERROR(bad_argument, "argument 'rule' is missing", attempt({{"cells", cells}}));
    EXPECT_ERROR(bad_argument, "argument 'rule' is given twice",
                 attempt({{"rule", 1}, {"cells", cells}, {"rule", 1}}));
}

TEST_F(Mistakes, InTypes) {
    EXPECT_ERROR(type_mismatch, "argument 'cells' is an array of float, but the parameter is 'int cells[][]'",
                 attempt({{"cells", gpu().zeros<float>({2, 3})}, {"rule", 1}}));
    EXPECT_ERROR(type_mismatch, "'cells' is not an array", attempt({{"cells", 1}, {"rule", 1}}));
    EXPECT_ERROR(type_mismatch, "'rule' is an array", attempt({{"cells", cells}, {"rule", cells}}));
    EXPECT_ERROR(type_mismatch, "'rule' is an array", attempt({{"cells", cells}, {"rule", Ints{1}}}));
    EXPECT_ERROR(type_mismatch, "'rule' has 2 numbers", attempt({{"cells", cells}, {"rule", {1, 2}}}));
    EXPECT_ERROR(type_mismatch, "result has type int, so it needs an array of int, not of float",
                 step.exec({2, 3}, {{"cells", cells}, {"rule", 1}}));
}

TEST_F(Mistakes, InRanks) {
    EXPECT_ERROR(shape_mismatch, "'cells' has shape {6}", attempt({{"cells", Ints(6)}, {"rule", 1}}));
    EXPECT_ERROR(shape_mismatch, "takes 2 indices, but the result has shape {6}",
                 step.exec<std::int32_t>(6, {{"cells", cells}, {"rule", 1}}));
}

TEST_F(Mistakes, InHandles) {
    GPUMemory<std::int32_t> freed = cells.clone();
    freed.free();
    EXPECT_ERROR(empty_handle, "argument 'cells'", attempt({{"cells", freed}, {"rule", 1}}));
    EXPECT_ERROR(empty_handle, "the kernel's result", step.exec_into(freed, {{"cells", cells}, {"rule", 1}}));
    EXPECT_FALSE(GPUProgram());
    EXPECT_ERROR(empty_handle, "GPUProgram", GPUProgram().exec_into(out));

    auto foreign = GPU().zeros<std::int32_t>({2, 3});
    EXPECT_ERROR(wrong_gpu, "argument 'cells'", attempt({{"cells", foreign}, {"rule", 1}}));
    EXPECT_ERROR(wrong_gpu, "the kernel's result", step.exec_into(foreign, {{"cells", cells}, {"rule", 1}}));
}

TEST(CompileErrors, ShowTheUsersLineWithACaret) {
    EXPECT_ERROR(
        compile_failed,
        "life.glsl:4:20: error: 'neighbors' is not declared\n"
        "    return a(i)  + neighbors;  // é\n"
        "                   ^",
        gpu().program("float a[]",
                      "/* one\r\n two */\r\nfloat gpu(int i) {\r\n    return a(i)  + neighbors;  // é\r\n}",
                      {.name = "life.glsl"}));
}

TEST(CompileErrors, KeepTheirPlaceAfterReadsOfArrays) {
    EXPECT_ERROR(compile_failed, "kernel:4:12: error: expected a value before ';'",
                 gpu().program("float a[]",
                               "float gpu(int i) {\nfloat x = a(i + 1) + a(\n"
                               "extent_of(a, 0) - int(a(i)));\nreturn x + ; }"));
}

TEST(CompileErrors, OfEachKindFindTheirLine) {
    const auto compile = [](std::string_view source) {
        return gpu().program("float a[], const int k", source);
    };
    EXPECT_ERROR(compile_failed, "kernel:2:14: error: expected ';' before 'return'",
                 compile("float gpu(int i) {\nfloat x = 1.0\nreturn x; }"));
    EXPECT_ERROR(compile_failed, "kernel:2:8: error: an array parameter is read with round brackets",
                 compile("float gpu(int i) {\nreturn a[i]; }"));
    EXPECT_ERROR(compile_failed, "kernel:1:14: error: 'tow' is not declared",
                 compile("#define TWO (tow)\nfloat gpu(int i) {\nreturn TWO; }"));
    EXPECT_ERROR(compile_failed,
                 "kernel:2:", gpu().program("", "float gpu(int i) {\nfloat x = vec2(1.0).z;\nreturn x; }"));
    EXPECT_ERROR(compile_failed, "error: an index is an int or a uint, not a float",
                 gpu().program("float a[]", "float gpu(int i) { return a(0.5); }"));
    EXPECT_ERROR(compile_failed, "absent",
                 gpu().program("", "float absent(int i);\nfloat gpu(int i) { return absent(i); }"));
    EXPECT_ERROR(bad_parameters, "parameters:1:1",
                 gpu().program("real a[]", "float gpu(int i) { return 0.0; }"));
}

// tests/compiler/limits_test.cpp has each limit. These are the ones that need a driver or a run.
TEST(Limits, ALongChainOfOperatorsRuns) {
    std::string sum = "x";
    for (int count = 0; count < 1000; ++count) sum += " + x";
    EXPECT_EQ(run("float x", concat("float gpu(int i) { return ", sum, "; }"), 1, {{"x", 1}}), Floats{1001});
}

TEST(Limits, AConstantThatMakesAVariableTooLargeChangesNothing) {
    const GPUProgram program =
        gpu().program("const int n", "int gpu(int i) { int v[n]; v[0] = n; return v[0]; }");
    auto out = program.exec<std::int32_t>(1, {{"n", 1024}});
    EXPECT_ERROR(limit_exceeded, "kernel:1:23: error: this is too large",
                 program.exec_into(out, {{"n", 1'000'000'000}}));
    EXPECT_EQ(out.read(), Ints{1024});
}

TEST(Limits, ASizeThatDependsOnAConstantWaitsForTheRun) {
    const GPUProgram program =
        gpu().program("const int n", "int gpu(int i) { int v[4096 / n]; return v.length(); }");
    EXPECT_NE(program.glsl().find("void main()"), std::string::npos);
    EXPECT_ERROR(limit_exceeded, "at most 1024", program.exec<std::int32_t>(1, {{"n", 1}}));
    EXPECT_EQ(program.exec<std::int32_t>(1, {{"n", 16}}).read(), Ints{256});
    EXPECT_ERROR(limit_exceeded, "at most 1024",
                 gpu().program("const int n", "int gpu(int i) { int v[4096]; return n; }"));
}

}  // namespace
}  // namespace fragpu

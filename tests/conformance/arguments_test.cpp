#include <cmath>
#include <limits>
#include <utility>

#include "conformance/suite.hpp"

namespace fragpu {
namespace {

TEST(Arguments, TheDesignsExampleRuns) {
    const Floats host_x = {1, 2, 3};
    const Floats host_y = {10, 20, 30};
    const GPUProgram saxpy =
        gpu().program("float a, float x[], float y[]", "float gpu(int i) { return a * x(i) + y(i); }");
    const GPUMemory<float> x = gpu().alloc(host_x);
    GPUMemory<float> z = saxpy.exec(x.size(), {{"a", 2.0F}, {"x", x}, {"y", host_y}});
    saxpy.exec_into(z, {{"a", 0.5}, {"x", z}, {"y", x}});
    EXPECT_EQ(z.read(), (Floats{7, 14, 21}));
    EXPECT_NE(saxpy.glsl().find("// float a\n"), std::string::npos);
}

/// Passes the numbers 1, 2, 3... as a uniform and as a constant, and reads each component back.
void expect_components_arrive(const std::string& type, std::size_t rows, std::size_t columns) {
    const std::string component = columns > 1 ? concat("[i / ", rows, "][i % ", rows, ']')
                                  : rows > 1  ? "[i]"
                                              : "";
    const bool boolean = type[0] == 'b';
    Floats numbers = counting(rows * columns);
    for (float& number : numbers) number = boolean ? std::fmod(number, 2.0F) : number;
    const Args args = numbers.size() == 1 ? Args{{"u", 1}, {"k", 1}} : Args{{"u", numbers}, {"k", numbers}};
    const auto found = run<Vec2>(
        concat(type, " u, const ", type, " k"),
        concat("vec2 gpu(int i) { return vec2(u", component, ", k", component, "); }"), numbers.size(), args);
    for (std::size_t at = 0; at < numbers.size(); ++at)
        EXPECT_EQ(found[at], (Vec2{numbers[at], numbers[at]})) << type;
}

TEST(Arguments, EveryScalarVectorAndMatrixTypeArrives) {
    std::vector<std::pair<std::string, std::string>> families = {
        {"float", ""}, {"int", "i"}, {"uint", "u"}, {"bool", "b"}, {"double", "d"}};
    for (const auto& [scalar, prefix] : families) {
        expect_components_arrive(scalar, 1, 1);
        for (std::size_t size = 2; size <= 4; ++size) {
            expect_components_arrive(concat(prefix, "vec", size), size, 1);
            if (prefix.empty() || prefix == "d")
                expect_components_arrive(concat(prefix, "mat", size), size, size);
        }
    }
}

TEST(Arguments, MatricesAreColumnMajor) {
    const Args args = {{"m", {1, 2, 3, 4}}, {"v", {10.0F, 1.0}}};
    EXPECT_EQ(run<Vec2>("mat2 m, vec2 v", "vec2 gpu(int i) { return m * v; }", 1, args).at(0),
              (Vec2{13, 24}));
}

TEST(Arguments, ExtremeNumbersArriveExactly) {
    for (const char* qualifier : {"", "const "}) {
        const auto echo = [&]<class T>(std::string_view type, T value) {
            const auto found = run<T>(concat(qualifier, type, " v"),
                                      concat(type, " gpu(int i) { return v; }"), 1, {{"v", value}});
            EXPECT_TRUE(same_bits(found, {value})) << qualifier << type;
        };
        echo("int", INT32_MIN);
        echo("uint", UINT32_MAX);
        for (const float value : {0.1F, 1e30F, -16777215.0F, std::numeric_limits<float>::infinity()})
            echo("float", value);
        for (const double value : {1 + 0x1p-52, -0.1, 1.2345678901234567e-300, 1.7e308})
            echo("double", value);
    }
}

TEST(Arguments, DoubleLiteralsAreCorrectlyRounded) {
    const std::string source = R"(
        const double pi = 3.141592653589793lf;
        double gpu(int i) { return i == 0 ? pi : -1.0000000000000002LF; })";
    EXPECT_TRUE(same_bits(run<double>("", source, 2), {3.141592653589793, -1.0000000000000002}));
}

TEST(Arguments, ANumberConvertsToAnIntegerOnlyIfExact) {
    const GPUProgram program = gpu().program("int n, uint u, bool b, float f",
                                             "int gpu(int i) { return b ? n + int(u) + int(f) : 0; }");
    const auto with = [&](const char* name, auto value) {
        Args args = {{"n", 2.0}, {"u", std::size_t{3}}, {"b", 1}, {"f", 4}};
        return program.exec<std::int32_t>(1, args.set(name, value)).read().at(0);
    };
    EXPECT_EQ(with("n", -1LL), 6);
    EXPECT_ERROR(type_mismatch, "argument 'n' is 2.5, but the parameter is 'int n'", with("n", 2.5));
    EXPECT_ERROR(type_mismatch, "'n' is 2147483648", with("n", 1LL << 31));
    EXPECT_ERROR(type_mismatch, "'n' is nan", with("n", std::nan("")));
    EXPECT_ERROR(type_mismatch, "'u' is -1", with("u", -1));
    EXPECT_ERROR(type_mismatch, "'b' is 2", with("b", 2));
    EXPECT_ERROR(type_mismatch, "'f' is 1e+300", with("f", 1e300));
}

TEST(Arguments, LvaluesAreLookedAtWhenTheRunStarts) {
    const GPUProgram add = gpu().program("float a[], float b[]", "float gpu(int i) { return a(i) + b(i); }");
    auto front = gpu().alloc({1.0F});
    auto back = gpu().zeros<float>(1);
    Floats host = {10};
    const Args args = {{"a", front}, {"b", host}};
    add.exec_into(back, args);
    std::swap(front, back);
    host = Floats(1000, 100);
    add.exec_into(back, args);
    EXPECT_EQ(back.read(), Floats{111});
}

TEST(Arguments, RvaluesAndNamesAreOwned) {
    Args args;
    {
        const std::string name = "a";
        args = Args{{name, gpu().alloc({1.0F, 2.0F})}, {"b", Floats{10, 20}}};
        args.set("v", {0, 0}).set("v", {100, 0});
    }
    const auto reuser = gpu().zeros<float>(2);
    EXPECT_EQ(run("float a[], float b[], vec2 v", "float gpu(int i) { return a(i) + b(i) + v.x; }", 2, args),
              (Floats{111, 122}));
}

TEST(Arguments, AConstantCanSizeAnArray) {
    const GPUProgram sum = gpu().program("const int taps", R"(
        float gpu(int i) {
            float weights[taps - 1];
            for (int k = 0; k < weights.length(); ++k) weights[k] = float(k);
            return weights[taps - 2];
        })");
    EXPECT_EQ(sum.exec(1, {{"taps", 5}}).read(), Floats{3});
    EXPECT_EQ(sum.exec(1, {{"taps", 9}}).read(), Floats{7});
    EXPECT_ERROR(compile_failed, "kernel:3:", sum.exec(1, {{"taps", 1}}));
    EXPECT_EQ(sum.exec(1, {{"taps", 5}}).read(), Floats{3});
}

TEST(Arguments, UnusedParametersAreStillChecked) {
    const GPUProgram program = gpu().program("float unused, int spare[]", "float gpu(int i) { return 1.0; }");
    EXPECT_EQ(program.exec(1, {{"unused", 0}, {"spare", Ints{}}}).read(), Floats{1});
    EXPECT_ERROR(bad_argument, "'spare' is missing", program.exec(1, {{"unused", 0}}));
}

TEST(Arguments, LowerPrecisionKeepsIndicesExact) {
    for (const Precision precision : {Precision::medium, Precision::low}) {
        const GPUProgram program = gpu().program(
            "int a[], float h", "int gpu(int i) { float two = h * 4.0; return a(i) + int(two); }",
            {.precision = precision});
        EXPECT_TRUE(same_bits(
            program.exec<std::int32_t>(70001, {{"a", counting<std::int32_t>(70001)}, {"h", 0.25}}).read(),
            counting<std::int32_t>(70001, 2)));
    }
}

}  // namespace
}  // namespace fragpu

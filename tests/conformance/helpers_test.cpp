// The supplied functions that are exact, and how calls of all of them are resolved.
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include "suite.hpp"

namespace fragpu {
namespace {

using Uints = std::vector<std::uint32_t>;

/// Each kind of value gives 1 for a NaN and 2 for an infinity, from a scalar and from each vector.
template <class T>
void expect_classified(std::string_view type, std::string_view vector, T least_nan) {
    using Limits = std::numeric_limits<T>;
    const std::vector<T> values = {Limits::infinity(),
                                   T(0.5),
                                   Limits::quiet_NaN(),
                                   -Limits::infinity(),
                                   -Limits::quiet_NaN(),
                                   least_nan,
                                   Limits::max(),
                                   Limits::denorm_min(),
                                   0};
    const std::string source = concat(
        "#define KIND(v, part) (int(isnan(v) part) + 2 * int(isinf(v) part))\n"
        "int gpu(int i) { return KIND(a(i), == true) + 10 * KIND(",
        vector, "2(0, a(i)), .y) + 100 * KIND(", vector, "3(0, 0, a(i)), .z) + 1000 * KIND(", vector,
        "4(0, 0, 0, a(i)), .w); }");
    for (const Math math : {Math::accurate, Math::fast}) {
        const GPUProgram program = gpu().program(concat(type, " a[]"), source, {.math = math});
        EXPECT_EQ(program.exec<std::int32_t>(values.size(), {{"a", values}}).read(),
                  (Ints{2222, 0, 1111, 2222, 1111, 1111, 0, 0, 0}));
    }
}

TEST(Helpers, NaNsAndInfinitiesAreFound) {
    expect_classified("float", "vec", std::bit_cast<float>(0x7F800001U));
    expect_classified("double", "dvec", std::bit_cast<double>(0x7FF0000000000001ULL));
}

TEST(Helpers, ComputedNaNsAreFound) {
    EXPECT_EQ(
        run<std::int32_t>(
            "float a[]", "int gpu(int i) { return int(isnan(a(i) / a(i + 1))) + 2 * int(isnan(log(a(i)))); }",
            3, {{"a", Floats{-1, 0, 0, 1}}}),
        (Ints{2, 1, 0}));
}

/// idiv, irem and imod, worked in 64 bits.
Ints divisions(std::int64_t a, std::int64_t b) {
    const auto wrapped = [](std::int64_t value) { return static_cast<std::int32_t>(value); };
    if (b == 0) return {0, wrapped(a), wrapped(a)};
    return {wrapped(a / b), wrapped(a % b), wrapped((a % b + b) % b)};
}

const Ints edge_integers = {0, 1, -1, 3, -3, 7, -7, 91, INT32_MAX, INT32_MIN, INT32_MIN + 1};
const std::array<std::string_view, 3> division_names = {"idiv", "irem", "imod"};

TEST(Helpers, IntegersDivideAsInCAndPython) {
    Ints as;
    Ints bs;
    for (const std::int32_t a : edge_integers) {
        as.insert(as.end(), edge_integers.size(), a);
        bs.insert(bs.end(), edge_integers.begin(), edge_integers.end());
    }
    std::mt19937 random(3);
    for (int round = 0; round < 4096; ++round) {
        as.push_back(static_cast<std::int32_t>(random()));
        bs.push_back(static_cast<std::int32_t>(random()) >> (round % 32));
    }
    for (std::size_t which = 0; which < division_names.size(); ++which) {
        Ints expected;
        for (std::size_t at = 0; at < as.size(); ++at) expected.push_back(divisions(as[at], bs[at])[which]);
        for (const char* call :
             {"F(a, b)",
              "F(ivec2(1, a), b).y + F(ivec3(a, 1, 2), ivec3(b, 3, 4)).x - F(a, ivec4(1, 2, 3, b)).w"}) {
            const std::string source =
                concat("#define F ", division_names[which],
                       "\nint gpu(int i) { int a = as(i), b = bs(i); return ", call, "; }");
            EXPECT_TRUE(same_bits(
                run<std::int32_t>("int as[], int bs[]", source, as.size(), {{"as", as}, {"bs", bs}}),
                expected))
                << source;
        }
    }
}

TEST(Helpers, ConstantsDivideTheSameWay) {
    const auto literal = [](std::int32_t n) { return concat("int(", static_cast<std::uint32_t>(n), "u)"); };
    std::vector<std::string> calls;
    Ints expected;
    for (const std::int32_t a : {7, -7, INT32_MIN}) {
        for (const std::int32_t b : {3, -3, 0, -1, INT32_MIN}) {
            for (const std::string_view name : division_names)
                calls.push_back(concat(name, '(', literal(a), ", ", literal(b), ')'));
            std::ranges::copy(divisions(a, b), std::back_inserter(expected));
        }
    }
    EXPECT_EQ(run<std::int32_t>(
                  "", concat("const int c[] = int[](", join(calls), "); int gpu(int i) { return c[i]; }"),
                  calls.size()),
              expected);
}

TEST(Helpers, ConstantsDivideOnlyInts) {
    for (const char* call :
         {"imod(7u, 2u)", "idiv(7u, -2)", "irem(7, 2u)", "idiv(7.0, 2.0)", "imod(-7.5, 2)"}) {
        EXPECT_ERROR(
            compile_failed, "kernel:1:",
            gpu().program("", concat("const float c = float(", call, ");\nfloat gpu(int i) { return c; }")));
    }
}

TEST(Helpers, ConstantExpressionsCompile) {
    EXPECT_EQ(run("const int taps", R"(
        #define TWO int(exp2(1.0) + 0.5)
        const float cube = pow(-2.0, 3.0), square = pow(-2.0, 2.0);
        float global = cos(0.0);
        float gpu(int i) {
            const bool finite = !isinf(cube) && !isnan(cube);
            float local[idiv(taps, 2) + TWO];
            switch (i) {
                case 0: return cube;
                case imod(-7, 2): return square;
                case TWO: return finite ? global : 0.0;
            }
            return float(local.length());
        })",
                  4, {{"taps", 7}}),
              (Floats{-8, 4, 1, 5}));
}

TEST(Helpers, TakeIntegersAndConstantsThatVary) {
    const std::string ints =
        "float gpu(int i) { const float c = pow(-2, 3); return c + sin(0) + pow(-3.0, i) + pow(x, 2); }";
    const std::string constant = "float gpu(int i) { const float y = x, z = sin(y); return z; }";
    EXPECT_EQ(run("float x", ints, 2, {{"x", -5}}), (Floats{18, 14}));
    EXPECT_FLOAT_EQ(run("float x", constant, 1, {{"x", 0x1p100}})[0], static_cast<float>(std::sin(0x1p100)));
}

TEST(Helpers, AKernelKeepsItsOwnNames) {
    EXPECT_EQ(run("", R"(
        float exp(float x);
        float twice(float x) { return 2.0 * exp(x); }
        float exp(float x) { return x + 10.0; }
        float imod(float x) { return -x; }
        struct irem { float value; };
        float gpu(int i) { return twice(1.0) + imod(3.0) + irem(100.0).value + cosh(0.0); })",
                  1),
              Floats{120});
    EXPECT_EQ(run("float pow, int idiv, float log[]", R"(
        float gpu(int i) {
            float cos = 5.0, floor = 1.0;
            return pow(pow, 3.0) + float(idiv(idiv, 2)) + log(i) + cos * floor + sin(0.0);
        })",
                  1, {{"pow", -2}, {"idiv", -7}, {"log", Floats{100}}}),
              Floats{94});
}

TEST(Helpers, ErrorsUseTheKernelsNames) {
    try {
        static_cast<void>(gpu().program("", "float gpu(int i) {\n    return sin(1.0, 2.0);\n}"));
        ADD_FAILURE() << "it compiled";
    } catch (const Error& error) {
        EXPECT_TRUE(std::string_view(error.what()).starts_with("kernel:2:")) << error.what();
        EXPECT_EQ(std::string_view(error.what()).find("fragpu_"), std::string_view::npos) << error.what();
    }
}

TEST(Packing, EveryNormalHalfUnpacksAndPacksAgain) {
    Uints words;
    std::vector<Vec2> values;
    for (std::uint32_t bits = 0x400; bits <= 0x7C00; ++bits) {
        const float value = bits == 0x7C00 ? std::numeric_limits<float>::infinity()
                                           : std::ldexp(static_cast<float>(1024 + bits % 1024),
                                                        static_cast<int>(bits / 1024) - 25);
        words.push_back(bits | (bits | 0x8000U) << 16U);
        values.push_back({value, -value});
    }
    EXPECT_TRUE(same_bits(run<Vec2>("uint a[]", "vec2 gpu(int i) { return unpackHalf2x16(a(i)); }",
                                    words.size(), {{"a", words}}),
                          values));
    EXPECT_TRUE(same_bits(run<std::uint32_t>("vec2 a[]", "uint gpu(int i) { return packHalf2x16(a(i)); }",
                                             words.size(), {{"a", values}}),
                          words));
}

TEST(Packing, HalvesRoundToEven) {
    const std::vector<Vec2> values = {
        {0.0F, -0.0F}, {0x1p-24F, -0x3FFp-24F}, {0x1p-25F, 0x3p-25F}, {2049, 2051}, {65519, 65520}};
    const std::vector<Vec2> rounded = {
        values[0], values[1], {0, 0x1p-23F}, {2048, 2052}, {65504, std::numeric_limits<float>::infinity()}};
    const std::string source = "vec2 gpu(int i) { return unpackHalf2x16(packHalf2x16(a(i))); }";
    EXPECT_TRUE(same_bits(run<Vec2>("vec2 a[]", source, values.size(), {{"a", values}}), rounded));
    const std::vector<Vec2> nan = {{std::numeric_limits<float>::quiet_NaN(), 1}};
    EXPECT_TRUE(std::isnan(run<Vec2>("vec2 a[]", source, 1, {{"a", nan}})[0][0]));
}

TEST(Packing, NormalisedValuesAreClampedAndRounded) {
    const std::vector<Vec2> values = {{0, 1}, {-2, 2}, {0.25F, -0.25F}};
    const auto pack = [&](std::string_view kind) {
        return run<std::uint32_t>("vec2 a[]", concat("uint gpu(int i) { return pack", kind, "2x16(a(i)); }"),
                                  3, {{"a", values}});
    };
    EXPECT_EQ(pack("Unorm"), (Uints{0xFFFF0000, 0xFFFF0000, 0x00004000}));
    EXPECT_EQ(pack("Snorm"), (Uints{0x7FFF0000, 0x7FFF8001, 0xE0002000}));
    const Vec4 unpacked =
        run<Vec4>("uint a", "vec4 gpu(int i) { return vec4(unpackUnorm2x16(a), unpackSnorm2x16(a)); }", 1,
                  {{"a", 0x80004000U}})[0];
    EXPECT_FLOAT_EQ(unpacked[0], 16384.0F / 65535);
    EXPECT_FLOAT_EQ(unpacked[1], 32768.0F / 65535);
    EXPECT_FLOAT_EQ(unpacked[2], 16384.0F / 32767);
    EXPECT_EQ(unpacked[3], -1);
}

}  // namespace
}  // namespace fragpu

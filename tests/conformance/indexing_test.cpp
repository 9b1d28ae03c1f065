#include <algorithm>

#include "conformance/suite.hpp"

namespace fragpu {
namespace {

using Index = std::array<int, 4>;

std::string index_list(std::size_t rank, std::string_view before, const Index& offsets = {}) {
    std::vector<std::string> list;
    for (std::size_t axis = 0; axis < rank; ++axis) {
        list.push_back(concat(before, 'i', axis));
        if (offsets[axis] != 0)
            append(list.back(), offsets[axis] < 0 ? " - " : " + ", std::abs(offsets[axis]));
    }
    return join(list);
}

/// What reading at an offset from each element of `result` gives, when element k of the array is k + 1.
Ints shifted_on_host(std::string_view edge, const Shape& array, const Shape& result, const Index& offsets) {
    Ints values;
    for (std::size_t flat = 0; flat < result.size(); ++flat) {
        int position = 0;
        bool inside = true;
        std::size_t stride = result.size();
        for (std::size_t axis = 0; axis < result.rank(); ++axis) {
            stride /= result[axis];
            const auto extent = static_cast<int>(array[axis]);
            int index = static_cast<int>(flat / stride % result[axis]) + offsets[axis];
            if (edge == "wrap") index = (index % extent + extent) % extent;
            if (edge == "clamp") index = std::clamp(index, 0, extent - 1);
            inside = inside && index >= 0 && index < extent;
            position = position * extent + index;
        }
        values.push_back(inside ? position + 1 : 0);
    }
    return values;
}

void expect_shifts(const std::vector<Index>& offsets, const std::vector<std::pair<Shape, Shape>>& shapes) {
    const std::size_t rank = shapes[0].first.rank();
    std::string source = concat("int gpu(", index_list(rank, "int "), ") {\n");
    for (std::size_t at = 0; at < offsets.size(); ++at) {
        append(source, "if (which == ", at, ") return a(", index_list(rank, "", offsets[at]), ");\n");
    }
    for (const std::string_view edge : {"", "wrap", "clamp"}) {
        const GPUProgram program =
            gpu().program(concat("int which, ", edge, " int a", std::string("[][][][]", 2 * rank)),
                          source + "return -1; }");
        for (const auto& [array_shape, result_shape] : shapes) {
            const auto array = gpu().alloc(counting<std::int32_t>(array_shape.size()), array_shape);
            for (std::size_t at = 0; at < offsets.size(); ++at) {
                ASSERT_TRUE(
                    same_bits(program.exec<std::int32_t>(result_shape, {{"a", array}, {"which", at}}).read(),
                              shifted_on_host(edge, array_shape, result_shape, offsets[at])))
                    << edge << ' ' << array_shape << " into " << result_shape << ", offset " << at;
            }
        }
    }
}

TEST(Edges, OnOneAxis) {
    expect_shifts({{0}, {1}, {-1}, {6}, {-13}},
                  {{1, 1}, {5, 5}, {16, 16}, {20001, 20001}, {3, 10}, {1000, 7}});
}

TEST(Edges, OnTwoAxesOfAnyWidth) {
    std::vector<std::pair<Shape, Shape>> shapes = {
        {{3, 4}, {4, 3}}, {{2, 2}, {5, 7}}, {{131, 133}, {131, 133}}};
    for (int width = 1; width <= 8; ++width) shapes.emplace_back(Shape(5, width), Shape(5, width));
    expect_shifts({{0, 0}, {-1, 0}, {1, 1}, {3, -5}}, shapes);
}

TEST(Edges, OnThreeAxes) {
    expect_shifts({{1, 0, 0}, {-1, 2, -1}},
                  {{{3, 5, 7}, {3, 5, 7}}, {{4, 1, 2}, {4, 1, 2}}, {{2, 3, 4}, {4, 3, 2}}});
}

TEST(Edges, OnFourAxes) {
    expect_shifts({{0, 0, 0, 0}, {1, -1, 1, -1}},
                  {{{2, 3, 5, 3}, {2, 3, 5, 3}}, {{2, 2, 2, 2}, {3, 1, 1, 3}}});
}

TEST(Edges, HoldAtTheEndsOfTheIntegers) {
    const Args args = {
        {"z", Ints{1, 2, 3}}, {"w", Ints{1, 2, 3}}, {"c", Ints{1, 2, 3}}, {"at", Ints{INT32_MIN, INT32_MAX}}};
    EXPECT_EQ(
        run<std::int32_t>("int z[], wrap int w[], clamp int c[], int at[]",
                          "int gpu(int i) { return 100 * z(at(i)) + 10 * w(at(i)) + c(at(i)); }", 2, args),
        (Ints{21, 23}));
}

TEST(Edges, AnEmptyArrayGivesZeroOrAnError) {
    EXPECT_EQ(run("float a[]", "float gpu(int i) { return a(i) + 1.0; }", 2, {{"a", Floats()}}),
              Floats(2, 1));
    EXPECT_ERROR(shape_mismatch, "'a' is empty",
                 run("wrap float a[]", "float gpu(int i) { return a(i); }", 2, {{"a", Floats()}}));
    EXPECT_EQ(run("clamp float a[]", "float gpu(int i) { return a(i); }", 0, {{"a", Floats()}}), Floats());
}

TEST(Indices, AFlatIndexServesAnyShape) {
    const auto array = gpu().alloc(counting(12), {2, 3, 2});
    const auto result =
        gpu().program("float a[]", "float gpu(int i) { return a(i); }").exec({3, 4}, {{"a", array}});
    EXPECT_EQ(result.shape(), Shape(3, 4));
    EXPECT_EQ(result.read(), counting(12));
}

TEST(Indices, OfEachAxisReadTheirOwnVector) {
    const GPUProgram outer =
        gpu().program("int u[], int v[]", "int gpu(int r, int c) { return 100 * u(r) + v(c - 1); }");
    for (const int width : {3, 4, 6, 8}) {
        Ints expected;
        for (int at = 0; at < 5 * width; ++at) expected.push_back(100 * (at / width + 1) + at % width);
        const Ints vector = counting<std::int32_t>(8);
        EXPECT_EQ(outer.exec<std::int32_t>({5, width}, {{"u", vector}, {"v", vector}}).read(), expected);
    }
}

TEST(Indices, MayBeChangedOrHidden) {
    const Args args = {{"a", counting(6)}};
    EXPECT_EQ(run("float a[]", "float gpu(int i) { i = 5 - i; return a(i); }", 6, args),
              (Floats{6, 5, 4, 3, 2, 1}));
    EXPECT_EQ(run("float a[]", "float at(int i) { return a(i + 1); } float gpu(int i) { return at(i / 2); }",
                  6, args),
              (Floats{2, 2, 3, 3, 4, 4}));
    EXPECT_EQ(
        run("float a[]",
            "float gpu(int i) { float s = 0.0; for (int i = 0; i < 6; ++i) s += a(i); return s; }", 6, args),
        Floats(6, 21));
    EXPECT_EQ(run("float a[]", "float gpu(int i) { return a(i++) * 10.0 + float(i); }", 3, args),
              (Floats{11, 22, 33}));
    for (const char* source : {"void next(inout int k) { ++k; } float gpu(int i) { next(i); return a(i); }",
                               "float gpu(int i) { (i) += 1; return a(i); }",
                               "float gpu(int i) { int k = i + 1; { int j = 0, i = k; return a(i); } }",
                               "float gpu(int i) { int k = i++ + 0; return a(i); }"}) {
        EXPECT_EQ(run("float a[]", source, 6, args), (Floats{2, 3, 4, 5, 6, 0})) << source;
    }
}

/// Each loop gives what it does with a bound that is not a literal, which is never written out.
TEST(Indices, LoopsOverANeighbourhoodKeepTheirMeaning) {
    const auto sums = [](std::string_view last, std::string_view body) {
        return run<std::int32_t>("int one, int a[]",
                                 concat("struct S { int k; }; void bump(inout int n) { ++n; }\n"
                                        "int gpu(int i) { int s = 1; S t = S(5); int w[2] = int[2](2, 3);\n"
                                        "if (i != 3) for (int k = -2; k <= ",
                                        last, "; k++) ", body, " else s = -1;\n return s; }"),
                                 9, {{"one", 1}, {"a", counting<std::int32_t>(9)}});
    };
    for (const char* body : {
             "s = 3 * s + a(i - k) * k + t.k;",
             "{ int twice = 2 * a(k + i); s = s * int(float(k)) - twice; }",
             "{ if (k == 0) continue; s += a(i + k); if (s > 9) continue; s *= 2; }",
             "{ if (i > 4) if (k == 0) continue; s += a(i + k); }",
             "{ if (k >= 0) s += w[k] * a(i + k); if (s > 20) return k; }",
             "{ if (k == 0) break; s += a(i + k); }",
             "{ s += a(i + k); k += 1; }",
             "{ s += a(i + k++); }",
             "{ bump(k); s += a(i + k); }",
             "{ { int k = 2; s += a(i + k); } }",
             "{ for (int j = 0; j < 2; j += 1) s = 2 * s + a(i + k - j); }",
         }) {
        EXPECT_EQ(sums("1", body), sums("one", body)) << body;
    }
}

TEST(Indices, MayBeUnsigned) {
    const Args args = {{"a", counting(3)}, {"at", std::vector<std::uint32_t>{2, 0, UINT32_MAX}}};
    EXPECT_EQ(run("clamp float a[], uint at[]", "float gpu(int i) { return a(at(i)); }", 3, args),
              (Floats{3, 1, 3}));
}

TEST(Indices, ThatNoIntHoldsStillWrap) {
    const std::vector<std::uint32_t> at = {7, 0x7FFFFFFF, 0x80000000, 0x80000001, 0xC0000000, UINT32_MAX};
    Floats right;
    for (const std::uint32_t index : at) right.push_back(static_cast<float>(index % 3 * 5 + index % 5));
    EXPECT_EQ(run("wrap float a[][], uint at[]", "float gpu(int i) { return a(at(i), at(i)); }", at.size(),
                  {{"a", gpu().alloc(counting(15, 0.0F), {3, 5})}, {"at", at}}),
              right);
}

TEST(Indices, SizesAndExtentsAreKnown) {
    const GPUProgram program = gpu().program("float a[]", R"(
        int gpu(int i) {
            if (i < 3) return extent_of(a, i);
            return i == 3 ? size_of(a) : i == 4 ? size_of(gpu) : extent_of(gpu, 1);
        })");
    const auto array = gpu().zeros<float>({4, 5, 7});
    EXPECT_EQ(program.exec<std::int32_t>({3, 2}, {{"a", array}}).read(), (Ints{4, 5, 7, 140, 6, 2}));
    EXPECT_ERROR(shape_mismatch, "kernel:4:66: error: shape {6} has no axis 1",
                 program.exec<std::int32_t>(6, {{"a", array}}));
}

TEST(Indices, PaddingNeverEntersALoop) {
    // On padding a(i) is 0, from which this would never reach 1.
    const std::string collatz = R"(
        int gpu(int i) {
            int steps = 0;
            for (int n = a(i); n != 1; ++steps) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
            return steps;
        })";
    gpu().zeros<std::int32_t>(5).free();
    EXPECT_EQ(run<std::int32_t>("int a[]", collatz, 5, {{"a", Ints{1, 2, 3, 27, 97}}}),
              (Ints{0, 1, 7, 111, 118}));
}

TEST(Indices, EachElementStartsWithFreshGlobals) {
    EXPECT_EQ(run<std::int32_t>("", "int calls = 10; int gpu(int i) { calls += i; return calls; }", 7),
              counting<std::int32_t>(7, 10));
    EXPECT_EQ(
        run<Vec2>("", "vec2 v = vec2(1.0); vec2 gpu(int r, int c) { v += vec2(r, c); return v; }", {3, 1}),
        (std::vector<Vec2>{{1, 1}, {2, 1}, {3, 1}}));
}

}  // namespace
}  // namespace fragpu

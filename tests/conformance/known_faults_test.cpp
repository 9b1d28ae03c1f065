// Faults that users of similar libraries have reported. The kinds that need more than a few lines are
// tested beside their subjects: caches, loops, lost contexts, a host's state, no display, maths.
#include <algorithm>

#include "conformance/suite.hpp"

namespace fragpu {
namespace {

constexpr std::string_view copy_floats = "float gpu(int i) { return a(i); }";
constexpr std::string_view minimum = R"(
    float gpu(int i) {
        float least = a(0);
        for (int k = 1; k < size_of(a); ++k) least = min(least, a(k));
        return least;
    })";

std::string sum_of(std::string_view term) {
    return concat("float gpu(int i) { float sum = 0.0; for (int k = 0; k < size_of(a); ++k) sum += ", term,
                  "; return sum; }");
}

TEST(KnownFaults, AddressesPastTwoToThe24AreExact) {
    Floats values((1U << 24U) + 3);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i % 1021);
    const Floats found = run("float a[]", copy_floats, values.size(), {{"a", values}});
    EXPECT_EQ(found[8'388'609], 73);
    EXPECT_EQ(found[16'777'217], 145);
    EXPECT_TRUE(found == values);

    const Floats reversed =
        run("float a[]", "float gpu(int i) { return a(size_of(a) - 1 - i); }", 9, {{"a", values}});
    EXPECT_TRUE(std::equal(reversed.begin(), reversed.end(), values.rbegin()));
}

TEST(KnownFaults, TheDefaultPrecisionIsHigh) {
    const Floats values = {2049, 65537, 1e10F};
    EXPECT_EQ(run("float a[], float one", "float gpu(int i) { float v = a(i) * one; return v; }", 3,
                  {{"a", values}, {"one", 1}}),
              values);
}

TEST(KnownFaults, PaddingIsNotData) {
    const Args args = {{"a", Floats{1, 2, 4, 8, 16}}};
    EXPECT_EQ(run("float a[]", minimum, 1, args), Floats{1});
    EXPECT_EQ(run("float a[]", sum_of("1.0 / a(k)"), 1, args), Floats{1.9375F});

    const auto a = gpu().alloc<float>({1, 2, 4, 8, 16});
    EXPECT_EQ(min_value(a), 1);
    EXPECT_EQ(sum(1 / a), 1.9375F);
}

TEST(KnownFaults, AnEmptyArrayIsAnArray) {
    EXPECT_EQ(run("float a[]", copy_floats, 0, {{"a", Floats()}}), Floats());
    EXPECT_EQ(run("float a[][]", "float gpu(int r, int c) { return a(r, c); }", {3, 0},
                  {{"a", gpu().zeros<float>({0, 3})}}),
              Floats());
    EXPECT_EQ(run("float a[]", sum_of("a(k)"), 1, {{"a", Floats()}}), Floats{0});
    EXPECT_EQ(sum(gpu().zeros<float>(0)), 0);
}

TEST(KnownFaults, ASumDoesNotDrift) {
    EXPECT_NEAR(sum(gpu().alloc(counting<float>(10'000, 0))), 49'995'000, 49'995'000 * 1e-6);
}

TEST(KnownFaults, IntegersNeverPassThroughFloats) {
    const Args args = {{"a", Ints{821'892'087, 91, 16'777'217, INT32_MIN}}, {"seven", 7}};
    EXPECT_EQ(run<std::int32_t>("int a[], int seven",
                                "int gpu(int i) { return i == 0 ? a(i) * 2 : i == 1 ? a(i) % seven : a(i); }",
                                4, args),
              (Ints{1'643'784'174, 0, 16'777'217, INT32_MIN}));
}

TEST(KnownFaults, AnArrayMayNeedMoreThanOneTexture) {
    const GPU tiny({.max_texture_size = 64});
    EXPECT_TRUE(
        same_bits(tiny.program("float a[]", copy_floats).exec(16'385, {{"a", counting(16'385)}}).read(),
                  counting(16'385)));
}

TEST(KnownFaults, ManyArraysWorkUpToALimitThatIsNamed) {
    const auto add = [](std::size_t count) {
        std::string parameters;
        std::string sum = "0.0";
        Args args;
        for (std::size_t at = 0; at < count; ++at) {
            append(parameters, "float a", at, "[],");
            append(sum, " + a", at, "(i + 1)");
            args.set(concat('a', at), Floats(6, 1));
        }
        return run(parameters, concat("float gpu(int i) { return ", sum, "; }"), 5, args);
    };
    const std::size_t limit = gpu().info().max_arrays;
    EXPECT_EQ(add(std::min<std::size_t>(limit, 40)),
              Floats(5, static_cast<float>(std::min<std::size_t>(limit, 40))));
    EXPECT_ERROR(limit_exceeded, concat("limit is ", limit), add(limit + 1));
}

TEST(KnownFaults, DoublesAreNotOptimisedAway) {
    const Args args = {{"a", std::vector{1 + 0x1p-30}}, {"b", std::vector{1.0}}};
    EXPECT_EQ(
        run<double>("f64 a[], f64 b[]", "f64 gpu(int i) { return f64_sub(a(i), b(i)); }", 1, args).at(0),
        0x1p-30);
    EXPECT_EQ(
        run<double>("double a[], double b[]", "double gpu(int i) { return a(i) - b(i); }", 1, args).at(0),
        0x1p-30);
}

}  // namespace
}  // namespace fragpu

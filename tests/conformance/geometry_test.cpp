// The functions of vectors and matrices, and those that blend, on numbers whose results are known.
#include <cmath>
#include <limits>
#include <numbers>

#include "suite.hpp"

namespace fragpu {
namespace {

struct Formula {
    std::string text;  ///< Of any type that converts to a V4. T, V2 and M2 stand for the types under test.
    std::array<double, 4> value;
};

/// A formula has `one`, a 1 that no compiler can see, so that the device does the arithmetic.
template <class T>
void expect_values_as(const std::vector<Formula>& formulas) {
    const std::string type = std::is_same_v<T, float> ? "float" : "double";
    const std::string prefix = std::is_same_v<T, float> ? "" : "d";
    std::string source = concat("#define T ", type, "\n");
    for (const char* width : {"2", "3", "4"}) {
        source += concat("#define V", width, " ", prefix, "vec", width, "\n");
        source += concat("#define M", width, " ", prefix, "mat", width, "\n");
    }
    source += "T gpu(int i) {\n    T one = ones(0);\n    V4 r;\n";
    for (std::size_t at = 0; at < formulas.size(); ++at)
        source += concat("    if (i / 4 == ", at, ") r = V4(", formulas[at].text, ");\n");
    source += "    return r[i % 4];\n}";

    const auto found = run<T>(type + " ones[]", source, 4 * formulas.size(), {{"ones", std::vector<T>{1}}});
    for (std::size_t at = 0; at < found.size(); ++at) {
        const double expected = formulas[at / 4].value[at % 4];
        EXPECT_NEAR(found[at], expected, 4 * std::numeric_limits<T>::epsilon() * std::abs(expected))
            << type << ": " << formulas[at / 4].text << ", component " << at % 4;
    }
}

/// Kernels of this size take many seconds to compile in emulated doubles, which have a small test of their
/// own.
void expect_values(const std::vector<Formula>& formulas) {
    expect_values_as<float>(formulas);
    if (gpu().info().doubles) expect_values_as<double>(formulas);
}

TEST(Geometry, MeasuresVectors) {
    expect_values({
        {"dot(one, T(3)), dot(V2(one, 2), V2(3, 4)), dot(V3(one, 2, 3), V3(4, 5, 6)), dot(V4(one), V4(1, 2, "
         "3, 4))",
         {3, 11, 32, 10}},
        {"length(-1e30 * one), length(V2(3, 4) * one), distance(V3(one), V3(3, 4, 7)), distance(one, T(4))",
         {1e30, 5, 7, 3}},
        {"normalize(V3(2, -3, 6) * one), normalize(-5 * one)", {2.0 / 7, -3.0 / 7, 6.0 / 7, -1}},
        {"cross(V3(one, 2, 3), V3(4, 5, 7)), 0", {-1, 5, -3, 0}},
    });
}

TEST(Geometry, MeasuresVectorsWhoseSquaresOverflowOrVanish) {
    expect_values({
        {"length(V2(3e30, 4e30) * one), distance(V3(0), V3(2e-30, 3e-30, 6e-30) * one), length(V4(0) * one), "
         "0",
         {5e30, 7e-30, 0, 0}},
        {"normalize(V2(3e30, 4e30) * one), normalize(V2(-3e-30, 4e-30) * one)", {0.6, 0.8, -0.6, 0.8}},
    });
    expect_values_as<double>({{"length(V2(3e300, 4e300) * one), 0, 0, 0", {5e300, 0, 0, 0}}});
}

TEST(Geometry, BendsRays) {
    expect_values({
        {"faceforward(V2(1, 2), V2(one), V2(-1, 0)), faceforward(V2(1, 2), V2(one), V2(1, 0))",
         {1, 2, -1, -2}},
        {"reflect(V3(one, -2, 3), V3(0, 1, 0)), reflect(3 * one, one)", {1, 2, 3, -3}},
        {"refract(V2(0.8, -0.6) * one, V2(0, 1), 0.75), refract(V2(0.8, -0.6) * one, V2(0, 1), 1.5)",
         {0.6, -0.8, 0, 0}},
    });
}

TEST(Geometry, InvertsMatrices) {
    const std::string two = "(M2(2, 1, 7, 4) * one)";
    const std::string three = "(M3(2, 1, 3, 1, 4, 5, 3, 2, 3) * one)";
    const std::string four = "(M4(2, 1, 3, 5, 1, 4, 5, 2, 3, 2, 3, 7, 6, 1, 2, 4) * one)";
    const auto determinant = [](const std::string& matrix) { return concat("determinant(", matrix, ")"); };
    // Each right side is the matrix times a vector, which the inverse must give back.
    const auto solved = [](const std::string& matrix, const char* vector) {
        return concat("round(1024 * (inverse(", matrix, ") * (", matrix, " * ", vector, "))) / 1024");
    };
    expect_values({
        {concat(determinant(two), ", ", determinant(three), ", ", determinant(four), ", 0"),
         {1, -14, 143, 0}},
        {concat("inverse(", two, ")"), {4, -1, -7, 2}},
        {solved(three, "V3(1, -20, 300)") + ", 0", {1, -20, 300, 0}},
        {solved(four, "V4(1, -7, 20, 45)"), {1, -7, 20, 45}},
    });
}

TEST(Geometry, BlendsAndConvertsAngles) {
    expect_values({
        {"mix(V2(2, 10), V2(6, 20), 0.25 * one), mix(V2(2, 10), V2(6, 20), V2(0, one))", {3, 12.5, 2, 20}},
        {"smoothstep(2, 6, V4(1, 3, 4, 7) * one)", {0, 0.15625, 0.5, 1}},
        {"radians(180 * one), degrees(one), step(2 * one, V2(1, 2))",
         {std::numbers::pi, 180 / std::numbers::pi, 0, 1}},
    });
}

TEST(Geometry, ComparesComponents) {
    const std::string below = "lessThan(V3(1, 2, 3), V3(2 * one))";
    expect_values({
        {concat("not(", below, "), any(", below, ".yz)"), {0, 1, 1, 0}},
        {concat("any(", below, ".zyx), all(", below, ".xxxy), all(", below, ".xx), any(bvec4(0, 0, 0, one))"),
         {1, 0, 1, 1}},
        {concat("equal(", below, ".xy, bvec2(true)), notEqual(", below, ".xy, bvec2(true))"), {1, 0, 0, 1}},
        {concat("mix(bvec2(true), bvec2(false), ", below, ".xy), mix(ivec2(5), ivec2(7), ", below, ".xy)"),
         {0, 1, 7, 5}},
    });
}

TEST(Geometry, TakesDoublesOnEveryDriver) {
    expect_values_as<double>(
        {{"length(V2(one, 1)), determinant(M2(one, 0.1lf, 1, 3)), degrees(one), dot(V2(one, 2), V2(0.1lf, "
          "4))",
          {std::numbers::sqrt2, 2.9, 180 / std::numbers::pi, 8.1}}});
}

}  // namespace
}  // namespace fragpu

#include <bit>
#include <cmath>
#include <cstring>
#include <random>

#include "compiler/kernel/types.hpp"
#include "conformance/suite.hpp"
#include "support/texel.hpp"

struct Colour {
    float r, g, b, a;
};

template <>
struct fragpu::element_traits<Colour> : fragpu::element_traits<std::array<float, 4>> {};

namespace fragpu {
namespace {

/// Any bits at all: NaNs with payloads, denormals, negative zeros.
template <class T>
std::vector<T> random_bits(std::size_t size, unsigned seed = 1) {
    std::vector<std::uint32_t> words(size * sizeof(T) / 4 + 1);
    std::mt19937 random(seed);
    for (std::uint32_t& word : words) word = static_cast<std::uint32_t>(random());
    std::vector<T> values(size);
    if (size > 0) std::memcpy(values.data(), words.data(), size * sizeof(T));
    return values;
}

template <class T>
class Elements : public testing::Test {
protected:
    static constexpr ElementType type = element_traits<T>::type;
    static constexpr auto lanes = static_cast<std::size_t>(lanes_of(type));

    static GPUProgram reading(std::string_view index) {
        return gpu().program(
            concat(to_string(type), " a[]"),
            concat(to_string(compiler::value_type_of(type)), " gpu(int i) { return a(", index, "); }"));
    }
};

using AllElements =
    testing::Types<float, Vec2, Vec4, std::int32_t, std::uint32_t, std::uint8_t, Rgba8, double>;
TYPED_TEST_SUITE(Elements, AllElements, );

TYPED_TEST(Elements, AreStoredAndClonedBitForBit) {
    for (const std::size_t size : edge_lengths(this->lanes, 128)) {
        const auto values = random_bits<TypeParam>(size);
        const auto array = gpu().alloc(values);
        ASSERT_TRUE(same_bits(array.read(), values));
        ASSERT_TRUE(same_bits(array.clone().read(), values));
        ASSERT_TRUE(same_bits(array.read_async().get(), values));
    }
}

TYPED_TEST(Elements, ZerosAreZeroInAReusedTexture) {
    for (const std::size_t size : {1U, 7U, 20000U}) {
        gpu().alloc(random_bits<TypeParam>(size)).free();
        ASSERT_TRUE(same_bits(gpu().zeros<TypeParam>(size).read(), std::vector<TypeParam>(size)));
    }
}

TYPED_TEST(Elements, PassThroughAKernelBitForBit) {
    const GPUProgram copy = this->reading("i");
    const GPUProgram next = this->reading("i + 1");
    const GPUProgram reverse = this->reading("size_of(a) - 1 - i");
    for (const std::size_t size : edge_lengths(this->lanes, 128)) {
        auto values = random_bits<TypeParam>(size);
        const auto array = gpu().alloc(values);
        ASSERT_TRUE(same_bits(copy.exec<TypeParam>(size, {{"a", array}}).read(), values));
        ASSERT_TRUE(same_bits(reverse.exec<TypeParam>(size, {{"a", array}}).read(),
                              {values.rbegin(), values.rend()}));
        values.push_back({});
        values.erase(values.begin());
        ASSERT_TRUE(same_bits(next.exec<TypeParam>(size, {{"a", array}}).read(), values));
    }
}

TYPED_TEST(Elements, AreReadAndWrittenInParts) {
    std::mt19937 random(2);
    for (const std::size_t size : {1U, 23U, 20011U}) {
        auto model = random_bits<TypeParam>(size);
        auto array = gpu().alloc(model);
        for (unsigned round = 0; round < 40; ++round) {
            const std::size_t offset = random() % (size + 1);
            const std::size_t count =
                random() % (std::min<std::size_t>(size - offset, round % 2 == 0 ? 6 : size) + 1);
            const auto start = model.begin() + static_cast<std::ptrdiff_t>(offset);
            std::vector<TypeParam> part(count);
            array.read(part, offset);
            ASSERT_TRUE(same_bits(part, {start, start + static_cast<std::ptrdiff_t>(count)}));

            part = random_bits<TypeParam>(count, round);
            array.write(part, offset);
            std::copy(part.begin(), part.end(), start);
            ASSERT_TRUE(same_bits(array.read(), model)) << count << " at " << offset;
        }
    }
}

TEST(Elements, BytesKeepTheLowByteOrABool) {
    EXPECT_EQ(run<std::uint8_t>("", "uint gpu(int i) { return 254u + uint(i); }", 5),
              (Bytes{254, 255, 0, 1, 2}));
    EXPECT_EQ(run<std::uint8_t>("", "bool gpu(int i) { return i > 2; }", 5), (Bytes{0, 0, 0, 1, 1}));
    EXPECT_EQ(run<std::uint32_t>("uint8 a[]", "uint gpu(int i) { return a(i) * 2u; }", 1, {{"a", Bytes{200}}})
                  .at(0),
              400U);
}

TEST(Elements, ColoursAreScaledClampedAndRounded) {
    EXPECT_EQ(run<Rgba8>("", "vec4 gpu(int i) { return vec4(-1.0, 2.0, 0.25, 100.4 / 255.0); }", 1).at(0),
              (Rgba8{0, 255, 64, 100}));
    const Vec4 read = run<Vec4>("rgba8 a[]", "vec4 gpu(int i) { return a(i); }", 1,
                                {{"a", std::vector<Rgba8>{{0, 51, 102, 255}}}})
                          .at(0);
    EXPECT_EQ(read[0], 0);
    EXPECT_FLOAT_EQ(read[1], 0.2F);
    EXPECT_EQ(read[3], 1);
}

TEST(Elements, OfDifferentSizesMixInOneKernel) {
    const Floats floats = counting(11);
    std::vector<Vec2> pairs;
    std::vector<Vec4> quads;
    for (const float value : floats) {
        pairs.push_back({100 * value, 0});
        quads.push_back({10000 * value, 0, 0, 0});
    }
    const Args args = {{"f", floats}, {"p", pairs}, {"q", quads}};
    const auto kernel = [](std::string_view type) {
        return concat(type, " gpu(int i) { return ", type, "(f(i + 1) + p(i - 1).x + q(i).x); }");
    };
    const std::string parameters = "float f[], vec2 p[], vec4 q[]";
    const auto as_floats = run(parameters, kernel("float"), 11, args);
    const auto as_pairs = run<Vec2>(parameters, kernel("vec2"), 11, args);
    const auto as_quads = run<Vec4>(parameters, kernel("vec4"), 11, args);
    for (std::size_t i = 0; i < 11; ++i) {
        const auto expected = static_cast<float>((i < 10 ? i + 2 : 0) + 100 * i + 10000 * (i + 1));
        EXPECT_EQ(as_floats[i], expected);
        EXPECT_EQ(as_pairs[i][1], expected);
        EXPECT_EQ(as_quads[i][3], expected);
    }
}

TEST(Elements, AUsersOwnTypeOptsIn) {
    const std::vector<Colour> colours = {{1, 2, 3, 4}};
    const Colour found = run<Colour>("vec4 a[], vec4 tint", "vec4 gpu(int i) { return a(i) * tint; }", 1,
                                     {{"a", colours}, {"tint", Colour{2, 2, 2, 10}}})
                             .at(0);
    EXPECT_EQ(found.r, 2);
    EXPECT_EQ(found.a, 40);
}

}  // namespace
}  // namespace fragpu

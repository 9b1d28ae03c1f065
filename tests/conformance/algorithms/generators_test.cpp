#include "conformance/algorithms/checks.hpp"
#include "conformance/spy.hpp"

namespace fragpu::algorithm_tests {
namespace {

TEST(Iota, GivesEachElementItsFlatIndex) {
    for_each_number_type<float, std::int32_t>([]<class T>(T) {
        for (const std::size_t size : lengths_of<T>())
            expect_array(label<T>("iota", size), iota<T>(gpu(), size), size, counting<T>(size, 0));
    });
    expect_array("iota", iota(gpu(), {2, 3, 5}), {2, 3, 5}, counting<std::int32_t>(30, 0));
}

TEST(Full, RepeatsAValueOfEveryTypeBitForBit) {
    for_each_element_type<float, double, Vec4>([]<class T>(T) {
        for (const Shape& shape : {Shape(0), Shape(1), Shape(3, 7), Shape(layered_length)}) {
            const T value = any_bits<T>(1, shape.size())[0];
            expect_array(label<T>("full", shape), full(gpu(), shape, value), shape,
                         std::vector<T>(shape.size(), value));
        }
    });
}

TEST(Full, KeepsPayloadsAndDenormalsAndCompilesOnce) {
    EXPECT_EQ(full(gpu(), 5, 2.0F).read(), Floats(5, 2));
    const Spy<&gl::Functions::LinkProgram> links(gpu());
    for (const float value : elements_from<float>({0x7FA00001, 0xFFC12345, 1, 0x80000000}, 4)) {
        expect_bits("full", full(gpu(), 5, value).read(), Floats(5, value));
    }
    EXPECT_EQ(links.calls(), 0);
}

TEST(Full, TakesANumberOfAnotherTypeOnlyIfItFits) {
    EXPECT_EQ(full<std::uint8_t>(gpu(), 2, 255.0).read(), (std::vector<std::uint8_t>{255, 255}));
    EXPECT_EQ(full<float>(gpu(), 1, 0.1).read(), Floats{0.1F});
    EXPECT_ERROR(type_mismatch, "256 does not fit", full<std::uint8_t>(gpu(), 2, 256));
    EXPECT_ERROR(type_mismatch, "2.5 does not fit", scatter(gpu().alloc({1}), gpu().alloc({0}), 2, 2.5));
}

using RandomArray = GPUMemory<float> (*)(const GPU&, const Shape&, std::uint64_t);

void expect_the_kernels_numbers(std::string_view helper, RandomArray generate, double tolerance) {
    const GPUProgram kernel =
        gpu().program("uvec2 seed", concat("float gpu(int i) { return ", helper, "(seed, i, 0); }"));
    for (const std::uint64_t seed :
         {std::uint64_t{0}, std::uint64_t{42}, std::uint64_t{0xFEDCBA98'87654321}}) {
        const Args args = {
            {"seed", {static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32U)}}};
        for (const Shape& shape : {Shape(0), Shape(1), Shape(3, 7), Shape(layered_length)}) {
            const GPUMemory<float> found = generate(gpu(), shape, seed);
            const std::string what = concat(helper, ' ', to_string(shape), " with seed ", seed);
            expect_shape(what, found.shape(), shape);
            expect_numbers(what, found.read(), kernel.exec(shape, args).read(), tolerance);
        }
    }
}

TEST(RandomArrays, HoldTheNumbersThatAKernelDraws) {
    expect_the_kernels_numbers("random_uniform", random_uniform, 0);
    expect_the_kernels_numbers("random_normal", random_normal, 1e-6);
}

TEST(RandomArrays, TakeANegativeSeedAsAKernelDoes) {
    const GPUProgram kernel =
        gpu().program("int seed", "float gpu(int i) { return random_uniform(seed, i, 0); }");
    const Floats expected = kernel.exec(3, {{"seed", -1}}).read();
    EXPECT_EQ(random_uniform(gpu(), 3, -1).read(), expected);
    EXPECT_EQ(random_uniform(gpu(), 3, std::int16_t{-1}).read(), expected);
}

TEST(RandomArrays, HaveTheirDistributions) {
    constexpr std::size_t size = 16'000;
    const auto uniform = random_uniform(gpu(), size, 7);
    EXPECT_GE(min_value(uniform), 0);
    EXPECT_LT(max_value(uniform), 1);
    EXPECT_NEAR(sum(uniform) / size, 0.5, 0.01);

    const auto normal = random_normal(gpu(), size, 7);
    EXPECT_NEAR(sum(normal) / size, 0, 0.04);
    EXPECT_NEAR(dot(normal, normal) / size, 1, 0.05);
}

}  // namespace
}  // namespace fragpu::algorithm_tests

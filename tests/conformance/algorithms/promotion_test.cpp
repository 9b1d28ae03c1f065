// The types that integers become: beside a floating number, in arithmetic on bytes, and when added up.
#include "conformance/algorithms/checks.hpp"

namespace fragpu::algorithm_tests {
namespace {

TEST(Promotion, ArithmeticOnMasksIsSigned) {
    const auto x = gpu().alloc<float>({-2, 0, 3});
    EXPECT_EQ(((x > 0) - (x < 0)).read(), (Ints{-1, 0, 1}));
    const GPUMemory<std::uint8_t> above = x > 0;
    const GPUMemory<std::uint8_t> below = x < 0;
    EXPECT_EQ((above - below).read(), (Ints{-1, 0, 1}));
    EXPECT_EQ((-above).read(), (Ints{0, 0, -1}));
    EXPECT_EQ(sum(below - 1), -2);
}

TEST(Promotion, ArithmeticOnMasksIsStillAMask) {
    const auto x = gpu().alloc({-2.0F, 3.0F, 7.0F});
    const auto inside = (x > 0) * (x < 5);
    EXPECT_EQ(count(inside), 1U);
    EXPECT_EQ(where(1 - inside, x, 0).read(), (Floats{-2, 0, 7}));
    EXPECT_EQ(copy_if(x, inside * 256).read(), Floats{3});
    EXPECT_EQ((!inside && x > 0).read(), (Masks{0, 0, 1}));
}

TEST(Promotion, BytesTakeTheTypeOfTheArrayBesideThem) {
    const auto bytes = gpu().alloc(Bytes{0, 1, 200});
    const auto x = gpu().alloc<float>({-2, 0.5, 3});
    EXPECT_EQ((x * (x > 0) + bytes).read(), (Floats{0, 1.5, 203}));
    EXPECT_EQ((bytes + gpu().alloc({4'000'000'000U})).read(),
              (Words{4'000'000'000, 4'000'000'001, 4'000'000'200}));
    EXPECT_EQ(where(bytes < 256 && bytes > 0, bytes, bytes - 1).read(), (Ints{-1, 1, 200}));
    EXPECT_EQ(dot(bytes, x), 600.5F);
}

TEST(Promotion, BytesKeepTheLowBitsOfWhatIsAssignedToThem) {
    const auto a = gpu().alloc(Bytes{0, 100, 200});
    GPUMemory<std::uint8_t> stored = a + a;
    EXPECT_EQ(stored.read(), (Bytes{0, 200, 144}));
    stored -= 1;
    EXPECT_EQ(stored.read(), (Bytes{255, 199, 143}));
    stored = min(a + 100, 255);
    EXPECT_EQ(stored.read(), (Bytes{100, 200, 255}));

    Expression<std::uint8_t> lazy = a * 2;
    lazy += 60;
    EXPECT_EQ((lazy / 2).read(), (Bytes{30, 2, 102}));
}

TEST(Promotion, AFloatingNumberBesideIntegersGivesItsOwnType) {
    expect_numbers<float>("bytes / 255.0f", (gpu().alloc(Bytes{0, 128, 255}) / 255.0F).read(),
                          {0, 128 / 255.0F, 1}, 4 * std::numeric_limits<float>::epsilon());
    const auto n = gpu().alloc({-3, 0, 5});
    EXPECT_EQ((0.5F * n).read(), (Floats{-1.5, 0, 2.5}));
    EXPECT_EQ(where(n > 0, n, 0.5F).read(), (Floats{0.5, 0.5, 5}));
    EXPECT_EQ(clamp(n, -1, 2.5F).read(), (Floats{-1, 0, 2.5}));
    EXPECT_EQ(pow(2.0F, n).read(), (Floats{0.125, 1, 32}));
    EXPECT_EQ((n > -0.5F).read(), (Masks{0, 1, 1}));
    EXPECT_EQ((gpu().alloc({16'777'217}) * 0.1).read(), Doubles{16'777'217 * 0.1});
}

TEST(Promotion, AnAssignmentComputesInTheFloatingTypeAndCastsBack) {
    auto n = gpu().alloc({-3, 0, 5});
    n *= 0.5F;
    EXPECT_EQ(n.read(), (Ints{-1, 0, 2}));
    auto bytes = gpu().alloc(Bytes{1, 101, 200});
    bytes *= 1.5F;
    EXPECT_EQ(bytes.read(), (Bytes{1, 151, 255}));
}

template <class T>
void expect_comparisons_with_doubles(const std::vector<T>& values) {
    const auto x = gpu().alloc(values);
    for (const double number :
         Doubles{0, 0.5, -0.5, 1, 255, 255.5, 16'777'217, INT32_MIN, INT32_MAX, 4'294'967'294.5, UINT32_MAX,
                 1e300, -1e300, infinity, -infinity, nan}) {
        const auto each_as_a_bit = [number](const auto& value) {
            return (value < number) + 2 * (value <= number) + 4 * (value > number) + 8 * (value >= number) +
                   16 * (value == number) + 32 * (value != number) + 64 * (number < value) +
                   128 * (number <= value) + 256 * (number > value) + 512 * (number >= value);
        };
        Ints expected;
        for (const T value : values) expected.push_back(each_as_a_bit(static_cast<double>(value)));
        expect_bits(label<T>(concat("comparisons with ", number), x.shape()), each_as_a_bit(x).read(),
                    expected);
    }
}

TEST(Promotion, IntegersCompareWithADoubleExactlyOnEveryDriver) {
    expect_comparisons_with_doubles<std::int32_t>({INT32_MIN, -1, 0, 1, 16'777'216, 16'777'217, INT32_MAX});
    expect_comparisons_with_doubles<std::uint32_t>({0, 1, UINT32_MAX - 1, UINT32_MAX});
    expect_comparisons_with_doubles<std::uint8_t>({0, 1, 255});
}

TEST(IntegerSums, PassTheirElementsType) {
    EXPECT_EQ(sum(gpu().alloc(Masks(300, 1))), 300);
    EXPECT_EQ(sum(gpu().alloc(Ints(300, INT32_MIN))), 300 * std::int64_t{INT32_MIN});
    EXPECT_EQ(sum(gpu().alloc(Words(300, UINT32_MAX))), 300 * std::uint64_t{UINT32_MAX});
}

TEST(IntegerSums, OfBytesOnTheDeviceHave32Bits) {
    const auto mask = gpu().alloc(Masks(600, 1), {2, 300});
    EXPECT_EQ(sum(mask, 1).read(), (Words{300, 300}));
    EXPECT_EQ(inclusive_scan(mask > 0).read(), counting<std::uint32_t>(600));
    EXPECT_EQ(scatter_add(mask, gpu().zeros<std::int32_t>({2, 300}), 1).read(), Words{600});
    EXPECT_EQ(matmul(mask, gpu().alloc(Bytes(300, 255))).read(), Words(2, 300 * 255));
    EXPECT_EQ(reduce(mask, "a + b", 1000), 1600U);
}

template <class T>
void expect_exact_dots() {
    using Exact = std::conditional_t<std::is_same_v<T, std::uint32_t>, std::uint64_t, std::int64_t>;
    for (const std::size_t size : {std::size_t{0}, std::size_t{5}, layered_length}) {
        const std::vector<T> a = any_bits<T>(size);
        const std::vector<T> b = whole_numbers<T>(size, std::is_signed_v<T> ? -60'000 : 0, 60'000);
        Exact expected = 0;
        for (std::size_t at = 0; at < size; ++at) expected += Exact{a[at]} * Exact{b[at]};
        const auto x = upload_over_garbage(a);
        expect_number(label<T>("dot", size), dot(x, gpu().alloc(b)), expected);
    }
}

TEST(IntegerDots, HaveExactProducts) {
    expect_exact_dots<std::int32_t>();
    expect_exact_dots<std::uint32_t>();
    expect_exact_dots<std::uint8_t>();
}

TEST(IntegerDots, ReachTheEndsOf64BitsAndAreRefusedPastThem) {
    const auto signed_dot = [](const Ints& a, const Ints& b) { return dot(gpu().alloc(a), gpu().alloc(b)); };
    constexpr std::int32_t least = INT32_MIN;
    constexpr std::int32_t most = INT32_MAX;
    EXPECT_EQ(signed_dot({least, least, 1}, {least, least, -1}), INT64_MAX);
    EXPECT_ERROR(limit_exceeded, "int64_t", signed_dot({least, least}, {least, least}));
    EXPECT_EQ(signed_dot({least, least, least}, {most, most, 2}), INT64_MIN);
    EXPECT_ERROR(limit_exceeded, "int64_t", signed_dot({least, least, least, 1}, {most, most, 2, -1}));
    // Only the result need fit, and not the sums on the way.
    EXPECT_EQ(signed_dot(Ints(8, most), {most, most, most, most, -most, -most, -most, 1 - most}), most);

    const auto unsigned_dot = [](const Words& a, const Words& b) {
        return dot(gpu().alloc(a), gpu().alloc(b));
    };
    EXPECT_EQ(unsigned_dot({UINT32_MAX, UINT32_MAX}, {UINT32_MAX, 2}), UINT64_MAX);
    EXPECT_ERROR(limit_exceeded, "uint64_t", unsigned_dot({UINT32_MAX, UINT32_MAX, 1}, {UINT32_MAX, 2, 1}));
}

}  // namespace
}  // namespace fragpu::algorithm_tests

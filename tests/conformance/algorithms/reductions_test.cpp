#include "conformance/algorithms/checks.hpp"
#include "conformance/spy.hpp"

namespace fragpu::algorithm_tests {
namespace {

TEST(Sums, AreExactAtEveryLength) {
    for_each_number_type<float, std::int32_t, double>([]<class T>(T) {
        using Exact = std::conditional_t<std::is_integral_v<T>, std::int64_t, T>;
        for (const std::size_t size : lengths_of<T>()) {
            const std::vector<T> values = summable<T>(size);
            const GPUMemory<T> x = upload_over_garbage(values);
            expect_number(label<T>("sum", size), static_cast<Exact>(sum(x)),
                          std::accumulate(values.begin(), values.end(), Exact{0}));
            expect_bits(label<T>("the input of sum", size), x.read(), values);
        }
    });
}

TEST(Sums, OfAnExpressionLeaveItsPaddingOut) {
    const auto three = gpu().alloc<float>({3});
    for (const std::size_t size : lengths_of<float>()) {
        const Floats a = summable<float>(size);
        const Floats b = summable<float>(size, 2);
        const auto x = upload_over_garbage(a);
        expect_number(label<float>("dot", size), dot(x, gpu().alloc(b)),
                      std::inner_product(a.begin(), a.end(), b.begin(), 0.0F));
        expect_number(label<float>("sum of x + one", size), sum(x + three),
                      std::accumulate(a.begin(), a.end(), 3.0F * static_cast<float>(size)));
    }
}

TEST(Sums, TakeAnExpressionIntoTheirFirstPass) {
    const auto x = gpu().alloc(Floats(1000, 2));
    const auto y = gpu().alloc(Floats(1000, 3));
    const LaunchCounter launches(gpu());
    EXPECT_EQ(sum(x), 2000);
    const int plain = launches.calls();
    EXPECT_EQ(sum(x * y), 6000);
    EXPECT_EQ(launches.calls(), 2 * plain);
}

TEST(Sums, DoNotDrift) {
    constexpr std::size_t size = 1'000'003;
    const auto tenths = gpu().alloc(Floats(size, 0.1F));
    const float total = sum(tenths);
    expect_number<double>("the sum of tenths", total, double{0.1F} * size, 1e-6);
    EXPECT_EQ(sum(tenths), total);
}

TEST(Sums, CarryInfinitiesAndNaNs) {
    Floats values(300, 1);
    values[7] = infinity;
    EXPECT_EQ(sum(gpu().alloc(values)), infinity);
    values[299] = -infinity;
    EXPECT_TRUE(std::isnan(sum(gpu().alloc(values))));
    EXPECT_TRUE(std::isnan(sum(gpu().alloc<float>({1, nan, 2}))));
}

template <class T>
void expect_sums_along_every_axis(const Shape& shape) {
    const std::vector<T> values = summable<T>(shape.size());
    const GPUMemory<T> x = upload_over_garbage(values, shape);
    for (std::size_t axis = 0; axis < shape.rank(); ++axis) {
        Sizes kept;
        std::size_t stride = 1;
        for (std::size_t other = 0; other < shape.rank(); ++other) {
            if (other != axis) kept.push_back(shape[other]);
            if (other > axis) stride *= shape[other];
        }
        const Shape result = kept.empty() ? Shape(1) : Shape(kept);
        std::vector<Total<T>> expected(result.size());
        for (std::size_t at = 0; at < values.size(); ++at) {
            Total<T>& total = expected[at / (stride * shape[axis]) * stride + at % stride];
            total = wrapping_sum<Total<T>>(total, values[at]);
        }
        expect_array(label<T>(concat("sum along axis ", axis), shape), sum(x, axis), result, expected);
    }
}

TEST(SumsAlongAnAxis, TakeEveryNumberType) {
    for_each_number_type<std::uint8_t>([]<class T>(T) {
        for (const Shape& shape : {Shape(5), Shape(7, 67), Shape(8, 12)})
            expect_sums_along_every_axis<T>(shape);
    });
}

TEST(SumsAlongAnAxis, TakeEveryShape) {
    for (const Shape& shape : {Shape(0),
                               Shape(1),
                               Shape(4097),
                               Shape(0, 3),
                               Shape(5, 0),
                               Shape(1, 1),
                               Shape(1, 9),
                               Shape(9, 1),
                               Shape(4, 4),
                               Shape(3, 8),
                               Shape(8, 3),
                               Shape(64, 257),
                               Shape(257, 68),
                               Shape(3, 5, 7),
                               Shape(4, 8, 12),
                               Shape(2, 0, 3),
                               Shape(17, 2, 2),
                               Shape(2, 3, 4, 5),
                               Shape(5, 1, 19, 4),
                               Shape(2, past_loop_budget),
                               Shape(past_loop_budget, 2)}) {
        expect_sums_along_every_axis<float>(shape);
    }
}

TEST(SumsAlongAnAxis, KeepANaNInItsOwnRowAndColumn) {
    Floats values(3 * 5, 1);
    values[1 * 5 + 0] = nan;
    const auto x = gpu().alloc(values, {3, 5});
    expect_numbers<float>("columns", sum(x, 0).read(), {nan, 3, 3, 3, 3});
    expect_numbers<float>("rows", sum(x, 1).read(), {5, nan, 5});
}

TEST(SumsAlongAnAxis, TakeAnExpression) {
    const auto x = gpu().alloc(counting(6), {2, 3});
    EXPECT_EQ(sum(x + 1, 0).read(), (Floats{7, 9, 11}));
    EXPECT_EQ(sum(x + 1, 1).read(), (Floats{9, 18}));
}

TEST(SumsAlongAnAxis, DoNotDrift) {
    const Floats tenths(3 * past_loop_budget, 0.1F);
    const Floats expected(3, static_cast<float>(double{0.1F} * past_loop_budget));
    expect_numbers("columns", sum(gpu().alloc(tenths, {past_loop_budget, 3}), 0).read(), expected, 1e-6);
    expect_numbers("rows", sum(gpu().alloc(tenths, {3, past_loop_budget}), 1).read(), expected, 1e-6);
}

TEST(Counts, TakeAnyByteButZeroAsOne) {
    for (const std::size_t size : lengths_of<float>()) {
        const Masks mask = any_bits<std::uint8_t>(size);
        const auto zeros = static_cast<std::size_t>(std::ranges::count(mask, 0));
        const auto x = upload_over_garbage(mask);
        expect_number(label<std::uint8_t>("count", size), count(x), size - zeros);
        expect_number(label<std::uint8_t>("count of x == 0", size), count(x == 0), zeros);
    }
}

template <class T>
void expect_extremes(const std::vector<T>& values) {
    const auto first_nan = std::ranges::find_if(values, [](T value) { return std::isnan(value); });
    const auto least = first_nan != values.end() ? first_nan : std::min_element(values.begin(), values.end());
    const auto most = first_nan != values.end() ? first_nan : std::max_element(values.begin(), values.end());
    const GPUMemory<T> x = upload_over_garbage(values);
    expect_number(label<T>("min_value", x.shape()), min_value(x), *least);
    expect_number(label<T>("max_value", x.shape()), max_value(x), *most);
    expect_number(label<T>("argmin", x.shape()), argmin(x), static_cast<std::size_t>(least - values.begin()));
    expect_number(label<T>("argmax", x.shape()), argmax(x), static_cast<std::size_t>(most - values.begin()));
}

TEST(Extremes, AreTheFirstOfTheirEqualsAtEveryLength) {
    for_each_number_type<float, std::int32_t>([]<class T>(T) {
        for (const std::size_t size : lengths_of<T>()) {
            if (size > 0) expect_extremes(whole_numbers<T>(size, 10, 200));
        }
    });
}

TEST(Extremes, AreFoundAtEitherEnd) {
    for (const std::size_t size : lengths_of<std::int32_t>()) {
        if (size == 0) continue;
        Ints values = counting<std::int32_t>(size, -100'000);
        expect_extremes(values);
        std::ranges::reverse(values);
        expect_extremes(values);
    }
}

TEST(Extremes, ReachTheEndsOfEachType) {
    for_each_number_type<float, std::int32_t>([]<class T>(T) {
        constexpr T lowest = std::numeric_limits<T>::lowest();
        constexpr T highest = std::numeric_limits<T>::max();
        expect_extremes(std::vector<T>(67, lowest));
        expect_extremes(std::vector<T>(67, highest));
        expect_extremes<T>({1, highest - 1, lowest + 1, highest, 0, lowest, highest});
    });
}

template <class T>
void expect_real_extremes() {
    constexpr T step = std::numeric_limits<T>::epsilon();
    expect_extremes<T>({1 + step, 1 + 2 * step, 1});
    expect_extremes<T>({-1 - step, -1 - 2 * step, -1});
    expect_extremes<T>({0, -T{0}, 0});
    expect_extremes<T>({-T{0}, 0, -T{0}});
    expect_extremes(std::vector<T>(67, infinity));
    expect_extremes(std::vector<T>(67, -infinity));
    expect_extremes(std::vector<T>(67, nan));
    for (const std::size_t first : {0U, 3U, 64U, 2050U, 4096U}) {
        std::vector<T> values = summable<T>(4097);
        values[1] = infinity;
        values[2] = -infinity;
        values.back() = nan;
        values[first] = -nan;
        expect_extremes(values);
    }
    expect_extremes(any_bits<T>(1000));
}

TEST(Extremes, AreTheFirstNaNAndTakeZerosAsEqual) {
    expect_real_extremes<float>();
    expect_real_extremes<double>();
}

TEST(Extremes, OfAnExpressionAreAtFlatIndices) {
    const auto distance = abs(upload_over_garbage<float>({5, -9, 2, -1, 9, 1}, {2, 3}));
    EXPECT_EQ(min_value(distance), 1);
    EXPECT_EQ(max_value(distance), 9);
    EXPECT_EQ(argmin(distance), 3U);
    EXPECT_EQ(argmax(distance), 1U);
}

TEST(Reduce, KeepsTheOrderOfItsElements) {
    // A word is the map t -> high * t + low of its halves, and the operation applies a, then b.
    constexpr std::string_view compose =
        "((a >> 16) * (b >> 16) << 16) | (((a & 65535u) * (b >> 16) + b) & 65535u)";
    constexpr std::uint32_t initial = 0x8003'0007;
    for (const std::size_t size : lengths_of<float>()) {
        Words maps = any_bits<std::uint32_t>(size);
        std::uint32_t expected = initial;
        for (std::uint32_t& map : maps) {
            map |= 0x10000U;  // An even factor would forget the maps before it.
            expected = ((expected >> 16U) * (map >> 16U) << 16U) |
                       (((expected & 0xFFFFU) * (map >> 16U) + map) & 0xFFFFU);
        }
        expect_number(label<std::uint32_t>("reduce", size),
                      reduce(upload_over_garbage(maps), compose, initial), expected);
    }
}

TEST(Reduce, UsesItsInitialValueOnce) {
    for_each_number_type<float>([]<class T>(T) {
        for (const std::size_t size : {0U, 1U, 5U, 4097U}) {
            const std::vector<T> values = summable<T>(size);
            expect_number(
                label<T>("reduce", size), reduce(upload_over_garbage(values), "a + b", 100),
                std::accumulate(values.begin(), values.end(), Total<T>{100}, wrapping_sum<Total<T>>));
        }
    });
}

TEST(Reduce, TakesAnExpressionAndTheKernelLanguagesMaths) {
    EXPECT_EQ(reduce(upload_over_garbage<float>({1, -8, 3, 2, 4}) + 1, "max(abs(a), abs(b))", 0.0F), 7);
    EXPECT_EQ(reduce(gpu().alloc<float>({3}), "pow(a, b)  // undefined in plain GLSL", -2), -8);
}

TEST(Reduce, KeepsANaN) {
    for (const std::size_t at : {0U, 5U, 299U}) {
        Floats values(300, -2);
        values[at] = nan;
        EXPECT_TRUE(std::isnan(reduce(gpu().alloc(values), "max(abs(a), abs(b))", 0))) << at;
    }
}

TEST(Reduce, CompilesNothingForAnotherInitialValue) {
    const auto x = gpu().alloc(counting(4));
    EXPECT_EQ(reduce(x, "a + b", 1), 11);
    const Spy<&gl::Functions::LinkProgram> links(gpu());
    EXPECT_EQ(reduce(x, "a + b", 2), 12);
    EXPECT_EQ(links.calls(), 0);
}

TEST(Reduce, RefusesMalformedText) {
    const auto x = gpu().alloc(counting(4));
    EXPECT_ERROR(compile_failed, "a + nothing", reduce(x, "a + nothing", 0));
    EXPECT_ERROR(compile_failed, "a * * b", reduce(x, "a * * b", 0));
    EXPECT_ERROR(compile_failed, "max(a, b", reduce(x, "max(a, b", 0));
    EXPECT_ERROR(compile_failed, "vec2(a, b)", reduce(x, "vec2(a, b)", 0));
    EXPECT_ERROR(compile_failed, "", reduce(x, "", 0));
    EXPECT_ERROR(compile_failed, "a + nothing", reduce(gpu().zeros<float>(0), "a + nothing", 0));
    EXPECT_EQ(reduce(x, "a + b", 0), 10);
}

TEST(Reduce, ShowsAMistakeInTheUsersOwnText) {
    const auto x = gpu().alloc(counting(4));
    EXPECT_ERROR(compile_failed, "reduce:1:5: error: 'c' is not declared", reduce(x, "a + c", 0));
    EXPECT_ERROR(compile_failed, "the result is a float, but this is a bool", reduce(x, "a < b", 0));
    EXPECT_ERROR(compile_failed, "reduce:1:3: error: expected an operator or the end", reduce(x, "a b", 0));
    EXPECT_ERROR(compile_failed, "reduce:1:6: error: this must be one expression", reduce(x, "a + b;", 0));
    EXPECT_ERROR(compile_failed, "only a kernel", reduce(x, "assert(a < b), a", 0));
    EXPECT_ERROR(compile_failed, "only a kernel", reduce(x, "size_of(gpu)", 0));
}

TEST(LargestSums, AreWithinAMillionthAndRepeatable) {
    constexpr std::size_t size = std::size_t{1} << 26U;
    const GPU own;
    const auto expect_sum = [](std::string_view what, const GPUMemory<float>& x, double exact) {
        const float total = sum(x);
        expect_number<double>(what, total, exact, 1e-6);
        expect_number(concat(what, " again"), sum(x), total);
    };
    for (const float constant : {0.1F, 1.0F / 3, 1.9999F}) {
        expect_sum(concat("the sum of ", constant), full(own, size, constant), double{constant} * size);
    }
    const auto x = random_uniform(own, size, 5);
    const Floats values = x.read();
    expect_sum("the sum of random values", x, std::accumulate(values.data(), values.data() + size, 0.0));
}

TEST(LargestReductions, CountAndIndexExactlyPastTwoToThe24) {
    constexpr std::size_t size = (std::size_t{1} << 24U) + 6;
    const GPU own;
    const auto x = iota(own, size);
    EXPECT_EQ(argmax(x), size - 1);
    EXPECT_EQ(max_value(x), 16'777'221);
    EXPECT_EQ(count(x > 0), size - 1);
    EXPECT_EQ(sum(x), static_cast<std::int64_t>(std::uint64_t{size} * (size - 1) / 2));
}

}  // namespace
}  // namespace fragpu::algorithm_tests

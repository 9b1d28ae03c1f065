// How expressions are fused, cached, kept and passed. operators_test.cpp has what they compute.
#include "conformance/algorithms/checks.hpp"
#include "conformance/spy.hpp"

namespace fragpu::algorithm_tests {
namespace {

TEST(Expressions, WorkAtEveryLength) {
    for_each_number_type<float, std::uint8_t>([]<class T>(T) {
        for (const std::size_t size : lengths_of<T>()) {
            const std::vector<T> a = summable<T>(size);
            const std::vector<T> b = summable<T>(size, 2);
            std::vector<T> expected(size);
            for (std::size_t at = 0; at < size; ++at) expected[at] = wrapping_sum(a[at], b[at]);
            const GPUMemory<T> x = upload_over_garbage(a);
            expect_array<T>(label<T>("a + b", size), x + gpu().alloc(b), size, expected);
        }
    });
}

TEST(Expressions, TypesWithDifferentLanesMeetAtEveryLength) {
    for (const std::size_t size : lengths_of<double>()) {
        const Doubles wide = summable<double>(size);
        const Floats narrow = summable<float>(size, 2);
        Doubles sums(size);
        Masks less(size);
        for (std::size_t at = 0; at < size; ++at) {
            sums[at] = wide[at] + narrow[at];
            less[at] = wide[at] < narrow[at] ? 1 : 0;
        }
        const auto x = upload_over_garbage(wide);
        const auto y = cast<double>(gpu().alloc(narrow));
        expect_bits(label<double>("a + cast(b)", size), (x + y).read(), sums);
        expect_bits(label<double>("a < cast(b)", size), (x < y).read(), less);
    }
}

TEST(Expressions, AreOneLaunchAndNoneUntilTheyAreNeeded) {
    const auto x = gpu().alloc<float>({1, 2, 3, 4, 5});
    const auto y = gpu().alloc<float>({0, 1, -2, 3, 100});
    const LaunchCounter launches(gpu());
    const auto expression = where(x > 1, 2 * x + sin(y), -y) / 4;
    EXPECT_EQ(launches.calls(), 0);
    const GPUMemory<float> z = expression;
    EXPECT_EQ(launches.calls(), 1);
    expect_numbers<float>("the fused pass", z.read(),
                          {0, (4 + std::sin(1.0F)) / 4, (6 + std::sin(-2.0F)) / 4, (8 + std::sin(3.0F)) / 4,
                           (10 + std::sin(100.0F)) / 4},
                          1e-6);
}

TEST(Expressions, OtherNumbersArraysAndLengthsCompileNothing) {
    const auto expect_line = [](float slope, float offset, std::size_t size) {
        Floats expected = counting(size);
        const auto x = gpu().alloc(expected);
        for (float& value : expected) value = slope * value - offset;
        expect_numbers(concat(slope, " * x - ", offset), (slope * x - offset).read(), expected);
    };
    expect_line(2, 3, 100);
    const Spy<&gl::Functions::LinkProgram> links(gpu());
    for (const float slope : {0.0F, 1.0F, -1.0F, 0.5F, 3.0F, infinity}) {
        for (const float offset : {0.0F, 1.0F, 3.0F}) expect_line(slope, offset, 100);
    }
    for (const std::size_t size : {2U, 7U, 64U, 1021U}) expect_line(2, 3, size);
    EXPECT_EQ(links.calls(), 0);
}

TEST(Expressions, SimilarStructuresAreNotConfused) {
    const auto x = gpu().alloc<float>({10, 20});
    const auto y = gpu().alloc<float>({1, 2});
    EXPECT_EQ((x - (y - x)).read(), (Floats{19, 38}));
    EXPECT_EQ((x - (x - y)).read(), (Floats{1, 2}));
    EXPECT_EQ((y - (y - x)).read(), (Floats{10, 20}));
    EXPECT_EQ(((x - y) - x).read(), (Floats{-1, -2}));
}

TEST(Expressions, KeepTheValuesThatTheirOperandsHad) {
    const GPUProgram nines = gpu().program("", "float gpu(int i) { return 9.0; }");
    const auto expect_kept = [](std::string_view change, const std::function<void(GPUMemory<float>&)>& apply,
                                const Floats& changed) {
        auto x = gpu().alloc(counting(4), {2, 2});
        const auto kept = x + 1;
        apply(x);
        soil_pool<float>();
        expect_array<float>(concat("an expression after ", change), kept, {2, 2}, counting<float>(4, 2));
        expect_bits(concat("its operand after ", change), x ? x.read() : Floats(), changed);
    };
    expect_kept("a write", [](GPUMemory<float>& x) { x.write({5, 6, 7, 8}); }, {5, 6, 7, 8});
    expect_kept("a partial write", [](GPUMemory<float>& x) { x.write({7}, 2); }, {1, 2, 7, 4});
    expect_kept("a run", [&](GPUMemory<float>& x) { nines.exec_into(x); }, {9, 9, 9, 9});
    expect_kept("+=", [](GPUMemory<float>& x) { x += 10; }, {11, 12, 13, 14});
    expect_kept("an assignment", [](GPUMemory<float>& x) { x = x + 20; }, {21, 22, 23, 24});
    expect_kept("reshape", [](GPUMemory<float>& x) { x.reshape(4); }, {1, 2, 3, 4});
    expect_kept("free", [](GPUMemory<float>& x) { x.free(); }, {});
}

TEST(Expressions, OneArrayAtTwoTimesIsTwoOperands) {
    auto x = gpu().alloc(counting(3));
    const Expression<float> before = x;
    x.write({10}, 1);
    EXPECT_EQ((before + x).read(), (Floats{2, 12, 6}));
}

TEST(Expressions, AnArrayMadeFromOneIsItsOwn) {
    auto x = gpu().alloc(counting(3));
    const Expression<float> same = x;
    GPUMemory<float> copy = same;
    copy.write({7});
    x.write({8}, 2);
    EXPECT_EQ(copy.read(), (Floats{7, 2, 3}));
    EXPECT_EQ(x.read(), (Floats{1, 2, 8}));
    EXPECT_EQ(same.read(), counting(3));
}

TEST(Expressions, OutliveTheirArraysAndTheirGpusHandle) {
    const auto orphan = GPU().alloc(counting(3)) + 1;
    EXPECT_EQ(orphan.size(), 3U);
    EXPECT_FALSE(orphan.gpu() == gpu());
    EXPECT_EQ(orphan.read(), (Floats{2, 3, 4}));
}

TEST(Expressions, AnArrayUpdatesItselfInPlace) {
    for (const std::size_t size : {std::size_t{5}, layered_length}) {
        Floats expected = counting(size);
        auto x = gpu().alloc(expected, {1, size});
        const auto y = gpu().alloc(expected, {1, size});
        for (int round = 0; round < 3; ++round) x += y;
        for (float& value : expected) value *= 4;
        expect_array("x += y", x, {1, size}, expected);
    }
}

TEST(Expressions, AnArrayOfOneElementBroadcasts) {
    const auto ten = upload_over_garbage(Floats{10});
    for (const Shape& shape : {Shape(0), Shape(2), Shape(3, 7), Shape(layered_length)}) {
        const auto x = gpu().alloc(counting(shape.size()), shape);
        const Floats expected = counting<float>(shape.size(), 11);
        expect_array<float>("x + one", x + ten, shape, expected);
        expect_array<float>("one + x", gpu().alloc<float>({10}, {1, 1}) + x,
                            shape.rank() == 2 ? shape : Shape(1, shape[0]), expected);
    }
    auto x = gpu().alloc(counting(5));
    EXPECT_EQ(where(ten > 5, (ten - 8) * x, ten).read(), (Floats{2, 4, 6, 8, 10}));
    EXPECT_EQ(where(ten > 50, (ten - 8) * x, ten).read(), Floats(5, 10));
    x += ten;
    EXPECT_EQ(x.read(), counting<float>(5, 11));
}

TEST(Expressions, AreReadAsArraysAre) {
    const auto expression = gpu().alloc(counting(6), {2, 3}) + 1;
    EXPECT_EQ(expression.shape(), Shape(2, 3));
    EXPECT_EQ(expression.read_async().get(), counting<float>(6, 2));
    Floats part(2);
    expression.read(part, 3);
    EXPECT_EQ(part, (Floats{5, 6}));
    EXPECT_ERROR(out_of_range, "read", expression.read(part, 5));
}

TEST(Expressions, StandInArgs) {
    const GPUProgram last_column = gpu().program("float a[][]", "float gpu(int i) { return a(i, 2); }");
    auto x = gpu().alloc(counting(6), {2, 3});
    Args args = {{"a", x + 1}};
    x.write({0, 0, 10, 0, 0, 20});
    EXPECT_EQ(last_column.exec(2, args).read(), (Floats{4, 7}));
    const auto named = x + 2;
    EXPECT_EQ(last_column.exec(2, args.set("a", named)).read(), (Floats{12, 22}));
    EXPECT_ERROR(type_mismatch, "'a'", last_column.exec(2, {{"a", x == 1}}));
}

TEST(Expressions, MayBeTenThousandDeep) {
    const auto x = gpu().alloc(counting(5));
    Expression<float> total = x;
    for (int step = 0; step < 10'000; ++step) total = total + x;
    EXPECT_EQ(total.read(), (Floats{10'001, 20'002, 30'003, 40'004, 50'005}));
}

TEST(Expressions, ASharedPartIsNotRepeated) {
    Expression<float> power = gpu().alloc<float>({1, -1, 0, 2, 0.5});
    for (int step = 0; step < 60; ++step) power = power * power;
    EXPECT_EQ(power.read(), (Floats{1, 1, 0, infinity, 0}));

    // Unlike a power, this tells sixty steps from any other number of them.
    Expression<float> doubled = gpu().alloc<float>({1, -3});
    for (int step = 0; step < 60; ++step) doubled = doubled + doubled;
    EXPECT_EQ(doubled.read(), (Floats{0x1p60F, -3 * 0x1p60F}));
}

TEST(Expressions, MayHaveMoreArraysThanThereAreTextureUnits) {
    Words expected(5);
    Expression<std::uint32_t> total = gpu().alloc(expected);
    for (std::size_t seed = 1; seed < 40; ++seed) {
        const Words values = any_bits<std::uint32_t>(5, seed);
        total = gpu().alloc(values) - total;
        for (std::size_t at = 0; at < 5; ++at) expected[at] = values[at] - expected[at];
    }
    EXPECT_EQ(total.read(), expected);
    EXPECT_EQ(sum(total), std::accumulate(expected.begin(), expected.end(), std::uint64_t{0}));
}

TEST(Expressions, StandWhereAnAlgorithmReadsAnArray) {
    const auto x = gpu().alloc<float>({2, 0, 3, 1}) + 1;
    const auto indices = gpu().alloc({2, 1, 0, 0}) + gpu().alloc({1, 0, 0, 0});
    EXPECT_EQ(exclusive_scan(x).read(), (Floats{0, 3, 4, 8}));
    EXPECT_EQ(sort(x).read(), counting(4));
    EXPECT_EQ(sort_by_key(indices, x).second.read(), (Floats{4, 2, 1, 3}));
    EXPECT_EQ(copy_if(x, indices == 0).read(), (Floats{4, 2}));
    EXPECT_EQ(gather(x, indices).read(), (Floats{2, 1, 3, 3}));
    EXPECT_EQ(scatter(x, indices, 4).read(), (Floats{2, 1, 0, 3}));
    EXPECT_EQ(scatter_add(x, indices, 4).read(), (Floats{6, 1, 0, 3}));
    EXPECT_EQ(histogram(x, 2, 0, 4).read(), (Words{1, 3}));
    EXPECT_EQ(matmul(x, x).read(), Floats{30});
    EXPECT_EQ(transpose(x).read(), (Floats{3, 1, 4, 2}));
}

}  // namespace
}  // namespace fragpu::algorithm_tests

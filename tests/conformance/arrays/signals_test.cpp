// Transforms, convolutions and sparse products at the sizes and with the mistakes that tests/numpy leaves
// out.
#include <cmath>
#include <complex>
#include <numbers>

#include "conformance/suite.hpp"

namespace fragpu::arrays {
namespace {

using Complex = std::complex<float>;

/// The relative error, in the 2-norm, in the transform of a few impulses, which is a sum of as many waves.
double error_of_transform(std::size_t n) {
    const std::array places = {std::size_t{1}, n / 3, n / 2 + 5, n - 2};
    std::vector<Complex> impulses(n);
    for (const std::size_t place : places) impulses[place] += Complex(0.3F, -0.7F);
    const std::vector<Complex> found = fft(gpu().alloc(impulses)).read();
    double errors = 0;
    double sizes = 0;
    for (std::size_t k = 0; k < n; ++k) {
        std::complex<double> wanted;
        for (const std::size_t place : places)
            wanted +=
                std::complex<double>(impulses[place]) *
                std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(std::uint64_t{k} * place % n) /
                                    static_cast<double>(n));
        errors += std::norm(std::complex<double>(found[k]) - wanted);
        sizes += std::norm(wanted);
    }
    return std::sqrt(errors / sizes);
}

TEST(Signals, TransformsAreAccurateAtEachKindOfLength) {
    for (const std::size_t n : {64U, 96U, 360U, 1009U, 16'384U}) EXPECT_LT(error_of_transform(n), 5e-7) << n;
}

/// Each plane has one impulse, so a mistake in either axis or between planes changes a wave.
void expect_waves_of_impulses(std::size_t planes, std::size_t rows, std::size_t columns) {
    const auto place_in = [&](std::size_t plane) {
        return std::array{(5 * plane + 1) % rows, columns - 1 - 85 * plane % columns};
    };
    std::vector<Complex> impulses(planes * rows * columns);
    for (std::size_t plane = 0; plane < planes; ++plane) {
        const auto [row, column] = place_in(plane);
        impulses[(plane * rows + row) * columns + column] = static_cast<float>(rows * columns);
    }
    const std::vector<Complex> found = ifft2(gpu().alloc(impulses, {planes, rows, columns})).read();
    for (std::size_t at = 0; at < found.size(); ++at) {
        const auto [row, column] = place_in(at / (rows * columns));
        const double turns = static_cast<double>(at / columns * row % rows) / static_cast<double>(rows) +
                             static_cast<double>(at * column % columns) / static_cast<double>(columns);
        ASSERT_LT(std::abs(std::complex<double>(found[at]) - std::polar(1.0, 2 * std::numbers::pi * turns)),
                  1e-6)
            << at;
    }
}

TEST(Signals, ATransformInTwoDimensionsMakesWavesOfImpulses) { expect_waves_of_impulses(3, 8, 128); }

// These are large enough for passes to change the order of their butterflies, and the first leaves the last
// rows of a block of texels empty.
TEST(Signals, ButterfliesMayComeInAnotherOrder) {
    expect_waves_of_impulses(67, 1, 512);
    expect_waves_of_impulses(1, 128, 512);
}

TEST(LargestSignals, TransformsAreAccurateAtFourMillionPoints) {
    for (const std::size_t n : {1U << 22U, 1'000'003U}) EXPECT_LT(error_of_transform(n), 1e-6) << n;
}

TEST(Signals, ANaNInAConvolutionStaysWithinReachOfItsTaps) {
    GPUMemory<float> x = random_uniform(gpu(), 8000, 1);
    x.write({std::nanf("")}, 0);
    EXPECT_EQ(count(isnan(convolve(x, random_uniform(gpu(), 3001, 2)))), 1501U);
}

TEST(Signals, MistakesGiveTheShapes) {
    const auto x = gpu().zeros<float>({3, 4});
    EXPECT_ERROR(out_of_range, "fft: shape {3, 4} has no axis 2", fft(x, 2));
    EXPECT_ERROR(out_of_range, "fft2: shape {4} has no axis -2", fft2(slice(x, 0)));
    EXPECT_ERROR(shape_mismatch, "axis 1 of shape {3, 0} is empty", rfft(slice(x, Range{}, Range{4})));
    EXPECT_ERROR(shape_mismatch, "spectrum of 6 or 7 numbers, not of 1", irfft(x, 1));
    EXPECT_ERROR(shape_mismatch, "{3, 4} is not the spectrum of shape {4, 6}", irfft2(x, Shape(4, 6)));
    EXPECT_ERROR(shape_mismatch, "{3, 4} and {4}", convolve(x, slice(x, 0)));
    EXPECT_ERROR(shape_mismatch, "{0, 4}", convolve(x, slice(x, Range{3})));
}

TEST(Sparse, IsMadeOfHostRangesOrArrays) {
    const auto x = gpu().alloc({1.0F, std::numeric_limits<float>::infinity(), 100.0F});
    const SparseMatrix<float> a(gpu(), {3, 3}, {0, 2, 2, 3}, {2, 0, 0}, {1, 2, 3});
    EXPECT_EQ(matmul(a, x).read(), (Floats{102, 0, 3}));
    const SparseMatrix<float> b(gpu(), {1, 3}, std::vector<std::size_t>{0, 2}, iota(gpu(), 2) * 2,
                                std::array{0.5, 2.0});
    EXPECT_EQ(matmul(b, x + 1).read(), Floats{203});
    EXPECT_EQ(b.entries(), 2U);
}

TEST(Sparse, ARowMayBeLongerThanAnyLoopBudget) {
    constexpr int length = 150'000;
    const SparseMatrix<int> a(gpu(), {2, length}, {0, length, length + 1}, iota(gpu(), length + 1) % length,
                              Ints(length + 1, 1));
    EXPECT_EQ(matmul(a, iota(gpu(), length) % 3 + 1).read(), (Ints{2 * length, 1}));
}

// Read as the starts of bands, what a recycled texture holds would make loops of 2^31 turns.
TEST(Sparse, IgnoresThePaddingOfItsArrays) {
    for (const int rows : {37, 1030, 8190}) {
        for (int size = 4; size <= 4096; size += size / 4)
            (void)GPUMemory<int>(iota(gpu(), size) % 2 * INT32_MAX);
        const GPUMemory<int> x = iota(gpu(), rows);
        const SparseMatrix<int> diagonal(gpu(), {rows, rows}, iota(gpu(), rows + 1), x, x);
        EXPECT_EQ(matmul(diagonal, x).read(), (x * x).read());
    }
}

TEST(Sparse, AMalformedMatrixIsRefusedWithThePosition) {
    const auto made = [](const Ints& starts, const Ints& columns) {
        return SparseMatrix<float>(gpu(), {2, 5}, starts, columns, Floats(3));
    };
    EXPECT_ERROR(shape_mismatch, "2 rows need 3 row_starts, not 2", made({0, 3}, {0, 1, 2}));
    EXPECT_ERROR(shape_mismatch, "2 columns, but 3 values", made({0, 1, 3}, {0, 1}));
    EXPECT_ERROR(bad_argument, "row_starts[0] is 1", made({1, 1, 3}, {0, 1, 2}));
    EXPECT_ERROR(bad_argument, "row_starts[2] is 3, which is less than the 4", made({0, 4, 3}, {0, 1, 2}));
    EXPECT_ERROR(bad_argument, "row_starts[2] is 2, but there are 3", made({0, 1, 2}, {0, 1, 2}));
    EXPECT_ERROR(out_of_range, "columns[1] is -1, but the matrix has 5", made({0, 1, 3}, {0, -1, 5}));
    EXPECT_ERROR(shape_mismatch, "{2, 5} and shape {2}", matmul(made({0, 1, 3}, {0, 1, 2}), gpu().zeros(2)));
    EXPECT_ERROR(empty_handle, "SparseMatrix", matmul(SparseMatrix<float>(), gpu().zeros(2)));
}

TEST(LargestAxes, OneRowOfTenMillion) {
    constexpr int n = 10'000'019;
    const GPUMemory<int> x = iota(gpu(), {1, n}) % 1000;
    EXPECT_EQ(argmax(slice(x, Range{}, Range{.step = -1}), 1).read(), Ints{19});
    EXPECT_EQ(count(x == 7, -1).read()[0], 10'001U);
    EXPECT_EQ(slice(inclusive_scan(x > 0, 1), 0, -1).read()[0], n - 10'001U);
}

TEST(LargestAxes, AMillionRowsOfThree) {
    constexpr int n = 1'000'003;
    const GPUMemory<int> x = iota(gpu(), {n, 3}) * gpu().alloc<int>({1, -1, 0});
    const auto first = iota(gpu(), n) * 3;
    EXPECT_TRUE(all(max_value(x, 1) == first));
    EXPECT_TRUE(all(slice(sort(x, 1), Range{}, 0) == -first - 1));
    EXPECT_TRUE(all(slice(inclusive_scan(x, 1), Range{}, 2) == -1));
    EXPECT_EQ(argmin(x, 0).read(), (Ints{0, n - 1, 0}));
}

}  // namespace
}  // namespace fragpu::arrays

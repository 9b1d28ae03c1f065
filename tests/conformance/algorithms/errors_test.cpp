// Mistakes in a call to an algorithm or an operator, which throw at once.
#include "conformance/algorithms/checks.hpp"

namespace fragpu::algorithm_tests {
namespace {

class AlgorithmMistakes : public testing::Test {
protected:
    void TearDown() override {
        expect_array("the matrix afterwards", matrix, {3, 4}, counting(12));
        expect_array("the vector afterwards", five, 5, counting(5));
    }

    GPUMemory<float> matrix = gpu().alloc(counting(12), {3, 4});
    GPUMemory<float> five = gpu().alloc(counting(5));
    GPUMemory<std::int32_t> indices = gpu().zeros<std::int32_t>(5);
    GPUMemory<std::uint8_t> mask = gpu().zeros<std::uint8_t>(5);
};

TEST_F(AlgorithmMistakes, OperandsNeedOneShape) {
    EXPECT_ERROR(shape_mismatch, "{3, 4}", matrix + five);
    EXPECT_ERROR(shape_mismatch, "{5}", matrix < five + 1);
    EXPECT_ERROR(shape_mismatch, "{4, 3}", matrix * gpu().zeros<float>({4, 3}));
    EXPECT_ERROR(shape_mismatch, "{12}", matrix - gpu().zeros<float>(12));
    EXPECT_ERROR(shape_mismatch, "{0}", five + gpu().zeros<float>(0));
    EXPECT_ERROR(shape_mismatch, "{3, 4}", where(mask, matrix, 0));
    EXPECT_ERROR(shape_mismatch, "{3, 4}", where(mask, 0, matrix));
    EXPECT_ERROR(shape_mismatch, "{3, 4}", dot(five, matrix));
    EXPECT_ERROR(shape_mismatch, "{3, 4}", (five += matrix).size());
}

TEST_F(AlgorithmMistakes, AnAssignmentCannotGrowItsArray) {
    auto one = gpu().alloc<float>({7});
    EXPECT_ERROR(shape_mismatch, "{5}", (one += five).size());
    EXPECT_EQ(one.read(), Floats{7});
}

TEST_F(AlgorithmMistakes, PairedArraysNeedOneShape) {
    EXPECT_ERROR(shape_mismatch, "{3, 4}", sort_by_key(five, matrix));
    EXPECT_ERROR(shape_mismatch, "{3, 4}", copy_if(matrix, mask));
    EXPECT_ERROR(shape_mismatch, "{3, 4}", scatter(matrix, indices, 20));
    EXPECT_ERROR(shape_mismatch, "{3, 4}", scatter_add(matrix, indices, 20));
}

TEST_F(AlgorithmMistakes, MatmulNeedsMatchingInnerAxes) {
    EXPECT_ERROR(shape_mismatch, "{3, 4}", matmul(matrix, matrix));
    EXPECT_ERROR(shape_mismatch, "{5}", matmul(matrix, five));
    EXPECT_ERROR(shape_mismatch, "{5}", matmul(five, matrix));
    EXPECT_ERROR(shape_mismatch, "{1}", matmul(five, gpu().zeros<float>(1)));
    EXPECT_ERROR(shape_mismatch, "{3, 3, 4}", matmul(gpu().zeros<float>({3, 3, 4}), matrix));
    EXPECT_ERROR(shape_mismatch, "{4, 4, 4}",
                 matmul(gpu().zeros<float>({3, 4, 4}), gpu().zeros<float>({4, 4, 4})));
}

TEST_F(AlgorithmMistakes, NoElementsHaveNoExtreme) {
    const auto none = gpu().zeros<float>({3, 0});
    EXPECT_ERROR(shape_mismatch, "min_value", min_value(none));
    EXPECT_ERROR(shape_mismatch, "max_value", max_value(none + 1));
    EXPECT_ERROR(shape_mismatch, "argmin", argmin(none));
    EXPECT_ERROR(shape_mismatch, "argmax", argmax(none));
}

TEST_F(AlgorithmMistakes, ASumNeedsAnAxisThatExists) {
    EXPECT_ERROR(out_of_range, "axis", sum(matrix, 2));
    EXPECT_ERROR(out_of_range, "axis", sum(matrix, -3));
    EXPECT_ERROR(out_of_range, "axis", sum(five, std::uint64_t{1} << 32U));
}

TEST_F(AlgorithmMistakes, AHistogramNeedsBinsAndAFiniteRange) {
    EXPECT_ERROR(bad_argument, "histogram", histogram(five, 0, 0, 1));
    EXPECT_ERROR(bad_argument, "histogram", histogram(five, -3, 0, 1));
    EXPECT_ERROR(bad_argument, "histogram", histogram(five, 3, 1, 0));
    EXPECT_ERROR(bad_argument, "histogram", histogram(five, 3, nan, 1));
    EXPECT_ERROR(bad_argument, "histogram", histogram(five, 3, 0, nan));
    EXPECT_ERROR(bad_argument, "histogram", histogram(five, 3, -infinity, 1));
    EXPECT_ERROR(bad_argument, "histogram", histogram(five, 3, 0, infinity));
}

TEST_F(AlgorithmMistakes, ANumberMustFitAnIntegerArrayExactly) {
    EXPECT_ERROR(type_mismatch, "2147483648", indices + 2'147'483'648);
    EXPECT_ERROR(type_mismatch, "256", mask | 256);
    EXPECT_ERROR(type_mismatch, "-1", gpu().zeros<std::uint32_t>(5) > -1);
    EXPECT_ERROR(type_mismatch, "-1", where(mask, mask, -1));
    EXPECT_ERROR(type_mismatch, "0.5", reduce(indices, "a + b", 0.5));
}

TEST_F(AlgorithmMistakes, ArraysNeedOneGpu) {
    const GPU other;
    const auto foreign = other.zeros<float>(5);
    EXPECT_ERROR(wrong_gpu, "GPU", five + foreign);
    EXPECT_ERROR(wrong_gpu, "GPU", five * other.zeros<float>(1));
    EXPECT_ERROR(wrong_gpu, "GPU", where(mask, foreign, 0));
    EXPECT_ERROR(wrong_gpu, "GPU", sort_by_key(five, foreign));
    EXPECT_ERROR(wrong_gpu, "GPU", copy_if(foreign, mask));
    EXPECT_ERROR(wrong_gpu, "GPU", gather(foreign, indices));
    EXPECT_ERROR(wrong_gpu, "GPU", scatter(foreign, indices, 5));
    EXPECT_ERROR(wrong_gpu, "GPU", scatter_add(foreign, indices, 5));
    EXPECT_ERROR(wrong_gpu, "GPU", matmul(five, foreign));

    const auto pending = foreign + 1;
    other.close();
    EXPECT_ERROR(no_context, "close", pending.read());
    EXPECT_ERROR(no_context, "close", sum(foreign));
    EXPECT_ERROR(no_context, "close", iota(other, 5));
}

TEST_F(AlgorithmMistakes, AnEmptyHandleIsNoOperand) {
    GPUMemory<float> freed;
    EXPECT_ERROR(empty_handle, "freed", five + freed);
    EXPECT_ERROR(empty_handle, "freed", (freed += five).size());
    EXPECT_ERROR(empty_handle, "freed", sum(freed));
    EXPECT_ERROR(empty_handle, "freed", gather(freed, indices));

    const Expression<float> unmade;
    EXPECT_EQ(unmade.size(), 0U);
    EXPECT_ERROR(empty_handle, "", unmade.read());
    EXPECT_ERROR(empty_handle, "", unmade.gpu());
    EXPECT_ERROR(empty_handle, "", unmade + 1);
    EXPECT_ERROR(empty_handle, "", sort(unmade));
    EXPECT_ERROR(empty_handle, "", transpose(unmade));
}

}  // namespace
}  // namespace fragpu::algorithm_tests

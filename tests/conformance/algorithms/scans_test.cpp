#include "conformance/algorithms/checks.hpp"

namespace fragpu::algorithm_tests {
namespace {

template <class T>
void expect_scans(const std::vector<T>& values, const Shape& shape) {
    using Sum = Total<T>;
    std::vector<Sum> inclusive(values.size());
    std::vector<Sum> exclusive(values.size());
    std::inclusive_scan(values.begin(), values.end(), inclusive.begin(), wrapping_sum<Sum>, Sum{0});
    std::exclusive_scan(values.begin(), values.end(), exclusive.begin(), Sum{0}, wrapping_sum<Sum>);
    const GPUMemory<T> x = upload_over_garbage(values, shape);
    const GPUMemory<Sum> up_to = inclusive_scan(x);
    const GPUMemory<Sum> before = exclusive_scan(x);
    expect_shape(label<T>("inclusive_scan", shape), up_to.shape(), shape);
    expect_shape(label<T>("exclusive_scan", shape), before.shape(), shape);
    expect_numbers(label<T>("inclusive_scan", shape), up_to.read(), inclusive);
    expect_numbers(label<T>("exclusive_scan", shape), before.read(), exclusive);
    expect_bits(label<T>("the input of a scan", shape), x.read(), values);
}

TEST(Scans, AreExactAtEveryLength) {
    for_each_number_type<float, std::uint32_t, std::uint8_t>([]<class T>(T) {
        for (const std::size_t size : lengths_of<T>()) expect_scans(summable<T>(size), size);
    });
}

TEST(Scans, RunInFlatOrderAndKeepTheShape) {
    for (const Shape& shape : {Shape(3, 5), Shape(2, 3, 4, 5), Shape(4, 0)})
        expect_scans(summable<float>(shape.size()), shape);
}

TEST(Scans, AnElementChangesNoSumBeforeIt) {
    for (const float outlier : {0x1p100F, infinity, nan}) {
        for (const std::size_t at : {0U, 2U, 15U, 16U, 257U, 4096U}) {
            Floats values(4097, 1);
            values[at] = outlier;
            expect_scans(values, values.size());
        }
    }
}

TEST(Scans, DoNotDriftAndAreRepeatable) {
    Floats expected(past_loop_budget);
    for (std::size_t at = 0; at < expected.size(); ++at)
        expected[at] = static_cast<float>(double{0.1F} * static_cast<double>(at + 1));
    const auto tenths = gpu().alloc(Floats(expected.size(), 0.1F));
    const Floats found = inclusive_scan(tenths).read();
    expect_numbers("the scan of tenths", found, expected, 2e-6);
    expect_bits("the same scan again", inclusive_scan(tenths).read(), found);
}

}  // namespace
}  // namespace fragpu::algorithm_tests

// The device memory that an algorithm takes beyond its input. The result and the pool's spares count.
#include "conformance/algorithms/checks.hpp"

namespace fragpu::algorithm_tests {
namespace {

class ExtraMemory : public testing::Test {
protected:
    static constexpr std::size_t long_size = std::size_t{1} << 22U;
    static constexpr std::size_t sort_size = std::size_t{1} << 20U;

    template <class T>
    GPUMemory<T> input(const std::vector<T>& values) {
        input_bytes_ += values.size() * sizeof(T);
        return own_.alloc(values);
    }

    double times_the_input() const {
        return static_cast<double>(own_.memory_in_use() - input_bytes_) / static_cast<double>(input_bytes_);
    }

    static Floats descending() {
        Floats values(sort_size);
        std::iota(values.rbegin(), values.rend(), 0.0F);
        return values;
    }

private:
    GPU own_;
    std::size_t input_bytes_ = 0;
};

TEST_F(ExtraMemory, AReductionTakesATenthEvenOfAnExpression) {
    const auto x = input(Floats(long_size, 2));
    EXPECT_EQ(sum(x), 2 * long_size);
    EXPECT_EQ(dot(x, x), 4 * long_size);
    EXPECT_LE(times_the_input(), 0.1);
}

TEST_F(ExtraMemory, AnExtremeTakesATenth) {
    auto x = input(Floats(long_size, 2));
    x.write({1}, long_size - 3);
    EXPECT_EQ(argmin(x), long_size - 3);
    EXPECT_LE(times_the_input(), 0.1);
}

TEST_F(ExtraMemory, AScanTakesAFifthMoreThanItsResult) {
    const auto x = input(Floats(long_size, 1));
    const auto sums = inclusive_scan(x);
    EXPECT_LE(times_the_input(), 1.2);
    expect_bits("inclusive_scan", sums.read(), counting(long_size));
}

TEST_F(ExtraMemory, ASortTakesThreeTimesItsInput) {
    const auto x = input(descending());
    const auto sorted = sort(x);
    EXPECT_LE(times_the_input(), 3);
    expect_bits("sort", sorted.read(), counting<float>(sort_size, 0));
}

TEST_F(ExtraMemory, ASortByKeyTakesThreeTimesItsInput) {
    const Floats ascending = counting<float>(sort_size, 0);
    const auto keys = input(descending());
    const auto values = input(ascending);
    const auto sorted = sort_by_key(keys, values);
    EXPECT_LE(times_the_input(), 3);
    expect_bits("the keys", sorted.first.read(), ascending);
    expect_bits("the values", sorted.second.read(), descending());
}

}  // namespace
}  // namespace fragpu::algorithm_tests

#include "benchmarks/peers/boost_compute.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>
#include <numeric>

#include "clients/fixture.hpp"

namespace fragpu::client_tests {
namespace {

/// The summands are whole numbers with many repeats: their sums are exact, and their keys tie.
class BoostCompute : public Client {
protected:
    static constexpr std::size_t length = 1201;  // A prime, and several work-groups.
    const std::vector<float> summands = peers::random_summands(length, 1);
    const std::vector<float> reals = peers::random_floats(length, 2);
};

TEST_F(BoostCompute, Transform) {
    std::vector<float> products(length);
    std::ranges::transform(summands, reals, products.begin(), std::multiplies());
    peers::Floats out(device, length);
    peers::multiply(upload(summands), upload(reals), out);
    expect_equal(out.read(), products);
}

TEST_F(BoostCompute, Reduce) {
    const peers::Floats x = upload(summands);
    expect_equal<float>({peers::sum(x)}, {std::reduce(summands.begin(), summands.end())});
    expect_equal<float>({peers::dot(x, x)},
                        {std::inner_product(summands.begin(), summands.end(), summands.begin(), 0.0F)});
    expect_equal<float>({summands.at(peers::argmax(x))}, {std::ranges::max(summands)});
}

TEST_F(BoostCompute, InclusiveScan) {
    std::vector<float> sums(length);
    std::inclusive_scan(summands.begin(), summands.end(), sums.begin());
    peers::Floats out(device, length);
    peers::inclusive_scan(upload(summands), out);
    expect_equal(out.read(), sums);
}

TEST_F(BoostCompute, CopyIf) {
    std::vector<float> positives;
    std::ranges::copy_if(reals, std::back_inserter(positives), [](float x) { return x > 0; });
    peers::Floats out(device, length);
    const std::size_t copied = peers::copy_positive(upload(reals), out);
    std::vector<float> kept = out.read();
    kept.resize(copied);
    expect_equal(kept, positives);
}

TEST_F(BoostCompute, Sort) {
    std::vector<float> sorted = reals;
    std::ranges::sort(sorted);
    peers::Floats x = upload(reals);
    peers::sort(x);
    expect_equal(x.read(), sorted);
}

TEST_F(BoostCompute, StableSortByKey) {
    std::vector<std::uint32_t> order(length);
    std::iota(order.begin(), order.end(), 0U);
    peers::Floats keys = upload(summands);
    peers::Words values = upload(order);
    peers::stable_sort_by_key(keys, values);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t at) { return summands[at]; });
    expect_equal(values.read(), order);
}

}  // namespace
}  // namespace fragpu::client_tests

#include "benchmarks/peers/expression.hpp"

#include <limits>

#include "peers/fixture.hpp"

namespace fragpu::peer_tests {
namespace {

using PeersExpression = BesidePeer;

TEST_F(PeersExpression, GivesWhatOursDoesFusedOrNot) {
    // Each side makes five roundings, each of a value below 4.
    constexpr double tolerance = 10 * std::numeric_limits<float>::epsilon();
    for (const std::size_t length : {1U, 4096U, 100'003U}) {
        const std::vector<float> x = peers::random_floats(length, 1);
        const std::vector<float> y = peers::random_floats(length, 2);
        const std::vector<float> z = peers::random_floats(length, 3);
        const Expression<float> ours =
            (1.7F * gpu.alloc(x) + gpu.alloc(y)) * gpu.alloc(z) - 0.3F * gpu.alloc(x);
        for (const auto run : {&peers::OpenClExpression::run_fused, &peers::OpenClExpression::run_unfused}) {
            const peers::OpenClExpression theirs(opencl_device, x, y, z);
            (theirs.*run)(1.7F, 0.3F);
            EXPECT_TRUE(agree(ours.read(), theirs.read(), tolerance)) << length << " elements";
        }
    }
}

}  // namespace
}  // namespace fragpu::peer_tests

#include "benchmarks/peers/boost_compute.hpp"

#include <cstdint>
#include <limits>

#include "peers/fixture.hpp"

namespace fragpu::peer_tests {
namespace {

/// The summands are whole numbers with many repeats: their sums are exact, and their extremes and keys tie.
class BoostCompute : public BesidePeer, public testing::WithParamInterface<std::size_t> {
protected:
    const std::size_t length = GetParam();
    const std::vector<float> reals = peers::random_floats(length, 1);
    const std::vector<float> summands = peers::random_summands(length, 2);
    const std::vector<std::uint32_t> words =
        peers::random_indices(length, 3, std::numeric_limits<std::uint32_t>::max());
};

// The last is a prime, and long enough for Boost.Compute's parallel code on a CPU.
INSTANTIATE_TEST_SUITE_P(Lengths, BoostCompute, testing::Values(1, 4096, 100'003),
                         testing::PrintToStringParamName());

TEST_P(BoostCompute, Sum) { EXPECT_EQ(sum(gpu.alloc(summands)), peers::sum(on_peer(summands))); }

TEST_P(BoostCompute, SumsOfWordsAgreeInThePeers32Bits) {
    EXPECT_EQ(static_cast<std::uint32_t>(sum(gpu.alloc(words))), peers::sum(on_peer(words)));
}

TEST_P(BoostCompute, Dot) {
    const std::vector<float> others = peers::random_summands(length, 4);
    EXPECT_EQ(dot(gpu.alloc(summands), gpu.alloc(others)), peers::dot(on_peer(summands), on_peer(others)));
}

TEST_P(BoostCompute, Extremes) {
    for (const std::vector<float>& x : {reals, summands}) {
        const GPUMemory<float> ours = gpu.alloc(x);
        const std::size_t least = peers::argmin(on_peer(x));
        const std::size_t greatest = peers::argmax(on_peer(x));
        EXPECT_EQ(argmin(ours), least);
        EXPECT_EQ(argmax(ours), greatest);
        EXPECT_EQ(min_value(ours), x.at(least));
        EXPECT_EQ(max_value(ours), x.at(greatest));
    }
}

TEST_P(BoostCompute, Count) { EXPECT_EQ(count(gpu.alloc(reals) > 0), peers::count_positive(on_peer(reals))); }

TEST_P(BoostCompute, InclusiveScan) {
    peers::Floats theirs(peer, length);
    peers::inclusive_scan(on_peer(summands), theirs);
    EXPECT_TRUE(agree(inclusive_scan(gpu.alloc(summands)).read(), theirs.read()));
}

TEST_P(BoostCompute, ExclusiveScanWraps) {
    peers::Words theirs(peer, length);
    peers::exclusive_scan(on_peer(words), theirs);
    EXPECT_TRUE(agree(exclusive_scan(gpu.alloc(words)).read(), theirs.read()));
}

TEST_P(BoostCompute, Sort) {
    peers::Floats theirs = on_peer(reals);
    peers::sort(theirs);
    EXPECT_TRUE(agree(sort(gpu.alloc(reals)).read(), theirs.read()));
}

TEST_P(BoostCompute, SortByKeyIsStable) {
    peers::Floats their_keys = on_peer(summands);
    peers::Words their_values = on_peer(words);
    peers::stable_sort_by_key(their_keys, their_values);
    const auto [keys, values] = sort_by_key(gpu.alloc(summands), gpu.alloc(words));
    EXPECT_TRUE(agree(keys.read(), their_keys.read()));
    EXPECT_TRUE(agree(values.read(), their_values.read()));
}

TEST_P(BoostCompute, CopyIf) {
    peers::Floats out(peer, length);
    const std::size_t copied = peers::copy_positive(on_peer(reals), out);
    std::vector<float> theirs = out.read();
    theirs.resize(copied);
    const GPUMemory<float> x = gpu.alloc(reals);
    EXPECT_TRUE(agree(copy_if(x, x > 0).read(), theirs));
}

TEST_P(BoostCompute, Gather) {
    const std::vector<std::uint32_t> indices = peers::random_indices(length + 5, 4, length);
    peers::Floats theirs(peer, indices.size());
    peers::gather(on_peer(reals), on_peer(indices), theirs);
    EXPECT_TRUE(agree(gather(gpu.alloc(reals), gpu.alloc(indices)).read(), theirs.read()));
}

// No index repeats, as Boost.Compute does not say which value would win.
TEST_P(BoostCompute, Scatter) {
    const std::size_t slots = 2 * length + 1;
    std::vector<std::uint32_t> indices = peers::random_permutation(slots, 4);
    indices.resize(length);
    peers::Floats theirs = on_peer(std::vector(slots, 7.0F));
    peers::scatter(on_peer(reals), on_peer(indices), theirs);
    EXPECT_TRUE(agree(scatter(gpu.alloc(reals), gpu.alloc(indices), slots, 7.0F).read(), theirs.read()));
}

TEST_P(BoostCompute, Iota) {
    peers::Words theirs = on_peer(words);
    peers::iota(theirs);
    EXPECT_TRUE(agree(iota<std::uint32_t>(gpu, length).read(), theirs.read()));
}

TEST_P(BoostCompute, Fill) {
    peers::Floats theirs(peer, length);
    peers::fill(theirs, -0.1F);
    EXPECT_TRUE(agree(full(gpu, length, -0.1F).read(), theirs.read()));
}

}  // namespace
}  // namespace fragpu::peer_tests

// Random host data for fragpu and a peer to share, the same for a seed on every machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace fragpu::peers {

/// Uniform between `low` and `high`.
std::vector<float> random_floats(std::size_t length, std::uint64_t seed, float low = -1, float high = 1);

/// Whole numbers from -64 to 64, but never 0. The signs cancel, so any sum of them that an algorithm
/// forms stays far below 2^24, and is exact in float in any order.
std::vector<float> random_summands(std::size_t length, std::uint64_t seed);

/// Each is below `limit`.
std::vector<std::uint32_t> random_indices(std::size_t length, std::uint64_t seed, std::size_t limit);

std::vector<std::uint32_t> random_permutation(std::size_t length, std::uint64_t seed);

}  // namespace fragpu::peers

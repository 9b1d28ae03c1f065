#include "benchmarks/peers/inputs.hpp"

#include <numeric>
#include <utility>

#include "workloads/java_random.hpp"

namespace fragpu::peers {
namespace {

std::uint32_t next_below(workloads::JavaRandom& random, std::uint64_t limit) {
    return static_cast<std::uint32_t>(random.next_bits(32) * limit >> 32U);
}

}  // namespace

std::vector<float> random_floats(std::size_t length, std::uint64_t seed, float low, float high) {
    workloads::JavaRandom random(seed);
    std::vector<float> values(length);
    for (float& value : values)
        value = static_cast<float>(low + (high - low) * 0x1p-32 * random.next_bits(32));
    return values;
}

std::vector<float> random_summands(std::size_t length, std::uint64_t seed) {
    workloads::JavaRandom random(seed);
    std::vector<float> values(length);
    for (float& value : values) {
        const int whole = static_cast<int>(random.next_bits(7)) - 64;
        value = static_cast<float>(whole + static_cast<int>(whole >= 0));
    }
    return values;
}

std::vector<std::uint32_t> random_indices(std::size_t length, std::uint64_t seed, std::size_t limit) {
    workloads::JavaRandom random(seed);
    std::vector<std::uint32_t> indices(length);
    for (std::uint32_t& index : indices) index = next_below(random, limit);
    return indices;
}

std::vector<std::uint32_t> random_permutation(std::size_t length, std::uint64_t seed) {
    workloads::JavaRandom random(seed);
    std::vector<std::uint32_t> indices(length);
    std::iota(indices.begin(), indices.end(), 0U);
    for (std::size_t left = length; left > 1; --left)
        std::swap(indices[left - 1], indices[next_below(random, left)]);
    return indices;
}

}  // namespace fragpu::peers

// The sorts. Their checks take linear time, as sorting on the host would take longer than all the timing.
#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "benchmarks/algorithms/works.hpp"
#include "benchmarks/peers/boost_compute.hpp"
#include "benchmarks/peers/inputs.hpp"

namespace fragpu::benchmarks {
namespace {

/// A hash of the values that their order does not change.
std::uint64_t unordered_hash(const std::vector<float>& values) {
    constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
    std::uint64_t total = 0;
    for (const float value : values) {
        const std::uint64_t spread = (std::uint64_t{std::bit_cast<std::uint32_t>(value)} + 1) * odd;
        total += (spread ^ (spread >> 32U)) * odd;
    }
    return total;
}

bool is_sort_of(const std::vector<float>& input, const std::vector<float>& sorted) {
    return std::ranges::is_sorted(sorted) && unordered_hash(sorted) == unordered_hash(input);
}

/// `origins` tells where in the input each sorted key was.
bool is_stable_sort_of(const std::vector<float>& input, const std::vector<float>& sorted,
                       const std::vector<std::uint32_t>& origins) {
    if (sorted.size() != input.size() || origins.size() != input.size()) return false;
    for (std::size_t i = 0; i < input.size(); ++i) {
        if (origins[i] >= input.size() || input[origins[i]] != sorted[i]) return false;
        if (i > 0 && std::pair(sorted[i - 1], origins[i - 1]) >= std::pair(sorted[i], origins[i]))
            return false;
    }
    return true;
}

}  // namespace

Timings time_sort(const Contest& contest, std::size_t length) {
    const std::vector<float> x = peers::random_floats(length, 1);
    const GPUMemory<float> our_x = contest.gpu.alloc(x);
    const peers::Floats their_x(contest.peer, x);
    GPUMemory<float> ours;
    peers::Floats theirs(contest.peer, length);
    Contender in_place = contest.theirs(contenders::boost_compute, [&] { peers::sort(theirs); });
    in_place.prepare = [&] { theirs.assign(their_x); };
    Timings timings = contest.time({contest.ours([&] { ours = sort(our_x); }), in_place});

    require_right(is_sort_of(x, ours.read()), contenders::fragpu, "sort");
    require_right(is_sort_of(x, theirs.read()), contenders::boost_compute, "sort");
    return timings;
}

Timings time_sort_by_key(const Contest& contest, std::size_t length) {
    const std::vector<float> keys = peers::random_floats(length, 1);
    std::vector<std::uint32_t> values(length);
    std::iota(values.begin(), values.end(), 0U);
    const GPUMemory<float> our_keys = contest.gpu.alloc(keys);
    const GPUMemory<std::uint32_t> our_values = contest.gpu.alloc(values);
    const peers::Floats unsorted_keys(contest.peer, keys);
    const peers::Words unsorted_values(contest.peer, values);
    std::pair<GPUMemory<float>, GPUMemory<std::uint32_t>> ours;
    peers::Floats their_keys(contest.peer, length);
    peers::Words their_values(contest.peer, length);
    Contender in_place = contest.theirs(contenders::boost_compute,
                                        [&] { peers::stable_sort_by_key(their_keys, their_values); });
    in_place.prepare = [&] {
        their_keys.assign(unsorted_keys);
        their_values.assign(unsorted_values);
    };
    Timings timings =
        contest.time({contest.ours([&] { ours = sort_by_key(our_keys, our_values); }), in_place});

    require_right(is_stable_sort_of(keys, ours.first.read(), ours.second.read()), contenders::fragpu,
                  "sort_by_key");
    require_right(is_stable_sort_of(keys, their_keys.read(), their_values.read()), contenders::boost_compute,
                  "sort_by_key");
    return timings;
}

}  // namespace fragpu::benchmarks

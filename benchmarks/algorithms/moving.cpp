// The algorithms that send each element to a place that the data chooses.
#include <algorithm>

#include "benchmarks/algorithms/works.hpp"
#include "benchmarks/peers/boost_compute.hpp"
#include "benchmarks/peers/histogram.hpp"
#include "benchmarks/peers/inputs.hpp"

namespace fragpu::benchmarks {
namespace {

/// Values and a permutation, on the host and on both devices.
struct Shuffle {
    Shuffle(const Contest& contest, std::size_t length)
        : x(peers::random_floats(length, 1)),
          indices(peers::random_permutation(length, 2)),
          our_x(contest.gpu.alloc(x)),
          our_indices(contest.gpu.alloc(indices)),
          their_x(contest.peer, x),
          their_indices(contest.peer, indices) {}

    std::vector<float> x;
    std::vector<std::uint32_t> indices;
    GPUMemory<float> our_x;
    GPUMemory<std::uint32_t> our_indices;
    peers::Floats their_x;
    peers::Words their_indices;
};

}  // namespace

Timings time_copy_if(const Contest& contest, std::size_t length) {
    std::vector<float> x = peers::random_floats(length, 1);
    const GPUMemory<float> our_x = contest.gpu.alloc(x);
    const peers::Floats their_x(contest.peer, x);
    GPUMemory<float> ours;
    peers::Floats theirs(contest.peer, length);
    std::size_t their_count = 0;
    Timings timings = contest.time({
        contest.ours([&] { ours = copy_if(our_x, our_x > 0); }),
        contest.theirs(contenders::boost_compute,
                       [&] { their_count = peers::copy_positive(their_x, theirs); }),
    });

    std::erase_if(x, [](float value) { return value <= 0; });
    require_right(ours.read() == x, contenders::fragpu, "copy_if");
    require_right(their_count == x.size() && std::equal(x.begin(), x.end(), theirs.read().begin()),
                  contenders::boost_compute, "copy_if");
    return timings;
}

Timings time_gather(const Contest& contest, std::size_t length) {
    const Shuffle in(contest, length);
    GPUMemory<float> ours;
    peers::Floats theirs(contest.peer, length);
    Timings timings = contest.time({
        contest.ours([&] { ours = gather(in.our_x, in.our_indices); }),
        contest.theirs(contenders::boost_compute,
                       [&] { peers::gather(in.their_x, in.their_indices, theirs); }),
    });

    std::vector<float> right(length);
    for (std::size_t i = 0; i < length; ++i) right[i] = in.x[in.indices[i]];
    require_right(ours.read() == right, contenders::fragpu, "gather");
    require_right(theirs.read() == right, contenders::boost_compute, "gather");
    return timings;
}

Timings time_scatter(const Contest& contest, std::size_t length) {
    const Shuffle in(contest, length);
    GPUMemory<float> ours;
    peers::Floats theirs(contest.peer, length);
    Timings timings = contest.time({
        contest.ours([&] { ours = scatter(in.our_x, in.our_indices, length); }),
        contest.theirs(contenders::boost_compute,
                       [&] { peers::scatter(in.their_x, in.their_indices, theirs); }),
    });

    std::vector<float> right(length);
    for (std::size_t i = 0; i < length; ++i) right[in.indices[i]] = in.x[i];
    require_right(ours.read() == right, contenders::fragpu, "scatter");
    require_right(theirs.read() == right, contenders::boost_compute, "scatter");
    return timings;
}

Timings time_scatter_add(const Contest& contest, std::size_t length, std::size_t slots) {
    const std::vector<float> x = peers::random_summands(length, 1);
    const std::vector<std::uint32_t> indices = peers::random_indices(length, 2, slots);
    const GPUMemory<float> our_x = contest.gpu.alloc(x);
    const GPUMemory<std::uint32_t> our_indices = contest.gpu.alloc(indices);
    GPUMemory<float> ours;
    Timings timings = contest.time({contest.ours([&] { ours = scatter_add(our_x, our_indices, slots); })});

    std::vector<float> right(slots);
    for (std::size_t i = 0; i < length; ++i) right[indices[i]] += x[i];
    require_right(ours.read() == right, contenders::fragpu, "scatter_add");
    return timings;
}

Timings time_histogram(const Contest& contest, std::size_t length, std::size_t bins) {
    // Each value is in the middle half of a chosen bin, where no rounding can move it to another.
    const std::vector<std::uint32_t> chosen = peers::random_indices(length, 1, bins);
    std::vector<float> x = peers::random_floats(length, 2, 0.25F, 0.75F);
    std::vector<std::uint32_t> right(bins);
    for (std::size_t i = 0; i < length; ++i) {
        x[i] = (static_cast<float>(chosen[i]) + x[i]) / static_cast<float>(bins);
        ++right[chosen[i]];
    }
    const GPUMemory<float> our_x = contest.gpu.alloc(x);
    GPUMemory<std::uint32_t> ours;
    const peers::OpenClHistogram theirs(contest.backends.peer, x, bins);
    Timings timings =
        contest.time({contest.ours([&] { ours = histogram(our_x, bins, 0, 1); }),
                      {contenders::opencl, [&] { theirs.run(); }, [&] { contest.backends.peer.finish(); }}});

    require_right(ours.read() == right, contenders::fragpu, "histogram");
    require_right(theirs.read() == right, contenders::opencl, "histogram");
    return timings;
}

}  // namespace fragpu::benchmarks

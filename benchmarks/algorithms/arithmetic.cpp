// Reductions, the scan and the fused expression.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "benchmarks/algorithms/works.hpp"
#include "benchmarks/peers/boost_compute.hpp"
#include "benchmarks/peers/expression.hpp"
#include "benchmarks/peers/inputs.hpp"

namespace fragpu::benchmarks {

Timings time_sum(const Contest& contest, std::size_t length) {
    const std::vector<float> x = peers::random_floats(length, 1, 0, 1);
    const GPUMemory<float> our_x = contest.gpu.alloc(x);
    const peers::Floats their_x(contest.peer, x);
    float ours = 0;
    float theirs = 0;
    Timings timings = contest.time({
        contest.ours([&] { ours = sum(our_x); }),
        contest.theirs(contenders::boost_compute, [&] { theirs = peers::sum(their_x); }),
    });

    const double right = std::accumulate(x.begin(), x.end(), 0.0);
    require_right(std::abs(ours - right) <= 1e-6 * right, contenders::fragpu, "sum");
    // On a CPU it adds millions of floats one after another.
    require_right(std::abs(theirs - right) <= 1e-3 * right, contenders::boost_compute, "sum");
    return timings;
}

Timings time_sum_along(const Contest& contest, std::size_t side, int axis) {
    const std::vector<float> x = peers::random_summands(side * side, 1);
    const GPUMemory<float> our_x = contest.gpu.alloc(x, {side, side});
    GPUMemory<float> ours;
    Timings timings = contest.time({contest.ours([&] { ours = sum(our_x, axis); })});

    std::vector<float> right(side);
    for (std::size_t row = 0; row < side; ++row) {
        for (std::size_t col = 0; col < side; ++col) right[axis == 0 ? col : row] += x[row * side + col];
    }
    require_right(ours.read() == right, contenders::fragpu, "sum along an axis");
    return timings;
}

Timings time_argmin(const Contest& contest, std::size_t length) {
    std::vector<float> x = peers::random_floats(length, 1);
    const std::size_t right = length / 7 * 5;
    x[right] = -2;
    const GPUMemory<float> our_x = contest.gpu.alloc(x);
    const peers::Floats their_x(contest.peer, x);
    std::size_t ours = 0;
    std::size_t theirs = 0;
    Timings timings = contest.time({
        contest.ours([&] { ours = argmin(our_x); }),
        contest.theirs(contenders::boost_compute, [&] { theirs = peers::argmin(their_x); }),
    });

    require_right(ours == right, contenders::fragpu, "argmin");
    require_right(theirs == right, contenders::boost_compute, "argmin");
    return timings;
}

Timings time_scan(const Contest& contest, std::size_t length) {
    std::vector<float> x = peers::random_summands(length, 1);
    const GPUMemory<float> our_x = contest.gpu.alloc(x);
    const peers::Floats their_x(contest.peer, x);
    GPUMemory<float> ours;
    peers::Floats theirs(contest.peer, length);
    Timings timings = contest.time({
        contest.ours([&] { ours = inclusive_scan(our_x); }),
        contest.theirs(contenders::boost_compute, [&] { peers::inclusive_scan(their_x, theirs); }),
    });

    std::partial_sum(x.begin(), x.end(), x.begin());
    require_right(ours.read() == x, contenders::fragpu, "inclusive_scan");
    require_right(theirs.read() == x, contenders::boost_compute, "inclusive_scan");
    return timings;
}

Timings time_expression(const Contest& contest, std::size_t length) {
    constexpr float a = 1.7F;
    constexpr float b = 0.3F;
    const std::vector<float> x = peers::random_floats(length, 1);
    const std::vector<float> y = peers::random_floats(length, 2);
    const std::vector<float> z = peers::random_floats(length, 3);
    const GPUMemory<float> our_x = contest.gpu.alloc(x);
    const GPUMemory<float> our_y = contest.gpu.alloc(y);
    const GPUMemory<float> our_z = contest.gpu.alloc(z);
    GPUMemory<float> ours;
    const peers::OpenClExpression fused(contest.backends.peer, x, y, z);
    const peers::OpenClExpression unfused(contest.backends.peer, x, y, z);
    const auto finish_peer = [&] { contest.backends.peer.finish(); };
    Timings timings = contest.time({
        contest.ours([&] { ours = (a * our_x + our_y) * our_z - b * our_x; }),
        {contenders::opencl, [&] { fused.run_fused(a, b); }, finish_peer},
        {contenders::unfused, [&] { unfused.run_unfused(a, b); }, finish_peer},
    });

    const auto is_right = [&](const std::vector<float>& result) {
        // Five roundings, each of a value below 4.
        constexpr double tolerance = 5 * std::numeric_limits<float>::epsilon();
        std::size_t close = 0;
        for (std::size_t i = 0; i < std::min(length, result.size()); ++i) {
            const double right = (double{a} * x[i] + y[i]) * z[i] - double{b} * x[i];
            if (std::abs(result[i] - right) <= tolerance) ++close;
        }
        return close == length;
    };
    require_right(is_right(ours.read()), contenders::fragpu, "the expression");
    require_right(is_right(fused.read()), contenders::opencl, "the expression");
    require_right(is_right(unfused.read()), contenders::unfused, "the expression");
    return timings;
}

}  // namespace fragpu::benchmarks

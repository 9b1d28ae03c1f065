#include "benchmarks/ordinary/cases.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "benchmarks/bare_gl.hpp"
#include "benchmarks/ordinary/duel.hpp"

namespace fragpu::benchmarks {
namespace {

using Timings = std::vector<Timing>;
using Vec4 = std::array<float, 4>;

Timings product(Duel& duel, std::size_t n) {
    return duel.time({n, n}, duel.random("a", {n, n}), duel.random("b", {n, n}), Duel::extent(n));
}

Timings flat_product(Duel& duel, std::size_t n) {
    return duel.time(n * n, duel.random("a", n * n), duel.random("b", n * n),
                     Duel::value("n", static_cast<int>(n)));
}

Timings dense_layer(Duel& duel, std::size_t batch) {
    const std::size_t inputs = 784 + batch % 2;
    const std::size_t outputs = 128 - batch % 2;
    return duel.time({batch, outputs}, duel.random("x", {batch, inputs}),
                     duel.random("weights", {inputs, outputs}), duel.random("bias", outputs),
                     Duel::extent(batch), Duel::extent(inputs), Duel::extent(outputs));
}

Timings forces(Duel& duel, std::size_t n) {
    std::vector<Vec4> bodies(n);
    for (Vec4& body : bodies) std::ranges::copy(duel.floats(4), body.begin());
    return duel.time<Vec4>(n, duel.array("bodies", bodies, n), Duel::extent(n));
}

Timings potential(Duel& duel, std::size_t n) {
    return duel.time(n, duel.random("x", n), duel.random("y", n), duel.random("charge", n), Duel::extent(n));
}

Timings window(Duel& duel, std::size_t n) {
    return duel.time({n, n}, duel.random("image", {n, n}), duel.random("weights", {9, 9}), Duel::extent(n));
}

Timings box_blur(Duel& duel, std::size_t n) {
    return duel.time({n, n}, duel.random("image", {n, n}), Duel::value("radius", 5), Duel::extent(n));
}

Timings filter(Duel& duel, std::size_t n) {
    const std::size_t taps = 64 - n % 2;
    return duel.time(n, duel.random("signal", n), duel.random("taps", taps), Duel::extent(taps),
                     Duel::extent(n));
}

Timings volume_stencil(Duel& duel, std::size_t n) {
    return duel.time({n, n, n}, duel.random("u", {n, n, n}), Duel::extent(n));
}

/// On a processor this is the furthest behind OpenCL, so there it also meets a hand-written shader.
Timings flat_stencil(Duel& duel, std::size_t n) {
    const std::vector<float> grid = duel.floats(n * n);
    if (duel.gpu().info().software) duel.add(hand_written_stencil(grid, n, duel.gpu()));
    return duel.time(n * n, duel.array("a", grid, n * n), Duel::value("n", static_cast<int>(n)));
}

Timings row_variance(Duel& duel, std::size_t rows) {
    const std::size_t cols = 256 - rows % 2;
    return duel.time(rows, duel.random("table", {rows, cols}), Duel::extent(rows), Duel::extent(cols));
}

/// Rows of 8 to 23 entries, within 500 of the diagonal.
Timings sparse_rows(Duel& duel, std::size_t n) {
    std::vector<std::int32_t> starts = {0};
    std::vector<std::int32_t> columns;
    for (std::size_t row = 0; row < n; ++row) {
        const auto first = static_cast<std::int32_t>(std::clamp<std::size_t>(row, 500, n - 500) - 500);
        for (std::int32_t left = 8 + duel.below(16); left > 0; --left)
            columns.push_back(first + duel.below(1000));
        std::sort(columns.begin() + starts.back(), columns.end());
        starts.push_back(static_cast<std::int32_t>(columns.size()));
    }
    return duel.time(n, duel.array("starts", starts, n + 1), duel.array("columns", columns, columns.size()),
                     duel.random("values", columns.size()), duel.random("x", n), Duel::extent(n));
}

Timings nearest_centre(Duel& duel, std::size_t n) {
    const std::size_t count = 32;
    const std::size_t axes = 16 - n % 2;
    return duel.time(n, duel.random("points", {n, axes}), duel.random("centres", {count, axes}),
                     Duel::extent(n), Duel::extent(count), Duel::extent(axes));
}

Timings enlarge(Duel& duel, std::size_t n) {
    const std::size_t side = (n + 1) / 2;
    return duel.time({n, n}, duel.random("image", {side, side}), Duel::extent(side), Duel::extent(n));
}

/// The picture is smooth, since the two sides may round a position differently.
Timings rotate(Duel& duel, std::size_t n) {
    std::vector<float> image;
    for (std::size_t row = 0; row < n; ++row) {
        for (std::size_t col = 0; col < n; ++col)
            image.push_back(std::sin(0.05F * static_cast<float>(row)) +
                            std::cos(0.03F * static_cast<float>(col)));
    }
    return duel.time({n, n}, duel.array("image", image, {n, n}), Duel::value("sine", 0.28F),
                     Duel::value("cosine", 0.96F), Duel::extent(n));
}

Timings collatz(Duel& duel, std::size_t n) { return duel.time(n, Duel::extent(n)); }

Timings maths(Duel& duel, std::size_t n) { return duel.time(n, duel.random("x", n), Duel::extent(n)); }

Timings heat_step(Duel& duel, std::size_t n) {
    return duel.time({n, n}, duel.random("u", {n, n}), Duel::value("rate", 0.2F), Duel::extent(n));
}

/// Its OpenCL C has a work-item for every 16 elements, or so.
Timings grid_stride(Duel& duel, std::size_t n) {
    duel.launch_over(n / 16);
    return duel.time(n, duel.random("x", n), duel.random("y", n), Duel::value("a", 0.75F),
                     Duel::value("", static_cast<std::int64_t>(n)));
}

Timings blend_bytes(Duel& duel, std::size_t n) {
    const auto bytes = [&](const char* name) {
        std::vector<std::uint8_t> values(n);
        for (std::uint8_t& value : values) value = static_cast<std::uint8_t>(duel.below(256));
        return duel.array(name, values, n);
    };
    return duel.time<std::uint8_t>(n, bytes("front"), bytes("back"), Duel::value("weight", 77),
                                   Duel::extent(n));
}

struct Ordinary {
    const char* kernel;
    Timings (*time)(Duel&, std::size_t);
    std::size_t size_on_gpu, size_on_cpu;
    bool shares_reads = false;  ///< A product, all pairs or a window, which have higher targets.
};

constexpr std::array kernels = {
    Ordinary{"product", product, 2000, 400, true},
    Ordinary{"flat_product", flat_product, 2000, 400, true},
    Ordinary{"dense_layer", dense_layer, 16'000, 600, true},
    Ordinary{"forces", forces, 100'000, 6000, true},
    Ordinary{"potential", potential, 100'000, 6000, true},
    Ordinary{"window", window, 4000, 1000, true},
    Ordinary{"box_blur", box_blur, 4000, 800, true},
    Ordinary{"filter", filter, 16'000'000, 1'000'000, true},
    Ordinary{"volume_stencil", volume_stencil, 400, 160},
    Ordinary{"flat_stencil", flat_stencil, 8000, 2000},
    Ordinary{"row_variance", row_variance, 200'000, 20'000},
    Ordinary{"sparse_rows", sparse_rows, 2'000'000, 200'000},
    Ordinary{"nearest_centre", nearest_centre, 1'000'000, 50'000},
    Ordinary{"enlarge", enlarge, 8000, 2000},
    Ordinary{"rotate", rotate, 4000, 1000},
    Ordinary{"collatz", collatz, 8'000'000, 200'000},
    Ordinary{"maths", maths, 32'000'000, 1'000'000},
    Ordinary{"heat_step", heat_step, 64, 64},
    Ordinary{"grid_stride", grid_stride, 64'000'000, 4'000'000},
    Ordinary{"blend_bytes", blend_bytes, 128'000'000, 8'000'000},
};

}  // namespace

std::vector<Case> ordinary_cases(const Backends& backends) {
    const bool software = backends.gpu.info().software;
    std::vector<Case> cases;
    for (const Ordinary& each : kernels) {
        std::vector<Target> targets;
        if (each.shares_reads || !software)
            targets.push_back({contenders::opencl, software ? 1.5 : each.shares_reads ? 0.8 : 0.5});
        if (software && each.time == flat_stencil) targets.push_back({contenders::hand_written, 0.9});
        targets.push_back({contenders::clc, 1.3, true});
        const std::size_t even = software ? each.size_on_cpu : each.size_on_gpu;
        for (const std::size_t size : {even, even + 1}) {
            const auto run = [backends, each, size] {
                Duel duel(backends, each.kernel);
                return each.time(duel, size);
            };
            cases.push_back({concat("ordinary ", each.kernel, size == even ? ", even" : ", odd"), run,
                             targets, concat(size)});
        }
    }
    return cases;
}

}  // namespace fragpu::benchmarks

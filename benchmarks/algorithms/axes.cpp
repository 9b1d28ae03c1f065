// Arrays with axes, each beside an OpenCL kernel or VkFFT. The two sides' results must agree.
#include "benchmarks/peers/axes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fragpu/fragpu.hpp>

#include "benchmarks/algorithms/works.hpp"
#include "benchmarks/peers/inputs.hpp"
#include "benchmarks/peers/vkfft.hpp"

namespace fragpu::benchmarks {
namespace {

template <class T>
bool agree_closely(const std::vector<T>& found, const std::vector<T>& wanted, double tolerance = 1e-5) {
    double errors = 0;
    double sizes = 0;
    for (std::size_t at = 0; at < std::min(found.size(), wanted.size()); ++at) {
        errors += std::norm(found[at] - wanted[at]);
        sizes += std::norm(wanted[at]);
    }
    return found.size() == wanted.size() && errors < tolerance * tolerance * sizes;
}

/// An array on both devices.
template <class T>
struct Shared {
    Shared(const Contest& contest, const std::vector<T>& values, const Shape& shape)
        : ours(contest.gpu.alloc(values, shape)), theirs(contest.backends.peer.alloc(values)) {}

    GPUMemory<T> ours;
    opencl::Buffer<T> theirs;
};

Shared<float> random_array(const Contest& contest, const Shape& shape) {
    return {contest, peers::random_floats(shape.size(), shape.size()), shape};
}

/// One expression, or one call, against a kernel of axes.cl.
class AxesDuel {
public:
    AxesDuel(const Contest& contest, const char* kernel, std::size_t side)
        : contest_(contest), name_(kernel), side_(side) {}

    /// A kernel of ours that computes the same.
    void add_kernel(std::string_view parameters, std::string_view source, Args args) {
        by_kernel_ = [program = contest_.gpu.program(parameters, source),
                      args = std::move(args)](const Shape& shape) { return program.exec(shape, args); };
    }

    /// OpenCL runs in several shapes of group, and the quickest counts. With `by_rows`, a group takes a whole
    /// row.
    template <class Ours, class... Buffers>
    Timings time(bool by_rows, const Ours& compute, const Buffers&... buffers) const {
        GPUMemory<float> ours = compute();
        GPUMemory<float> by_kernel;
        const opencl::Kernel kernel = peers::axes_kernel(contest_.backends.peer, name_);
        const opencl::Buffer<float> theirs = contest_.backends.peer.zeros<float>(ours.size());
        std::vector<Contender> entries = {contest_.ours([&] { ours = compute(); })};
        for (const std::size_t width : {8U, 32U, 256U}) {
            const auto launch = [&, width] {
                kernel.run({by_rows ? width : side_, side_}, {width, by_rows ? 1 : 256 / width},
                           {theirs, buffers..., static_cast<std::int32_t>(side_)});
            };
            entries.push_back({contenders::opencl, launch, [this] { contest_.backends.peer.finish(); }});
        }
        if (by_kernel_)
            entries.push_back(
                contest_.ours([&] { by_kernel = by_kernel_(ours.shape()); }, contenders::own_kernel));
        Timings timings = contest_.time(std::move(entries));
        timings[1].milliseconds =
            std::min({timings[1].milliseconds, timings[2].milliseconds, timings[3].milliseconds});
        timings.erase(timings.begin() + 2, timings.begin() + 4);
        require_right(agree_closely(ours.read(), theirs.read()), contenders::fragpu, name_);
        require_right(!by_kernel || agree_closely(by_kernel.read(), theirs.read()), contenders::own_kernel,
                      name_);
        return timings;
    }

private:
    const Contest& contest_;
    const char* name_;
    std::size_t side_;
    std::function<GPUMemory<float>(const Shape&)> by_kernel_;
};

/// Compressed rows, with `side` squared rows and columns.
struct Rows {
    std::vector<std::int32_t> starts = {0}, columns{};
};

Rows five_points(std::size_t side) {
    Rows rows;
    const auto n = static_cast<std::int32_t>(side);
    for (std::int32_t at = 0; at < n * n; ++at) {
        for (const std::int32_t other :
             {at - n, at % n > 0 ? at - 1 : -1, at, at % n < n - 1 ? at + 1 : -1, at + n}) {
            if (other >= 0 && other < n * n) rows.columns.push_back(other);
        }
        rows.starts.push_back(static_cast<std::int32_t>(rows.columns.size()));
    }
    return rows;
}

/// One row in k has about k entries or more, up to 10,000, in columns at random.
Rows skewed_rows(std::size_t side) {
    Rows rows;
    for (const float chance : peers::random_floats(side * side, 1, 1e-4F, 1))
        rows.starts.push_back(rows.starts.back() + static_cast<std::int32_t>(1 / chance));
    const std::vector<std::uint32_t> columns =
        peers::random_indices(static_cast<std::size_t>(rows.starts.back()), 2, side * side);
    rows.columns.assign(columns.begin(), columns.end());
    return rows;
}

}  // namespace

Timings time_adding_a_line(const Contest& contest, std::size_t side, bool is_row) {
    const Shared x = random_array(contest, {side, side});
    const Shared line = random_array(contest, is_row ? Shape(side) : Shape(side, 1));
    AxesDuel duel(contest, is_row ? "add_row" : "add_column", side);
    duel.add_kernel("float x[][], float line[]",
                    is_row ? "float gpu(int row, int col) { return x(row, col) + line(col); }"
                           : "float gpu(int row, int col) { return x(row, col) + line(row); }",
                    {{"x", x.ours}, {"line", line.ours}});
    return duel.time(
        false, [&] { return x.ours + line.ours; }, x.theirs, line.theirs);
}

Timings time_stencil_of_slices(const Contest& contest, std::size_t side) {
    const Shared grid = random_array(contest, {side, side});
    AxesDuel duel(contest, "stencil", side);
    duel.add_kernel("float x[][]",
                    "float gpu(int r, int c) { return x(r, c + 1) + x(r + 2, c + 1) + x(r + 1, c) + x(r + 1, "
                    "c + 2) - 4.0 * x(r + 1, c + 1); }",
                    {{"x", grid.ours}});
    const auto stencil = [&x = grid.ours] {
        const Range before{0, -2};
        const Range middle{1, -1};
        const Range after{2};
        return slice(x, before, middle) + slice(x, after, middle) + slice(x, middle, before) +
               slice(x, middle, after) - 4 * slice(x, middle, middle);
    };
    return duel.time(false, stencil, grid.theirs);
}

Timings time_softmax(const Contest& contest, std::size_t side) {
    const Shared scores = random_array(contest, {side, side});
    const auto softmax = [&x = scores.ours] {
        const auto weights = exp(x - reshaped(max_value(x, 1), {-1, 1}));
        return weights / reshaped(sum(weights, 1), {-1, 1});
    };
    return AxesDuel(contest, "softmax", side).time(true, softmax, scores.theirs);
}

Timings time_convolution(const Contest& contest, std::size_t side) {
    const Shared x = random_array(contest, {side, side});
    const Shared taps = random_array(contest, {9, 9});
    return AxesDuel(contest, "convolve", side)
        .time(
            false, [&] { return convolve(x.ours, taps.ours); }, x.theirs, taps.theirs);
}

Timings time_sparse_product(const Contest& contest, std::size_t side, bool is_skewed) {
    const Rows rows = is_skewed ? skewed_rows(side) : five_points(side);
    const std::vector<float> values = peers::random_floats(rows.columns.size(), 3);
    const SparseMatrix<float> matrix(contest.gpu, {side * side, side * side}, rows.starts, rows.columns,
                                     values);
    const Shared x = random_array(contest, side * side);
    const opencl::Device& peer = contest.backends.peer;
    return AxesDuel(contest, "sparse_product", side)
        .time(
            false, [&] { return matmul(matrix, x.ours); }, peer.alloc(rows.starts), peer.alloc(rows.columns),
            peer.alloc(values), x.theirs);
}

Timings time_fft(const Contest& contest, std::size_t side, int dimensions) {
    const std::vector<float> parts = peers::random_floats(2 * side * side, 1);
    const GPUMemory<std::complex<float>> z =
        view_as<std::complex<float>>(contest.gpu.alloc(parts, {side, side, 2}));
    const peers::Complexes in(contest.peer, z.read());
    peers::Complexes theirs(contest.peer, z.size());
    peers::VkFft plan(in, theirs, side, dimensions);
    GPUMemory<std::complex<float>> ours;
    Timings timings = contest.time({contest.ours([&] { ours = dimensions == 1 ? fft(z) : fft2(z); }),
                                    contest.theirs(contenders::vkfft, [&] { plan.run(); })});
    require_right(agree_closely(ours.read(), theirs.read()), contenders::fragpu, "fft");
    return timings;
}

/// The rows take turns, as in a ring of recent states. A store to the same row must wait for the last.
Timings time_assigning_a_row(const Contest& contest, std::size_t side) {
    std::vector<float> right = peers::random_floats(side * side, 1);
    const std::vector<float> values = peers::random_floats(side, 2);
    GPUMemory<float> x = contest.gpu.alloc(right, {side, side});
    const GPUMemory<float> row = contest.gpu.alloc(values);
    GPUMemory<float> copy;
    const std::size_t ring = side / 16;
    std::size_t assigned = 0;
    Timings timings =
        contest.time({contest.ours([&] { assign_slice(x, row, assigned++ % ring); }),
                      contest.ours([&] { copy = x.clone(); }, contenders::whole_copy),
                      contest.ours([&] { assign_slice(x, row, side / 2); }, contenders::same_row)});
    const auto expect_row = [&](std::size_t at) {
        std::ranges::copy(values, right.begin() + static_cast<std::ptrdiff_t>(at * side));
    };
    for (std::size_t at = 0; at < std::min(assigned, ring); ++at) expect_row(at);
    expect_row(side / 2);
    require_right(x.read() == right && x.clone().read() == right, contenders::fragpu, "assign_slice");
    return timings;
}

}  // namespace fragpu::benchmarks

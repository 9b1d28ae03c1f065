#include "benchmarks/algorithms/cases.hpp"

#include <bit>
#include <functional>

#include "benchmarks/algorithms/works.hpp"
#include "support/text.hpp"

namespace fragpu::benchmarks {
namespace {

std::string as_power(std::size_t length) { return concat("2^", std::countr_zero(length)); }

std::string as_square(std::size_t side) { return concat(side, " x ", side); }

}  // namespace

std::vector<Case> algorithm_cases(const Contest& contest) {
    using contenders::boost_compute, contenders::clblast, contenders::opencl, contenders::vkfft;
    const bool software = contest.gpu.info().software;
    const std::size_t side = software ? 1024 : 4096;
    const std::size_t length = side * side;
    const std::size_t large = 4 * length;
    const std::size_t slots = length / 16;
    const std::size_t even = software ? 512 : 4096;
    const std::size_t odd = software ? 501 : 4001;

    const auto target = [software](const char* against, double on_gpu, double on_cpu) {
        return Target{against, software ? on_cpu : on_gpu};
    };
    const auto with = [&contest](auto work, auto... sizes) {
        return std::function<Timings()>([&contest, work, sizes...] { return work(contest, sizes...); });
    };
    const Target like_a_kernel = software ? Target{contenders::own_kernel, 0.8} : Target{opencl, 1};
    return {
        {"sum", with(time_sum, large), {target(boost_compute, 1.4, 1)}, as_power(large)},
        {"inclusive_scan", with(time_scan, large), {target(boost_compute, 2, 0.5)}, as_power(large)},
        {"sort", with(time_sort, length), {target(boost_compute, 1.2, 0.2)}, as_power(length)},
        {"sort_by_key", with(time_sort_by_key, length), {target(boost_compute, 1.2, 0.2)}, as_power(length)},
        {"matmul, power of two", with(time_matmul, even), {target(clblast, 1, 1.1)}, as_square(even)},
        {"matmul, odd side",
         with(time_odd_matmul, odd, even),
         {target(clblast, 1, 1.1), {contenders::even_side, 1 / 1.3}},
         as_square(odd)},
        {"expression", with(time_expression, large), {{contenders::unfused, 2.5}}, as_power(large)},
        {"argmin", with(time_argmin, length), {}, as_power(length)},
        {"copy_if", with(time_copy_if, length), {}, as_power(length)},
        {"gather", with(time_gather, length), {}, as_power(length)},
        {"scatter", with(time_scatter, length), {target(boost_compute, 0.8, 0.25)}, as_power(length)},
        {"transpose", with(time_transpose, side), {}, as_square(side)},
        {"scatter_add",
         with(time_scatter_add, length, slots),
         {},
         as_power(length) + " to " + as_power(slots)},
        {"scatter_add, 128 slots",
         with(time_scatter_add, std::size_t{800'000}, std::size_t{128}),
         {},
         "800,000"},
        {"histogram, 256 bins", with(time_histogram, length, std::size_t{256}), {}, as_power(length)},
        {"histogram, 1,024 bins",
         with(time_histogram, length, std::size_t{1024}),
         {target(opencl, 3, 0.3)},
         as_power(length)},
        {"histogram, 100,000 bins", with(time_histogram, length, std::size_t{100'000}), {}, as_power(length)},
        {"sum along axis 0", with(time_sum_along, side, 0), {}, as_square(side)},
        {"sum along axis 1", with(time_sum_along, side, 1), {}, as_square(side)},
        {"axes: adding a row", with(time_adding_a_line, side, true), {like_a_kernel}, as_square(side)},
        {"axes: adding a column", with(time_adding_a_line, side, false), {like_a_kernel}, as_square(side)},
        {"axes: a stencil from slices", with(time_stencil_of_slices, side), {like_a_kernel}, as_square(side)},
        {"axes: softmax by rows", with(time_softmax, side), {target(opencl, 0.7, 0.5)}, as_square(side)},
        {"axes: FFT of each row", with(time_fft, side, 1), {target(vkfft, 0.6, 0.5)}, as_square(side)},
        {"axes: 2-D FFT", with(time_fft, side, 2), {target(vkfft, 0.6, 0.5)}, as_square(side)},
        {"axes: convolution, 9 x 9", with(time_convolution, side), {target(opencl, 1, 1.5)}, as_square(side)},
        {"axes: sparse, five points",
         with(time_sparse_product, side, false),
         {target(opencl, 0.8, 0.2)},
         as_power(length)},
        {"axes: sparse, skewed rows",
         with(time_sparse_product, side / 2, true),
         {target(opencl, 0.8, 0.2)},
         as_power(length / 4)},
        {"axes: assigning a row",
         with(time_assigning_a_row, side),
         {{contenders::whole_copy, 20}},
         as_square(side)},
    };
}

}  // namespace fragpu::benchmarks

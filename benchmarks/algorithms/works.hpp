// Each of these times one algorithm beside its peer, if it has one, and then checks every result on the host.
#pragma once

#include <cstddef>

#include "benchmarks/algorithms/contest.hpp"

namespace fragpu::benchmarks {

// arithmetic.cpp
Timings time_sum(const Contest& contest, std::size_t length);
Timings time_sum_along(const Contest& contest, std::size_t side, int axis);
Timings time_argmin(const Contest& contest, std::size_t length);
Timings time_scan(const Contest& contest, std::size_t length);
Timings time_expression(const Contest& contest, std::size_t length);

// sorting.cpp
Timings time_sort(const Contest& contest, std::size_t length);
Timings time_sort_by_key(const Contest& contest, std::size_t length);

// moving.cpp
Timings time_copy_if(const Contest& contest, std::size_t length);
Timings time_gather(const Contest& contest, std::size_t length);
Timings time_scatter(const Contest& contest, std::size_t length);
Timings time_scatter_add(const Contest& contest, std::size_t length, std::size_t slots);
Timings time_histogram(const Contest& contest, std::size_t length, std::size_t bins);

// matrices.cpp
Timings time_matmul(const Contest& contest, std::size_t side);
/// fragpu at `even_side` takes its turns too, so that the two sizes meet the same noise.
Timings time_odd_matmul(const Contest& contest, std::size_t side, std::size_t even_side);
Timings time_transpose(const Contest& contest, std::size_t side);

// axes.cpp
Timings time_adding_a_line(const Contest& contest, std::size_t side, bool is_row);
Timings time_stencil_of_slices(const Contest& contest, std::size_t side);
Timings time_softmax(const Contest& contest, std::size_t side);
Timings time_convolution(const Contest& contest, std::size_t side);
/// The matrix has `side` squared rows.
Timings time_sparse_product(const Contest& contest, std::size_t side, bool is_skewed);
Timings time_fft(const Contest& contest, std::size_t side, int dimensions);
Timings time_assigning_a_row(const Contest& contest, std::size_t side);

}  // namespace fragpu::benchmarks

// A sparse matrix is stored in bands of 16 rows. Their k-th entries make a block of 2 x 2 texels, which four
// neighbouring threads of a GPU fetch at once. Bands that run together wait for the longest. So if rows
// differ much, they are cut into short pieces, which are sorted by length and count as rows. A second matrix,
// of ones, adds up the pieces of the long rows.
#include <algorithm>
#include <cstring>
#include <numeric>

#include <fragpu/sparse.hpp>

#include "array/axes.hpp"
#include "array/fusion.hpp"
#include "array/job.hpp"
#include "array/remap.hpp"
#include "array/terms.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {

struct SparseState {
    std::size_t pieces;
    std::size_t row_quads;  ///< The width of the texture of `columns`.
    Array starts;           ///< Where each band's blocks start, and where the last ends.
    Array columns;          ///< -1 where a piece has ended.
    Array values;
    // Only if the pieces are not the rows:
    Array slots{};  ///< For each row, its only piece, or the complement of its row in `sums`.
    std::unique_ptr<SparseState> sums{};
};

namespace {

using Indices = std::span<const std::int64_t>;

constexpr std::size_t band_rows = 16;
constexpr std::size_t longest_piece = 32;

/// The entries of a row, or some of them.
struct Piece {
    std::size_t first, count;
};

template <class... Parts>
[[noreturn]] void refuse_matrix(Errc code, const Parts&... problem) {
    fail(code, "SparseMatrix: ", problem...);
}

void check_rows(const Shape& shape, Indices starts, Indices columns, std::size_t values) {
    if (starts.size() != shape[0] + 1)
        refuse_matrix(Errc::shape_mismatch, count_of(shape[0], "row needs ", "rows need "), shape[0] + 1,
                      " row_starts, not ", starts.size());
    if (columns.size() != values)
        refuse_matrix(Errc::shape_mismatch, "there are ", columns.size(), " columns, but ", values,
                      " values");
    if (starts[0] != 0) refuse_matrix(Errc::bad_argument, "row_starts[0] is ", starts[0], ", not 0");
    if (const auto fall = std::is_sorted_until(starts.begin(), starts.end()); fall != starts.end())
        refuse_matrix(Errc::bad_argument, "row_starts[", fall - starts.begin(), "] is ", *fall,
                      ", which is less than the ", fall[-1], " before it");
    if (starts.back() != static_cast<std::int64_t>(values))
        refuse_matrix(Errc::bad_argument, "row_starts[", shape[0], "] is ", starts.back(), ", but there are ",
                      values, " values");
}

void check_columns(std::size_t count, Indices columns) {
    const auto bad = std::ranges::find_if(
        columns, [count](std::int64_t each) { return static_cast<std::uint64_t>(each) >= count; });
    if (bad != columns.end())
        refuse_matrix(Errc::out_of_range, "columns[", bad - columns.begin(), "] is ", *bad,
                      ", but the matrix has ", count_of(count, "column", "columns"));
}

/// The length of the longest of each so many pieces.
std::vector<std::size_t> longest_of_each(std::span<const Piece> pieces, std::size_t count) {
    std::vector<std::size_t> longest(divide_up(pieces.size(), count));
    for (std::size_t at = 0; at < pieces.size(); ++at)
        longest[at / count] = std::max(longest[at / count], pieces[at].count);
    return longest;
}

Array uploaded(const std::shared_ptr<Device>& device, HostView view) {
    return make_array(device, upload(*device, view, view.size));
}

/// As in sparse_product.glsl.
std::size_t place_of(std::size_t block, std::size_t row, std::size_t row_quads) {
    return 4 * (4 * block - 2 * block % row_quads + row % band_rows / 8 * row_quads) + row % 8;
}

/// With no `values.data`, every value is 1.
std::unique_ptr<SparseState> in_bands(const std::shared_ptr<Device>& device, std::span<const Piece> pieces,
                                      Indices columns, HostView values) {
    std::vector<std::int32_t> bands = {0};
    for (const std::size_t longest : longest_of_each(pieces, band_rows)) {
        const Shape so_far(static_cast<std::size_t>(bands.back()) + longest, band_rows);
        bands.push_back(static_cast<std::int32_t>(so_far[0]));
    }
    const std::size_t entries = band_rows * static_cast<std::size_t>(bands.back());
    const std::size_t row_quads =
        std::max<std::size_t>(algorithms::quads_a_row(*device, ElementType::int32, entries), 2);
    const std::size_t size = size_in_bytes(values.type);
    std::array<std::byte, 16> one{};
    algorithms::store_number(Term(1, values.type).node().number, values.type, one.data());
    std::vector<std::int32_t> places(round_up(entries, 8 * row_quads), -1);
    std::vector<std::byte> numbers(places.size() * size);
    for (std::size_t row = 0; row < pieces.size(); ++row) {
        for (std::size_t k = 0; k < pieces[row].count; ++k) {
            const std::size_t from = pieces[row].first + k;
            const std::size_t to =
                place_of(static_cast<std::size_t>(bands[row / band_rows]) + k, row, row_quads);
            places[to] = static_cast<std::int32_t>(columns[from]);
            std::memcpy(&numbers[to * size],
                        values.data != nullptr ? static_cast<const std::byte*>(values.data) + from * size
                                               : one.data(),
                        size);
        }
    }
    return std::make_unique<SparseState>(SparseState{
        pieces.size(), row_quads, uploaded(device, view_of(bands)), uploaded(device, view_of(places)),
        uploaded(device, {values.type, numbers.data(), places.size()})});
}

/// Whether the rows are short, and would wait less than putting sorted ones back in order takes.
bool are_alike(std::span<const Piece> rows, std::size_t entries) {
    constexpr std::size_t together = 32;
    const std::vector<std::size_t> longest = longest_of_each(rows, together);
    return std::ranges::all_of(longest, [](std::size_t each) { return each <= longest_piece; }) &&
           together * std::accumulate(longest.begin(), longest.end(), std::uint64_t{0}) <=
               std::uint64_t{entries} * 3 / 2 + 3 * rows.size() + together * longest_piece;
}

std::unique_ptr<SparseState> stored_matrix(const std::shared_ptr<Device>& device, std::span<const Piece> rows,
                                           Indices columns, HostView values) {
    if (are_alike(rows, columns.size())) return in_bands(device, rows, columns, values);
    const auto for_each_piece = [](const Piece& row, const auto& visit) {
        for (std::size_t done = 0; done == 0 || done < row.count; done += longest_piece)
            visit(Piece{row.first + done, std::min(row.count - done, longest_piece)});
    };
    std::array<std::size_t, longest_piece + 2> next{};  // The next place for a piece of each length.
    for (const Piece& row : rows) for_each_piece(row, [&](const Piece& piece) { ++next[piece.count + 1]; });
    std::partial_sum(next.begin(), next.end(), next.begin());

    std::vector<Piece> pieces(next.back());
    std::vector<std::int32_t> slots;
    std::vector<Piece> long_rows;
    std::vector<std::int64_t> their_pieces;
    for (const Piece& row : rows) {
        const bool is_long = row.count > longest_piece;
        slots.push_back(is_long ? ~static_cast<std::int32_t>(long_rows.size())
                                : static_cast<std::int32_t>(next[row.count]));
        if (is_long) long_rows.push_back({their_pieces.size(), divide_up(row.count, longest_piece)});
        for_each_piece(row, [&](const Piece& piece) {
            if (is_long) their_pieces.push_back(static_cast<std::int64_t>(next[piece.count]));
            pieces[next[piece.count]++] = piece;
        });
    }
    std::unique_ptr<SparseState> matrix = in_bands(device, pieces, columns, values);
    matrix->slots = uploaded(device, view_of(slots));
    matrix->sums =
        stored_matrix(device, long_rows, their_pieces, {values.type, nullptr, their_pieces.size()});
    return matrix;
}

Term sparse_product(const algorithms::Job& job, const SparseState& matrix, const Term& dense,
                    std::size_t width) {
    const ArrayData x = algorithms::values_of(dense);
    const bool by_quads = width == 1 && lanes_of(x.type) == 4;
    algorithms::Step step(job.device());
    if (algorithms::is_emulated(job.device(), x.type)) step.is_narrow();
    step.input("starts", matrix.starts.state()->data)
        .input("columns", matrix.columns.state()->data)
        .input("values", matrix.values.state()->data);
    step.input("x", x)
        .uniform("width", width)
        .uniform("row_quads", matrix.row_quads)
        .define("by_quads", by_quads);
    step.function_on_bits(
        {"add_product", {{"sum", x.type}, {"a", x.type}, {"b", x.type}}, x.type, "sum + a * b"});
    step.files({"sparse_product.glsl"}).is_slow();
    const Shape shape(matrix.pieces, width);
    Term pieces(job.result(by_quads ? step.make(x.type, shape) : step.make_elements(x.type, shape)));
    if (!matrix.sums) return pieces;
    const Term slots = refolded(Term(matrix.slots), {matrix.slots.shape()[0], 1});
    const auto rows_of = [&](const Term& all, const Term& which) {
        return indexed_along(all, {slots.shape()[0], width}, 0, {{}, which});
    };
    return chosen(is_less(slots, integer(0)),
                  rows_of(sparse_product(job, *matrix.sums, pieces, width), integer(-1) - slots),
                  rows_of(pieces, slots));
}

}  // namespace

Sparse::Sparse(const GPU& gpu, MatrixShape extents, Indices row_starts, Indices columns, HostView values) try
    : rows_(Shape(extents.rows).size()), columns_(Shape(extents.columns).size()), entries_(values.size) {
    check_rows(rows_, row_starts, columns, values.size);
    check_columns(columns_, columns);
    const algorithms::Job job(gpu);
    std::vector<Piece> rows(rows_);
    for (std::size_t row = 0; row < rows_; ++row)
        rows[row] = {static_cast<std::size_t>(row_starts[row]),
                     static_cast<std::size_t>(row_starts[row + 1] - row_starts[row])};
    state_ = stored_matrix(Access::device(gpu), rows, columns, values);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array Sparse::times(const Term& x) const try {
    if (!state_)
        fail(Errc::empty_handle, "matmul was given a SparseMatrix that is moved from or not yet made");
    const algorithms::Job job("matmul", {Term(state_->starts), x});
    const Shape shape = x.shape();
    if (shape.rank() > 2 || shape[0] != columns_) {
        fail(Errc::shape_mismatch, "matmul cannot multiply a sparse matrix of shape {", rows_, ", ", columns_,
             "} and shape ", to_string(shape), "; it takes {", columns_, "} or {", columns_, ", n}");
    }
    return refolded(sparse_product(job, *state_, x, shape.rank() == 2 ? shape[1] : 1),
                    with_extent(shape, 0, rows_))
        .evaluate();
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail

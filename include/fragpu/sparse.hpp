#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <ranges>
#include <span>
#include <vector>

#include <fragpu/detail/axis.hpp>
#include <fragpu/detail/operands.hpp>

namespace fragpu {
namespace detail {

/// Unlike a Shape's, their product has no limit.
struct MatrixShape {
    template <std::integral Rows, std::integral Columns>
    MatrixShape(Rows down, Columns across) : rows(whole(down)), columns(whole(across)) {}

    std::int64_t rows, columns;
};

struct SparseState;

/// The untyped core of SparseMatrix.
class Sparse {
public:
    Sparse() = default;
    Sparse(const GPU& gpu, MatrixShape extents, std::span<const std::int64_t> row_starts,
           std::span<const std::int64_t> columns, HostView values);

    std::size_t rows() const noexcept { return rows_; }
    std::size_t columns() const noexcept { return columns_; }
    std::size_t entries() const noexcept { return entries_; }
    Array times(const Term& x) const;

private:
    std::size_t rows_ = 0, columns_ = 0, entries_ = 0;
    std::shared_ptr<const SparseState> state_;
};

/// The elements of a host range or of an array, converted to T.
template <class T, class Source>
std::vector<T> on_host(const Source& source) {
    if constexpr (DeviceArray<Source>) {
        return on_host<T>(source.read());
    } else {
        static_assert(!std::is_integral_v<T> || std::is_integral_v<std::ranges::range_value_t<Source>>,
                      "fragpu: a SparseMatrix needs integers here");
        std::vector<T> values = host_vector<T>(static_cast<std::size_t>(std::ranges::size(source)));
        auto next = values.begin();
        for (const auto& each : source) *next++ = static_cast<T>(each);
        return values;
    }
}

}  // namespace detail

/// A matrix of which few entries are stored, on a GPU. It never changes, and its copies share it.
template <Element T = float>
class SparseMatrix {
public:
    static_assert(
        std::same_as<detail::DeviceSum<T>, T> && !detail::Vector<T> &&
            detail::type_for<T> != ElementType::rgba8,
        "fragpu: a SparseMatrix holds float, double, complex numbers, or integers of 32 or 64 bits");

    SparseMatrix() = default;

    /// From compressed rows (CSR): row r has the entries from `row_starts[r]` up to `row_starts[r + 1]`, in
    /// any order, and those in one place add up. Each of the three is a host range, or an array, which is
    /// read back. Throws, with the position, if they do not fit together or a column is outside the matrix.
    template <class Starts = std::initializer_list<std::int64_t>,
              class Columns = std::initializer_list<std::int64_t>, class Values = std::initializer_list<T>>
    SparseMatrix(const GPU& gpu, detail::MatrixShape shape, const Starts& row_starts, const Columns& columns,
                 const Values& values) {
        const std::vector<T> numbers = detail::on_host<T>(values);
        matrix_ = {gpu, shape, detail::on_host<std::int64_t>(row_starts),
                   detail::on_host<std::int64_t>(columns), detail::view_of(numbers)};
    }

    std::size_t rows() const noexcept { return matrix_.rows(); }
    std::size_t columns() const noexcept { return matrix_.columns(); }
    std::size_t entries() const noexcept { return matrix_.entries(); }

private:
    template <Element U, DeviceArray X>
    friend GPUMemory<U> matmul(const SparseMatrix<U>& a, const X& x);

    detail::Sparse matrix_;
};

/// By a vector of shape {columns}, or a matrix of shape {columns, n}. Throws Errc::shape_mismatch.
template <Element T, DeviceArray X>
GPUMemory<T> matmul(const SparseMatrix<T>& a, const X& x) {
    return detail::Access::wrap<GPUMemory<T>>(a.matrix_.times(detail::term_to_store<T>(x)));
}

}  // namespace fragpu

#include "conformance/algorithms/checks.hpp"
#include "conformance/algorithms/waits.hpp"

namespace fragpu::algorithm_tests {
namespace {

template <class T>
std::vector<Total<T>> host_product(const std::vector<T>& a, const std::vector<T>& b, std::size_t rows,
                                   std::size_t inner, std::size_t columns) {
    std::vector<Total<T>> product(rows * columns);
    const T* left = a.data();
    const T* right = b.data();
    for (std::size_t at = 0; at < product.size(); ++at) {
        const std::size_t row_start = at / columns * inner;
        const std::size_t column = at % columns;
        Wrapping<T> total = 0;
        for (std::size_t k = 0; k < inner; ++k)
            total += static_cast<Wrapping<T>>(left[row_start + k]) *
                     static_cast<Wrapping<T>>(right[k * columns + column]);
        product[at] = static_cast<Total<T>>(total);
    }
    return product;
}

template <class T>
void expect_matmul(const Shape& left, const Shape& right, const Shape& result) {
    const std::vector<T> a = summable<T>(left.size());
    const std::vector<T> b = whole_numbers<T>(right.size(), -5, 9, 2);
    const GPUMemory<T> x = upload_over_garbage(a, left);
    const GPUMemory<T> y = upload_over_garbage(b, right);
    const GPUMemory<Total<T>> product = matmul(x, y);
    const std::string what = concat(label<T>("matmul", left), " and ", to_string(right));
    expect_shape(what, product.shape(), result);
    expect_numbers(
        what, product.read(),
        host_product(a, b, left.rank() == 2 ? left[0] : 1, right[0], right.rank() == 2 ? right[1] : 1));
    expect_bits(what + ", its left input", x.read(), a);
    expect_bits(what + ", its right input", y.read(), b);
}

template <class T = float>
void expect_matrix_product(std::size_t rows, std::size_t inner, std::size_t columns) {
    expect_matmul<T>({rows, inner}, {inner, columns}, {rows, columns});
}

TEST(Matmul, TakesEveryNumberType) {
    for_each_number_type<float, std::int32_t>([]<class T>(T) {
        expect_matrix_product<T>(3, 5, 7);
        expect_matrix_product<T>(33, 67, 35);
    });
}

TEST(Matmul, TakesEverySmallSize) {
    for (const std::size_t rows : {0U, 1U, 2U, 4U, 5U, 9U}) {
        for (const std::size_t inner : {0U, 1U, 3U, 4U, 17U}) {
            for (const std::size_t columns : {0U, 1U, 3U, 8U, 9U})
                expect_matrix_product(rows, inner, columns);
        }
    }
}

TEST(Matmul, TakesSizesPastItsTiles) {
    expect_matrix_product(64, 64, 64);
    expect_matrix_product(129, 131, 133);
    expect_matrix_product(259, 7, 261);
    expect_matrix_product(5, 259, 130);
    expect_matrix_product(256, 16, 128);
}

TEST(Matmul, AddsItsProductsInOrder) {
    const Floats row = {0x1p24F, 1, 1, 1,
                        1,       1, 1, -0x1p24F};  // Each 1 is lost, unless it meets another first.
    Floats rows = row;
    rows.insert(rows.end(), row.begin(), row.end());
    EXPECT_EQ(matmul(gpu().alloc(rows, {2, 8}), gpu().alloc(Floats(16, 1), {8, 2})).read(), Floats(4, 0));
}

TEST(Matmul, TakesALongInnerAxis) {
    expect_matrix_product(5, 4099, 6);
    expect_matrix_product(2, past_loop_budget, 3);
}

TEST(Matmul, AVectorIsARowOnTheLeftAndAColumnOnTheRight) {
    for (const std::size_t inner : {0U, 1U, 5U, 64U, 259U}) {
        expect_matmul<float>({67, inner}, inner, 67);
        expect_matmul<float>(inner, {inner, 67}, 67);
        expect_matmul<float>(inner, inner, 1);
    }
    expect_matmul<float>(past_loop_budget, past_loop_budget, 1);
}

TEST(Matmul, AnOutlierStaysInItsOwnRowOrColumn) {
    for (const std::size_t side : {5U, 35U}) {
        for (const float outlier : {nan, infinity}) {
            Floats a = whole_numbers<float>(side * side, 1, 9);
            Floats b = whole_numbers<float>(side * side, 1, 9, 2);
            // Each follows the end of another row in memory.
            a[2 * side] = outlier;
            b[side] = outlier;
            b.back() = outlier;
            expect_numbers(concat("matmul of side ", side, " with ", outlier),
                           matmul(gpu().alloc(a, {side, side}), gpu().alloc(b, {side, side})).read(),
                           host_product(a, b, side, side, side));
        }
    }
}

template <class T>
void expect_transpose(const Shape& shape) {
    Sizes reversed;
    for (std::size_t axis = shape.rank(); axis-- > 0;) reversed.push_back(shape[axis]);
    const std::vector<T> values = any_bits<T>(shape.size());
    std::vector<T> expected(values.size());
    for (std::size_t from = 0; from < values.size(); ++from) {
        std::size_t rest = from;
        std::size_t to = 0;
        for (const std::size_t extent : reversed) {
            to = to * extent + rest % extent;
            rest /= extent;
        }
        expected[to] = values[from];
    }
    expect_array(label<T>("transpose", shape), transpose(upload_over_garbage(values, shape)), Shape(reversed),
                 expected);
}

TEST(Transpose, MovesEveryTypeBitForBit) {
    for_each_element_type<float, double, Rgba8>([]<class T>(T) {
        for (const Shape& shape : {Shape(1, 1), Shape(3, 5), Shape(8, 12), Shape(131, 133)})
            expect_transpose<T>(shape);
    });
}

TEST(Transpose, ReversesAnyNumberOfAxes) {
    for (const Shape& shape :
         {Shape(0), Shape(7), Shape(0, 3), Shape(1, 9), Shape(9, 1), Shape(64, 64), Shape(2, 4099),
          Shape(3, 5, 7), Shape(4, 1, 8), Shape(2, 3, 4, 5), Shape(2, 0, 4, 5)}) {
        expect_transpose<float>(shape);
    }
}

TEST(Solvers, ConjugateGradientsNeverWaitForTheirScalars) {
    constexpr std::size_t size = 37;
    Floats matrix(size * size);
    for (std::size_t row = 0; row < size; ++row) {
        matrix[row * size + row] = 4;
        if (row > 0) matrix[row * size + row - 1] = matrix[(row - 1) * size + row] = -1;
    }
    const Floats solution = whole_numbers<float>(size, 1, 9);
    const auto a = gpu().alloc(matrix, {size, size});
    auto residual = gpu().alloc(host_product(matrix, solution, size, size, 1));
    auto direction = residual.clone();
    auto x = gpu().zeros<float>(size);

    const WaitCounter waits(gpu());
    auto norm = sum(residual * residual, 0);
    for (int step = 0; step < 15; ++step) {
        const auto image = matmul(a, direction);
        const auto stride = norm / sum(direction * image, 0);
        x += stride * direction;
        residual -= stride * image;
        auto next_norm = sum(residual * residual, 0);
        direction = residual + next_norm / norm * direction;
        norm = std::move(next_norm);
    }
    EXPECT_EQ(waits.calls(), 0);
    expect_numbers("the solution", x.read(), solution, 1e-5);
    EXPECT_GT(waits.calls(), 0);
}

}  // namespace
}  // namespace fragpu::algorithm_tests

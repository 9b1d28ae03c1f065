#include <algorithm>
#include <vector>

#include <fragpu/detail/algorithm.hpp>

#include "algorithms/axis_sum.hpp"
#include "algorithms/move.hpp"
#include "array/job.hpp"
#include "support/fail.hpp"

namespace fragpu::algorithms {
namespace {

/// Multiplies matrices after padding them with zeros, so that their rows are whole quads.
class MatrixProduct {
public:
    MatrixProduct(Device& device, const ArrayData& a, const ArrayData& b)
        : device_(device),
          shape_(a.shape[0], b.shape[1]),
          a_quads_(quads_in(a.shape[1])),
          b_quads_(quads_in(b.shape[1])),
          a_(resized(device, a, {shape_[0], 4 * a_quads_})),
          b_(resized(device, b, {4 * a_quads_, 4 * b_quads_})) {}

    ArrayData result() const {
        // The inner axis is taken in parts, so that no loop is long enough for a driver to cut or to reset.
        const bool by_elements = is_emulated(device_, a_.type);
        const std::size_t part_quads = by_elements ? 256 : 1024;
        const std::size_t turns = by_elements ? 2 * (4 * part_quads + 1) : part_quads;
        // On NVIDIA (580), tiles of doubles lose low bits. Test: Doubles.AreMultipliedAsMatrices.
        const bool by_tiles = Step::has_groups(device_) && a_.type != ElementType::float64;
        ArrayData sums;
        for (std::size_t first = 0; first == 0 || first < a_quads_; first += part_quads) {
            Step step(device_);
            step.computes_with(a_.type).input("a", a_).input("b", b_).is_slow().loops(turns);
            step.uniform("a_quads", a_quads_).uniform("b_quads", b_quads_);
            step.uniform("first_step", first).uniform("end_step", std::min(first + part_quads, a_quads_));
            sums = by_elements ? add_by_elements(step, sums)
                   : by_tiles  ? add_by_tiles(step, sums)
                               : add_by_blocks(step, sums);
        }
        return resized(device_, sums, shape_);
    }

private:
    Shape padded_rows(std::size_t rows) const { return {rows, 4 * b_quads_}; }

    ArrayData add_by_elements(Step& step, const ArrayData& earlier) const {
        if (earlier.texture) step.input("earlier", earlier);
        return step.files({"matmul_elements.glsl"}).make_elements(a_.type, padded_rows(shape_[0]));
    }

    ArrayData add_by_tiles(Step& step, const ArrayData& earlier) const {
        constexpr std::size_t tile = 128;
        ArrayData sums = allocate(device_, a_.type, padded_rows(shape_[0]));
        if (earlier.texture) step.input("earlier", earlier);
        step.uniform("rows", shape_[0]).output("result", sums).files({"matmul_tiles.glsl"});
        step.run_groups(divide_up(shape_[0], tile) * divide_up(shape_[1], tile));
        return sums;
    }

    ArrayData add_by_blocks(Step& step, const ArrayData& earlier) const {
        const int block_rows = device_.max_targets(device_.engine()) >= 8 ? 8 : 4;
        const Shape part_shape = padded_rows(divide_up(shape_[0], static_cast<std::size_t>(block_rows)));
        std::vector<ArrayData> parts;
        for (int row = 0; row < block_rows; ++row)
            step.output(concat("part", row), parts.emplace_back(allocate(device_, a_.type, part_shape)));
        step.define("block_rows", block_rows).files({"matmul_blocks.glsl"}).run();

        Step interleave(device_);
        for (std::size_t row = 0; row < parts.size(); ++row)
            interleave.input(concat("part", row), parts[row]);
        if (earlier.texture) interleave.input("earlier", earlier);
        interleave.computes_with(a_.type).define("block_rows", block_rows).uniform("b_quads", b_quads_);
        return interleave.files({"matmul_interleave.glsl"}).make(a_.type, padded_rows(shape_[0]));
    }

    Device& device_;
    Shape shape_;
    std::size_t a_quads_, b_quads_;  // In a row.
    ArrayData a_, b_;
};

/// A vector has no blocks whose fetches could be shared, so this is a sum of products along an axis.
ArrayData matrix_vector_product(Device& device, const ArrayData& matrix, const ArrayData& vector,
                                bool vector_is_row) {
    const Source products(matrix.type, matrix.shape, [&](Step& step) {
        step.input("matrix", matrix).input("vector", vector).uniform("columns", matrix.shape[1]);
        step.define("vector_is_row", vector_is_row).files({"matvec.glsl"});
    });
    return axis_sum(device, products, vector_is_row ? 0 : 1);
}

ArrayData product(Device& device, const ArrayData& a, const ArrayData& b) {
    if (a.shape[0] == 1 && b.shape[1] == 1) {
        const Source products(a.type, a.shape[1], [&](Step& step) {
            step.input("a", a).input("b", b);
            step.code("Quad x_quad(int at) { return multiply(a_quad(at), b_quad(at)); }");
        });
        return axis_sum(device, products, 0);
    }
    if (b.shape[1] == 1) return matrix_vector_product(device, a, b, false);
    if (a.shape[0] == 1) return matrix_vector_product(device, b, a, true);
    return MatrixProduct(device, a, b).result();
}

/// Throws unless the shapes can be multiplied.
Shape product_shape(const Shape& a, const Shape& b) {
    if (a.rank() > 2 || b.rank() > 2 || a[a.rank() - 1] != b[0]) {
        fail(Errc::shape_mismatch, "matmul cannot multiply shapes ", to_string(a), " and ", to_string(b),
             "; it takes {m, k} or {k}, and {k, n} or {k}");
    }
    if (a.rank() == 2) return b.rank() == 2 ? Shape(a[0], b[1]) : Shape(a[0]);
    return b.rank() == 2 ? Shape(b[1]) : Shape(1);
}

}  // namespace
}  // namespace fragpu::algorithms

namespace fragpu::detail {

Array matmul(const Term& a, const Term& b) try {
    const algorithms::Job job("matmul", {a, b});
    const Shape shape = algorithms::product_shape(a.shape(), b.shape());
    ArrayData left = algorithms::values_of(a);
    ArrayData right = algorithms::values_of(b);
    if (left.shape.rank() == 1) left.shape = {1, left.shape[0]};
    if (right.shape.rank() == 1) right.shape = {right.shape[0], 1};
    ArrayData result = algorithms::product(job.device(), left, right);
    result.shape = shape;
    return job.result(std::move(result));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail

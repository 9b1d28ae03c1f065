#include <algorithm>
#include <vector>

#include <fragpu/detail/algorithm.hpp>

#include "algorithms/fold.hpp"
#include "algorithms/move.hpp"
#include "array/axes.hpp"
#include "array/job.hpp"
#include "array/remap.hpp"
#include "array/terms.hpp"
#include "steps/own_kernel.hpp"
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

/// The extents before the last two, padded to two.
Shape batch_of(const Shape& shape) {
    return {shape.rank() == 4 ? shape[0] : 1, shape.rank() > 2 ? shape[shape.rank() - 3] : 1};
}

/// For any type. The inner axis is taken in parts, as above.
Term batched_product(const Job& job, const Term& a, const Term& b, const Shape& batch) {
    constexpr std::size_t part = 2048;
    const auto stack_of = [](const Term& x) {
        const Shape shape = x.shape();
        return ArrayData{type_of(x),
                         {batch_of(shape).size(), shape[shape.rank() - 2], shape[shape.rank() - 1]},
                         values_of(x).texture};
    };
    const ArrayData left = stack_of(a);
    const ArrayData right = stack_of(b);
    std::optional<Term> sums;
    for (std::size_t first = 0; first == 0 || first < right.shape[1]; first += part) {
        OwnKernel kernel(job.device(), "batched_product.glsl", left.type);
        kernel.array("a", left)
            .array("b", right)
            .number("across", batch[1])
            .number("first", first)
            .number("count", std::min(part, right.shape[1] - first));
        for (const auto& [name, shape] : {std::pair("a", a.shape()), std::pair("b", b.shape())}) {
            const detail::Places steps = detail::Places::of(batch_of(shape));
            kernel.number(concat(name, "_step"), steps.strides[0])
                .number(concat(name, "_step_across"), steps.strides[1]);
        }
        const Term more(job.result(kernel.make({batch.size(), left.shape[1], right.shape[2]})));
        sums = sums ? stored(*sums + more) : more;
    }
    return sums.value_or(Term());
}

/// Of two matrices. A vector has no blocks whose fetches could be shared, so that is a sum along an axis.
Term product(const Job& job, const Term& a, const Term& b) {
    Device& device = job.device();
    const std::size_t inner = b.shape()[0];
    if (b.shape()[1] == 1) return Term(job.result(axis_sum(device, a * refolded(b, {1, inner}), 1)));
    if (a.shape()[0] == 1) return Term(job.result(axis_sum(device, refolded(a, {inner, 1}) * b, 0)));
    if (!is_number(type_of(a))) return batched_product(job, a, b, {1, 1});
    return Term(job.result(MatrixProduct(device, values_of(a), values_of(b)).result()));
}

/// Throws unless the shapes can be multiplied.
Shape product_shape(const Shape& a, const Shape& b) {
    const Shape left = batch_of(a);
    const Shape right = batch_of(b);
    const auto fits = [&](std::size_t axis) {
        return left[axis] == right[axis] || left[axis] == 1 || right[axis] == 1;
    };
    if (a[a.rank() - 1] != b[b.rank() == 1 ? 0 : b.rank() - 2] || !fits(0) || !fits(1)) {
        fail(Errc::shape_mismatch, "matmul cannot multiply shapes ", to_string(a), " and ", to_string(b),
             "; it takes {..., m, k} or {k}, and {..., k, n} or {k}, whose leading axes broadcast");
    }
    detail::Extents extents = detail::extents_of(detail::broadcast_shape("matmul", left, right));
    while (extents.size() + 2 > std::max({a.rank(), b.rank(), std::size_t{2}}))
        extents.erase(extents.begin());
    if (a.rank() > 1) extents.push_back(a[a.rank() - 2]);
    if (b.rank() > 1) extents.push_back(b[b.rank() - 1]);
    return detail::shape_from(extents);
}

}  // namespace
}  // namespace fragpu::algorithms

namespace fragpu::detail {

Array matmul(const Term& a, const Term& b) try {
    const algorithms::Job job("matmul", {a, b});
    const Shape shape = algorithms::product_shape(a.shape(), b.shape());
    const Term left = a.shape().rank() == 1 ? refolded(a, {1, a.shape()[0]}) : a;
    const Term right = b.shape().rank() == 1 ? refolded(b, {b.shape()[0], 1}) : b;
    const Lines rows(left.shape(), left.shape().rank() - 1);
    const Term result =
        right.shape().rank() == 2
            ? algorithms::product(job, refolded(left, rows.shape()), right)
            : algorithms::batched_product(job, left, right,
                                          broadcast_shape("matmul", algorithms::batch_of(left.shape()),
                                                          algorithms::batch_of(right.shape())));
    return refolded(result, shape).evaluate();
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail

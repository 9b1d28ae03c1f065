// Each pass makes a new function from an old one. compiler.cpp has their order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "compiler/variant.hpp"

namespace fragpu::compiler {

/// Leaves no calls, and gives the inputs their ranges. `is_large` is as for prepare().
ir::Function inline_calls(const ir::Function& function, const std::vector<bool>& is_large = {});

/// Checks each read of an array that has no edge mode.
ir::Function check_bounds(const ir::Function& function, std::span<const Parameter> parameters);

/// Leaves no regions, no jump but out of the innermost loop, and no deep nest of branches.
ir::Function remove_jumps(const ir::Function& function);

struct Propagation {
    std::size_t flat_cost = 0;  ///< A branch that costs no more, and only sets single cells, becomes choices.
    std::size_t turns = 0;      ///< A loop with no more is unrolled,
    std::size_t unrolled_cost = 0;  ///< if it then costs no more than this,
    std::size_t inner_loops = 2;    ///< and has no more loops inside it.
};

/// Gives loads the values that were stored, so that constants and indices reach their uses. Needs
/// remove_jumps().
ir::Function propagate(const ir::Function& function, const Propagation& wanted);

/// Makes single cells of the rows that only have constant indices, and tables of those that only hold
/// constants. Nothing if there are none.
std::optional<ir::Function> simplify_rows(const ir::Function& function);

/// Leaves no clears. A long row is cleared in a loop, whose bound is hidden if it `must_stay_rolled`.
ir::Function spell_out_clears(const ir::Function& function, bool must_stay_rolled);

/// Keeps llvmpipe's time to compile a row of loops linear.
ir::Function break_loop_chains(const ir::Function& function);

/// A zero that the driver cannot see. Its shader has the uniform `fragpu_draw`.
inline ir::Value hidden_zero(ir::Builder& builder) {
    return builder.add({.op = ir::Op::native, .type = ir::Type::i32, .name = "(fragpu_draw.x >> 31)"});
}

/// Counts the turns of loops that might not end, or with `max_turns` of all. Leaves no checks or turns: their
/// faults are added to the list, and their sites to the results, as Plan::element says.
ir::Function report_faults(const ir::Function& function, std::optional<std::uint32_t> max_turns,
                           std::vector<Fault>& faults);

inline constexpr std::uint32_t default_max_turns = 1U << 26U;

/// Leaves no prints. For a job about words, the first result is the job's, and argument 0 is the word's
/// place.
ir::Function collect_prints(const ir::Function& function, Method::Job job);

/// Tells the code what the variant knows of measures.
ir::Function assume_measures(const ir::Function& function, const Plan& plan, const Variant& variant);

/// Gives a kernel with one index two: the quotient and the remainder of that index by a length that it knows
/// to be positive.
ir::Function split_index(const ir::Function& function, std::span<const Parameter> parameters,
                         RowLength length);

/// The body of a shader that computes the elements of one texel, one after another. It leaves no indices or
/// reads.
ir::Function spread_over_lanes(const Plan& plan, const ir::Function& element, const Variant& variant,
                               std::span<const Parameter> inputs);

/// The same for the elements of the variant's tile, which go through the kernel together. If the variant has
/// rows, the function has at least two indices.
ir::Function spread_over_tile(const Plan& plan, const ir::Function& element, const Variant& variant);

/// Has the innermost loops that read arrays take 4 or 8 turns at a time, where that shares texels or tests.
/// Nothing if there is no such loop.
std::optional<ir::Function> unroll_walks(const ir::Function& function, std::span<const Parameter> inputs,
                                         int turns);

/// Leaves no elements, only fetches. With `shares`, those at fixed distances from each other come from the
/// same few. The variant's residues say which channels to take.
ir::Function fetch_elements(const ir::Function& function, std::span<const Parameter> inputs,
                            const Variant& variant, bool shares);

/// Keeps for the next turn of a loop each texel that it would fetch again. Needs hoist_invariants().
ir::Function carry_texels(const ir::Function& function);

/// Moves before each loop what is the same in all its turns, which llvmpipe does not.
ir::Function hoist_invariants(const ir::Function& function);

/// Works out in floats, and exactly, each quotient and remainder by a variable whose operands fit an int. The
/// results lose their ranges.
ir::Function divide_in_floats(const ir::Function& function);

/// Fuses products with their sums, for a shader in which `precise` stops the driver from doing so.
ir::Function fuse_products(const ir::Function& function);

/// Hides operands from a driver's algebra, for a shader that has no other way to stop it.
ir::Function fence_floats(const ir::Function& function, bool may_fuse);

/// Hides each factor, dividend, divisor and side of a comparison that a driver might find to be the constant
/// zero.
ir::Function hide_zeros(const ir::Function& function);

struct Comparisons {
    bool equalities = false;  ///< Of floats.
    bool orderings = false;   ///< Of floats and doubles.
};

/// Passes each of those through an operation that a driver cannot see to be needless.
ir::Function hide_comparisons(const ir::Function& function, Comparisons which);

/// The same for each integer that becomes a double.
ir::Function hide_negations(const ir::Function& function);

/// Leaves no store at a computed index.
ir::Function spell_out_stores(const ir::Function& function);

ir::Function drop_dead_code(const ir::Function& function);

/// All that a function of the library goes through.
ir::Function prepare_routine(const ir::Function& function);

}  // namespace fragpu::compiler

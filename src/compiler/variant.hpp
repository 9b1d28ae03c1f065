#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include <fragpu/element.hpp>
#include <fragpu/shape.hpp>

#include "compiler/analysis/measures.hpp"
#include "compiler/analysis/near_reads.hpp"
#include "compiler/analysis/reach.hpp"
#include "compiler/fault.hpp"
#include "compiler/kernel/module.hpp"
#include "compiler/tile.hpp"
#include "support/texel.hpp"

namespace fragpu::compiler {

/// An integer argument or an array's size is large beyond this. The compiler can show that more loops end,
/// and that more indices are positive, when it knows which are not.
inline constexpr double most_that_is_small = 1 << 29;

/// The most texels that a staged array has, and the most such arrays. They take half of the least shared
/// memory.
inline constexpr std::size_t most_staged_texels = 256;
inline constexpr std::size_t most_staged_arrays = 2;

/// A schedule can unroll an innermost loop of so many turns.
inline constexpr int most_turns_to_unroll = 16;

/// A module with its calls inlined and its code simplified: what all its shaders have in common.
struct Plan {
    const Module& module;

    /// Gives the scalars of the results, and then two sites: of the element's first fault, and of the loop
    /// that it seems to spend its turns in. A site is a place in `faults` counted from 1, or 0.
    ir::Function element{};
    std::vector<Fault> faults{};

    std::vector<NearRead> near_reads{};
    std::size_t cost = 0;
    std::size_t loops = 0;
    bool prints = false;

    /// Whether lower() has more than one way to share out the work; see schedule.hpp.
    bool has_schedules = false;
    std::vector<MeasureUse> measures{};     ///< For each parameter, if it has schedules.
    std::set<std::size_t> read_in_loops{};  ///< Those parameters, if it has schedules.
    std::optional<RowLength> row_length{};
    ReachFinder reach{};

    /// Whether a shader should not hold a copy of the kernel for each element of a texel.
    bool is_slow_to_compile() const;
    bool has_near_reads(std::size_t parameter) const;
};

/// How a kernel is run.
struct Method {
    /// To get at what `printf` writes, a kernel runs twice more, with a `uint` for its one result.
    enum class Job {
        results,
        count_words,  ///< How many words the element prints: for each call, its format's number and its
                      ///< arguments.
        /// One word of one element. Three more arrays follow the parameters: one that has the shape of the
        /// results, then for each word its element's flat index, and its place among that element's words.
        list_words,
    };

    enum class Tuning {
        off,       ///< Each element has its own loops and fetches.
        on,        ///< The schedule that looks quickest.
        eager,     ///< For tests: joined lanes wherever they can be, at any size.
        thorough,  ///< As `on`, for a kernel that has run for long enough to pay for a larger shader.
    };

    bool compute = false;  ///< As a compute shader, not a fragment shader.
    bool canary = false;   ///< The report says where the driver cut a loop short.
    bool phases = false;   ///< Each element has the driver's whole loop budget, at the cost of many draws.
    Job job = Job::results;
    Tuning tuning = Tuning::off;
    bool is_frugal = false;  ///< It takes no memory for tiles, and little time to choose a schedule.

    bool operator==(const Method&) const = default;
};

/// The facts about a run that are compiled into its shader. Lengths are not among them, so a program has few
/// variants however many sizes it meets.
struct Variant : Method {
    struct Argument {
        bool layered = false;    ///< An array is stored in an array texture.
        bool matches = false;    ///< An array with near reads has the result's extents.
        bool is_staged = false;  ///< A work-group copies a small array to shared memory, and reads it there.
        /// A bit for each axis along which every read is inside the array, but those of lanes that are
        /// waiting.
        unsigned axes_inside = 0;
        // Of its measure, where that matters; see analysis/measures.hpp.
        bool is_positive = false;
        std::optional<int> residue{};  ///< Modulo 4.
        std::optional<int> value{};    ///< It is small, and may let a loop be unrolled.

        bool operator==(const Argument&) const = default;
    };

    struct Output {
        std::size_t result;
        ElementType type;

        bool operator==(const Output&) const = default;
    };

    std::vector<Argument> arguments{};  ///< One for each parameter.
    std::vector<Output> outputs{};      ///< What this pass writes. All have as many elements a texel.
    /// The result's strides modulo 4, for the axes along which near reads move.
    std::array<int, Shape::max_rank> stride_residues{};
    /// The kernel has several indices, or divides its one by the length of a row.
    bool has_rows = false;
    /// It has rows, and no texel is in two.
    bool whole_rows = false;
    /// Each fragment or invocation computes one element.
    bool one_lane = false;
    /// The report has the sites of faults. See core/report.hpp.
    bool has_sites = false;
    /// Some loop has so many turns that little outside it matters.
    bool has_long_loop = false;

    Room room{};
    /// The elements that go through the kernel together. lower() chooses it, and may leave it empty.
    Tile tile{};

    int lanes() const { return lanes_of(outputs[0].type); }
    bool has_report() const { return canary || has_sites; }
    /// How many one fragment or invocation computes.
    int elements() const { return one_lane ? 1 : std::max(tile.elements(), lanes()); }
    /// How many compute invocations share a texel.
    int sharers() const { return compute && one_lane ? lanes() : 1; }

    /// How many texels a tile has of each result.
    int parts() const { return std::max(tile.elements() / lanes(), 1); }
    /// Whether the shader writes tiles that are not the result's own texels; see core/tiles.hpp.
    bool needs_untiling() const { return parts() > 1 || (tile.elements() > 1 && has_rows && !whole_rows); }

    /// Whether its Grid is padded, so that a work-group has a rectangle of tiles, whose reads meet in the
    /// cache.
    bool pads_rows() const { return compute && has_rows && tile.rows > 1; }

    bool has_values() const {
        return std::ranges::any_of(arguments, [](const Argument& each) { return each.value.has_value(); });
    }
    Variant without_values() const;
    Variant general() const;  ///< Without values, residues, or what it knows of the reach of reads.

    bool operator==(const Variant&) const = default;
};

/// Whether near reads of an array of this shape fall at a fixed distance from the result's elements.
bool matches_result(const Plan& plan, const Shape& array, const Shape& result);

/// The rows in which the kernel sees a result. `measures` has each parameter's, if the plan has schedules.
Grid grid_of(const Plan& plan, const Shape& result, std::span<const std::int64_t> measures);

/// A variant with no outputs and no room, which knows only the measures of its arguments.
Variant base_variant(const Plan& plan, const Method& method, const Shape& result,
                     std::span<const std::int64_t> measures);

/// Adds what a run's arguments show of its reads and loops, if it is large enough to repay another shader.
void note_reach(Variant& variant, const Plan& plan, std::span<const Given> given);

/// The variant that a first run most likely needs.
Variant likely_variant(const Plan& plan, const Method& method, std::size_t max_outputs);

}  // namespace fragpu::compiler

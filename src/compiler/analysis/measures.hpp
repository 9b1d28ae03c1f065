// A parameter's measure is the one integer of it that indices are most often made of: the value of an `int`
// or a `uint`, and the length of an array's rows. An array with a flat index is one row.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "compiler/ir/builder.hpp"
#include "compiler/kernel/parameters.hpp"

namespace fragpu::compiler {

/// The parameter whose measure the value is.
std::optional<std::size_t> measured_by(const ir::Instruction& value, std::span<const Parameter> parameters);

/// What depends on a parameter's measure.
struct MeasureUse {
    bool places_reads = false;
    bool ends_loops = false;
};

std::vector<MeasureUse> uses_of_measures(const ir::Function& element, std::span<const Parameter> parameters);

/// What a kernel with one index divides it by, as in `row = i / n`.
struct RowLength {
    std::optional<std::size_t> parameter{};  ///< It is this one's measure,
    std::int64_t constant = 0;               ///< or else this.

    /// As a uint.
    ir::Value value(ir::Builder& builder, std::span<const Parameter> parameters) const;
    bool operator==(const RowLength&) const = default;
};

/// A quotient or a remainder of the index, in code that knows the divisor to be positive.
struct IndexDivision {
    RowLength length;
    bool is_quotient = false;
};

std::optional<IndexDivision> as_index_division(const ir::Instruction& value,
                                               std::span<const Parameter> parameters);

}  // namespace fragpu::compiler

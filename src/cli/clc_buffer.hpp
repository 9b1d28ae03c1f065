#pragma once

#include <string>
#include <vector>

#include "cli/argument.hpp"
#include "cli/clc_numbers.hpp"
#include "cli/paint.hpp"
#include "formats/table.hpp"

namespace fragpu::cli {

/// What a `__global` or `__constant` parameter points to.
struct ClcBuffer {
    /// As the user sees it. It has no values if they are all zero.
    HostArray array{};
    /// Its last axis is 3, and memory has a fourth scalar after each vector.
    bool is_padded = false;
    Original original{};
    std::vector<std::string> warnings{};

    std::size_t scalars_in_memory() const;
};

/// From a file, a list of numbers or `zeros:SHAPE`. Throws unless it holds whole elements of the type.
ClcBuffer load_buffer(Argument argument, const ClcType& element, const formats::TableOptions& table_flags);

/// Moves each run of `from` values to a run of `to`, with zeros to fill it.
Values with_stride(const Values& values, std::size_t from, std::size_t to);

}  // namespace fragpu::cli

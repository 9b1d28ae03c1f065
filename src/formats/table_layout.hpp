// Where a table's numbers are: below its titles and header, and beside its index.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "formats/table.hpp"
#include "formats/table_sample.hpp"

namespace fragpu::formats {

struct TableLayout {
    char separator = ',';
    std::size_t first_line = 0;    ///< Of the values.
    std::size_t width = 0;         ///< The cells in a row, empty ones at the end aside.
    std::size_t first_column = 0;  ///< Those before it are a margin, or an index.
    std::size_t margin = 0;        ///< The columns at the left that hold nothing.

    std::vector<std::vector<std::string>>
        headers{};       ///< Each has `width` names, or more. The lowest is last.
    SampledRow usual{};  ///< The first of the commonest kind of row.
    std::vector<std::string> warnings{};

    bool has_header() const { return !headers.empty(); }
};

/// A row that may be damaged data is never taken for a title: it counts as data, so that reading it fails.
/// Throws if there are no numbers, or if it is unclear what separates them.
TableLayout find_layout(std::string_view text, const TableOptions& options);

}  // namespace fragpu::formats

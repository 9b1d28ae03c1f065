// Tables of numbers as text: CSV, TSV, and what numpy.savetxt() and MATLAB write.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "formats/host_array.hpp"
#include "formats/progress.hpp"

namespace fragpu::formats {

inline constexpr std::size_t max_table_bytes = std::size_t{1} << 30;

struct TableOptions {
    std::optional<ElementType> type{};  ///< Without it, double.

    /// Names, numbers from 1 and ranges such as `2-5` or `2-`, between commas. Empty for all but an index.
    std::string columns{};

    std::optional<char> separator{};     ///< A space stands for any run of blanks.
    std::optional<char> decimal_mark{};  ///< A point or a comma.
    OnProgress on_progress = ignore_progress;
};

struct Table {
    HostArray array{};                    ///< Rows and columns; or one axis, for one column.
    std::vector<std::string> warnings{};  ///< About rows and columns that could have been meant otherwise.
};

/// What the options leave open is found from the text. Throws an OpenChoice where that would be a guess.
/// Errors name the row, which is its line in the file, and the column.
Table read_table(std::istream& in, const TableOptions& options = {});

/// Whether the float nearest to `value` is written with the same digits, as it is for 0.1.
bool is_short_enough_for_float(double value);

/// Writes every value, with the fewest digits that read back exactly. One axis gives a value a line.
/// More give a line for each run along the last axis, and an empty line between planes.
void write_table(std::ostream& out, const HostArray& array, char separator,
                 const OnProgress& on_progress = ignore_progress);

}  // namespace fragpu::formats

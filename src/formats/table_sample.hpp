// The first rows of a table, from which its separator and its layout are judged.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace fragpu::formats {

enum class CellKind : char { empty, number, no_number, text };

struct SampledRow {
    std::size_t line = 0;
    std::string_view text;
    std::string_view comment;  ///< The last comment line since the row before.
    std::size_t cell_count = 0;
    std::vector<CellKind> kinds{};  ///< Without the empty cells at the end.
    bool has_figures = false;  ///< Whether it has a number in digits, not only such words as nan and true.

    std::size_t width() const { return kinds.size(); }
    CellKind kind(std::size_t column) const { return column < width() ? kinds[column] : CellKind::empty; }
    std::size_t count(CellKind kind) const;

    /// Whether it has numbers, and no text.
    bool is_numeric() const { return count(CellKind::number) > 0 && count(CellKind::text) == 0; }
};

struct TableSample {
    char separator = ',';
    std::vector<SampledRow> rows{};
};

inline constexpr std::size_t max_sampled_rows = 1000;

/// Without `separator`, takes the one under which the most rows are numbers.
TableSample sample_table(std::string_view text, std::optional<char> separator);

}  // namespace fragpu::formats

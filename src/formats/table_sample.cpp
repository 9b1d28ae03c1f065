#include "formats/table_sample.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "formats/table_number.hpp"
#include "formats/table_rows.hpp"
#include "support/characters.hpp"

namespace fragpu::formats {
namespace {

/// How well a separator explains the rows. Earlier members weigh more.
struct Fit {
    std::size_t numeric_rows = 0;
    std::size_t rows_with_a_number = 0;
    std::size_t bytes_in_numbers = 0;

    auto rank() const { return std::tuple(numeric_rows, rows_with_a_number, bytes_in_numbers); }
};

CellKind kind_of(std::string_view cell) {
    if (cell.empty()) return CellKind::empty;
    if (is_number(cell)) return CellKind::number;
    return stands_for_no_number(cell) ? CellKind::no_number : CellKind::text;
}

TableSample sample_with(std::string_view text, char separator, Fit& fit) {
    // Long rows are slow to sample, and a few of them say enough.
    constexpr std::size_t enough_bytes = 1 << 20;
    constexpr std::size_t enough_long_rows = 5;
    TableSample sample{separator};
    RowReader reader(text, separator);
    while (sample.rows.size() < max_sampled_rows && reader.next()) {
        SampledRow row{reader.line(), reader.text(), reader.comment(), reader.cell_count()};
        row.kinds.resize(reader.width());
        std::size_t bytes_in_numbers = 0;
        for (std::size_t column = 0; column < row.width(); ++column) {
            row.kinds[column] = kind_of(reader.cell(column));
            if (row.kinds[column] != CellKind::number) continue;
            bytes_in_numbers += reader.cell(column).size();
            row.has_figures = row.has_figures || std::ranges::any_of(reader.cell(column), is_digit);
        }
        if (row.cell_count > 1 && bytes_in_numbers > 0) {
            fit.numeric_rows += row.is_numeric() ? 1U : 0U;
            ++fit.rows_with_a_number;
            // Spaces are common inside text, so they never win a tie.
            fit.bytes_in_numbers += separator == ' ' ? 0 : bytes_in_numbers;
        }
        sample.rows.push_back(std::move(row));
        if (text.size() - reader.bytes_left() > enough_bytes && sample.rows.size() >= enough_long_rows) break;
    }
    return sample;
}

}  // namespace

std::size_t SampledRow::count(CellKind kind) const {
    return static_cast<std::size_t>(std::ranges::count(kinds, kind));
}

TableSample sample_table(std::string_view text, std::optional<char> separator) {
    Fit best_fit;
    TableSample best = sample_with(text, separator.value_or(','), best_fit);
    if (separator) return best;
    for (const char other : {'\t', ';', '|', ' '}) {
        if (other != ' ' && text.find(other) == std::string_view::npos) continue;
        Fit fit;
        TableSample sample = sample_with(text, other, fit);
        if (fit.rank() <= best_fit.rank()) continue;
        best = std::move(sample);
        best_fit = fit;
    }
    return best;
}

}  // namespace fragpu::formats

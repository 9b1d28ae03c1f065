#include "formats/table_layout.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "formats/open_choice.hpp"
#include "formats/table_number.hpp"
#include "formats/table_rows.hpp"
#include "formats/text.hpp"
#include "support/characters.hpp"
#include "support/fail.hpp"

namespace fragpu::formats {
namespace {

using SampledRows = std::span<const SampledRow>;

/// The first of the cells, if they are whole numbers that rise by one.
std::optional<std::size_t> start_of_count(std::span<const std::string> cells) {
    if (cells.empty()) return std::nullopt;
    const std::size_t start = count_in(cells[0]).value_or(0);
    for (std::size_t k = 0; k < cells.size(); ++k) {
        if (cells[k] != concat(start + k)) return std::nullopt;
    }
    return start;
}

/// The first of the cells, if they are whole numbers that rise.
std::optional<std::size_t> start_of_rise(std::span<const std::string> cells) {
    std::optional<std::size_t> before;
    for (const std::string& cell : cells) {
        const std::optional<std::size_t> count = count_in(cell);
        if (count <= before) return std::nullopt;
        before = count;
    }
    return cells.empty() ? std::nullopt : count_in(cells[0]);
}

/// Beside the index's empty name, numbers are names too: pandas' `,0,1,2`, or a pivot table's `,2020,2021`.
void mark_numbers_as_names(SampledRow& header, const SampledRow& below, char separator) {
    if (header.kind(0) != CellKind::empty) return;
    const std::vector<std::string> cells = cells_of(header.text, separator);
    const auto names = std::span(cells).subspan(1);
    const bool numbered = start_of_count(names) == 0U;
    const bool are_names = below.kind(0) == CellKind::text
                               ? numbered || (names.size() > 1 && start_of_rise(names))
                               : numbered && cells_of(below.text, separator).front() == "0";
    if (are_names) std::ranges::replace(header.kinds, CellKind::number, CellKind::text);
}

/// Looks no further than the first row with a number.
void mark_numbered_header(TableSample& sample) {
    const auto header = std::ranges::find_if(sample.rows, &SampledRow::has_figures);
    if (sample.rows.end() - header >= 2) mark_numbers_as_names(header[0], header[1], sample.separator);
}

/// Whether it starts as a value would that is no number: 12 kg, <0.1, $5.
bool starts_as_value(std::string_view text) {
    const std::string_view bare = trimmed(text, " \t\"+-($<>~");
    return !bare.empty() && starts_number(bare);
}

/// The first row of the kind that holds the most numbers in all.
const SampledRow& usual_row(SampledRows rows) {
    if (rows.empty()) fail(Errc::bad_argument, "the table has no rows");
    std::map<std::vector<CellKind>, std::size_t> numbers;
    for (const SampledRow& row : rows) numbers[row.kinds] += row.count(CellKind::number);
    const SampledRow& usual = *std::ranges::max_element(
        rows, {}, [&](const SampledRow& row) { return std::pair(numbers[row.kinds], row.is_numeric()); });
    if (usual.count(CellKind::number) > 0) return usual;
    fail(Errc::bad_argument, "the table has no numbers",
         rows.size() == max_sampled_rows ? " near its start" : "", ": row ", rows.back().line, " is ",
         in_quotes(rows.back().text), ", and a number is written as -1.5 or 2e3, with no unit");
}

/// How many of the row's cells are of that kind, in the columns that usually hold numbers.
std::size_t among_numbers(const SampledRow& row, CellKind kind, const SampledRow& usual) {
    std::size_t count = 0;
    for (std::size_t column = 0; column < usual.width(); ++column) {
        if (usual.kinds[column] == CellKind::number && row.kind(column) == kind) ++count;
    }
    return count;
}

/// For a row directly above the data.
bool may_be_data(const SampledRow& row, const SampledRow& usual) {
    if (row.width() == 0) return usual.width() == 1;
    if (usual.width() == 1 && starts_as_value(row.text)) return true;
    const bool has_names = among_numbers(row, CellKind::text, usual) > 0;
    // Among names, true and Na are names too.
    if (has_names && !row.has_figures) return false;
    // A label whose values are missing, as in the first row of a table of differences.
    if (!has_names && usual.kind(0) == CellKind::text && row.cell_count >= usual.width()) return true;
    const bool is_title =
        row.kind(0) == CellKind::text && usual.kind(0) == CellKind::number && row.width() != usual.width();
    return !is_title &&
           among_numbers(row, CellKind::number, usual) + among_numbers(row, CellKind::no_number, usual) > 0;
}

std::size_t first_data_row(SampledRows rows, const SampledRow& usual) {
    std::size_t first = 0;
    while (&rows[first] != &usual && !rows[first].is_numeric()) ++first;
    // A spreadsheet pads its title with separators, so only the gap below tells it from a label without
    // values.
    const bool starts_with_title = first > 0 && rows[0].kinds == std::vector{CellKind::text} &&
                                   !starts_as_value(rows[0].text) && rows[0].line + 1 < rows[1].line;
    while (first > (starts_with_title ? 1 : 0) && may_be_data(rows[first - 1], usual)) --first;
    return first;
}

/// Rows such as `1,5`, `1,234.5` and `1 234,5` are two cells, unless something speaks for one number.
bool is_one_column_with_commas(SampledRows above, SampledRows data, char separator,
                               std::optional<char> decimal_mark) {
    const auto are_numbers_with = [&](char mark) {
        return decimal_mark.value_or(mark) == mark && std::ranges::all_of(data, [&](const SampledRow& row) {
                   return is_number(trimmed(row.text), mark);
               });
    };
    const auto split = std::ranges::find_if(data, [](const SampledRow& row) { return row.cell_count > 1; });
    if (split == data.end() || (!are_numbers_with('.') && !are_numbers_with(','))) return false;
    if (decimal_mark == ',') return true;

    const bool under_one_name = !above.empty() && above.back().cell_count == 1;
    const bool under_several_names = !above.empty() && above.back().width() == split->cell_count;
    const bool unlike_cells = std::ranges::any_of(data, [&](const SampledRow& row) {
        const std::size_t zero = row.text.find(",0");
        const bool pads_a_group =
            zero != std::string_view::npos && zero + 2 < row.text.size() && is_digit(row.text[zero + 2]);
        return pads_a_group || row.cell_count != split->cell_count;
    });
    if (under_several_names || (!under_one_name && !unlike_cells)) return false;
    if (decimal_mark) return true;
    throw OpenChoice(OpenChoice::Topic::separator,
                     concat("row ", split->line, ": ", in_quotes(split->text), " can be one number, or ",
                            split->cell_count, " cells"),
                     separator == ',' ? "comma" : "space");
}

/// Rows that all have more cells than their header often hold numbers that were cut at their commas.
void refuse_short_header(const SampledRow& header, const SampledRow& usual, char separator) {
    const bool may_be_words = separator == ' ' && header.text.find('\t') == std::string_view::npos;
    if (may_be_words || header.width() < 2 || header.cell_count >= usual.width()) return;
    const std::string in_prose{separator, ' '};
    const bool is_title =
        header.count(CellKind::number) > 0 || (header.text.find(in_prose) != std::string_view::npos &&
                                               usual.text.find(in_prose) == std::string_view::npos);
    if (is_title) return;
    fail(Errc::bad_argument, "row ", header.line, " has ", header.width(), " names, but row ", usual.line,
         " has ", usual.width(), " cells; a number with a ", separator == ' ' ? "space" : "comma",
         " in it needs quotes, and # in front of a row leaves it out");
}

/// Whether the header has no cell for the index. R quotes its index, and pandas indents the header past its
/// 0.
bool leaves_index_unnamed(const SampledRow& header, const SampledRow& first) {
    if (header.line + 1 != first.line) return false;
    return (header.text.starts_with('"') && first.text.starts_with('"')) ||
           (header.text.starts_with(' ') && first.text.starts_with("0 "));
}

void find_headers(SampledRows above, const SampledRow& first, TableLayout& layout) {
    const SampledRow& usual = layout.usual;
    layout.width = usual.width();
    // A header can name a last column that is usually empty.
    for (const SampledRow& row : above) {
        if (row.width() <= usual.cell_count) layout.width = std::max(layout.width, row.width());
    }
    for (const SampledRow& row : above) {
        const bool over_index =
            layout.separator != ',' && row.width() + 1 == layout.width && leaves_index_unnamed(row, first);
        if (row.width() != layout.width && !over_index) continue;
        std::vector<std::string>& names = layout.headers.emplace_back(cells_of(row.text, layout.separator));
        if (over_index) names.emplace(names.begin());
    }
    if (!layout.headers.empty()) return;
    if (!above.empty()) refuse_short_header(above.back(), usual, layout.separator);
    // savetxt() writes its header as a comment, with any separator.
    for (const char separator : {layout.separator, ',', ' '}) {
        std::vector<std::string> names = cells_of(first.comment, separator);
        if (names.size() != layout.width) continue;
        layout.headers.push_back(std::move(names));
        return;
    }
}

void find_first_column(SampledRows data, TableLayout& layout) {
    const auto is_unnamed = [&](std::size_t column) {
        return std::ranges::all_of(layout.headers, [&](const auto& names) { return names[column].empty(); });
    };
    const auto is_margin = [&](std::size_t column) {
        return is_unnamed(column) && std::ranges::all_of(data, [&](const SampledRow& row) {
                   return row.kind(column) == CellKind::empty;
               });
    };
    // In a lone row, an empty cell is as likely a missing value.
    if (data.size() > 1 || layout.has_header()) {
        while (is_margin(layout.margin)) ++layout.margin;
    }
    layout.first_column = layout.margin;
    if (!layout.has_header() || layout.margin + 1 == layout.width || !is_unnamed(layout.margin)) return;

    ++layout.first_column;
    std::vector<std::string> index;
    for (const SampledRow& row : data) {
        if (row.kind(layout.margin) == CellKind::number)
            index.push_back(cells_of(row.text, layout.separator)[layout.margin]);
    }
    if (index.empty() || start_of_count(index).value_or(2) < 2) return;
    layout.warnings.push_back(
        concat("column ", layout.first_column,
               " has no name, so it is taken as an index and left out; name it to read it"));
}

/// What a row has in place of its numbers. A dash is neither.
struct Substitutes {
    std::size_t words = 0, values = 0;
};

Substitutes in_place_of_numbers(const SampledRow& row, const TableLayout& layout) {
    const std::vector<std::string> cells = cells_of(row.text, layout.separator);
    Substitutes found;
    for (std::size_t column = 0; column < row.width(); ++column) {
        if (layout.usual.kind(column) != CellKind::number || trimmed(cells[column], "-.?").empty()) continue;
        ++(row.kinds[column] != CellKind::text || starts_as_value(cells[column]) ? found.values
                                                                                 : found.words);
    }
    return found;
}

/// A row between the header and the numbers can be a line of units, or data that is damaged.
void check_second_headings(SampledRows above, TableLayout& layout) {
    // Only the rows after the last gap can belong to the table.
    std::size_t first = above.empty() ? 0 : above.size() - 1;
    while (first > 0 && above[first - 1].line + 1 == above[first].line) --first;
    while (first < above.size() && above[first].count(CellKind::text) != layout.width) ++first;
    for (std::size_t k = first + 1; k < above.size(); ++k) {
        const Substitutes cells = in_place_of_numbers(above[k], layout);
        if (cells.words > 1 && cells.values == 0) continue;
        const std::string row = concat("row ", above[k].line, ", ", in_quotes(above[k].text));
        if (cells.words == 0 && above[k].line + 1 == layout.first_line) {
            fail(Errc::bad_argument, row,
                 ", has no numbers; write nan for a missing value, or if the row is a heading, put # in "
                 "front of it");
        }
        layout.warnings.push_back(row + ", is taken as a heading, not as data; # in front of it says so");
    }
}

/// Names that are numbers cannot be told from data: pandas' 0, 1, 2, years beside a label, or any numbers
/// beside a word that stands above dates.
bool may_name_columns(SampledRows data, char separator) {
    if (data.size() < 2) return false;
    const std::vector<std::string> cells = cells_of(data[0].text, separator);
    const std::vector<std::string> below = cells_of(data[1].text, separator);
    if (data[1].kind(0) == CellKind::text || data[0].kind(0) == CellKind::text) {
        constexpr unsigned early_year = 1900;
        return cells[0].empty() || (starts_as_value(below[0]) && !starts_as_value(cells[0])) ||
               (cells.size() > 2 && start_of_rise(std::span(cells).subspan(1)) >= early_year);
    }
    const bool above_fractions = std::ranges::all_of(
        below, [](const std::string& cell) { return cell.find_first_of(".,") != std::string::npos; });
    return start_of_count(cells) == 0U && !start_of_count(below) && cells.size() > (above_fractions ? 1 : 2);
}

}  // namespace

TableLayout find_layout(std::string_view text, const TableOptions& options) {
    TableSample sample = sample_table(text, options.separator);
    mark_numbered_header(sample);
    const SampledRow& usual = usual_row(sample.rows);
    const std::size_t first = first_data_row(sample.rows, usual);
    const SampledRows above = SampledRows(sample.rows).first(first);
    const SampledRows data = SampledRows(sample.rows).subspan(first);
    if (!options.separator && (sample.separator == ',' || sample.separator == ' ') &&
        is_one_column_with_commas(above, data, sample.separator, options.decimal_mark)) {
        TableOptions one_column = options;
        one_column.separator = '\t';
        return find_layout(text, one_column);
    }

    TableLayout layout{.separator = sample.separator, .first_line = data[0].line, .usual = usual};
    find_headers(above, data[0], layout);
    find_first_column(data, layout);
    check_second_headings(above, layout);
    if (!layout.has_header() && may_name_columns(data, layout.separator)) {
        layout.warnings.push_back(concat("row ", data[0].line, ", ", in_quotes(data[0].text),
                                         ", is read as data; if it names the columns, put # in front of it"));
    }
    return layout;
}

}  // namespace fragpu::formats

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <istream>

#include "formats/open_choice.hpp"
#include "formats/streams.hpp"
#include "formats/table.hpp"
#include "formats/table_columns.hpp"
#include "formats/table_layout.hpp"
#include "formats/table_number.hpp"
#include "formats/table_rows.hpp"
#include "formats/text.hpp"
#include "support/fail.hpp"

namespace fragpu::formats {
namespace {

void refuse_unless_text(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        fail(Errc::unsupported,
             "the table is saved as UTF-16; save it as UTF-8, which Excel calls CSV UTF-8");
    }
    if (bytes.find('\0') != std::string_view::npos) {
        fail(Errc::unsupported,
             "it is not text, or is saved as UTF-16; fragpu reads tables in UTF-8, .npy, .npz, PNG, JPEG and "
             "TIFF");
    }
}

std::string text_of_table(std::istream& in) {
    const bool too_long = bytes_left(in) > max_table_bytes;
    std::string text = read_at_most(in, 1 << 16);
    refuse_unless_text(text);
    if (!too_long) append_at_most(in, max_table_bytes - text.size(), text);
    if (too_long || in.peek() != std::istream::traits_type::eof()) {
        fail(Errc::limit_exceeded, "the table is too large: the limit is ", max_table_bytes,
             " bytes; save it as .npy");
    }
    if (text.empty()) fail(Errc::bad_argument, "the file is empty");
    refuse_unless_text(text);
    return text;
}

/// Acts on a byte order mark, and on the first line `sep=;` that tells Excel the separator.
void take_preface(std::string& text, TableOptions& options) {
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    const std::string_view line = std::string_view(text).substr(0, text.find_first_of("\r\n"));
    if (line.size() != 5 || !line.starts_with("sep=") || line.back() == '"') return;
    if (!options.separator) options.separator = line.back();
    text.erase(0, line.size());
}

/// Whether `spelt` is a whole number, such as a time in nanoseconds, whose last digits `number` has lost.
bool is_rounded_integer(std::string_view spelt, double number) {
    if (std::abs(number) < 0x1p53 || spelt.find_first_not_of("-0123456789") != std::string_view::npos)
        return false;
    std::array<char, 320> exact{};
    std::snprintf(exact.data(), exact.size(), "%.0f", std::abs(number));
    return spelt.substr(spelt.find_first_not_of("-0")) != exact.data();
}

/// The first cell of each kind that bears on the decimal mark, as a message would show it.
struct MarkEvidence {
    std::string decides;        ///< It is a number only with this decimal mark: 1.5, or 1,234.5.
    std::string could_group;    ///< The mark is in it, and could as well group thousands: 1.234.
    bool other_groups = false;  ///< In a cell that decides, the other mark groups thousands.
};

class TableReader {
public:
    TableReader(std::string_view text, const TableOptions& options)
        : text_(text),
          options_(options),
          layout_(find_layout(text, options)),
          columns_(choose_columns(layout_, options.columns)) {}

    Table read() {
        decimal_mark_ = options_.decimal_mark ? *options_.decimal_mark : find_decimal_mark();
        Table table{{{}, no_values(options_.type.value_or(ElementType::float64))}, layout_.warnings};
        std::visit([&](auto& values) { read_values(values, table); }, table.array.values);
        if (columns_.size() > 1) table.array.extents.push_back(columns_.size());
        return table;
    }

private:
    template <class Use>
    void for_each_row(const Use& use) const {
        RowReader row(text_, layout_.separator);
        while (row.next()) {
            if (row.line() < layout_.first_line || (row.width() == 0 && layout_.width > 1)) continue;
            check_width(row);
            use(row);
        }
    }

    void check_width(const RowReader& row) const {
        if (row.width() > layout_.width || row.cell_count() < layout_.width) {
            const std::size_t cells = row.width() > layout_.width ? row.width() : row.cell_count();
            fail(Errc::bad_argument, "row ", row.line(), ", ", in_quotes(row.text()), ", has ",
                 count_of(cells, "cell", "cells"), ", but the table has ",
                 count_of(layout_.width, "column", "columns"),
                 cells > layout_.width && layout_.separator == ','
                     ? "; a number with a comma in it needs quotes"
                     : "; # in front of a row leaves it out");
        }
        for (std::size_t column = 0; column < layout_.margin; ++column) {
            if (row.cell(column).empty()) continue;
            fail(Errc::bad_argument, describe(row, column), " is in a column that is empty above it");
        }
    }

    std::string place_of(const RowReader& row, std::size_t column) const {
        return concat("row ", row.line(), ", ", describe_column(layout_, column));
    }

    std::string describe(const RowReader& row, std::size_t column) const {
        return concat(place_of(row, column), ": ", in_quotes(row.cell(column)));
    }

    char find_decimal_mark() {
        // Semicolons are the separator of the countries that write decimal commas.
        const bool may_be_comma = layout_.separator == ';' ||
                                  text_.find(layout_.separator == ',' ? '"' : ',') != std::string_view::npos;
        if (!may_be_comma) return '.';
        MarkEvidence point;
        MarkEvidence comma;
        for_each_row([&](const RowReader& row) {
            for (const std::size_t column : columns_) weigh(row, column, point, comma);
        });
        if (!point.decides.empty() && !comma.decides.empty()) {
            fail(Errc::bad_argument, "it mixes decimal points and commas: ", point.decides, " and ",
                 comma.decides);
        }
        const bool is_comma = !comma.decides.empty();
        const MarkEvidence& chosen = is_comma ? comma : point;
        if (!chosen.other_groups) refuse_if_unclear((is_comma ? point : comma).could_group);
        if (chosen.decides.empty() && layout_.separator == ';') refuse_if_unclear(point.could_group);
        return is_comma ? ',' : '.';
    }

    void weigh(const RowReader& row, std::size_t column, MarkEvidence& point, MarkEvidence& comma) {
        const std::string_view cell = row.cell(column);
        const bool has_point = cell.find('.') != std::string_view::npos;
        const bool has_comma = cell.find(',') != std::string_view::npos;
        if (!has_point && !has_comma) return;
        const bool fits_point = respell_number(cell, '.', spelt_) != Spelling::not_a_number;
        const bool fits_comma = respell_number(cell, ',', spelt_) != Spelling::not_a_number;
        const auto note = [&](std::string& first) {
            if (first.empty()) first = describe(row, column);
        };
        if (fits_point && fits_comma) {
            note((has_point ? point : comma).could_group);
        } else if (fits_point || fits_comma) {
            MarkEvidence& evidence = fits_point ? point : comma;
            note(evidence.decides);
            if (fits_point ? has_comma : has_point) evidence.other_groups = true;
        }
    }

    static void refuse_if_unclear(const std::string& cell) {
        if (cell.empty()) return;
        throw OpenChoice(OpenChoice::Topic::decimal_mark,
                         cell + " can have a decimal mark, or a thousands separator");
    }

    template <class T>
    void read_values(std::vector<T>& values, Table& table) {
        const auto lines = static_cast<std::size_t>(std::ranges::count(text_, '\n')) + 1;
        values.reserve(std::min(lines * columns_.size(), text_.size() / 2 + 1));
        std::string totals;
        for_each_row([&](const RowReader& row) {
            for (const std::size_t column : columns_) {
                const double number = number_at(row, column);
                if (T whole{}; sizeof(T) == 8 && read_whole(whole)) {
                    values.push_back(whole);
                    continue;
                }
                // Past 2^53 the double may not be the integer that is written.
                if (!fits<T>(number) || (std::is_integral_v<T> && std::abs(number) >= 0x1p53)) {
                    fail(Errc::type_mismatch, describe(row, column), " does not fit in ",
                         to_string(element_traits<T>::type));
                }
                if constexpr (std::is_same_v<T, float>) {
                    // Rounding to double first could end on the wrong float.
                    values.push_back(std::strtof(spelt_.c_str(), nullptr));
                    table.array.lost_detail = table.array.lost_detail || !is_short_enough_for_float(number);
                } else {
                    values.push_back(static_cast<T>(number));
                }
            }
            totals = is_total(row.cell(layout_.margin))
                         ? concat("row ", row.line(), ", ", in_quotes(row.text()))
                         : "";
            options_.on_progress(text_.size() - row.bytes_left(), text_.size());
        });
        if (!totals.empty())
            table.warnings.push_back(totals +
                                     ", is read as data; if it sums the others, put # in front of it");
        table.array.extents = {values.size() / columns_.size()};
    }

    /// Whether T is an integer type that holds the last cell's digits.
    template <class T>
    bool read_whole(T& whole) const {
        if constexpr (std::is_integral_v<T>) {
            const char* const last = spelt_.data() + spelt_.size();
            const auto [end, error] = std::from_chars(spelt_.data(), last, whole);
            return error == std::errc() && end == last;
        }
        return false;
    }

    static bool is_total(std::string_view label) {
        const std::string lower = lower_case(label.substr(0, 12));
        return lower == "total" || lower == "totals" || lower == "grand total" || lower == "sum";
    }

    double number_at(const RowReader& row, std::size_t column) {
        if (respell_number(row.cell(column), decimal_mark_, spelt_) == Spelling::not_a_number)
            refuse_cell(row, column);
        errno = 0;
        const double number = std::strtod(spelt_.c_str(), nullptr);
        if (errno == ERANGE && std::isinf(number))
            fail(Errc::bad_argument, describe(row, column), " is too large for a double");
        if (!options_.type && is_rounded_integer(spelt_, number))
            fail(Errc::type_mismatch, describe(row, column), " would be rounded, to ", number);
        return number;
    }

    [[noreturn]] void refuse_cell(const RowReader& row, std::size_t column) const {
        const std::string_view cell = row.cell(column);
        const std::string problem =
            cell.empty() ? place_of(row, column) + " is empty" : describe(row, column) + " is not a number";
        const std::string numbers = choice_of_numbers(layout_);
        if (layout_.usual.kind(column) == CellKind::text && options_.columns.empty() && !numbers.empty()) {
            throw OpenChoice(OpenChoice::Topic::part, problem + "; choose the columns that hold numbers",
                             numbers);
        }
        if (is_number(cell))
            fail(Errc::bad_argument, problem, " with a decimal ", decimal_mark_ == '.' ? "point" : "comma");
        const bool is_missing = cell.empty() || stands_for_no_number(cell);
        const bool may_be_header = row.line() == layout_.first_line && !layout_.has_header();
        fail(Errc::bad_argument, problem, is_missing ? "; write nan for a missing value" : "",
             may_be_header ? "; if the row is a header, put # in front of it" : "");
    }

    std::string_view text_;
    const TableOptions& options_;
    TableLayout layout_;
    std::vector<std::size_t> columns_;
    char decimal_mark_ = '.';
    std::string spelt_;  ///< The last cell read, as C spells it.
};

}  // namespace

Table read_table(std::istream& in, const TableOptions& options) {
    std::string text = text_of_table(in);
    TableOptions settled = options;
    take_preface(text, settled);
    return TableReader(text, settled).read();
}

bool is_short_enough_for_float(double value) {
    if (!fits<float>(value)) return false;
    const auto nearest = static_cast<float>(value);
    return std::isnan(value) || nearest == value || std::strtod(concat(nearest).c_str(), nullptr) == value;
}

}  // namespace fragpu::formats

#include "formats/table_columns.hpp"

#include <algorithm>
#include <optional>

#include "formats/text.hpp"
#include "support/characters.hpp"
#include "support/fail.hpp"

namespace fragpu::formats {
namespace {

/// The header with the most names: not the groups above it, nor the units below.
std::vector<std::string> names_in(const TableLayout& layout) {
    if (!layout.has_header()) return std::vector<std::string>(layout.width);
    const auto gaps = [](const std::vector<std::string>& names) {
        return std::ranges::count(names, std::string());
    };
    return *std::ranges::min_element(layout.headers, {}, gaps);
}

std::optional<std::size_t> column_named(const TableLayout& layout, std::string_view name) {
    for (const bool exactly : {true, false}) {
        const auto matches = [&](const std::string& other) {
            return exactly ? other == name : lower_case(other) == lower_case(name);
        };
        for (const std::vector<std::string>& names : layout.headers) {
            const auto count = name.empty() ? 0 : std::ranges::count_if(names, matches);
            if (count > 1)
                fail(Errc::bad_argument, count, " columns are called ", in_quotes(name),
                     "; choose one by its number");
            if (count == 1) return std::ranges::find_if(names, matches) - names.begin();
        }
    }
    return std::nullopt;
}

/// Adds the columns of `3`, `2-5` or `2-`.
void add_numbered(const TableLayout& layout, std::string_view item, std::vector<std::size_t>& columns) {
    const std::size_t dash = item.find('-');
    const std::optional<std::size_t> first = count_in(item.substr(0, dash));
    std::optional<std::size_t> last = first;
    if (dash != std::string_view::npos)
        last = dash + 1 == item.size() ? layout.width : count_in(item.substr(dash + 1));
    if (!first || !last || *first == 0 || *first > *last || *last > layout.width) {
        fail(Errc::bad_argument, "it has no column ", in_quotes(item), "; its columns are 1 to ",
             layout.width, layout.has_header() ? ", called " + listed(names_in(layout)) : ", without names");
    }
    for (std::size_t column = *first - 1; column < *last; ++column) columns.push_back(column);
}

}  // namespace

std::vector<std::size_t> choose_columns(const TableLayout& layout, std::string_view choice) {
    std::vector<std::size_t> columns;
    if (choice.empty()) {
        for (std::size_t column = layout.first_column; column < layout.width; ++column)
            columns.push_back(column);
        return columns;
    }
    // A name can have commas in it.
    if (const auto column = column_named(layout, choice)) return {*column};
    for (std::size_t start = 0; start <= choice.size();) {
        const std::size_t end = std::min(choice.find(',', start), choice.size());
        const std::string_view item = trimmed(choice.substr(start, end - start));
        if (const auto column = column_named(layout, item)) {
            columns.push_back(*column);
        } else {
            add_numbered(layout, item, columns);
        }
        start = end + 1;
    }
    return columns;
}

std::string choice_of_numbers(const TableLayout& layout) {
    const std::vector<std::string> names = names_in(layout);
    const auto holds_numbers = [&](std::size_t column) {
        return layout.usual.kind(column) == CellKind::number;
    };
    std::vector<std::string> by_name;
    std::vector<std::string> by_number;
    for (std::size_t column = layout.first_column; column < layout.width; ++column) {
        if (!holds_numbers(column)) continue;
        const std::size_t first = column;
        while (holds_numbers(column + 1)) ++column;
        by_number.push_back(column == first ? concat(first + 1) : concat(first + 1, '-', column + 1));
        for (std::size_t k = first; k <= column; ++k) by_name.push_back(names[k]);
    }
    const auto is_easy_to_type = [](const std::string& name) {
        return !name.empty() && std::ranges::all_of(name, is_word);
    };
    return join(by_name.size() <= 4 && std::ranges::all_of(by_name, is_easy_to_type) ? by_name : by_number,
                ",");
}

std::string describe_column(const TableLayout& layout, std::size_t column) {
    const std::string name = names_in(layout)[column];
    return concat("column ", column + 1, name.empty() ? "" : concat(" (", in_quotes(name), ')'));
}

}  // namespace fragpu::formats

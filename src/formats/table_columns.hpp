// Choosing a table's columns, and naming them in messages.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "formats/table_layout.hpp"

namespace fragpu::formats {

/// The columns that `choice` asks for (see TableOptions::columns), counted from 0.
std::vector<std::size_t> choose_columns(const TableLayout& layout, std::string_view choice);

/// A choice of the columns that hold numbers.
std::string choice_of_numbers(const TableLayout& layout);

/// `column 2 ('price')`, for `column` 1.
std::string describe_column(const TableLayout& layout, std::size_t column);

}  // namespace fragpu::formats

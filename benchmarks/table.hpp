#pragma once

#include <string>
#include <vector>

namespace fragpu::benchmarks {

using TableRow = std::vector<std::string>;

/// Lines up the cells: the first column to the left, the others to the right.
std::string format_table(const std::vector<TableRow>& rows);

/// A positive number to three significant digits, with no exponent: "0.0106", "12.0", "1450".
std::string three_digits(double value);

}  // namespace fragpu::benchmarks

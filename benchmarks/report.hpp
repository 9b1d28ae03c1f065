// What the benchmark programs print and save.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "benchmarks/backends.hpp"
#include "benchmarks/row.hpp"

namespace fragpu::benchmarks {

/// Empty if there is no value.
std::string number_cell(std::optional<double> value, std::string_view unit = "");

/// Each target, met or missed, after a blank line. Empty if the rows have none.
std::string targets_table(const std::vector<Row>& rows);

/// An object with the devices, the rows and any `more_members`, each written as `"name": value`.
std::string to_json(const Backends& backends, const std::vector<Row>& rows,
                    const std::vector<std::string>& more_members = {});

}  // namespace fragpu::benchmarks

// The file behind an array argument.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/argument.hpp"
#include "cli/paint.hpp"
#include "cli/run.hpp"
#include "cli/types.hpp"
#include "formats/table.hpp"

namespace fragpu::cli {

struct Input {
    HostArray array{};
    std::optional<ElementType> element{};  ///< Where the array's own type may not say it.
    Original original{};
    std::vector<std::string> warnings{};

    /// It is a table of doubles that nobody asked for, and floats would keep every digit of it.
    bool may_be_floats = false;
};

/// Throws for a malformed --separator or --decimal.
formats::TableOptions parse_table_flags(const RunOptions& options);

/// Reads `FILE` or `FILE:PART`, in the format that its content has. Errors name the file.
Input load_input(const Argument& argument, const formats::TableOptions& table_flags);

/// Whether the name ends as that of an array, a table or a picture does, in any format.
bool is_named_as_data(const std::string& path);

}  // namespace fragpu::cli

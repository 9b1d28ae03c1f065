// Numbers on the command line, as the types of OpenCL C.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "clc/launch.hpp"
#include "cli/types.hpp"
#include "compiler/clc/types.hpp"

namespace fragpu::cli {

using ClcType = compiler::clc::Type;

/// The type of every scalar in it, if they all have the same.
std::optional<ElementType> only_scalar_in(const ClcType& type);

bool is_written_as_number(const std::string& text);

/// Integers are read exactly. Throws unless each is a number that fits.
Values numbers_as(ElementType scalar, const std::vector<std::string>& texts);

/// A number, a vector or a struct, from the list of its scalars. One number can stand for a whole vector.
clc::ValueBytes value_from(const ClcType& type, std::string_view list);

}  // namespace fragpu::cli

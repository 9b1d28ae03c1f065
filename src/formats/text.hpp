// Text from a user's file, in any encoding that extends ASCII.
#pragma once

#include <string>
#include <string_view>

namespace fragpu::formats {

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

std::string_view trimmed(std::string_view text, std::string_view padding = " \t");

/// For a message: in quotes, cut short, and without control characters.
std::string in_quotes(std::string_view text);

}  // namespace fragpu::formats

// Text from a user's file, in any encoding that extends ASCII.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace fragpu::formats {

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

std::string_view trimmed(std::string_view text, std::string_view padding = " \t");

/// The value of `text`, if it is all digits.
std::optional<std::size_t> count_in(std::string_view text);

/// For a message: in quotes, cut short, and without control characters.
std::string in_quotes(std::string_view text);

/// For a message: the first few, each in quotes.
std::string listed(std::span<const std::string> names);

}  // namespace fragpu::formats

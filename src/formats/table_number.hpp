// Numbers as the cells of a table spell them.
#pragma once

#include <string>
#include <string_view>

namespace fragpu::formats {

enum class Spelling { not_a_number, plain, with_thousands };

/// Reads `cell` as a number whose decimal mark is `decimal_mark`, a point or a comma. The other of the two
/// may group thousands. Sets `for_strtod` to the same number as C spells it; true and false are 1 and 0.
Spelling respell_number(std::string_view cell, char decimal_mark, std::string& for_strtod);

/// Whether it is a number with that decimal mark.
bool is_number(std::string_view cell, char decimal_mark);

inline bool is_number(std::string_view cell) { return is_number(cell, '.') || is_number(cell, ','); }

/// Whether it starts with what a spreadsheet shows for a failed formula, in any language: #DIV/0!, #N/A.
bool starts_with_formula_error(std::string_view text);

/// Whether it is what a program writes where a number is missing: NA, null, a formula's error.
bool stands_for_no_number(std::string_view cell);

}  // namespace fragpu::formats

// The words of a `fragpu run` command line, taken apart. Nothing here opens a file.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/types.hpp"

namespace fragpu::cli {

/// One `[PREFIX:]...NAME=VALUE`. Brackets can follow an array's name.
struct Argument {
    /// What the value looks like. A vector with any real component is real.
    enum class Form { truth, whole, real, file };

    std::string name;
    std::string brackets;  ///< Such as "[m][]", or empty.
    std::string value;
    Form form = Form::file;
    std::vector<double> numbers;      ///< One for a scalar, 2 to 4 for a vector.
    std::optional<ElementType> type;  ///< From a prefix.
    bool type_is_a_results = false;   ///< --feed set it instead.
    std::string qualifier;            ///< "wrap", "clamp", "const" or empty.

    bool is_array() const { return form == Form::file; }
};

/// Whether it has only letters, digits and underscores, and starts with no digit.
bool is_name(std::string_view text);

/// The parts between any of the separators, without the blanks around them.
std::vector<std::string> split(std::string_view text, std::string_view separators);

/// OpenCL C declares its parameters, so there a value is left as it is written, like a file's name.
enum class Typing { by_value, by_kernel };

/// Throws for a malformed argument or a repeated name.
std::vector<Argument> parse_arguments(const std::vector<std::string>& words,
                                      Typing typing = Typing::by_value);

/// Reads `480,640`, and also `480x640` and `(480, 640)`. An error starts with `flag`.
Extents parse_extents(std::string_view text, std::string_view flag);

/// The same, for those that an array can have.
Extents parse_shape(std::string_view text, std::string_view flag = "--shape");

}  // namespace fragpu::cli

// The names in generated code. All start with "fragpu_", which a user's cannot.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "kernel/parameters.hpp"
#include "kernel/words.hpp"
#include "support/text.hpp"

namespace fragpu::kernel::names {

inline constexpr std::string_view prefix = "fragpu_";

/// Goes before a user's name that GLSL would not accept.
inline constexpr std::string_view renamed = "fragpu_user_";

/// Go before the name of a function that fragpu supplies, and of its form for constant expressions.
inline constexpr std::string_view helper = "fragpu_lib_";
inline constexpr std::string_view constant_helper = "fragpu_constant_";

/// A macro for the members that lead to the uvec2 in an f64.
inline constexpr std::string_view f64_words = "fragpu_words";

inline constexpr std::string_view result_layout = "fragpu_layout";
inline constexpr std::string_view result_extents = "fragpu_extents";
inline constexpr std::string_view draw = "fragpu_draw";
inline constexpr std::string_view viewport = "fragpu_viewport";

/// The uniform behind a copy; see Uniforms.
inline std::string source_of(std::string_view input) { return concat("fragpu_source", input); }

inline std::string texture(std::size_t parameter) { return concat("fragpu_texture", parameter); }
inline std::string layout(std::size_t parameter) { return concat(result_layout, parameter); }
inline std::string extents(std::size_t parameter) { return concat(result_extents, parameter); }
inline std::string read(std::size_t parameter) { return concat("fragpu_read", parameter); }
inline std::string near_read(std::size_t read) { return concat("fragpu_near", read); }
inline std::string near_value(std::size_t read) { return concat("fragpu_near_value", read); }

/// An array's accessor macro. It cannot have the array's own name: Mesa's preprocessor loses its place
/// when a macro `x(i)` meets `f(v.x)`.
inline std::string accessor(std::size_t parameter) { return concat("fragpu_array", parameter); }

inline bool is_read_macro(std::string_view name) {
    return name.starts_with("fragpu_array") || name.starts_with("fragpu_near");
}

/// A user's name in a form that every driver takes. A 0 before each underscore keeps any two apart.
inline std::string escaped(std::string_view name) {
    std::string text(renamed);
    for (const char c : name) append(text, c == '_' ? "0" : "", c);
    return text;
}

/// A user's variable or member. One called `step` leaves the function `step(...)` alone.
inline std::string of(std::string_view name) {
    return is_reserved(name) || is_built_in_function(name) ? escaped(name) : std::string(name);
}

/// The uniform or constant of a scalar parameter.
inline std::string of(const Parameter& parameter) { return of(parameter.name); }

/// What GL calls the uniform that takes a scalar parameter's value.
inline std::string uniform_of(const Parameter& parameter) {
    return parameter.is_f64() ? concat(of(parameter), ".fragpu_box.fragpu_pair") : of(parameter);
}

}  // namespace fragpu::kernel::names

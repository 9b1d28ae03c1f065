// Builds text without streams, so that the process's locale never changes a number.
#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>

namespace fragpu {

/// `value` with that many digits after the point.
std::string with_decimals(double value, int decimals);

/// What std::to_chars() writes for a float or a double, where the standard library has no such overload:
/// libc++ 13, and on macOS any libc++ before 13.3.
std::string shortest_text(float value);
std::string shortest_text(double value);

#ifdef __cpp_lib_to_chars
inline constexpr bool has_floating_to_chars = true;
#else
inline constexpr bool has_floating_to_chars = false;
#endif

/// Appends strings, characters and numbers. A number takes the fewest digits that read back exactly.
template <class... Parts>
void append(std::string& text, const Parts&... parts) {
    const auto append_one = [&text]<class Part>(const Part& part) {
        if constexpr (std::is_floating_point_v<Part> && !has_floating_to_chars) {
            text += shortest_text(part);
        } else if constexpr (std::is_arithmetic_v<Part> && !std::is_same_v<Part, char>) {
            std::array<char, 32> digits{};
            text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), part).ptr);
        } else {
            text += part;
        }
    };
    (append_one(parts), ...);
}

template <class... Parts>
std::string concat(const Parts&... parts) {
    std::string text;
    append(text, parts...);
    return text;
}

template <class Range>
std::string join(const Range& parts, std::string_view separator = ", ") {
    std::string text;
    std::string_view before;
    for (const auto& part : parts) {
        append(text, before, part);
        before = separator;
    }
    return text;
}

/// "1 axis", "2 axes".
inline std::string count_of(std::size_t count, std::string_view one, std::string_view many) {
    return concat(count, ' ', count == 1 ? one : many);
}

}  // namespace fragpu

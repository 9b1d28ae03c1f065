// The characters of GLSL source. <cctype> would follow the process's locale.
#pragma once

#include <cstddef>
#include <string_view>

namespace fragpu {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Whether it can be part of a name.
inline bool is_word(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Whether it is a later byte of a UTF-8 character.
inline bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// `text` is not empty.
inline bool starts_number(std::string_view text) {
    return is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]));
}

/// Takes in all that could belong to the number that starts `text`, well formed or not.
inline std::size_t number_length(std::string_view text) {
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    std::size_t length = 1;
    for (; length < text.size(); ++length) {
        const char c = text[length];
        const bool after_e = !hexadecimal && (text[length - 1] == 'e' || text[length - 1] == 'E');
        if (!is_word(c) && c != '.' && !(after_e && (c == '+' || c == '-'))) break;
    }
    return length;
}

}  // namespace fragpu

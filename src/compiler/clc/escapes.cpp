// The escapes in strings and character constants.

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "compiler/clc/preprocessor.hpp"

namespace fragpu::compiler::clc {
namespace {

std::string utf8_of(std::uint32_t code) {
    if (code < 0x80) return {static_cast<char>(code)};
    const unsigned later = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    std::string bytes{static_cast<char>(0xFF80U >> later | code >> 6 * later)};
    for (unsigned left = later; left > 0; --left)
        bytes += static_cast<char>(0x80U | (code >> 6 * (left - 1) & 0x3FU));
    return bytes;
}

/// Takes the escape that starts `rest`, whose backslash is gone, and returns its bytes.
std::string take_escape(const Source& source, const Token& quoted, std::string_view& rest) {
    if (rest.empty()) source.fail_at(quoted.offset, "this string ends in a backslash");
    const char letter = rest[0];
    const bool is_octal = letter >= '0' && letter <= '7';
    const bool is_unicode = letter == 'u' || letter == 'U';
    if (!is_octal) rest.remove_prefix(1);
    if (!is_octal && !is_unicode && letter != 'x') {
        const std::size_t known = std::string_view("abefnrtv").find(letter);
        return {known == std::string_view::npos ? letter : "\a\b\x1B\f\n\r\t\v"[known]};
    }

    const std::size_t most = is_octal ? 3 : letter == 'u' ? 4 : letter == 'U' ? 8 : rest.size();
    std::uint32_t code = 0;
    const auto [end, error] =
        std::from_chars(rest.data(), rest.data() + std::min(most, rest.size()), code, is_octal ? 8 : 16);
    const auto digits = static_cast<std::size_t>(end - rest.data());
    rest.remove_prefix(digits);
    if (digits == 0 || (is_unicode && digits < most))
        source.fail_at(quoted.offset, "the escape '\\", letter, "' has too few hexadecimal digits");
    if (is_unicode && (code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)))
        source.fail_at(quoted.offset, "the escape '\\", letter, "' names no character");
    if (is_unicode) return utf8_of(code);
    if (error != std::errc() || code > 0xFF)
        source.fail_at(quoted.offset, "an escape here does not fit a char");
    return {static_cast<char>(code)};
}

}  // namespace

std::string unescaped(const Source& source, const Token& quoted) {
    std::string bytes;
    for (auto rest = std::string_view(quoted.text).substr(1, quoted.text.size() - 2); !rest.empty();) {
        const char c = rest[0];
        rest.remove_prefix(1);
        if (c == '\\') {
            bytes += take_escape(source, quoted, rest);
        } else {
            bytes += c;
        }
    }
    if (bytes.empty() && quoted.text[0] == '\'')
        source.fail_at(quoted.offset, "this character constant is empty");
    return bytes;
}

std::int32_t character_value(const Source& source, const Token& character) {
    const std::string bytes = unescaped(source, character);
    std::uint32_t bits = 0;
    for (const char byte : bytes) bits = bits << 8U | static_cast<unsigned char>(byte);
    return static_cast<std::int32_t>(bytes.size() == 1 && bits >= 0x80 ? bits - 0x100 : bits);
}

}  // namespace fragpu::compiler::clc

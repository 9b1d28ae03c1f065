#include "formats/table_number.hpp"

#include <algorithm>
#include <array>

#include "formats/text.hpp"
#include "support/characters.hpp"

namespace fragpu::formats {
namespace {

bool take(std::string_view& text, std::string_view start) {
    if (!text.starts_with(start)) return false;
    text.remove_prefix(start.size());
    return true;
}

/// Moves the digits that start `text` to `out`, and counts them.
std::size_t take_digits(std::string_view& text, std::string& out) {
    const auto count = static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
    out += text.substr(0, count);
    text.remove_prefix(count);
    return count;
}

void take_sign(std::string_view& text, std::string& out) {
    constexpr std::string_view typographic_minus = "\xE2\x88\x92";
    if (!take(text, "+") && (take(text, "-") || take(text, typographic_minus))) out += '-';
}

/// The mark between thousands that starts `text`, or nothing.
std::string_view thousands_mark_in(std::string_view text, char decimal_mark) {
    if (text.starts_with(decimal_mark == '.' ? ',' : '.')) return text.substr(0, 1);
    // Without a decimal comma, 100 200 is far more often two numbers.
    if (text.starts_with(' ') && decimal_mark == ',' && text.find(',') != std::string_view::npos) return " ";
    // The no-break space in UTF-8 and in Latin-1, the narrow one, and the apostrophes of Switzerland.
    for (const std::string_view mark : {"\xC2\xA0", "\xA0", "\xE2\x80\xAF", "'", "\xE2\x80\x99"}) {
        if (text.starts_with(mark)) return mark;
    }
    return {};
}

Spelling respell_word(std::string_view word, std::string& out) {
    constexpr std::string_view longest = "infinity";
    const std::string lower = lower_case(word.substr(0, longest.size() + 1));
    if (lower == "nan" || lower == "inf" || lower == longest) {
        out += lower;
    } else if (out.empty() && (lower == "true" || lower == "false")) {
        out = lower == "true" ? "1" : "0";
    } else {
        return Spelling::not_a_number;
    }
    return Spelling::plain;
}

}  // namespace

Spelling respell_number(std::string_view cell, char decimal_mark, std::string& for_strtod) {
    for_strtod.clear();
    take_sign(cell, for_strtod);
    const bool starts_with_zero = cell.starts_with('0');
    std::size_t digits = take_digits(cell, for_strtod);
    if (digits == 0 && !cell.starts_with(decimal_mark)) return respell_word(cell, for_strtod);

    const bool may_group = digits >= 1 && digits <= 3 && !starts_with_zero && !cell.starts_with(decimal_mark);
    const std::string_view thousands = may_group ? thousands_mark_in(cell, decimal_mark) : "";
    while (!thousands.empty() && take(cell, thousands)) {
        if (take_digits(cell, for_strtod) != 3) return Spelling::not_a_number;
    }
    if (take(cell, {&decimal_mark, 1})) {
        for_strtod += '.';
        digits += take_digits(cell, for_strtod);
    }
    // Fortran writes a double's exponent after a D.
    if (thousands.empty() && (take(cell, "e") || take(cell, "E") || take(cell, "D"))) {
        for_strtod += 'e';
        take_sign(cell, for_strtod);
        if (take_digits(cell, for_strtod) == 0) return Spelling::not_a_number;
    }
    if (digits == 0 || !cell.empty()) return Spelling::not_a_number;
    return thousands.empty() ? Spelling::plain : Spelling::with_thousands;
}

bool is_number(std::string_view cell, char decimal_mark) {
    std::string unused;
    return respell_number(cell, decimal_mark, unused) != Spelling::not_a_number;
}

bool starts_with_formula_error(std::string_view text) {
    if (!take(text, "#")) return false;
    const std::string_view word = text.substr(0, text.find_first_of(" \t,;|"));
    if (std::ranges::any_of(word, [](char c) { return c >= 'a' && c <= 'z'; })) return false;
    return word.ends_with('!') || word.ends_with('?') || word.starts_with("N/") || word == "NV";
}

bool stands_for_no_number(std::string_view cell) {
    constexpr std::array<std::string_view, 8> words{"na",   "n/a",  "n.a.",    "<na>",
                                                    "null", "none", "missing", "--"};
    return std::ranges::count(words, lower_case(cell.substr(0, 8))) > 0 || starts_with_formula_error(cell);
}

}  // namespace fragpu::formats

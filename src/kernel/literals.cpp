#include "kernel/literals.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <locale>
#include <sstream>

namespace fragpu::kernel {

std::string exact_float(float value) {
    if (!std::isfinite(value)) return concat("uintBitsToFloat(", std::bit_cast<std::uint32_t>(value), "u)");
    const std::string text = concat(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

/// Plain arithmetic, because not every compiler takes packDouble2x32 for a constant.
std::string exact_double(double value) {
    const auto single = static_cast<float>(value);
    if (!std::isfinite(value) || value == 0 || (single == value && std::isnormal(single)))
        return concat("double(", exact_float(single), ')');

    int exponent = 0;
    const auto digits = static_cast<std::int64_t>(std::ldexp(std::frexp(value, &exponent), 53));
    constexpr std::int64_t half = 1 << 26;
    std::string text =
        concat("((double(", digits / half, ") * double(", half, ") + double(", digits % half, "))");
    for (exponent -= 53; exponent != 0;) {
        const int step = std::clamp(exponent, -100, 100);
        append(text, " * double(", exact_float(std::ldexp(1.0F, step)), ')');
        exponent -= step;
    }
    return text + ')';
}

std::optional<double> double_value(const Token& token) {
    const std::string& text = token.text;
    const bool has_suffix = text.ends_with("lf") || text.ends_with("LF");
    if (token.kind != Token::Kind::number || !has_suffix || text.find_first_of("xX") != std::string::npos)
        return std::nullopt;
    std::istringstream digits(text.substr(0, text.size() - 2));
    digits.imbue(std::locale::classic());
    double value = 0;
    return digits >> value && digits.eof() ? std::optional(value) : std::nullopt;
}

}  // namespace fragpu::kernel

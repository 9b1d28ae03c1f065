#include "kernel/literals.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <locale>
#include <sstream>

namespace fragpu::kernel {
namespace {

template <class Real>
std::optional<Real> decimal_value(const Token& token, std::size_t suffix_length) {
    const std::string& text = token.text;
    if (token.kind != Token::Kind::number || text.find_first_of("xX") != std::string::npos)
        return std::nullopt;
    std::istringstream digits(text.substr(0, text.size() - suffix_length));
    digits.imbue(std::locale::classic());
    Real value = 0;
    // libc++ reads a denormal rightly, but calls that a failure.
    const bool read = digits >> value || std::fpclassify(value) == FP_SUBNORMAL;
    return read && digits.eof() ? std::optional(value) : std::nullopt;
}

}  // namespace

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

std::string f64_of(std::string_view words) { return concat("f64(fragpu_f64_box(", words, "))"); }

std::string exact_f64(double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    return f64_of(concat("uvec2(", static_cast<std::uint32_t>(bits), "u, ", bits >> 32U, "u)"));
}

std::optional<double> double_value(const Token& token) {
    const bool has_suffix = token.text.ends_with("lf") || token.text.ends_with("LF");
    return has_suffix ? decimal_value<double>(token, 2) : std::nullopt;
}

std::optional<double> written_value(const Token& token) {
    if (const auto value = double_value(token)) return value;
    if (token.text.find_first_of(".eE") == std::string::npos) return std::nullopt;
    if (token.text.ends_with('f') || token.text.ends_with('F')) return decimal_value<float>(token, 1);
    return decimal_value<double>(token, 0);
}

}  // namespace fragpu::kernel

#include "kernel/double_literal.hpp"

#include <bit>
#include <cstdint>
#include <locale>
#include <sstream>

namespace fragpu::kernel {

std::string exact_double(double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    return concat("packDouble2x32(uvec2(", bits & 0xFFFFFFFFU, "u, ", bits >> 32U, "u))");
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

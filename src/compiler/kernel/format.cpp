#include "compiler/kernel/format.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

#include "compiler/ir/evaluate.hpp"

namespace fragpu::compiler {
namespace {

constexpr std::size_t max_format_length = 1024;

std::string unescaped(const Source& source, const Token& string) {
    std::string text;
    for (std::size_t at = 1; at + 1 < string.text.size(); ++at) {
        if (string.text[at] != '\\') {
            text += string.text[at];
            continue;
        }
        const std::size_t escape = std::string_view("ntr\\\"'").find(string.text[++at]);
        if (escape == std::string_view::npos)
            source.fail_at(string.offset + at - 1, R"(a string's escapes are \n, \t, \r, \\ and \")");
        text += "\n\t\r\\\"'"[escape];
    }
    return text;
}

/// Takes what follows a `%` off `rest`, and returns it without its length modifiers, or nothing if it is
/// malformed.
std::string take_conversion(std::string_view& rest) {
    const auto take = [&rest](std::string_view characters, std::size_t most) {
        const std::string_view run = rest.substr(0, std::min(rest.find_first_not_of(characters), most));
        rest.remove_prefix(run.size());
        return std::string(run);
    };
    std::string conversion = "%" + take("-+ #0", 5);
    conversion += take("0123456789", 2);
    if (!take(".", 1).empty()) conversion += "." + take("0123456789", 2);
    take("hl", 2);
    const std::string letter = take("diuoxXcfFeEgGaA", 1);
    return letter.empty() ? "" : conversion + letter;
}

template <class Number>
std::string formatted_number(const std::string& conversion, Number number) {
    std::array<char, 1400> text{};  // The largest double has 309 digits, and a precision adds 999.
    const int length = std::snprintf(text.data(), text.size(), conversion.c_str(), number);
    return {text.data(), static_cast<std::size_t>(std::max(length, 0))};
}

/// With a full stop, whatever the process's locale has in its place.
std::string formatted_real(const std::string& conversion, double real) {
    const std::string point = formatted_number("%#.0f", 0.0).substr(1);
    std::string text = formatted_number(conversion, real);
    if (const std::size_t at = text.find(point); at != std::string::npos) text.replace(at, point.size(), ".");
    return text;
}

bool is_wide(const Format::Field& field) {
    return field.type == ir::Type::f64 || field.type == ir::Type::u64;
}

std::string formatted_field(const Format::Field& field, std::uint64_t bits) {
    std::string conversion = field.conversion;
    if (field.takes_reals()) return formatted_real(conversion, ir::real_value(field.type, bits));
    if (!is_wide(field) || conversion.back() == 'c')
        return formatted_number(conversion, static_cast<std::uint32_t>(bits));
    return formatted_number(conversion.insert(conversion.size() - 1, "ll"),
                            static_cast<unsigned long long>(bits));
}

}  // namespace

bool Format::Field::takes_reals() const {
    return std::string_view("diuoxXc").find(conversion.back()) == std::string_view::npos;
}

std::size_t Format::words() const {
    std::size_t count = 0;
    for (const Field& field : fields) count += field.count * (is_wide(field) ? 2 : 1);
    return count;
}

Format read_format(const Source& source, TokenSpan strings) {
    std::string text;
    for (const Token& string : strings) text += unescaped(source, string);
    if (text.size() > max_format_length)
        source.fail_at(Errc::limit_exceeded, strings[0].offset, "a format has at most ", max_format_length,
                       " bytes");
    Format format;
    for (std::string_view rest = text; !rest.empty();) {
        const bool starts_field = rest[0] == '%' && !rest.starts_with("%%");
        if (!starts_field) format.end += rest[0];
        rest.remove_prefix(rest.starts_with("%%") ? 2 : 1);
        if (!starts_field) continue;
        format.fields.push_back({std::exchange(format.end, {}), take_conversion(rest)});
        if (format.fields.back().conversion.empty()) {
            source.fail_at(strings[0].offset, "field ", format.fields.size(),
                           " of this format is not one for numbers, such as %d, %u, %x, %g or %8.3f");
        }
    }
    return format;
}

std::string formatted(const Format& format, std::span<const std::uint32_t> words) {
    std::string text;
    auto next = words.begin();
    for (const Format::Field& field : format.fields) {
        text += field.before;
        for (std::size_t at = 0; at < field.count; ++at) {
            std::uint64_t bits = *next++;
            if (is_wide(field)) bits |= std::uint64_t{*next++} << 32U;
            append(text, at > 0 ? ", " : "", formatted_field(field, bits));
        }
    }
    return text + format.end;
}

}  // namespace fragpu::compiler

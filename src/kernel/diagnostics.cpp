#include "kernel/diagnostics.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include "kernel/f64_guards.hpp"
#include "kernel/names.hpp"

namespace fragpu::kernel {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view no_reason = "the driver refused the shader and gave no reason";

bool contains(std::string_view text, std::string_view part) { return text.find(part) != npos; }

std::string_view after(std::string_view text, std::string_view part) {
    const std::size_t at = text.find(part);
    return at == npos ? text : text.substr(at + part.size());
}

/// Mesa writes "0:12(5): error: ...", NVIDIA "0(12) : error C1008: ...", others "ERROR: 0:12: ...".
LogEntry parse_entry(std::string_view text) {
    LogEntry entry;
    if (text.starts_with("ERROR: ")) text = after(text, " ");
    if (text.starts_with("0:") || text.starts_with("0(")) {
        std::from_chars(text.data() + 2, text.data() + text.size(), entry.line);
        text = after(text, ": ");
    }
    if (text.starts_with("error") || text.starts_with("preprocessor error")) text = after(text, ": ");
    entry.message = text.substr(0, text.find("; candidates are"));
    if (const std::size_t at = entry.message.find("' : syntax error"); at != npos)
        entry.message = "syntax error, unexpected " + entry.message.substr(0, at + 1);
    if (entry.message.empty()) entry.message = no_reason;
    std::ranges::replace(entry.message, '`', '\'');
    return entry;
}

std::string_view leading_name(std::string_view text) {
    return text.substr(
        0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"));
}

/// The first name that the message quotes, or nothing.
std::string_view quoted_name(std::string_view message) {
    const std::size_t quote = message.find_first_of("'\"");
    if (quote == npos) return {};
    const std::string_view rest = message.substr(quote + 1);
    return leading_name(rest);
}

/// Undoes names::escaped() throughout a message.
std::string unescaped(std::string_view message) {
    std::string text;
    for (std::size_t at = 0; (at = message.find(names::renamed)) != npos;) {
        text += message.substr(0, at);
        message.remove_prefix(at + names::renamed.size());
        const std::string_view name = leading_name(message);
        for (std::size_t k = 0; k < name.size(); ++k) {
            if (name.substr(k, 2) != "0_") text += name[k];
        }
        message.remove_prefix(name.size());
    }
    return text.append(message);
}

bool says_undeclared(std::string_view message) {
    return contains(message, "undeclared") || contains(message, "undefined variable") ||
           contains(message, "no function with name");
}

/// Whether the mistake comes before any question of types.
bool is_of_wording(std::string_view message) {
    return says_undeclared(message) || contains(message, "syntax error");
}

bool is_too_deep(std::string_view message) { return contains(message, "Expression too complex"); }

/// For the misuses of f64 that only the driver finds, such as `z.re + z.im` or `f64 x = 1.0`.
std::string_view f64_advice(const Kernel& kernel, std::string_view message) {
    const bool has_f64 = contains(kernel.helper_code, names::f64_words);
    const bool of_types = contains(message, "operand") || contains(message, "f64") ||
                          contains(message, "incompatible type") || contains(message, "for structs");
    if (!has_f64 || !of_types || says_undeclared(message)) return "";
    return "; an f64 has no operators or implicit conversions, but functions such as f64_add, f64_lt and "
           "to_f64";
}

/// Their constant forms refuse other types by an '&', which the user did not write.
bool is_division_of_other_types(const Token& blamed, std::string_view message) {
    return blamed.text.starts_with(concat(names::constant_helper, 'i')) && contains(message, "'&'");
}

/// ANGLE says the same of a function that does not exist as of one that is given the wrong arguments.
bool calls_unknown_function(const Kernel& kernel, std::string_view message) {
    const std::string_view name = quoted_name(message);
    if (!contains(message, "no matching overloaded function") || is_built_in_function(name) ||
        name.starts_with(names::helper))
        return false;
    const auto declares = [name](const Token& type, const Token& next) {
        return next == name && (type.is_name() || type == "]") && type != "return" && type != "else";
    };
    return std::adjacent_find(kernel.body.begin(), kernel.body.end(), declares) == kernel.body.end();
}

std::string in_users_terms(const Kernel& kernel, std::string message) {
    if (is_too_deep(message))
        return "an expression chains over about 250 operators, which WebGL refuses; split it";
    if (contains(message, "fragpu_index")) return "an index must be an int or a uint";
    if (contains(message, "fragpu_extent")) return "an axis must be an int";
    const bool is_undeclared = says_undeclared(message) || calls_unknown_function(kernel, message);
    message = unescaped(message);
    for (const std::string_view prefix : {names::helper, names::constant_helper}) {
        for (std::size_t at = 0; (at = message.find(prefix, at)) != npos;) message.erase(at, prefix.size());
    }
    const std::string_view name = quoted_name(message);
    if (name.empty() || !is_undeclared) return message;

    const auto parameter = std::ranges::find(kernel.parameters, name, &Parameter::name);
    if (parameter != kernel.parameters.end() && parameter->is_array()) {
        return concat("'", name, "' is an array parameter: read it as ", name,
                      parameter->rank == 1 ? "(i)" : "(i, j, ...)");
    }
    return concat("'", name, "' is not declared");
}

/// Drivers report a token near the mistake; the name that they quote is the mistake itself.
std::optional<std::size_t> nearest_token(const Tokens& tokens, std::string_view name, std::size_t from,
                                         std::size_t reach) {
    for (std::size_t distance = 0; distance <= reach && !name.empty(); ++distance) {
        for (const std::size_t at : {from - distance, from + distance}) {
            if (at < tokens.size() && tokens[at] == name) return at;
        }
    }
    return std::nullopt;
}

}  // namespace

LogEntry first_error(std::string_view log) {
    for (std::string_view rest = log; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        // The first of the two words decides, as the message can quote a user's name that holds the other.
        const std::size_t warning = line.starts_with("WARNING") ? 0 : line.find(": warning");
        if (std::min(line.find("error"), line.find("ERROR")) < warning) return parse_entry(line);
        rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    }
    return {0, std::string(log.empty() ? no_reason : log)};
}

bool is_independent_of_constants(const LogEntry& error) {
    return is_of_wording(error.message) || contains(error.message, "numeric");
}

Errc code_of(const LogEntry& error) {
    return is_too_deep(error.message) ? Errc::limit_exceeded : Errc::compile_failed;
}

std::string explain(const Kernel& kernel, const Listing& listing, const LogEntry& error) {
    std::string advice(f64_advice(kernel, error.message));
    const bool mixes_types = contains(error.message, "implicitly convert operands") ||
                             contains(error.message, "wrong operand types") ||
                             contains(error.message, "implicit cast");
    if (advice.empty() && kernel.dialect.es && mixes_types)
        advice = "; GL ES converts no number by itself, so write 2.0 or float(i) beside a float";
    const std::string message = in_users_terms(kernel, error.message) + advice;
    const Listing::Origin origin = listing.origin(error.line);
    if (origin.kind == Listing::Origin::Kind::parameter) {
        return kernel.parameter_source.report(kernel.parameters[origin.index].offset, message);
    }
    constexpr std::size_t nearby = 40;
    const bool located = origin.kind == Listing::Origin::Kind::token;
    if (located && !is_of_wording(error.message) && !is_too_deep(error.message)) {
        const std::string_view misuse = f64_guard_message(kernel.body, origin.index);
        if (!misuse.empty()) return kernel.source.report(kernel.body[origin.index].offset, misuse);
    }
    if (located && is_division_of_other_types(kernel.body[origin.index], error.message))
        return kernel.source.report(kernel.body[origin.index].offset,
                                    "idiv, irem and imod take an int or an ivec");
    const std::size_t reach = located ? (contains(message, "syntax error") ? 0 : nearby) : kernel.body.size();
    if (const auto named = nearest_token(kernel.body, quoted_name(error.message), origin.index, reach)) {
        return kernel.source.report(kernel.body[*named].offset, message);
    }
    return kernel.source.report(located ? kernel.body[origin.index].offset : kernel.signature.offset,
                                message);
}

}  // namespace fragpu::kernel

#include "cli/argument.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdlib>

#include <fragpu/shape.hpp>

#include "formats/text.hpp"
#include "support/characters.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

using Form = Argument::Form;

using formats::trimmed;

bool is_whole(std::string_view number) {
    const bool hex = number.find_first_of("xX") != std::string_view::npos;
    return number.find_first_not_of(hex ? "+-0123456789abcdefABCDEFxX" : "+-0123456789") ==
           std::string_view::npos;
}

/// Leaves the argument a file unless its whole value is numbers, or truth values.
void parse_value(Argument& argument) {
    const std::vector<std::string> parts = split(argument.value, ",");
    std::vector<double> numbers;
    Form form = Form::truth;
    for (const std::string& part : parts) {
        const bool truth = part == "true" || part == "True";
        if (truth || part == "false" || part == "False") {
            if (form != Form::truth) return;
            numbers.push_back(truth ? 1 : 0);
            continue;
        }
        if (form == Form::truth && !numbers.empty()) return;
        char* end = nullptr;
        errno = 0;
        numbers.push_back(std::strtod(part.c_str(), &end));
        if (part.empty() || *end != '\0') return;
        if (errno == ERANGE && std::isinf(numbers.back())) fail(Errc::bad_argument, part, " is too large");
        form = std::max(form, is_whole(part) ? Form::whole : Form::real);
    }
    if (numbers.size() > 4) {
        fail(Errc::bad_argument, "a vector has at most 4 components; put more in a .npy file");
    }
    argument.form = form;
    argument.numbers = std::move(numbers);
}

void apply_prefix(const std::string& prefix, Argument& argument) {
    const std::optional<ElementType> type = type_named(prefix);
    if (type) {
        if (argument.type) fail(Errc::bad_argument, "it has two types");
        argument.type = type;
    } else if (prefix == "wrap" || prefix == "clamp" || prefix == "const") {
        if (!argument.qualifier.empty())
            fail(Errc::bad_argument, "give only one of wrap:, clamp: and const:");
        argument.qualifier = prefix;
    } else {
        fail(Errc::bad_argument, "'", prefix, "' is not a prefix; there are wrap, clamp, const and a type (",
             type_names, ")");
    }

    if (argument.is_array()) {
        if (prefix == "const") fail(Errc::bad_argument, "const: is for numbers, not arrays");
    } else if (prefix == "wrap" || prefix == "clamp" || prefix == "uint8" || prefix == "rgba8") {
        fail(Errc::bad_argument, prefix, ": is for arrays, not numbers");
    } else if (type && components_in(*type) > 1 && components_in(*type) != argument.numbers.size()) {
        fail(Errc::bad_argument, "a ", prefix, " has ", components_in(*type), " components");
    }
}

void check_brackets(const Argument& argument) {
    if (!argument.brackets.empty() && !argument.is_array())
        fail(Errc::bad_argument, "brackets are for arrays, not numbers");
    for (std::string_view rest = argument.brackets; !rest.empty();) {
        const std::size_t close = rest.find(']');
        if (rest[0] != '[' || close == std::string_view::npos ||
            !std::ranges::all_of(rest.substr(1, close - 1), is_word))
            fail(Errc::bad_argument,
                 "each pair of brackets holds a name, a number or nothing, as in x[m][3]");
        rest.remove_prefix(close + 1);
    }
}

Argument parse_argument(std::string_view word, Typing typing) {
    const std::size_t equals = word.find('=');
    if (equals == std::string_view::npos) {
        fail(Errc::bad_argument, "expected NAME=VALUE, such as a=2.0 or x=x.npy; an expression with spaces ",
             "needs quotes");
    }
    std::vector<std::string> prefixes = split(word.substr(0, equals), ":");
    Argument argument;
    argument.name = prefixes.back().substr(0, prefixes.back().find('['));
    argument.brackets = prefixes.back().substr(argument.name.size());
    prefixes.pop_back();
    argument.value = word.substr(equals + 1);
    if (!is_name(argument.name)) {
        fail(Errc::bad_argument, "a name has letters, digits and underscores, and starts with no digit");
    }
    if (argument.value.empty()) fail(Errc::bad_argument, "the value is missing");
    if (typing == Typing::by_value) parse_value(argument);
    check_brackets(argument);
    for (const std::string& prefix : prefixes) apply_prefix(prefix, argument);
    return argument;
}

}  // namespace

std::vector<std::string> split(std::string_view text, std::string_view separators) {
    std::vector<std::string> parts;
    while (true) {
        const std::size_t end = text.find_first_of(separators);
        parts.emplace_back(trimmed(text.substr(0, end)));
        if (end == std::string_view::npos) return parts;
        text.remove_prefix(end + 1);
    }
}

bool is_name(std::string_view text) {
    return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, is_word);
}

std::vector<Argument> parse_arguments(const std::vector<std::string>& words, Typing typing) {
    std::vector<Argument> arguments;
    for (const std::string& word : words) {
        try {
            Argument argument = parse_argument(word, typing);
            if (std::ranges::count(arguments, argument.name, &Argument::name) > 0) {
                fail(Errc::bad_argument, "'", argument.name, "' is given twice");
            }
            arguments.push_back(std::move(argument));
        } catch (const Error& error) {
            fail(error.code(), "argument '", word, "': ", error.what());
        }
    }
    return arguments;
}

Extents parse_extents(std::string_view text, std::string_view flag) {
    std::string_view list = trimmed(text, " ()");
    if (list.ends_with(',')) list.remove_suffix(1);
    Extents extents;
    for (const std::string& part : split(list, ",x")) {
        const char* const last = part.data() + part.size();
        const auto [end, error] = std::from_chars(part.data(), last, extents.emplace_back());
        // 1,000,000 would otherwise pass for three axes, two of them empty.
        const bool grouped = part.size() > 1 && part[0] == '0';
        if (error != std::errc() || end != last || grouped) {
            fail(Errc::bad_argument, flag, " '", text, "' is not a list of extents, such as 1000 or 480,640");
        }
    }
    return extents;
}

Extents parse_shape(std::string_view text, std::string_view flag) {
    Extents extents = parse_extents(text, flag);
    try {
        static_cast<void>(Shape(extents));
    } catch (const Error& error) {
        fail(error.code(), flag, " '", text, "': ", error.what());
    }
    return extents;
}

}  // namespace fragpu::cli

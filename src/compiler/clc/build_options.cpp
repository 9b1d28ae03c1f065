#include "compiler/clc/build_options.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "compiler/clc/front_end.hpp"
#include "support/characters.hpp"
#include "support/fail.hpp"

namespace fragpu::compiler::clc {
namespace {

constexpr std::string_view option_blanks = " \t\n\r\v\f";

/// Takes the quoted part that starts `rest`, and returns what it adds to its word.
std::string take_quoted_option(std::string_view& rest) {
    const char quote = rest[0];
    std::string inside;
    std::size_t at = 1;
    for (; at < rest.size() && rest[at] != quote; ++at) {
        const bool escapes = rest[at] == '\\' && at + 1 < rest.size();
        if (escapes && (quote == '\'' || rest[at + 1] != '"')) inside += '\\';
        inside += rest[escapes ? ++at : at];
    }
    if (at == rest.size()) fail(Errc::bad_argument, "a quote in the build options is never closed: ", rest);
    rest.remove_prefix(at + 1);
    return inside;
}

/// Takes the next word, which is empty at the end.
std::string take_option_word(std::string_view& rest) {
    rest.remove_prefix(std::min(rest.find_first_not_of(option_blanks), rest.size()));
    std::string word;
    while (!rest.empty() && option_blanks.find(rest[0]) == std::string_view::npos) {
        if (rest[0] == '"') {
            word += take_quoted_option(rest);
        } else if (rest[0] == '\'') {
            const std::string inside = take_quoted_option(rest);
            const bool is_in_value = word.find('=') != std::string::npos;
            const bool is_character = is_in_value && (inside.size() == 1 || inside.starts_with('\\'));
            word += is_character ? concat('\'', inside, '\'') : inside;
        } else {
            // Any other backslash stays, as in a path on Windows.
            if (rest.starts_with("\\\"") || rest.starts_with("\\'") || rest.starts_with("\\ "))
                rest.remove_prefix(1);
            word += rest[0];
            rest.remove_prefix(1);
        }
    }
    return word;
}

/// From NAME, NAME=VALUE or NAME(PARAMETERS)=VALUE.
std::string definition_of_option(std::string word) {
    const auto name_end = std::find_if_not(word.begin(), word.end(), is_word);
    if (name_end == word.begin() || is_digit(word[0]) ||
        (name_end != word.end() && *name_end != '=' && *name_end != '(' && *name_end != ' ')) {
        fail(Errc::bad_argument, "the build option -D takes NAME or NAME=VALUE, not '", word, "'");
    }
    std::replace_if(
        word.begin(), word.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
    const std::size_t equals = word.find('=');
    if (equals == std::string::npos) return word + " 1";
    word[equals] = ' ';
    return word;
}

int version_of_option(std::string_view name) {
    if (name == "CL1.0") return 100;
    if (name == "CL1.1") return 110;
    if (name == "CL1.2") return 120;
    fail(Errc::bad_argument, "the build option -cl-std takes CL1.1 or CL1.2, not '", name, "'");
}

bool changes_nothing(std::string_view option) {
    static constexpr std::array<std::string_view, 8> options = {
        "-cl-denorms-are-zero", "-cl-finite-math-only",         "-cl-kernel-arg-info",
        "-cl-mad-enable",       "-cl-no-signed-zeros",          "-cl-opt-disable",
        "-cl-strict-aliasing",  "-cl-unsafe-math-optimizations"};
    return std::ranges::find(options, option) != options.end();
}

}  // namespace

BuildOptions read_build_options(std::string_view text) {
    BuildOptions options;
    bool hides_warnings = false;
    while (text.find_first_not_of(option_blanks) != std::string_view::npos) {
        const std::string word = take_option_word(text);
        const auto value = [&] { return word.size() > 2 ? word.substr(2) : take_option_word(text); };
        if (word.starts_with("-D")) {
            options.definitions.push_back(definition_of_option(value()));
        } else if (word.starts_with("-I")) {
            if (options.folders.emplace_back(value()).empty())
                fail(Errc::bad_argument, "the build option -I needs a folder");
        } else if (word.starts_with("-cl-std=")) {
            options.version = version_of_option(word.substr(word.find('=') + 1));
        } else if (word == "-cl-fast-relaxed-math") {
            options.has_fast_math = true;
        } else if (word == "-cl-single-precision-constant") {
            options.has_single_constants = true;
        } else if (word == "-cl-fp32-correctly-rounded-divide-sqrt") {
            options.needs_rounded_division = true;
        } else if (word == "-Werror") {
            options.refuses_warnings = true;
        } else if (word == "-w") {
            hides_warnings = true;
        } else if (!word.empty() && !changes_nothing(word)) {
            fail(Errc::bad_argument, "'", word, "' is not a build option of OpenCL 1.2");
        }
    }
    options.refuses_warnings = options.refuses_warnings && !hides_warnings;
    return options;
}

void check_options(std::string_view options) { read_build_options(options); }

}  // namespace fragpu::compiler::clc

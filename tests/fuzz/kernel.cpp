// A kernel either gives an error that points into it, or a shader. The shader's brackets balance, and laying
// its tokens out for reading neither merges nor splits any.
#include "kernel/kernel.hpp"

#include "fuzz/target.hpp"
#include "kernel/generate.hpp"
#include "kernel/variable_sizes.hpp"

namespace fragpu::fuzz {
namespace {

using Style = kernel::Listing::Style;

constexpr std::string_view parameters =
    "float a[], wrap int b[][], clamp rgba8 c[][][], uint8 in[], vec2 p, float step, const int k";

/// Splits names at their underscores, as one that was escaped can be too long for the tokenizer.
std::string shortened(std::string_view line) {
    std::string text;
    for (const char c : line) {
        append(text, c == '_' ? " " : "", c);
        if (text.ends_with("fragpu _user _")) text += ' ';
    }
    return text;
}

/// The tokens of the lines that stand for the user's code.
std::vector<std::string> users_tokens(const kernel::Listing& listing) {
    std::string text;
    std::string_view rest = listing.text();
    for (std::size_t number = 1; !rest.empty(); ++number) {
        const std::string_view line = rest.substr(0, rest.find('\n') + 1);
        if (listing.origin(number).kind == kernel::Listing::Origin::Kind::token) text += shortened(line);
        rest.remove_prefix(line.size());
    }
    std::vector<std::string> tokens;
    for (kernel::Token& token : tokenize(kernel::Source("shader", text, Errc::compile_failed, text.size())))
        tokens.push_back(std::move(token.text));
    return tokens;
}

void check_shader(const kernel::Kernel& analysed) {
    const kernel::Variant variant = likely_variant(analysed, {}, 4);
    const kernel::Listing readable = generate(analysed, variant).main;
    const std::vector<std::string> tokens = users_tokens(readable);
    require(tokens == users_tokens(generate(analysed, variant, Style::token_a_line).main),
            "both layouts have the same tokens", readable.text());
    for (const auto& [open, close] : {std::pair("(", ")"), std::pair("[", "]"), std::pair("{", "}")}) {
        require(std::ranges::count(tokens, open) == std::ranges::count(tokens, close), "brackets balance",
                readable.text());
    }
    require(std::ranges::count(tokens, "#") == 0, "no directive reaches the driver", readable.text());
    for (const kernel::Token& token : analysed.body)
        require(token.offset < analysed.source.text().size(), "each token has a place in the source");
}

}  // namespace

void check(std::string_view input) {
    const kernel::Dialect es{.es = true, .version = 300};
    const kernel::Dialect desktop{false, 450, true, true, true};
    const auto analyse = [&] {
        kernel::Kernel analysed =
            kernel::analyse(parameters, input, {}, input.size() % 2 == 0 ? es : desktop);
        check_variable_sizes(analysed, likely_variant(analysed, {}, 4));
        return analysed;
    };
    const auto analysed = attempt(analyse, [](const Error& error) {
        require_code(error, {Errc::compile_failed, Errc::limit_exceeded, Errc::unsupported});
        require_place(error, "kernel");
    });
    if (analysed) check_shader(*analysed);
}

}  // namespace fragpu::fuzz

#include "kernel/spelling.hpp"

#include "kernel/names.hpp"
#include "kernel/words.hpp"

namespace fragpu::kernel {

Spelling::Spelling(const Code& code) : code_(code) {
    const Tokens& tokens = code.tokens();
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        if (tokens[at - 1] == "struct") structs_.insert(tokens[at].text);
    }
    for (const Code::Declaration& declaration : code.declarations()) {
        // In a definition or a prototype, the first bracket follows a type and a name.
        for (std::size_t at = declaration.begin + 1; at < declaration.end && tokens[at] != "="; ++at) {
            if (code.is_call(at)) functions_.try_emplace({tokens[at].text, code.argument_count(at)}, at);
            if (tokens[at] == "(" || tokens[at] == "{") break;
            if (tokens[at] == "[") at = code.partner(at);
        }
    }
}

std::string Spelling::of(std::size_t at) const {
    const Tokens& tokens = code_.tokens();
    const Token& token = tokens[at];
    const std::string& name = token.text;
    const auto refuse = [&](std::string_view why) {
        code_.source().fail_at(token.offset, "'", name, "' ", why);
    };
    const Token none;
    const Token& before = at > 0 ? tokens[at - 1] : none;
    const Token& after = at + 1 < tokens.size() ? tokens[at + 1] : none;

    if (is_keyword(name)) {
        if (before == "struct" || before == "void" || is_type(before.text))
            refuse("is a keyword, so it cannot be a name");
        return name;
    }
    if (name == "gpu" && before == "struct") refuse("names the kernel's function");
    const bool derivative = is_derivative(name) && after == "(" && !is_users_function(at);
    if (name.starts_with("gl_") || (derivative && !structs_.contains(name)))
        refuse("has no meaning in a kernel; use the indices of 'gpu'");
    if (structs_.contains(name)) return names::of(name);

    if (is_reserved(name)) {
        // A name before a word is a type or a qualifier, unless it lacks a ';', which the driver reports.
        const bool starts = before.kind != Token::Kind::punctuation || before == ";" || before == "{" ||
                            before == "}" || before == "(" || before == ",";
        const bool qualifies = after.is_name() && starts && before != "return" && !is_type(before.text);
        if (qualifies && name == "precise") return name;
        if (qualifies) refuse("is not a type or a qualifier that a kernel can use");
        return names::escaped(name);
    }
    // Drivers differ on a function with a built-in's name: ES refuses it, and Mesa hides the built-in.
    return after != "(" || is_users_function(at) ? names::of(name) : name;
}

bool Spelling::is_users_function(std::size_t at) const {
    if (!code_.is_call(at)) return false;
    const auto declared = functions_.find({code_.tokens()[at].text, code_.argument_count(at)});
    return declared != functions_.end() && declared->second <= at;
}

}  // namespace fragpu::kernel

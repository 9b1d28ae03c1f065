#include "kernel/preprocessor.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "kernel/condition.hpp"
#include "kernel/macros.hpp"

namespace fragpu::kernel {
namespace {

class Preprocessor {
public:
    Preprocessor(Source& source, const Dialect& dialect) : source_(source), macros_(source) {
        macros_.define("__VERSION__", dialect.version);
        macros_.define("GL_FRAGMENT_PRECISION_HIGH", 1);
        if (dialect.es) macros_.define("GL_ES", 1);
        if (dialect.doubles) macros_.define("GL_ARB_gpu_shader_fp64", 1);
    }

    Tokens run(TokenSpan tokens) {
        const auto starts_line = [](const Token& token) { return token.starts_line; };
        const auto starts_directive = [](const Token& token) { return token.starts_line && token == "#"; };
        Tokens output;
        for (auto at = tokens.begin(); at != tokens.end();) {
            const auto hash = std::find_if(at, tokens.end(), starts_directive);
            if (active()) std::ranges::move(macros_.expand({at, hash}), std::back_inserter(output));
            if (hash == tokens.end()) break;
            at = std::find_if(hash + 1, tokens.end(), starts_line);
            if (at != hash + 1) directive(hash[1], {hash + 2, at});
        }
        if (!conditionals_.empty()) source_.fail_at(conditionals_.back().offset, "this #if has no #endif");
        return output;
    }

private:
    struct Conditional {
        std::size_t offset;
        bool active;   // The current branch is kept.
        bool decided;  // No later branch can be.
        bool has_else;
    };

    bool active() const { return conditionals_.empty() || conditionals_.back().active; }

    void directive(const Token& name, TokenSpan rest) {
        if (name == "if" || name == "ifdef" || name == "ifndef") {
            const bool kept = active() && holds(name, rest);
            conditionals_.push_back({name.offset, kept, kept || !active(), false});
        } else if (name == "elif" || name == "else" || name == "endif") {
            continue_conditional(name, rest);
        } else if (active()) {
            carry_out(name, rest);
        }
    }

    void continue_conditional(const Token& name, TokenSpan rest) {
        if (conditionals_.empty()) source_.fail_at(name.offset, "this #", name.text, " has no #if");
        if (name == "endif") return conditionals_.pop_back();
        Conditional& open = conditionals_.back();
        if (open.has_else) source_.fail_at(name.offset, "this #", name.text, " comes after the #else");
        if (name == "else" && !rest.empty())
            source_.fail_at(rest[0].offset, "#else takes nothing; use #elif");
        open.has_else = name == "else";
        open.active = !open.decided && (open.has_else || holds(name, rest));
        open.decided = open.decided || open.active;
    }

    bool holds(const Token& name, TokenSpan rest) {
        if (name == "if" || name == "elif") return evaluate_condition(source_, name, rest, macros_);
        if (rest.size() > 1) source_.fail_at(rest[1].offset, '#', name.text, " takes one name");
        return macros_.defines(macro_name(name, rest)) == (name == "ifdef");
    }

    void carry_out(const Token& name, TokenSpan rest) {
        if (name == "define") {
            macro_name(name, rest);
            macros_.define(rest);
        } else if (name == "undef") {
            macros_.undefine(macro_name(name, rest));
        } else if (name == "line") {
            const auto number = rest.empty() ? std::nullopt : integer_value(rest[0]);
            if (!number) source_.fail_at(name.offset, "#line needs a number");
            source_.renumber(rest.back().offset, static_cast<std::size_t>(*number));
        } else if (name == "error") {
            source_.fail_at(name.offset, "the kernel stopped at its own #error");
        } else if (name == "version" || name == "extension") {
            source_.fail_at(name.offset, "a kernel has no #", name.text,
                            ": fragpu writes it for each driver");
        } else if (name != "pragma") {
            refuse_strays(source_, {&name, 1});
            source_.fail_at(name.offset, "GLSL has no #", name.text);
        }
    }

    const std::string& macro_name(const Token& name, TokenSpan rest) const {
        if (rest.empty() || !rest[0].is_name()) source_.fail_at(name.offset, '#', name.text, " needs a name");
        return rest[0].text;
    }

    Source& source_;
    Macros macros_;
    std::vector<Conditional> conditionals_;
};

}  // namespace

Tokens preprocess(Source& source, const Dialect& dialect) {
    Tokens tokens = Preprocessor(source, dialect).run(tokenize(source));
    refuse_strays(source, tokens);
    return tokens;
}

}  // namespace fragpu::kernel

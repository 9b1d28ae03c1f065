#include "compiler/syntax/preprocessor.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "compiler/syntax/condition.hpp"
#include "compiler/syntax/macros.hpp"

namespace fragpu::compiler {
namespace {

class Preprocessor {
public:
    Preprocessor(Source& source, const Target& target, const Include& include)
        : source_(source), include_(include), macros_(source) {
        macros_.define("__VERSION__", target.version);
        macros_.define("__LINE__", 0);  // Its value is filled in at each use.
        macros_.define("__FILE__", 0);
        macros_.define("GL_FRAGMENT_PRECISION_HIGH", 1);
        if (target.es) macros_.define("GL_ES", 1);
        if (target.doubles) macros_.define("GL_ARB_gpu_shader_fp64", 1);
    }

    Tokens run() {
        read_file(0);
        return std::move(output_);
    }

private:
    struct Conditional {
        std::size_t offset;
        bool active;   // The current branch is kept.
        bool decided;  // No later branch can be.
        bool has_else;
    };

    void read_file(std::size_t start) {
        const auto starts_line = [](const Token& token) { return token.starts_line; };
        const auto starts_directive = [](const Token& token) { return token.starts_line && token == "#"; };
        const Tokens file = tokenize(source_, start);
        const TokenSpan tokens = file;
        std::vector<Conditional> outer = std::exchange(conditionals_, {});
        for (auto at = tokens.begin(); at != tokens.end();) {
            const auto hash = std::find_if(at, tokens.end(), starts_directive);
            if (active()) std::ranges::move(macros_.expand({at, hash}), std::back_inserter(output_));
            if (hash == tokens.end()) break;
            at = std::find_if(hash + 1, tokens.end(), starts_line);
            if (at != hash + 1) directive(hash[1], {hash + 2, at});
        }
        if (!conditionals_.empty()) source_.fail_at(conditionals_.back().offset, "this #if has no #endif");
        conditionals_ = std::move(outer);
    }

    void include(const Token& directive, TokenSpan rest) {
        constexpr std::size_t max_depth = 32;
        if (rest.size() == 5 && rest[1] == "math" && rest[3] == "h") return;  // Its functions are built in.
        if (rest.size() != 1 || rest[0].kind != Token::Kind::string)
            source_.fail_at(directive.offset,
                            "#include needs a name in quotes, as in #include \"noise.glsl\"");
        const Token& quoted = rest[0];
        const std::string name = quoted.text.substr(1, quoted.text.size() - 2);
        if (included_once_.contains(name)) return;
        if (!include_)
            source_.fail_at(quoted.offset, "#include needs ProgramOptions::include, to find the text");
        if (open_files_.size() == max_depth) {
            source_.fail_at(Errc::limit_exceeded, quoted.offset, "files are included more than ", max_depth,
                            " deep; one that includes itself needs #pragma once");
        }
        const std::optional<std::string> text = include_(name);
        if (!text) source_.fail_at(quoted.offset, "there is no file ", quoted.text, " to include");
        open_files_.push_back(name);
        read_file(source_.add(name, *text));
        open_files_.pop_back();
    }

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
        } else if (name == "include") {
            include(name, rest);
        } else if (name == "pragma") {
            if (!rest.empty() && rest[0] == "once" && !open_files_.empty())
                included_once_.insert(open_files_.back());
        } else if (name == "error") {
            source_.fail_at(name.offset, "the kernel stopped at its own #error");
        } else if (name == "version" || name == "extension") {
            source_.fail_at(name.offset, "a kernel has no #", name.text,
                            ": fragpu writes it for each driver");
        } else {
            refuse_strays(source_, {&name, 1});
            source_.fail_at(name.offset, "GLSL has no #", name.text);
        }
    }

    const std::string& macro_name(const Token& name, TokenSpan rest) const {
        if (rest.empty() || !rest[0].is_name()) source_.fail_at(name.offset, '#', name.text, " needs a name");
        return rest[0].text;
    }

    Source& source_;
    const Include& include_;
    Macros macros_;
    std::vector<Conditional> conditionals_;  // Of the file that is being read.
    std::vector<std::string> open_files_;
    std::set<std::string> included_once_;
    Tokens output_;
};

}  // namespace

Tokens preprocess(Source& source, const Target& target, const Include& include) {
    Tokens tokens = Preprocessor(source, target, include).run();
    refuse_strays(source, tokens);
    return tokens;
}

}  // namespace fragpu::compiler

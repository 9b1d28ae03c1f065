#include "compiler/syntax/preprocessor.hpp"

#include <set>

#include "compiler/syntax/directives.hpp"

namespace fragpu::compiler {
namespace {

class GlslDirectives final : public Directives {
public:
    GlslDirectives(Source& source, const Target& target, const Include& include)
        : Directives(source, Dialect::glsl), source_(source), include_(include) {
        macros().define("__VERSION__", target.version);
        macros().define("__LINE__", 0);  // Its value is filled in at each use.
        macros().define("__FILE__", 0);
        macros().define("GL_FRAGMENT_PRECISION_HIGH", 1);
        if (target.es) macros().define("GL_ES", 1);
        if (target.doubles) macros().define("GL_ARB_gpu_shader_fp64", 1);
    }

private:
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
        read(tokenize(source_, source_.add(name, *text)));
        open_files_.pop_back();
    }

    void carry_out(const Token& name, TokenSpan rest) override {
        if (name == "define") {
            if (define(name, rest))
                source_.fail_at(rest[0].offset, "'", rest[0].text, "' is already defined as something else");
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

    Source& source_;
    const Include& include_;
    std::vector<std::string> open_files_;
    std::set<std::string> included_once_;
};

}  // namespace

Tokens preprocess(Source& source, const Target& target, const Include& include) {
    GlslDirectives directives(source, target, include);
    directives.read(tokenize(source));
    return directives.finish();
}

}  // namespace fragpu::compiler

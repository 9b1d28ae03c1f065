#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "compiler/syntax/macros.hpp"
#include "compiler/syntax/token.hpp"

namespace fragpu::compiler {

/// What the preprocessors of GLSL and C share: it follows the conditionals, and expands the text that they
/// keep. Each language carries out its other directives.
class Directives {
public:
    Directives(const Directives&) = delete;
    Directives& operator=(const Directives&) = delete;
    virtual ~Directives() = default;

    /// Reads one file. It is called again for a file that this one includes.
    void read(TokenSpan file);

    /// All that was kept. Throws at a stray token.
    Tokens finish();

protected:
    Directives(const Source& source, Dialect dialect)
        : source_(source), dialect_(dialect), macros_(source, dialect) {}

    /// Gets each directive that is kept, other than the conditionals and `#undef`.
    virtual void carry_out(const Token& name, TokenSpan rest) = 0;

    /// May change the text between directives, once it is expanded.
    virtual void rewrite_text(Tokens& /*text*/) {}

    /// May change a condition, once it is expanded.
    virtual void rewrite_condition(Tokens& /*condition*/) {}

    /// Carries out a `#define`. Returns whether the macro had another meaning.
    bool define(const Token& directive, TokenSpan rest);

    Macros& macros() { return macros_; }

private:
    struct Conditional {
        std::size_t offset;
        bool active;   // The current branch is kept.
        bool decided;  // No later branch can be.
        bool has_else;
    };

    bool active() const { return conditionals_.empty() || conditionals_.back().active; }
    void expand_text();
    void directive(const Token& name, TokenSpan rest);
    void continue_conditional(const Token& name, TokenSpan rest);
    bool holds(const Token& name, TokenSpan rest);
    const std::string& macro_name(const Token& directive, TokenSpan rest) const;

    const Source& source_;
    Dialect dialect_;
    Macros macros_;
    std::vector<Conditional> conditionals_;  // Of the file that is being read.
    Tokens unexpanded_;
    Tokens output_;
};

}  // namespace fragpu::compiler

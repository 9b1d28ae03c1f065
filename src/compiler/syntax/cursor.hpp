#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "compiler/syntax/token.hpp"

namespace fragpu::compiler {

/// A parser's place in its tokens. Past the last there is an empty one.
class Cursor {
public:
    Cursor(const Source& source, TokenSpan tokens)
        : source_(source),
          tokens_(tokens),
          end_{.offset = tokens.empty() ? 0 : tokens.back().offset + tokens.back().text.size()} {}

    const Token& peek(std::size_t ahead = 0) const {
        return at_ + ahead < tokens_.size() ? tokens_[at_ + ahead] : end_;
    }

    bool at_end() const { return at_ >= tokens_.size(); }
    const Token& take() { return at_end() ? end_ : tokens_[at_++]; }

    bool accept(std::string_view text) {
        if (peek() != text) return false;
        ++at_;
        return true;
    }

    const Token& expect(std::string_view text) {
        if (peek() == text) return take();
        // What is missing from the end of a line is shown there.
        const bool follows = at_ > 0 && (peek().starts_line || at_end());
        const Token& last = tokens_[follows ? at_ - 1 : 0];
        source_.fail_at(follows ? last.offset + last.text.size() : peek().offset, "expected '", text, "'",
                        found());
    }

    /// `what` says what should be here.
    [[noreturn]] void refuse(std::string_view what) const {
        source_.fail_at(peek().offset, "expected ", what, found());
    }

    std::size_t place() const { return at_; }
    void go_to(std::size_t place) { at_ = place; }

private:
    std::string found() const {
        return at_end() ? ", but the text ends" : concat(" before '", peek().text, "'");
    }

    const Source& source_;
    TokenSpan tokens_;
    Token end_;
    std::size_t at_ = 0;
};

}  // namespace fragpu::compiler

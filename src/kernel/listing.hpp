#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/token.hpp"
#include "support/text.hpp"

namespace fragpu::kernel {

/// A shader's text, and for each of its lines the place in the user's text that it stands for.
class Listing {
public:
    struct Origin {
        enum class Kind { generated, parameter, token };

        Kind kind = Kind::generated;
        std::size_t index = 0;  ///< Of the parameter, or of the line's first token in the kernel's body.
    };

    enum class Style {
        readable,
        /// Drivers report lines reliably and columns not at all, so this makes a line a token,
        /// or a whole read of an array.
        token_a_line,
    };

    const std::string& text() const { return text_; }

    /// Lines count from 1, as in a driver's log.
    Origin origin(std::size_t line) const {
        return line - 1 < origins_.size() ? origins_[line - 1] : Origin();
    }

    /// Sets the origin of the lines that follow.
    void attribute_to(Origin origin) { origin_ = origin; }

    /// Adds the parts, which may span lines, and ends the line.
    template <class... Parts>
    void line(const Parts&... parts) {
        add_generated(concat(parts..., '\n'));
    }

    /// Has the lines that follow, but not the tokens, go through without_branching_choices().
    void flatten_choices() { flattens_choices_ = true; }

    void add_tokens(TokenSpan tokens, Style style);

private:
    void add(std::string_view lines);
    void add_generated(std::string_view lines);

    std::string text_;
    std::vector<Origin> origins_;
    Origin origin_;
    bool flattens_choices_ = false;
};

}  // namespace fragpu::kernel

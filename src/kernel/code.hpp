#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "kernel/dialect.hpp"
#include "kernel/token.hpp"

namespace fragpu::kernel {

inline constexpr std::size_t max_kernel_bytes = 256 * 1024;

/// A preprocessed kernel with its brackets matched, cut into top-level declarations.
/// That is all the structure that fragpu needs; checking the rest is the driver's job.
class Code {
public:
    struct Declaration {
        enum class Kind {
            function,  ///< A definition with its body.
            variable,  ///< A global that the kernel can change.
            other,     ///< A constant, prototype, struct or default precision.
        };

        Kind kind;
        std::size_t begin, end;  ///< Its tokens.
        std::size_t name;        ///< The token that names a function.
    };

    Code(std::string_view name, std::string_view text, const Dialect& dialect);

    /// From tokens that are already preprocessed.
    Code(Source source, Tokens tokens);

    const Source& source() const { return source_; }
    const Tokens& tokens() const { return tokens_; }
    const std::vector<Declaration>& declarations() const { return declarations_; }

    /// The index of the bracket that pairs with the one at `at`.
    std::size_t partner(std::size_t at) const { return partners_[at]; }

    /// Whether the token is a name that follows no dot and is followed by '('.
    bool is_call(std::size_t at) const;

    /// What the call or declaration named at `at` has between its brackets.
    std::vector<TokenSpan> arguments(std::size_t at) const;

    /// How many arguments that is. A lone `void` is none.
    std::size_t argument_count(std::size_t at) const;

private:
    void find_structure();
    void match_brackets();
    Declaration declaration_at(std::size_t begin) const;

    Source source_;
    Tokens tokens_;
    std::vector<std::size_t> partners_;
    std::vector<Declaration> declarations_;
};

}  // namespace fragpu::kernel

#pragma once

#include <cstdint>

#include "compiler/syntax/token.hpp"

namespace fragpu::compiler::clc::checker {

/// The reserved words, with one value for those that mean the same.
// clang-format off
enum class Keyword : std::uint8_t {
    none,

    // Those that can start a declaration.
    basic_type, signed_, unsigned_, short_, long_, record, enum_, type_of,
    const_, volatile_, restrict_, global, local, constant, private_, access,
    typedef_, extern_, static_, other_storage, inline_, kernel, attribute,

    if_, else_, for_, while_, do_, switch_, case_, default_, break_, continue_, return_, goto_,
    size_of, align_of, vec_step, true_, false_, function_name, assembly, static_assertion,
};
// clang-format on

Keyword keyword_of(const Token& token);

constexpr bool is_specifier(Keyword word) {
    return word >= Keyword::basic_type && word <= Keyword::attribute;
}

/// A name that is not a keyword.
inline bool is_identifier(const Token& token) {
    return token.is_name() && keyword_of(token) == Keyword::none;
}

}  // namespace fragpu::compiler::clc::checker

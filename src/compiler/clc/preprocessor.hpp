#pragma once

#include <cstdint>
#include <string>

#include "compiler/clc/front_end.hpp"
#include "compiler/syntax/token.hpp"

namespace fragpu::compiler::clc {

struct Preprocessed {
    /// Adjacent strings are still apart. A character constant is a Token::Kind::string that starts with `'`.
    Tokens tokens{};
    bool has_fast_math = false;
    bool has_single_constants = false;  ///< Built with -cl-single-precision-constant.
    bool says_precise = false;          ///< It has `#pragma OPENCL FP_CONTRACT OFF`.
};

/// Adds the file, its options and all that it includes to `source`. Carries out its directives, and expands
/// its macros and OpenCL's own, such as M_PI, INT_MAX and CLK_LOCAL_MEM_FENCE.
Preprocessed preprocess(Source& source, const SourceFile& file);

/// The bytes that a string or a character constant stands for.
std::string unescaped(const Source& source, const Token& quoted);

/// The int that a character constant is. A char is signed, and of several the last is the lowest byte.
std::int32_t character_value(const Source& source, const Token& character);

}  // namespace fragpu::compiler::clc

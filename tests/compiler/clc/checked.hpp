// What the tests of the checker share.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "compiler/clc/front_end.hpp"

namespace fragpu::compiler::clc {

struct Checked {
    const char* text;
    const char* expected;
};

inline std::unique_ptr<const Unit> unit_of(const std::string& text, const std::string& options = "") {
    const SourceFile file{.text = text, .options = options};
    return build({&file, 1});
}

/// A kernel with these statements, and some variables for them to use.
inline std::string kernel_with(std::string_view statements) {
    return concat(
        "typedef struct { int a; float b[3]; } S; constant int table[2] = {1, 2};"
        "S make(void) { S s; return s; }"
        "kernel void k(global float* g, local int* l) {"
        " bool b; char c; uchar uc; int i; uint u; long n; float f; double d; S s;"
        " char4 c4; int4 i4; uint4 u4; float3 f3; float4 f4; double2 d2; float16 f16;\n",
        statements, "; }");
}

}  // namespace fragpu::compiler::clc

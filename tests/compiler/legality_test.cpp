// We take what glslang takes as GLSL 4.50, and refuse what it refuses, but for the differences listed here.
#include <gtest/gtest.h>

#include <array>
#include <iterator>
#include <sstream>

#include "compile.hpp"
#include "glslang.hpp"

namespace fragpu::compiler {
namespace {

/// Statements, and before any `@` what is global.
using Snippets = std::vector<std::string>;

std::string source_of(std::string_view snippet) {
    const std::size_t split = snippet.find('@') + 1;  // npos + 1 is 0.
    return kernel_with(concat("uint u; bool b; double d; vec2 v; ivec2 n; mat2 m; ", snippet.substr(split)),
                       snippet.substr(0, split == 0 ? 0 : split - 1));
}

std::string our_error(const std::string& source) {
    try {
        Compiled("", source).glsl();
    } catch (const Error& error) {
        EXPECT_TRUE(std::string_view(error.what()).starts_with("kernel:")) << error.what();
        return error.what();
    }
    return "";
}

struct Takers {
    bool glslang, fragpu;
};

void expect_taken_by(Takers takers, const Snippets& snippets) {
    std::vector<Shader> shaders;
    for (const std::string& snippet : snippets)
        shaders.push_back({concat("#version 450 core\n", source_of(snippet), '\n')});
    const std::vector<std::string> errors = glslang_errors(shaders);
    for (std::size_t at = 0; at < snippets.size(); ++at) {
        EXPECT_EQ(errors[at].empty(), takers.glslang) << "glslang: " << snippets[at] << '\n' << errors[at];
        const std::string ours = our_error(source_of(snippets[at]));
        EXPECT_EQ(ours.empty(), takers.fragpu) << "fragpu: " << snippets[at] << '\n' << ours;
    }
}

constexpr Takers both{true, true};
constexpr Takers neither{false, false};

TEST(Legal, Declarations) {
    expect_taken_by(
        both,
        {
            "float; int p, q = 1, r[2];;",
            "highp const int p = 1; const precise lowp float q = x; precise x; precise mediump vec2 r;",
            "precision mediump float; @ precision highp int;",
            "float[2] p, q[3]; p = q[2];",
            "float p[] = float[](1, 2), q[][2] = float[][2](p, p), r[2][2] = float[][](p, float[](3, 4));",
            "float p[][2] = {{1, 2}, {3, 4},}; mat2 q = {v, {1, 2}}; vec2 r[] = {{1, 2}};",
            "struct S { float p, q[2]; highp int r; } s = S(1, float[](1, 2), 3), t[2]; t[1] = s;",
            "struct { int p; } s = {1}; const struct T { int p; } t = T(2); float q[t.p];",
            "struct S { int p; }; @ { struct S { bool p; } s; b = s.p; } S S; S.p = 1;",
            "struct S { int p; } f() { return S(1); } @ i = f().p;",
            "const int p = 2, q[p] = {1, 2}; @ float r[q[1] + q.length()], s[2u];",
            "float p = 1.0, q = p * 2.0; @ p = q;",
            "const float p[2] = {x, 1.0}; x = p[i];",
            "float sin = 1.0; int gpu_ = 1, _ = 2, main = 3;",
            "\n#if __LINE__ > 0 && __FILE__ == 0\ni = __LINE__ + __VERSION__;\n#endif\n",
        });
}

TEST(Legal, Functions) {
    expect_taken_by(both,
                    {
                        "float f(float); float f(float); float f(float p) { return p; } @ x = f(1);",
                        "void f(void) { return; } @ f(); f(void);",
                        ("highp float f(const in float p, in const int q, precise out float r) { return p; } "
                         "@ f(x, i, x);"),
                        ("float[2] f(float[2] p, int[3], inout float q[2][2]) { return p; } @ float p[2], "
                         "q[2][2]; x = f(p, int[](1, 2, 3), q)[i];"),
                        "void f(out int p) {} void g(out float p) {} @ f(x); g(d); g(v[i]); g(m[i].y);",
                        "int f(float p) { return 1; } int f(double p) { return 2; } @ f(1); f(u); f(d);",
                        "double f() { return 1; } @ d = f();",
                        "void f() {} @ b ? f() : f();",
                        "float max(float p) { return max(p, 0.0); } @ x = max(x);",
                        "float f(float p); @",
                    });
}

TEST(Legal, Statements) {
    expect_taken_by(both,
                    {
                        "while (bool p = b) b = !p;",
                        "for (; const bool p = i < 3; i++) x += float(p);",
                        "for (;;) break; for (i = 0, x = 1; i < 2; i++, x++); do i++; while (b);",
                        "for (struct { int p; } s = {0}; s.p < 2; s.p++) { { int s; } }",
                        "if (b) int p; else int p; if (b) if (b) ; else ;",
                        "switch (i) {}",
                        "switch (u) { default: case 1u: case 2u: x++; break; case 3u: { return x; } }",
                        ("const int p = 2; switch (i + 1) { case -1: int q; case p * 2: q = 1; case p > "
                         "1 ? 7 : 8: break; }"),
                        "while (b) switch (i) { case 0: switch (u) { case 0u: continue; } break; }",
                        "return x; x++;",
                        "float[2](x, x); float[](x)[0]; vec2(x).x;",
                    });
}

TEST(Legal, Expressions) {
    expect_taken_by(
        both,
        {
            "i = 0x7fffffff + 0XFFFFFFFF + 017 + 0; u = 1u + 0xAU + 07u + 4294967295u; i = -2147483648;",
            "x = 1. + .5 + 1e3 + 1.E-3 + 1.5f + 2e+2F + 00.5 + 09.5; d = 1.0lf + 1e300LF;",
            "u = i; x = u; d = x; d = i; v = n; dmat2 p = m; uvec2 q = n;",
            "x = x.x; v = x.xx; v = (1.0).rr; v.yx = v.st; v.yx.x = 1.0; b = b.x;",
            "i = v.length() + m.length() + m[0].length() + float[](1, 2).length(); float p[v.length()];",
            "v = m * v * m + 1 - n; m = m * m / 2.0 + m; v *= m; m *= m; m++; --v; v = -v; m = +m;",
            "mat2x3 p; mat3x2 q; mat3 r = p * q; vec3 s = p * v; v = s * p;",
            "n = n << 1u >> n; n %= 2; n &= n | 1 ^ ~n; n = 1 & n; u <<= i; u = u % i; u = u & i;",
            "b = b ^^ !b && v == n || m != m || i < u || x >= d;",
            "struct S { vec2 p[2]; } s, t; b = s == t && s.p != t.p; s = b ? s : t;",
            "x = (i++, v, 1.0); x = b ? i : x; b ? x = 1.0 : x = 2.0; x = b ? i++, x : x; x = d > 0 ? 1 : 2;",
            "(x) = 1.0; (v).x++; x = v[u] = m[i][i] = 2.0;",
            ("vec4 p = vec4(m), q = vec4(v, n), r = vec4(b, u, vec3(1)); x = float(v); b = bool(m); "
             "bvec2 s = bvec2(v);"),
            ("mat3 p = mat3(m), q = mat3(1), r = mat3(v, v, v, v, v); m = mat2(p); m = mat2(vec4(1)); "
             "dmat4x2 "
             "s = dmat4x2(b);"),
        });
}

/// `F`, `D`, `I`, `U` and `B` are scalars or vectors of one width, and in lower case scalars.
std::string type_for(char letter, std::size_t width) {
    const std::size_t kind = std::string_view("FDIUBfdiub").find(letter);
    constexpr std::array scalars = {Scalar::float32, Scalar::float64, Scalar::int32, Scalar::uint32,
                                    Scalar::boolean};
    return to_string(numbers(scalars.at(kind % 5), kind < 5 ? width : 1));
}

/// An array is never converted, so the result must have exactly its type.
std::string call_checking_types(std::string_view name, std::string_view signature, std::size_t width) {
    std::string globals;
    for (const char letter : std::string_view("FDIUB")) {
        const std::string type = type_for(letter, signature[0] < 'a' ? width : 1);
        append(globals, type, "[1] boxed(", type, " p) { return ", type, "[1](p); }");
    }
    std::string declarations;
    std::vector<std::string> arguments;
    for (const char letter : signature.substr(1)) {
        arguments.push_back(concat('p', arguments.size()));
        append(declarations, type_for(letter, width), ' ', arguments.back(), ';');
    }
    return concat(globals, '@', declarations, type_for(signature[0], width), " r[1] = boxed(", name, '(',
                  join(arguments), "));");
}

std::vector<std::string> words_of(const std::string& text) {
    std::istringstream words(text);
    return {std::istream_iterator<std::string>(words), {}};
}

TEST(Legal, BuiltInFunctions) {
    struct Family {
        std::string names, signatures;  // The result's letter, and then the arguments'.
        std::vector<std::size_t> widths = {1, 3};
    };
    const std::vector<Family> families = {
        {"radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp log exp2 log2",
         "FF"},
        {"atan pow", "FFF"},
        {"sqrt inversesqrt floor trunc round roundEven ceil fract normalize", "FF DD"},
        {"abs sign", "FF DD II"},
        {"mod", "FFF FFf DDD DDd"},
        {"modf reflect", "FFF DDD"},
        {"min max", "FFF FFf DDD DDd III IIi UUU UUu"},
        {"clamp", "FFFF FFff DDDD DDdd IIII IIii UUUU UUuu"},
        {"mix", "FFFF FFFf DDDD DDDd FFFB DDDB IIIB UUUB BBBB"},
        {"step", "FFF FfF DDD DdD"},
        {"smoothstep", "FFFF FffF DDDD DddD"},
        {"isnan isinf", "BF BD"},
        {"floatBitsToInt", "IF"},
        {"floatBitsToUint", "UF"},
        {"intBitsToFloat", "FI"},
        {"uintBitsToFloat", "FU"},
        {"fma faceforward", "FFFF DDDD"},
        {"frexp ldexp", "FFI DDI"},
        {"packUnorm2x16 packSnorm2x16 packHalf2x16", "uF", {2}},
        {"unpackUnorm2x16 unpackSnorm2x16 unpackHalf2x16", "Fu", {2}},
        {"packUnorm4x8 packSnorm4x8", "uF", {4}},
        {"unpackUnorm4x8 unpackSnorm4x8", "Fu", {4}},
        {"packDouble2x32", "dU", {2}},
        {"unpackDouble2x32", "Ud", {2}},
        {"length", "fF dD"},
        {"distance dot", "fFF dDD"},
        {"cross", "FFF DDD", {3}},
        {"refract", "FFFf DDDd"},
        {"lessThan lessThanEqual greaterThan greaterThanEqual", "BFF BDD BII BUU", {3}},
        {"equal notEqual", "BFF BDD BII BUU BBB", {3}},
        {"any all", "bB", {2, 4}},
        {"not", "BB", {3}},
        {"uaddCarry usubBorrow", "UUUU"},
        {"bitfieldExtract", "IIii UUii"},
        {"bitfieldInsert", "IIIii UUUii"},
        {"bitfieldReverse", "II UU"},
        {"bitCount findLSB findMSB", "II IU"},
    };
    Snippets snippets = {
        "umulExtended(u, u, u, u); imulExtended(n, n, n, n);",
        ("m = matrixCompMult(transpose(m), inverse(m)); mat2x3 p = outerProduct(vec3(1), v); mat3x2 q = "
         "transpose(p);"),
        "x = determinant(m) + determinant(inverse(mat3(x))) + determinant(inverse(mat4(x)));",
        "dmat3 p = inverse(outerProduct(dvec3(d), dvec3(d))); d = determinant(matrixCompMult(p, p));",
        "x = sin(1) + pow(x, 2) + max(x, 0) + length(n) + mix(0, 1, x); v = clamp(n, 0.0, 1); u = min(u, 1);",
    };
    for (const Family& family : families) {
        for (const std::string& name : words_of(family.names)) {
            for (const std::string& signature : words_of(family.signatures)) {
                for (const std::size_t width : family.widths)
                    snippets.push_back(call_checking_types(name, signature, width));
            }
        }
    }
    expect_taken_by(both, snippets);
}

TEST(Illegal, Declarations) {
    expect_taken_by(neither, {
                                 "int p; float p;",
                                 "void p;",
                                 "const int p;",
                                 "int p[0];",
                                 "int p[-1];",
                                 "int p[2.0];",
                                 "int p[i];",
                                 "int if;",
                                 "int vec2;",
                                 "int gl_p;",
                                 "float p[2] = {1, 2, 3};",
                                 "float p = {1.0};",
                                 "vec2 p = {1, 2, 3};",
                                 "int p[1] = float[](1);",
                                 "float p[1] = int[](1);",
                                 "struct S {};",
                                 "struct S { int p; float p; };",
                                 "struct S { S p; };",
                                 "struct S { int p = 1; };",
                                 "struct S { int p; }; S s = S(1, 2);",
                                 "in float p;",
                                 "void f() {}",
                                 "{ int p; } p = 1;",
                                 "invariant x;",
                             });
}

TEST(Illegal, Functions) {
    expect_taken_by(neither, {
                                 "void f() {} void f() {} @",
                                 "int f(); float f(); @",
                                 "void f(int p); void f(out int p); @",
                                 "void f(void p); @",
                                 "void f(int p, int p) {} @",
                                 "void f(int p) { int p; } @",
                                 "void f(const out int p); @",
                                 "void f(const int p) { p = 1; } @",
                                 "void f() { return 1; } @",
                                 "float[] f(); @",
                                 "void f(int p) {} @ f(1.0);",
                                 "void f(int p) {} @ f();",
                                 "void f(out int p) {} @ f(1);",
                                 "void f(inout float p) {} @ f(i);",
                                 "void f(int p, float q) {} void f(float p, int q) {} @ f(1, 1);",
                                 "void f() {} @ x = f();",
                                 "f();",
                                 "return;",
                                 "return v;",
                             });
}

TEST(Illegal, Statements) {
    expect_taken_by(neither, {
                                 "if (i) ;",
                                 "while (x) ;",
                                 "while (int p = 1) ;",
                                 "while (bool p) ;",
                                 "if (bool p = b) ;",
                                 "do ; while (bool p = b);",
                                 "else ;",
                                 "break;",
                                 "switch (i) { case 0: continue; }",
                                 "switch (x) {}",
                                 "switch (i) { x++; }",
                                 "switch (i) { case i: break; }",
                                 "switch (i) { case 1: case 1: break; }",
                                 "switch (i) { default: default: break; }",
                                 "switch (i) { case 0: { case 1: break; } }",
                                 "case 1: ;",
                                 "for (if (b) ; ;) ;",
                                 "for (int p; b;) ; p++;",
                                 "x = 1",
                             });
}

TEST(Illegal, Expressions) {
    expect_taken_by(neither, {
                                 "i = x;",
                                 "i = u;",
                                 "x = d;",
                                 "b = 1;",
                                 "i = b;",
                                 "v = x;",
                                 "x = v;",
                                 "i += x;",
                                 "x *= v;",
                                 "i = 08;",
                                 "i = 0x;",
                                 "x = 1e;",
                                 "x = 1f;",
                                 "u = 4294967296u;",
                                 "x % x;",
                                 "x << 1;",
                                 "i << n;",
                                 "b & b;",
                                 "b + b;",
                                 "b < b;",
                                 "v < v;",
                                 "v == x;",
                                 "!i;",
                                 "~x;",
                                 "-b;",
                                 "b++;",
                                 "i && b;",
                                 "v + vec3(1);",
                                 "m * vec3(1);",
                                 "m + v;",
                                 "b ? v : x;",
                                 "i ? x : x;",
                                 "1 = i;",
                                 "x++ = 1;",
                                 "++x++;",
                                 "(b ? x : x) = 1;",
                                 "(x, x) = 1;",
                                 "v.xx = v;",
                                 "v.z;",
                                 "v.xg;",
                                 "v.xxxxx;",
                                 "m.x;",
                                 "v[2];",
                                 "v[-1];",
                                 "v[x];",
                                 "x[0];",
                                 "x.length();",
                                 "vec3(v);",
                                 "vec2(x, x, x);",
                                 "float();",
                                 "float p[2]; p + p;",
                                 "float p[2]; vec2(p);",
                                 "float[2](x);",
                                 "dot(v, vec3(1));",
                                 "cross(v, v);",
                                 "inverse(mat2x3(1));",
                                 "any(v);",
                                 "sin(b);",
                                 "modf(x, 1.0);",
                             });
}

TEST(OnlyWeTake, WhatACProgrammerTypesAndWhatIsHarmless) {
    expect_taken_by({.glslang = false, .fragpu = true},
                    {
                        "x = (float)i; (void)x;",
                        "unsigned int p;",
                        "x = M_PI + fabsf(x) + atan2(x, x);",
                        "static inline float f() { return 1.0; } @",
                        "float p[4] = {0};",
                        "float p[][] = {{1, 2}, {3, 4}};",
                        "const float f() { return 1.0; } @",
                        "int half, input, sample;",  // GLSL reserves these.
                        "v = pow(v, 2.0);",  // A function of scalars takes any mix of them and vectors.
                        "d = sin(d);",
                        "float f() {} @",  // Its result is zero.
                        "for (int p; b;) { int p; }",
                        "struct S { struct { int p; } q; };",
                    });
}

TEST(OnlyGlslangTakes, WhatAKernelCannotMean) {
    expect_taken_by({.glslang = true, .fragpu = false},
                    {
                        "uniform float p; @", "in float p; @", "invariant out float p; @", "discard;",
                        "x = gl_FragCoord.x;", "x = dFdx(x);", "uniform sampler2D p; @ texture(p, v);",
                        "i = 3000000000;", "x = 1e39;",  // A literal that its type cannot hold.
                        "float p[]; p[2] = 1.0;",        // A length that only the indices imply.
                        "float f();",  // The specification allows a prototype only outside functions.
                    });
}

}  // namespace
}  // namespace fragpu::compiler

#include "compiler/syntax/preprocessor.hpp"

#include "compiler/kernel/limits.hpp"
#include "support/fails_with.hpp"

namespace fragpu::compiler {
namespace {

std::optional<std::string> included(std::string_view name) {
    if (name == "once") return "#pragma once\n#include \"once\"\n#define N 3\nfirst";
    if (name == "itself") return "#include \"itself\"";
    if (name == "open") return "\n#if 1";
    return std::nullopt;
}

std::string expand(std::string_view text, const Target& target = {}) {
    Source source("kernel", text, Errc::compile_failed, limits::source_bytes);
    std::vector<std::string> words;
    for (const Token& token : preprocess(source, target, included)) words.push_back(token.text);
    return join(words, " ");
}

bool holds(std::string_view condition) {
    return expand(concat("#define TWO 2\n#if ", condition, "\nyes\n#endif")) == "yes";
}

TEST(Tokens, AreSplitAsGlslDoes) {
    EXPECT_EQ(expand("a+++b<<=1.5e-3f-.5+0xE+1 v.x"), "a ++ + b <<= 1.5e-3f - .5 + 0xE + 1 v . x");
    EXPECT_EQ(expand("a/* // */b // c \\ d\re\r\nf\\\r\ng"), "a b e fg");
}

TEST(Tokens, RefusesWhatGlslCannotRead) {
    EXPECT_ERROR(compile_failed, "2:3: error: this comment never ends", expand("a\nb /* c"));
    EXPECT_ERROR(compile_failed, "1:9: error: stray '$'", expand("/* é */ $"));
    EXPECT_ERROR(compile_failed, "only ASCII", expand("a\u00A0b"));
    EXPECT_ERROR(compile_failed, "stray control character 0", expand(std::string_view("a\0b", 3)));
    EXPECT_ERROR(compile_failed, "UTF-16", expand("\xFF\xFE"));
    EXPECT_ERROR(limit_exceeded, "255 characters", expand(std::string(256, 'a')));
}

TEST(Tokens, RefusesALineCommentThatEndsInABackslash) {
    for (const char* end : {"\nb", "\r\nb", " \t\nb", ""}) {
        EXPECT_ERROR(compile_failed, "2:8: error: this // comment ends in a backslash",
                     expand(std::string("\na // C:\\") + end));
    }
    EXPECT_ERROR(compile_failed, "1:3: error: this // comment", expand("//\\\nb"));
    EXPECT_ERROR(compile_failed, "2:6: error: this // comment", expand("#define A \\\n1 // \\\n+ 2"));
    EXPECT_ERROR(compile_failed, "Shift-JIS", expand("// \x95\x5C\nb"));
    EXPECT_EQ(expand("/* \x95\x5C\n // \\\n */ a // \x95\x5C.\nb"), "a b");
    EXPECT_EQ(expand("#define A 1 /* one */ \\\n + 2 // three\nA"), "1 + 2");
}

TEST(Macros, ExpandAsInC) {
    EXPECT_EQ(expand("#define N 3\n#define F(a, b) a * b\nF(N + 1, g(2, 3)) F"), "3 + 1 * g ( 2 , 3 ) F");
    EXPECT_EQ(expand("#define A (x) x\nA"), "( x ) x");
    EXPECT_EQ(expand("#define x x + 1\n#define F(a) a\nF(x)"), "x + 1");
    EXPECT_EQ(expand("#define F(a) a + 1\n#define G F\nG(F(2))"), "2 + 1 + 1");
    EXPECT_EQ(expand("#define J(a, b) a ## b\n#define ab 7\nJ(a, b) J(, c) J(c,)"), "7 c c");
    EXPECT_EQ(expand("#define E()\n#define N 1\nE() N\n#undef N\nN"), "1 N");
}

TEST(Macros, MistakesArePointedAt) {
    EXPECT_ERROR(compile_failed, "2:1: error: macro 'F' takes 2 arguments, not 1",
                 expand("#define F(a, b)\nF(1)"));
    EXPECT_ERROR(compile_failed, "1:14: error: this macro already has", expand("#define F(a, a) a"));
    EXPECT_ERROR(compile_failed, "never end", expand("#define F(a)\nF(1"));
    EXPECT_ERROR(compile_failed, "'N' is already defined", expand("#define N 1\n#define N 2"));
    EXPECT_ERROR(compile_failed, "not one token", expand("#define J(a, b) a ## b\nJ(+, x)"));
}

TEST(Macros, ThatMultiplyAreRefused) {
    std::string text = "#define M0 x x\n";
    for (int level = 1; level <= 60; ++level)
        append(text, "#define M", level, " M", level - 1, " M", level - 1, '\n');
    EXPECT_ERROR(limit_exceeded, "500000 tokens", expand(text + "M60"));
    const std::string long_string = concat('"', std::string(100'000, 'a'), '"');
    EXPECT_ERROR(limit_exceeded, "500000 tokens",
                 expand(concat("#define D(x) x x x x\nD(D(D(D(D(D(", long_string, "))))))")));
}

TEST(Macros, GiveTheLineOfTheirOutermostUse) {
    EXPECT_EQ(expand("#define HERE __LINE__\n__LINE__ __FILE__\nHERE\n#line 40\n__LINE__"), "2 0 3 40");
}

TEST(Macros, PointAtAStrayThatIsPasted) {
    EXPECT_ERROR(compile_failed, ":2:3: error: outside comments",
                 expand("#define J(a, b) a ## b\nJ(\xFF, \xFE)"));
}

TEST(Directives, NameAStrayThatWouldCutTheMessageShort) {
    EXPECT_ERROR(compile_failed, "stray control character 0", expand(std::string("#\0", 2)));
}

TEST(Conditionals, ChooseOneBranch) {
    const std::string text = "#ifdef GL_ES\nes\n#elif __VERSION__ >= 400\nnew\n#else\nold\n#endif";
    EXPECT_EQ(expand(text, {true, 300}), "es");
    EXPECT_EQ(expand(text, {false, 430}), "new");
    EXPECT_EQ(expand(text, {false, 330}), "old");
    EXPECT_EQ(expand("#if 0\n#if what?\n#else\ndon't\n#error no\n#endif\n#endif\n#\n#pragma debug(on)\nok"),
              "ok");
}

TEST(Conditionals, FollowCsOperators) {
    EXPECT_TRUE(holds("1 + TWO * 3 == 7 && (1 << 4) - 010 == 0x8 && -7 / 2 == -3 && 10 - 3 - 2 == 5"));
    EXPECT_TRUE(holds("defined TWO && !defined(THREE) && ~0 == -1"));
    EXPECT_FALSE(holds("defined(THREE) && THREE / 0"));
    EXPECT_ERROR(compile_failed, "'taps' is not a macro", holds("taps > 3"));
    EXPECT_ERROR(compile_failed, "division by zero", holds("1 % 0"));
    EXPECT_ERROR(compile_failed, "incomplete", holds("(1 +"));
}

TEST(Conditionals, NeverWrap) {
    EXPECT_TRUE(holds("3000000000 > 0 && 2147483647 + 1 > 0 && -2147483648 < 0"));
    EXPECT_TRUE(holds("0x80000000u > 1u || 0u - 1u"));
    EXPECT_TRUE(holds("(5u & ~1u) == 4u && ~0u == 0xFFFFFFFFu"));
    for (const char* condition : {"65536 * 65536", "0xFFFFFFFF * 0xFFFFFFFF", "0u - 1u > 0u", "-3000000000"})
        EXPECT_ERROR(compile_failed, "out of range", holds(condition));
    EXPECT_ERROR(compile_failed, "0 to 31 bits", holds("1 << 32"));
}

TEST(Directives, MistakesArePointedAt) {
    EXPECT_ERROR(compile_failed, "1:2: error: this #if has no #endif", expand("#if 1"));
    EXPECT_ERROR(compile_failed, "has no #if", expand("#endif"));
    EXPECT_ERROR(compile_failed, "after the #else", expand("#if 1\n#else\n#else\n#endif"));
    EXPECT_ERROR(compile_failed, "no #version", expand("#version 330"));
    EXPECT_ERROR(compile_failed, "#include needs a name in quotes", expand("#include <x>"));
    EXPECT_ERROR(compile_failed, "kernel:41:2: error: the kernel stopped",
                 expand("#line 40\n\n#error too few"));
}

TEST(Directives, IncludeFiles) {
    EXPECT_EQ(expand("#include <math.h>\n#include \"once\"\n#include \"once\"\nN"), "first 3");
    EXPECT_ERROR(compile_failed, "kernel:1:10: error: there is no file", expand("#include \"other\""));
    EXPECT_ERROR(compile_failed, "open:2:2: error: this #if has no", expand("#include \"open\"\n#endif"));
    EXPECT_ERROR(compile_failed, "kernel:2:1: error: stray", expand("#include \"once\"\n$"));
    EXPECT_ERROR(limit_exceeded, "needs #pragma once", expand("#include \"itself\""));
}

TEST(Source, ShowsOnlyThePartOfALongLineAroundTheCaret) {
    const Source source("k", std::string(5000, 'a') + "X" + std::string(5000, 'b'), Errc::compile_failed,
                        20000);
    EXPECT_EQ(source.report(5000, "here"), "k:1:5001: error: here\n" + std::string(100, 'a') + "X" +
                                               std::string(99, 'b') + "\n" + std::string(100, ' ') + "^");
}

TEST(Source, KeepsTabsBeforeTheCaret) {
    const Source source("life.glsl", "a\n\tb c", Errc::compile_failed, 100);
    EXPECT_EQ(source.report(5, "here"), "life.glsl:2:4: error: here\n\tb c\n\t  ^");
}

}  // namespace
}  // namespace fragpu::compiler

#include "compiler/clc/preprocessor.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/clc/limits.hpp"
#include "support/fails_with.hpp"

namespace fragpu::compiler::clc {
namespace {

using HeaderTexts = std::map<std::string, std::string, std::less<>>;

Source empty_source() { return {"", "", Errc::compile_failed, limits::source_bytes}; }

std::string preprocessed(const std::string& text, const std::string& options = "",
                         const HeaderTexts& headers = {}) {
    const auto include = [&headers](std::string_view name) {
        const auto found = headers.find(name);
        return found == headers.end() ? std::nullopt : std::optional(found->second);
    };
    Source source = empty_source();
    std::vector<std::string> words;
    for (const Token& token : preprocess(source, {"kernel", text, options, include}).tokens)
        words.push_back(token.text);
    return join(words, " ");
}

bool is_kept(std::string_view condition) {
    return preprocessed(concat("#define TWO 2\n#define HAS_TWO defined(TWO)\n#if ", condition,
                               "\nyes\n#endif")) == "yes";
}

std::string bytes_in(const std::string& quoted) {
    Source source = empty_source();
    return unescaped(source, preprocess(source, {.text = quoted}).tokens.at(0));
}

struct Expansion {
    const char* text;
    const char* tokens;
};

void expect_expansions(std::initializer_list<Expansion> cases) {
    for (const Expansion& each : cases) EXPECT_EQ(preprocessed(each.text), each.tokens) << each.text;
}

TEST(ClcTokens, AreSplitAsCDoes) {
    expect_expansions({
        {"p->x-->y ... .. 0x1.8p-3f+0xE+1 1e+5 v.s0",
         "p -> x -- > y ... . . 0x1.8p-3f + 0xE + 1 1e+5 v . s0"},
        {R"('a' '\'' '"' "//'" /* ' */)", R"('a' '\'' '"' "//'")"},
        {"%:define J(a, b) a %:%: b\nJ(x, y)<:0:> <% %>", "xy [ 0 ] { }"},
        {"?\?=define A 1 ?\?/\n?\?! 2\nA ?\?", "1 | 2 ? ?"},
        {"\xEF\xBB\xBF#def\\\r\nine A 1\\ \t\r\n2\r\nA \"x\\\ny\" // c \\\n hidden\nend\\", "12 \"xy\" end"},
        {"#if 0\ndon't \"stop @\n#else junk\nok\n#endif junk", "ok"},
    });
    EXPECT_EQ(preprocessed(std::string("a\0b;\0", 5)), "a b ;");
    EXPECT_ERROR(compile_failed, "kernel:1:3: error: this character constant never ends",
                 preprocessed("a 'b"));
    EXPECT_ERROR(compile_failed, "OpenCL C takes only ASCII", preprocessed("\"é\" é"));
    EXPECT_ERROR(compile_failed, "stray '#'", preprocessed("a # b"));
}

TEST(ClcTokens, StandForTheirEscapes) {
    EXPECT_EQ(bytes_in(R"("a\n\t\\\"\?\x41\1014\0z")"), std::string("a\n\t\\\"?AA4\0z", 11));
    EXPECT_EQ(bytes_in("\"\\u00e9\\u20AC\\U0001F600\""), "\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80");
    EXPECT_ERROR(compile_failed, "does not fit a char", bytes_in(R"("\x100")"));
    EXPECT_ERROR(compile_failed, "does not fit a char", bytes_in(R"("\x100000000")"));
    EXPECT_ERROR(compile_failed, "too few", bytes_in(R"("\xg")"));
    EXPECT_ERROR(compile_failed, "names no character", bytes_in("\"\\uD800\""));
    EXPECT_ERROR(compile_failed, "is empty", bytes_in("''"));
}

TEST(ClcMacros, TakeAnyNumberOfArguments) {
    expect_expansions({
        {"#define F(a, ...) a: __VA_ARGS__;\nF(1) F(1, 2) F(1, 2, (3, 4))",
         "1 : ; 1 : 2 ; 1 : 2 , ( 3 , 4 ) ;"},
        {"#define N 3\n#define P(f, ...) p(f, ## __VA_ARGS__)\nP(a) P(a, N, b)", "p ( a ) p ( a , 3 , b )"},
        {"#define F(rest...) [rest] #rest\nF() F(a,b)", "[ ] \"\" [ a , b ] \"a,b\""},
        {"#define AT(a, b, c, n, ...) n\n#define COUNT(...) AT(__VA_ARGS__, 3, 2, 1)\nCOUNT(x) COUNT(x, y)",
         "1 2"},
    });
    EXPECT_ERROR(compile_failed, "takes at least 2 arguments, not 1",
                 preprocessed("#define F(a, b, ...)\nF(1)"));
    EXPECT_ERROR(compile_failed, "no parameter can follow", preprocessed("#define F(..., a)"));
}

TEST(ClcMacros, MakeStringsAndPaste) {
    expect_expansions({
        {"#define S(x) #x\nS(  a  +b\nc ) S(\"q\\n\" '\"') S()", R"("a +b c" "\"q\\n\" '\"'" "")"},
        {"#define S(x) #x\n#define X(x) S(x)\n#define N 4\n#define F(a) [a] a\nS(N) X(N) X(F( 1))",
         R"("N" "4" "[1] 1")"},
        {"#define J(a, b) a ## b\n#define X(a, b) J(a, b)\n#define T float\nJ(T, 4) X(T, 4) J(-, >) J(1.5, "
         "f)",
         "T4 float4 -> 1.5f"},
        {"#define J(a, b, c) a ## b ## c\nJ(1, , 3) J(, , 3) J(, , ) J(0x1p, -, 2)", "13 3 0x1p-2"},
        {"#define J(a) a ## 2\n#define K(a) J(a)\n#define v v\n#define v2 found\nK(v)", "found"},
    });
    EXPECT_ERROR(compile_failed, "1:14: error: '#' needs one of", preprocessed("#define S(x) #y"));
}

TEST(ClcMacros, FollowCsCompilers) {
    expect_expansions({
        {"__STDC_VERSION__ __DATE__ __TIME__", R"(199901L "Jan  1 1970" "00:00:00")"},
        {"#define M_PI 3\n#define N 1\n#define N 2\nM_PI N", "3 2"},
        {"#define F(a, b) b a\nF(1,\n#ifdef X\n2\n#else\n#pragma unroll\n3\n#endif\n)", "3 1"},
        {"#define f(a) a * g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g"},
        {"#define UNROLL _Pragma(\"unroll\")\na UNROLL b\n#pragma OPENCL FP_CONTRACT OFF\n#\n#warning w\nc",
         "a b c"},
        {"#define AT __FILE__ __LINE__\n#define N 40\nAT\n#line N \"a\\\\b\"\nAT\n# 7 \"c\" 2\nAT",
         R"("kernel" 3 "a\\b" 40 "c" 7)"},
    });
    EXPECT_ERROR(compile_failed, "kernel:2:2: error: #error N is too small",
                 preprocessed("\n#error N is too small"));
    EXPECT_ERROR(compile_failed, "use __attribute__((packed))", preprocessed("_Pragma(\"pack(1)\")"));
    EXPECT_ERROR(compile_failed, "_Pragma needs a string", preprocessed("_Pragma(unroll)"));
    EXPECT_ERROR(compile_failed, "#line needs a number", preprocessed("#line 0x10"));
    EXPECT_ERROR(compile_failed, "OpenCL C has no #version", preprocessed("#version 330"));
}

TEST(ClcMacros, LeaveTheirTokensWhereTheyWereUsed) {
    Source source = empty_source();
    const Tokens tokens =
        preprocess(source, {.text = "#define F(a) a INT_MAX N\n\nF(\nb)", .options = "-DN"}).tokens;
    std::vector<std::size_t> lines;
    for (const Token& token : tokens) lines.push_back(source.line_number(token.offset));
    EXPECT_EQ(lines, (std::vector<std::size_t>{4, 3, 3}));
}

TEST(ClcConditions, HaveCsArithmetic) {
    for (const char* condition : {
             "UNDEFINED == 0 && true && !false && HAS_TWO && defined TWO",
             "65536 * 65536 == 1L << 32 && 0xFFFFFFFFFFFFFFFF > 0 && 010 == 8ull && 0b11 == 3LU",
             "-1 < 0 && -1 > 0u && -1 >> 63 == -1 && -1u >> 63 == 1 && -8 >> 1u == -4",
             "-7 / 2 == -3 && -7 % 2 == -1 && -1 / 2u == LONG_MAX && LONG_MIN / -1 == LONG_MIN",
             "(TWO ? 3 : 1 / 0) == 3 && (0 ? 1 : 0 ? 2 : 4) == 4 && (1 ? -1 : 0u) > 0 && (0, 1)",
             R"('a' == 97 && '\n' == 10 && '\377' == -1 && 2 - '\xFF' == 3 && 'ab' == 0x6162)",
             "__OPENCL_VERSION__ == CL_VERSION_1_2 && __OPENCL_VERSION__ < CL_VERSION_2_0 && cl_khr_fp64",
             "!defined __IMAGE_SUPPORT__ && !defined cl_khr_fp16 && FP_ILOGB0 == INT_MIN",
         }) {
        EXPECT_TRUE(is_kept(condition)) << condition;
        EXPECT_FALSE(is_kept(concat("!(", condition, ")"))) << condition;
    }
    EXPECT_ERROR(compile_failed, "division by zero", is_kept("1 / NONE"));
    EXPECT_ERROR(compile_failed, "expected ':'", is_kept("1 ? 2 ; 3"));
    for (const char* number : {"1.0", "08", "1lul", "0x", "18446744073709551616"})
        EXPECT_ERROR(compile_failed, "expected an integer", is_kept(number));
}

TEST(ClcIncludes, AreFoundBesideTheirIncluderAndThenInFolders) {
    const HeaderTexts headers = {{"a.h", "top"},
                                 {"lib/a.h", "beside"},
                                 {"lib/b.h", "#include \"a.h\"\n#include <a.h>"},
                                 {"more/b.h", "later"},
                                 {"my dir/sub/c-1.h", "__FILE__"}};
    EXPECT_EQ(preprocessed("#include \"b.h\"", "-I lib -Imore", headers), "beside top");
    EXPECT_EQ(preprocessed("#include <sub/c-1.h>", "-I \"my dir/\"", headers), "\"my dir/sub/c-1.h\"");
    EXPECT_EQ(preprocessed("#define S(x) #x\n#define B <a.h>\n#include S(lib/a.h)\n#include B", "", headers),
              "beside top");
    EXPECT_ERROR(compile_failed, "kernel:1:10: error: there is no file 'b.h'",
                 preprocessed("#include \"b.h\"", "", headers));
    EXPECT_ERROR(compile_failed, "#include needs a file's name", preprocessed("#include <a.h", "", headers));
}

TEST(ClcIncludes, AreReadAgainUnlessTheySayOnce) {
    const std::string once = "#pragma once\n#include \"once.h\"\nonce";
    const HeaderTexts headers = {{"once.h", once}, {"./once.h", once}, {"t.h", "T"}, {"bad.h", "\n@"}};
    EXPECT_EQ(preprocessed("#include \"once.h\"\n#include \"./once.h\"", "", headers), "once");
    EXPECT_EQ(preprocessed("#include \"t.h\"\n#define T int\n#include \"t.h\"", "", headers), "T int");
    EXPECT_ERROR(compile_failed, "bad.h:2:1: error: stray '@'",
                 preprocessed("#include \"bad.h\"", "", headers));
}

TEST(ClcOptions, DefineMacros) {
    EXPECT_EQ(preprocessed("A B C D F(2)", " -DA -D B=x=2\n-DC= -D D=\"1 + 2\" -D 'F(x)=x * x'"),
              "1 x = 2 1 + 2 2 * 2");
    EXPECT_EQ(preprocessed("A B C D", R"(-DA=\"a\ b\" -DB='"b"' -DC='c' "-DD=\"d\n\"")"),
              R"("a b" "b" 'c' "d\n")");
    EXPECT_EQ(preprocessed("__OPENCL_C_VERSION__ __FAST_RELAXED_MATH__"), "120 __FAST_RELAXED_MATH__");
    EXPECT_EQ(
        preprocessed("__OPENCL_C_VERSION__ __FAST_RELAXED_MATH__", "-cl-std=CL1.1 -cl-fast-relaxed-math"),
        "110 1");

    Source source = empty_source();
    const Preprocessed single =
        preprocess(source, {.options = "-cl-single-precision-constant -cl-mad-enable"});
    EXPECT_TRUE(single.has_single_constants);
    EXPECT_FALSE(single.has_fast_math);
}

TEST(ClcOptions, MakeErrorsOfWarnings) {
    for (const char* text :
         {"#warning w", "#define A 1\n#define A 2", "#pragma OPENCL EXTENSION cl_x : enable"}) {
        EXPECT_ERROR(compile_failed, "(-Werror)", preprocessed(text, "-Werror"));
        EXPECT_EQ(preprocessed(text, "-w -Werror"), "");
    }
    EXPECT_EQ(preprocessed("#pragma OPENCL EXTENSION cl_khr_fp64 : enable", "-Werror"), "");
}

TEST(ClcOptions, AreChecked) {
    EXPECT_ERROR(bad_argument, "'-O3' is not a build option", check_options("-w -O3"));
    EXPECT_ERROR(bad_argument, "CL1.1 or CL1.2, not 'CL2.0'", check_options("-cl-std=CL2.0"));
    EXPECT_ERROR(bad_argument, "-D takes NAME or NAME=VALUE, not ''", check_options("-D"));
    EXPECT_ERROR(bad_argument, "not '1A=2'", check_options("-D1A=2"));
    EXPECT_ERROR(bad_argument, "-I needs a folder", check_options("-I "));
    EXPECT_ERROR(bad_argument, "never closed", check_options("-I \"a b"));
    EXPECT_ERROR(compile_failed, "asks for more", preprocessed("", "-cl-fp32-correctly-rounded-divide-sqrt"));
}

TEST(ClcLimits, StopThePreprocessor) {
    const auto repeated = [](std::string_view text, std::size_t times) {
        return join(std::vector<std::string_view>(times, text), "");
    };
    const HeaderTexts headers = {{"itself", "#include \"itself\""}, {"empty", ""}};
    EXPECT_ERROR(limit_exceeded, "more than 64 deep", preprocessed("#include \"itself\"", "", headers));
    EXPECT_ERROR(limit_exceeded, "more than 10000 times",
                 preprocessed(repeated("#include \"empty\"\n", limits::includes + 1), "", headers));
    EXPECT_ERROR(limit_exceeded, "the limit is 4194304",
                 preprocessed(std::string(limits::source_bytes + 1, ' ')));
    EXPECT_ERROR(limit_exceeded, "nests too deeply", is_kept(repeated("1 ? 1 : ", 300) + "1"));
    EXPECT_ERROR(limit_exceeded, "nest more than 256",
                 preprocessed(concat("#define F(x) x\n", repeated("F(", 300), repeated(")", 300))));
    EXPECT_ERROR(limit_exceeded, "2000000 tokens",
                 preprocessed(concat("#define D(x) x x x x\n", repeated("D(", 9), '"',
                                     std::string(20'000, 'a'), '"', repeated(")", 9))));
}

}  // namespace
}  // namespace fragpu::compiler::clc

// Any name, comment or white space either works or gives an Error that points at it.
#include <span>

#include "conformance/glsl_names.hpp"
#include "conformance/sampling.hpp"
#include "conformance/suite.hpp"

namespace fragpu {
namespace {

using Names = std::vector<std::string>;

/// A use of a name, as the pieces that it adds to a kernel. '@' is the name, and '$' a number that the kernel
/// must add to its total.
struct Role {
    const char* title;
    std::size_t names_a_kernel;
    std::string_view parameter, global, statement;
    std::string_view head = "int gpu(int own_i) {";
    std::string_view tail = "return own_total; }";
};

constexpr std::array<Role, 13> roles = {{
    {"scalar", 12, ", int @", "", "own_total += @;"},
    {"constant", 32, ", const int @", "", "own_total += @;"},
    {"array", 8, ", int @[]", "", "own_total += @(0) * size_of(@);"},
    {"result", 1, "", "", "@ = own_total + $;", "void gpu(int own_i, out int @) {", "}"},
    {"index", 1, "", "", "own_total += $;", "int gpu(int @) { int own_i = @;"},
    {"local", 32, "", "", "int @ = $; own_total += @;"},
    {"global", 32, "", "int @ = 0;", "@ += $; own_total += @;"},
    {"global_constant", 32, "", "const int @ = $;", "own_total += @;"},
    {"function", 32, "", "int @(int own_v) { return own_v + 1; }", "own_total += @($ - 1);"},
    {"function_parameter", 32, "", "int own_f$(int @) { return @; }", "own_total += own_f$($);"},
    {"struct", 32, "", "struct @ { int own_v; };", "@ own_s$ = @($); own_total += own_s$.own_v;"},
    {"member", 32, "", "struct Own$ { int @; };", "own_total += Own$($).@;"},
    {"macro", 32, "", "", "own_total +=\n#define @ $\n@\n#undef @\n;"},
}};

std::string filled(std::string_view piece, const std::string& name, int number) {
    std::string text;
    for (const char c : piece) text += c == '@' ? name : c == '$' ? concat(number) : concat(c);
    return text;
}

Names words_of(std::string_view list) {
    Names words;
    for (; !list.empty(); list.remove_prefix(std::min(words.back().size() + 1, list.size())))
        words.emplace_back(list.substr(0, list.find(' ')));
    return words;
}

/// Runs a kernel with all the names in the role, beside reads that need much of the runtime.
void expect_right_total(const Role& role, std::span<const std::string> names) {
    std::string parameters = "wrap int own_ring[], clamp int own_edge[]";
    std::string globals;
    std::string statements = "int own_total = own_ring(own_i + 1) + own_edge(uint(own_i) * 2u);\n";
    Args args{{"own_ring", Ints{1, 2, 3}}, {"own_edge", Ints{10, 20, 30}}};
    int number = 0;
    Ints expected = {12, 33, 31};
    for (const std::string& name : names) {
        number += 100;
        for (std::int32_t& total : expected) total += number;
        parameters += filled(role.parameter, name, number);
        append(globals, filled(role.global, name, number), '\n');
        append(statements, filled(role.statement, name, number), '\n');
        if (role.parameter.ends_with("[]")) {
            args.set(name, Ints{number});
        } else if (!role.parameter.empty()) {
            args.set(name, number);
        }
    }
    const std::string source = concat(globals, filled(role.head, names[0], 0), '\n', statements, role.tail);
    EXPECT_EQ(run<std::int32_t>(parameters, source, 3, args), expected) << source;
}

/// The text from the caret on, in an error's last two lines.
std::string_view text_at_caret(std::string_view report) {
    if (!report.ends_with('^')) return "";
    const std::size_t caret_line = report.rfind('\n') + 1;
    const std::size_t shown_line = report.rfind('\n', caret_line - 2) + 1;
    return report.substr(shown_line + (report.size() - 1 - caret_line));
}

class NameAs : public testing::TestWithParam<std::size_t> {
protected:
    const Role& role() const { return roles[GetParam()]; }

    /// One in `stride`, and others for each role. FRAGPU_TEST_EFFORT=200 takes all.
    Names sample(const Names& names, std::size_t stride) const {
        stride = std::max<std::size_t>(stride / effort(), 1);
        Names taken;
        for (std::size_t at = GetParam() % stride; at < names.size(); at += stride)
            taken.push_back(names[at]);
        return taken;
    }
};

TEST_P(NameAs, WorksIfKernelsHaveNoOtherUseForIt) {
    Names all = words_of(free_names);
    for (const std::string& family : words_of("sampler isampler usampler image iimage uimage")) {
        for (const std::string& kind : words_of(opaque_kinds)) all.push_back(family + kind);
    }
    all.push_back("n" + std::string(254, '_'));
    const std::size_t batch = role().names_a_kernel;
    const Names names = sample(all, 200 / batch);
    for (std::size_t at = 0; at < names.size(); at += batch) {
        const auto some = std::span(names).subspan(at, std::min(batch, names.size() - at));
        EXPECT_NO_THROW(expect_right_total(role(), some)) << join(some);
    }
}

TEST_P(NameAs, WorksOrIsPointedAtIfItIsTaken) {
    for (const std::string& name : sample(words_of(taken_names), 39)) {
        try {
            expect_right_total(role(), {&name, 1});
        } catch (const Error& error) {
            EXPECT_TRUE(text_at_caret(error.what()).starts_with(name)) << name << ": " << error.what();
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Names, NameAs, testing::Range<std::size_t>(0, roles.size()),
                         [](const auto& each) { return roles[each.param].title; });

TEST(Names, ThatLookRelatedStayApart) {
    EXPECT_EQ(
        run("float a[], float aSize, float a_, float a__, float a0_, float x, float xy",
            "float gpu(int i) { return a(i) + aSize + a_ + a__ + a0_ + vec2(x, 0.0).x + vec2(xy).xy.y; }", 1,
            {{"a", Floats{1}}, {"aSize", 2}, {"a_", 4}, {"a__", 8}, {"a0_", 16}, {"x", 32}, {"xy", 64}}),
        Floats{127});
}

TEST(Names, OfAVariableLeaveTheBuiltInFunctionAlone) {
    EXPECT_EQ(run("float step", R"(float gpu(int i) {
                      float max = max(step, 1.0), length[2];
                      return max(max, 0.0) + step(0.0, step) + float(length.length());
                  })",
                  1, {{"step", 4}}),
              Floats{7});
}

TEST(Names, OfAFunctionDoNotReplaceWhatTheRuntimeCalls) {
    EXPECT_EQ(run<std::int32_t>("clamp int a[]", R"(
                  uint min(uint x, uint y) { return 0u; }
                  int clamp(int x, int low, int high) { return 100; }
                  int max(int x, int y, int z) { return max(x, max(y, z)); }
                  int gpu(int i) { return a(uint(i) * 5u) + clamp(i, 0, 1) + int(min(1u, 2u)) + max(0, i, 0); })",
                                3, {{"a", counting<std::int32_t>(9)}}),
              (Ints{101, 107, 111}));
}

TEST(Names, AppearInErrorsAsTheUserWroteThem) {
    const auto compile = [](std::string_view body) {
        return gpu().program("", concat("float gpu(int i) {\n", body, "\n}"));
    };
    EXPECT_ERROR(compile_failed, "2:8: error: 'a0__b' is not declared", compile("return a0__b;"));
    EXPECT_ERROR(compile_failed, "2:8: error: 'half' is not declared", compile("return half(i);"));
    EXPECT_ERROR(compile_failed, "2:7: error: 'out' is a keyword", compile("float out = 1.0; return out;"));
    EXPECT_ERROR(compile_failed, "2:1: error: 'half' is not a type", compile("half n; return 1.0;"));
}

/// Puts `gap` between all tokens of a parameter list and a kernel.
Floats run_with_gaps(std::string_view gap) {
    return run(
        join(words_of(" wrap float a [ ] , const int k "), gap).append(gap),
        join(words_of(" float gpu ( int i ) { return a ( i + k ) - - float ( size_of ( a ) ) ; }"), gap)
            .append(gap),
        2, {{"a", Floats{1, 2}}, {"k", 1}});
}

TEST(Gaps, OfAnyCommentsAndWhiteSpaceChangeNothing) {
    using namespace std::string_view_literals;
    for (const std::string_view gap :
         {"\t"sv, "\v\f"sv, "\r"sv, "\r\n"sv, " \\\n"sv, " \\\r\n"sv, "/**/"sv, "/*/ // */"sv, "// /*\n"sv,
          "// \\ .\n"sv, "/* é \xFF \0 \" ' $ @ \\ */"sv, "/*\n#version 100\n#error\n*/"sv,
          "// float gpu(int i) { fragpu_at } */\r"sv, "/\\\n* *\\\n/"sv}) {
        EXPECT_EQ(run_with_gaps(gap), (Floats{4, 3})) << gap;
    }
}

TEST(Gaps, ThatGlslDoesNotHaveArePointedAt) {
    using namespace std::string_view_literals;
    for (const std::string_view gap : {"\u00A0"sv, "\u200B"sv, "\0"sv, "\x1A"sv, "\\ \n"sv, "/* "sv, "$"sv}) {
        EXPECT_ERROR(bad_parameters, "parameters:1:8: error: ",
                     gpu().program(concat("float a", gap), "float gpu(int i) { return a; }"));
        EXPECT_ERROR(compile_failed, "kernel:2:10: error: ",
                     gpu().program("float a", concat("float gpu(int i) {\nreturn a;", gap, '}')));
    }
}

}  // namespace
}  // namespace fragpu

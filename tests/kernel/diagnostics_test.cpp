#include "kernel/diagnostics.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "kernel/generate.hpp"

namespace fragpu::kernel {
namespace {

/// The error for a log that blames the line of the token `blamed`, which `format` marks with '@'.
std::string explained(std::string format, std::string_view blamed) {
    ProgramOptions options;
    options.name = "life.glsl";
    const Kernel kernel =
        analyse("int cells[]", "int gpu(int i) {\n\treturn cells(i) + neighbors;\n}", options, {});
    const Listing listing =
        generate(kernel, likely_variant(kernel, {}, 4), Listing::Style::token_a_line).main;
    const std::string before = listing.text().substr(0, listing.text().rfind(concat(blamed, '\n')));
    format.replace(format.find('@'), 1, concat(std::ranges::count(before, '\n') + 1));
    return explain(kernel, listing, first_error(format));
}

TEST(Diagnostics, ReadsEachDriversLog) {
    const std::string expected =
        "life.glsl:2:20: error: 'neighbors' is not declared\n"
        "\treturn cells(i) + neighbors;\n"
        "\t                  ^";
    EXPECT_EQ(
        explained("0:1(2): warning: error-prone\n0:@(2): error: `neighbors' undeclared\n0:9(1): error: more",
                  "neighbors"),
        expected);
    EXPECT_EQ(explained("0(@) : error C1503: undefined variable \"neighbors\"\n", ";"), expected);
    EXPECT_EQ(explained("ERROR: 0:@: 'neighbors' : undeclared identifier\n", "neighbors"), expected);
    EXPECT_EQ(explained("ERROR: 0:@: Use of undeclared identifier 'neighbors'\n", "return"), expected);
}

TEST(Diagnostics, HidesTheInsideOfAConstantDivision) {
    const Kernel kernel = analyse("", "const int c = imod(7.0, 2.0); int gpu(int i) { return c; }", {}, {});
    const Listing listing =
        generate(kernel, likely_variant(kernel, {}, 4), Listing::Style::token_a_line).main;
    const std::string before = listing.text().substr(0, listing.text().rfind("imod"));
    const std::string log =
        concat("0:", std::ranges::count(before, '\n') + 1, "(2): error: LHS of `&' must be an integer");
    EXPECT_TRUE(explain(kernel, listing, first_error(log))
                    .starts_with("kernel:1:15: error: idiv, irem and imod take"));
}

TEST(Diagnostics, KeepsALogThatItCannotRead) {
    EXPECT_EQ(first_error("out of registers").message, "out of registers");
    EXPECT_EQ(first_error("").line, 0U);
}

TEST(Diagnostics, FindsAnErrorWhateverItsMessage) {
    EXPECT_EQ(first_error("ERROR: 0:7: 'x' : warning_count is not a member").line, 7U);
    EXPECT_EQ(first_error("0:7(1): error: ").message, first_error("").message);
}

TEST(Diagnostics, ShowsOnlyThePartOfALongLineAroundTheCaret) {
    const Source source("k", std::string(5000, 'a') + "X" + std::string(5000, 'b'), Errc::compile_failed,
                        20000);
    EXPECT_EQ(source.report(5000, "here"), "k:1:5001: error: here\n" + std::string(100, 'a') + "X" +
                                               std::string(99, 'b') + "\n" + std::string(100, ' ') + "^");
}

}  // namespace
}  // namespace fragpu::kernel

#include "compiler/kernel/parameters.hpp"

#include "support/fails_with.hpp"

namespace fragpu::compiler {
namespace {

std::vector<Parameter> listed(std::string_view text) {
    return parse_parameters(Source("parameters", text, Errc::bad_parameters, max_parameter_list_bytes));
}

std::string normalised(std::string_view text) {
    std::vector<std::string> each;
    for (const Parameter& parameter : listed(text)) each.push_back(to_string(parameter));
    return join(each);
}

TEST(Parameters, ReadsEveryForm) {
    const std::string list =
        "float dt, mat4 m, const int taps, uint8 mask[], wrap int c[n][3], clamp rgba8 v[][][][]";
    EXPECT_EQ(normalised(list), list);
    EXPECT_EQ(listed(list)[1].value_type.size, 16U);
    EXPECT_EQ(listed(list)[5].element, ElementType::rgba8);
    EXPECT_EQ(normalised("const float a[], float in[], float clamp"), "float a[], float in[], float clamp");
}

TEST(Parameters, IgnoresCommentsAndWhiteSpace) {
    EXPECT_EQ(normalised(""), "");
    EXPECT_EQ(normalised(" // nothing\n"), "");
    EXPECT_EQ(normalised("\xEF\xBB\xBF\tfloat a, // é, b\r\n int /* , */ x [ ] [\n],"), "float a, int x[][]");
}

TEST(Parameters, PointsAtEachMistake) {
    EXPECT_ERROR(bad_parameters,
                 "parameters:1:10: error: 'flaot' is not a GLSL scalar, vector or square matrix type\n"
                 "float a, flaot b\n"
                 "         ^",
                 listed("float a, flaot b"));
    EXPECT_ERROR(bad_parameters, "1:14: error: there is already a parameter called 'a'",
                 listed("float a, int a[]"));
    EXPECT_ERROR(bad_parameters, "1:1: error: an array cannot hold 'vec3'", listed("vec3 a[]"));
    EXPECT_ERROR(bad_parameters, "1:9: error: between an array's brackets", listed("float a[-3]"));
    EXPECT_ERROR(bad_parameters, "1:9: error: an extent is an int, but there is 'float n'",
                 listed("float a[n], float n"));
    EXPECT_ERROR(bad_parameters, "1:9: error: expected ','", listed("float a float b"));
    EXPECT_ERROR(bad_parameters, "1:6: error: expected a name", listed("float"));
    EXPECT_ERROR(bad_parameters, "1:7: error: expected a name", listed("float *a"));
    EXPECT_ERROR(bad_parameters, "1:1: error: expected a type", listed(",float a"));
    EXPECT_ERROR(bad_parameters, "at most 4 axes", listed("float a[][][][][]"));
    EXPECT_ERROR(bad_parameters, "only an array has an edge mode", listed("wrap float a"));
    EXPECT_ERROR(bad_parameters, "one edge mode", listed("wrap clamp float a[]"));
    EXPECT_ERROR(bad_parameters, "'mat2x3' is not", listed("mat2x3 m"));
    EXPECT_ERROR(bad_parameters, "'if' is a keyword", listed("float if"));
    EXPECT_ERROR(bad_parameters, "'fragpu_' are reserved", listed("float fragpu_at"));
    EXPECT_ERROR(bad_parameters, "1:8: error: outside comments", listed("float té"));
    EXPECT_ERROR(limit_exceeded, "the limit is 16384", listed(std::string(20000, ' ')));
}

}  // namespace
}  // namespace fragpu::compiler

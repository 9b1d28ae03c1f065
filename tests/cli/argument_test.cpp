#include "cli/argument.hpp"

#include "cli/helpers.hpp"
#include "cli/parameter.hpp"

namespace fragpu::cli {
namespace {

std::string declared(const std::string& word, Scalar real = Scalar::float32) {
    return parameter_list({number_parameter(parse_arguments({word}).front(), real)});
}

TEST(Arguments, NumbersHaveTheTypeThatTheyAreSpeltIn) {
    EXPECT_EQ(declared("a=2"), "int a");
    EXPECT_EQ(declared("a=-0xfe"), "int a");
    EXPECT_EQ(declared("a=2.0"), "float a");
    EXPECT_EQ(declared("a=1e3"), "float a");
    EXPECT_EQ(declared("a=-inf"), "float a");
    EXPECT_EQ(declared("a=True"), "bool a");
    EXPECT_EQ(declared("a=1,2"), "ivec2 a");
    EXPECT_EQ(declared("a=1, 2.5, 3"), "vec3 a");
    EXPECT_EQ(declared("a=true,false"), "bvec2 a");
}

TEST(Arguments, RealNumbersAreDoublesBesideDoubles) {
    EXPECT_EQ(declared("a=1.7", Scalar::float64), "double a");
    EXPECT_EQ(declared("a=2", Scalar::float64), "int a");
    EXPECT_EQ(declared("float:a=1.7", Scalar::float64), "float a");
    EXPECT_EQ(parse_arguments({"a=1.7"}).front().numbers, std::vector{1.7});
}

TEST(Arguments, PrefixesSetTypeAndQualifier) {
    EXPECT_EQ(declared("uint:seed=4000000000"), "uint seed");
    EXPECT_EQ(declared("const:float:a=2"), "const float a");
    EXPECT_EQ(declared("float:a=1,2"), "vec2 a");

    const HostArray array{{3, 2}, std::vector<float>(6)};
    const Parameter points = array_parameter(parse_arguments({"vec2:wrap:p=a:b=c.npy"}).front(), array);
    EXPECT_EQ(parameter_list({points}), "wrap vec2 p[]");
    EXPECT_EQ(points.extents, Extents{3});
    EXPECT_TRUE(refuses([&] { array_parameter(parse_arguments({"vec4:p=p.npy"}).front(), array); },
                        "needs a last axis of 4, but p.npy has shape (3, 2)"));
}

TEST(Arguments, BracketsAreKeptAsWritten) {
    const HostArray array{{2, 3}, std::vector<float>(6)};
    const Parameter named = array_parameter(parse_arguments({"wrap:x[m][3]=x.npy"}).front(), array);
    EXPECT_EQ(parameter_list({named}), "wrap float x[m][3]");
    EXPECT_TRUE(refuses([] { parse_arguments({"n[2]=1"}); }, "brackets are for arrays"));
    for (const char* word : {"x[=x.npy", "x[]y=x.npy", "x[a,b]=x.npy"})
        EXPECT_TRUE(refuses([&] { parse_arguments({word}); }, "each pair of brackets"));
}

TEST(Arguments, AnyOtherValueIsAFile) {
    for (const char* word : {"x=1.npy", "x=1,2.npy", "x=true,1", "x=1,", "x=2.0f"}) {
        EXPECT_TRUE(parse_arguments({word}).front().is_array()) << word;
    }
}

TEST(Arguments, MistakesAreNamed) {
    const std::pair<const char*, const char*> cases[] = {
        {"x.npy", "argument 'x.npy': expected NAME=VALUE"},
        {"2a=1", "a name has letters"},
        {"a=", "the value is missing"},
        {"a=1,2,3,4,5", "at most 4 components"},
        {"a=1e999", "1e999 is too large"},
        {"a=1e50", "1e50 does not fit in float"},
        {"a=3000000000", "uint:a=3000000000"},
        {"int:a=2.5", "2.5 does not fit in int"},
        {"uint:a=-1", "-1 does not fit in uint"},
        {"warp:x=x.npy", "'warp' is not a prefix"},
        {"wrap:clamp:x=x.npy", "only one of"},
        {"int:float:a=1", "two types"},
        {"wrap:a=1", "wrap: is for arrays"},
        {"const:x=x.npy", "const: is for numbers"},
        {"vec2:a=1", "a vec2 has 2 components"},
    };
    for (const auto& mistake : cases) EXPECT_TRUE(refuses([&] { declared(mistake.first); }, mistake.second));
    EXPECT_TRUE(refuses([] { parse_arguments({"a=1", "a=2"}); }, "'a' is given twice"));
}

TEST(Arguments, Shapes) {
    for (const char* text : {"480,640", "480x640", "(480, 640)"})
        EXPECT_EQ(parse_shape(text), (Extents{480, 640}));
    EXPECT_EQ(parse_shape("(0,)"), Extents{0});
    for (const char* text : {"", "-1", "2.5", "1e6", "3,,4", "1,000,000"}) {
        EXPECT_TRUE(refuses([&] { parse_shape(text); }, "is not a list of extents")) << text;
    }
    EXPECT_TRUE(refuses([] { parse_shape("1,1,1,1,1"); }, "at most 4 axes"));
    EXPECT_TRUE(refuses([] { parse_shape("99999,99999"); }, "too large"));
}

}  // namespace
}  // namespace fragpu::cli

// fragpu finds every mistake itself, when the program is made, and gives the line and both types.
#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

/// A kernel with `statement` on line 3.
std::string around(std::string_view statement) {
    return concat(
        "struct Box { int n; }; void set(out float x) {} float half_of(float x) { return x / 2; }\n",
        "float gpu(int i) { float f; vec2 v; vec3 w; Box box; const int c = 1; int list[2];\n", statement,
        "\nreturn f; }");
}

TEST(Diagnostics, NameBothTypes) {
    struct Mistake {
        std::string_view statement;
        std::string_view found;
        std::string_view wanted;
    };
    for (const auto& [statement, found, wanted] : {Mistake{"return v;", "vec2", "float"},
                                                   {"i = f;", "float", "int"},
                                                   {"f = 1.0lf;", "double", "float"},
                                                   {"v + w;", "vec2", "vec3"},
                                                   {"v = i > 0 ? v : w;", "vec2", "vec3"},
                                                   {"half_of(v);", "vec2", "float"},
                                                   {"box == i;", "Box", "int"},
                                                   {"if (v) f = 1;", "vec2", "bool"},
                                                   {"list[f] = 1;", "float", "int"},
                                                   {"mat2(1) * w;", "mat2", "vec3"}})
        EXPECT_TRUE(is_refused("", around(statement), {"kernel:3:", found, wanted, statement, "^"}));
}

TEST(Diagnostics, FindWhatOnlyADriverUsedTo) {
    for (const char* statement : {"c = 2;",
                                  "set(c);",
                                  "set(1.0);",
                                  "v.z;",
                                  "list[c + 1];",
                                  "v.xx = v;",
                                  "box.m;",
                                  "break;",
                                  "continue;",
                                  "return;",
                                  "float f;",
                                  "vec3(v);",
                                  "vec2(1, 2, 3);",
                                  "int a[i];",
                                  "int a[0];",
                                  "int a[2] = {1, 2, 3};",
                                  "f << 1;",
                                  "v < v;",
                                  "switch (i) { case 1: case 1: break; }",
                                  "switch (f) { default: break; }",
                                  "half_of();",
                                  "gpu(i);",
                                  "i++ = 1;",
                                  "scale = 1.0;",
                                  "x(i) = 1.0;",
                                  "x(i, i);"})
        EXPECT_TRUE(is_refused("float scale, float x[]", around(statement), {"kernel:3:", "^"}));
}

}  // namespace
}  // namespace fragpu::language

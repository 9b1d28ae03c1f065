// #include takes its text from ProgramOptions::include.
#include <map>

#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

ProgramOptions with_files(const std::map<std::string, std::string>& files) {
    return {.name = "main.glsl", .include = [files](std::string_view name) {
                const auto found = files.find(std::string(name));
                return found == files.end() ? std::nullopt : std::optional(found->second);
            }};
}

TEST(Include, NestsAndHonoursGuards) {
    const ProgramOptions options = with_files(
        {{"twice.glsl",
          "#ifndef TWICE\n#define TWICE 2.0\nfloat twice(float v) { return TWICE * v; }\n#endif"},
         {"lib/scaled.glsl", "float scaled(int i) { return SCALE * twice(x(i)); }  // No newline follows."},
         {"all.glsl", "#include \"twice.glsl\"\n#include \"lib/scaled.glsl\"\n"}});
    const GPUProgram program = gpu().program("float x[]", R"(
        #define SCALE 10.0
        #include "twice.glsl"
        #include "all.glsl"
        #if 0
        #include "absent.glsl"
        #endif
        float gpu(int i) { return scaled(i) + TWICE; })",
                                             options);
    EXPECT_EQ(program.exec(2, {{"x", Floats{1, 2}}}).read(), (Floats{22, 42}));
}

TEST(Include, IsReadWhenTheProgramIsMade) {
    std::string text = "const int base = 10;";
    const ProgramOptions options = {.include = [&](std::string_view) { return text; }};
    constexpr std::string_view source = "#include \"base\"\nint gpu(int i) { return base + k; }";
    const GPUProgram first = gpu().program("const int k", source, options);
    text = "const int base = 20;";
    const GPUProgram second = gpu().program("const int k", source, options);
    EXPECT_EQ(first.exec<std::int32_t>(1, {{"k", 2}}).read(), Ints{12});
    EXPECT_EQ(second.exec<std::int32_t>(1, {{"k", 2}}).read(), Ints{22});
}

TEST(Include, ErrorsNameTheRightFileAndLine) {
    const ProgramOptions options = with_files({{"good", "\n\n\nconst int one = 1;\n"},
                                               {"bad", "\nconst int one = uno;\n"},
                                               {"checked", "\n\nvoid check(int i) { assert(i < 1); }"},
                                               {"itself", "#include \"itself\"\n"}});
    const auto including = [](std::string_view name, std::string_view body = "return one;") {
        return concat("\n#include \"", name, "\"\nint gpu(int i) { ", body, " }");
    };
    EXPECT_TRUE(is_refused("", including("bad"), {"bad:2:17:", "const int one = uno;"}, options));
    EXPECT_TRUE(is_refused("", including("good", "return two;"), {"main.glsl:3:"}, options));
    EXPECT_TRUE(is_refused("", including("absent"), {"main.glsl:2:", "absent"}, options));
    EXPECT_TRUE(is_refused("", including("good"), {"kernel:2:", "include"}));
    EXPECT_ERROR(limit_exceeded, "itself:1:", gpu().program("", including("itself"), options));
    EXPECT_ERROR(
        check_failed, "checked:3:",
        gpu().program("", including("checked", "check(i); return i;"), options).exec<std::int32_t>(2).read());
}

}  // namespace
}  // namespace fragpu::language

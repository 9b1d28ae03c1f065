// What 'gpu' may take and give.
#include "compile.hpp"
#include "support/fails_with.hpp"

namespace fragpu::compiler {
namespace {

Parsed with_array(std::string_view source) { return {"float a[]", source}; }

TEST(Signature, IsFoundThroughQualifiersAndMacros) {
    const Parsed parsed =
        with_array("#define T vec2\nT gpu(int, int);\nhighp T gpu(const in int r, highp int c) {}");
    EXPECT_EQ(parsed.module->indices, 2U);
    EXPECT_EQ(parsed.module->results.at(0).element, ElementType::vec2);
}

TEST(Signature, ListsResultsInOrder) {
    const Parsed parsed = with_array("void gpu(int i, out bool yes, out f64 half, out uint step) {}");
    std::vector<std::string> results;
    for (const Module::Result& result : parsed.module->results)
        results.push_back(concat(result.type, ' ', result.name, " in ", to_string(result.element)));
    EXPECT_EQ(join(results), "bool yes in uint8, f64 half in double, uint step in uint");
}

TEST(Signature, MistakesArePointedAt) {
    for (const std::pair<const char*, const char*>& mistake : {
             std::pair("", "must define a function 'gpu'"),
             {"void main() {}", "must define a function 'gpu'"},
             {"float gpu(int i);", "must define a function 'gpu'"},
             {"int gpu(int i) {}\nint gpu(int r, int c) {}", "2:5: error: the kernel defines 'gpu' twice"},
             {"float gpu() {}", "1:7: error: 'gpu' needs an index"},
             {"float gpu(uint i) {}", "1:11: error: 'gpu' takes indices"},
             {"float gpu(int a, int b, int c, int d, int e) {}", "at most 4 indices"},
             {"void gpu(out float x, int i) {}", "come before"},
             {"void gpu(int i) {}", "either returns"},
             {"float gpu(int i, out float x) {}", "either returns"},
             {"vec3 gpu(int i) {}", "cannot be 'vec3'"},
             {"uint8 gpu(int i) {}", "such an element is a uint"},
         }) {
        EXPECT_ERROR(compile_failed, mistake.second, with_array(mistake.first)) << mistake.first;
    }
}

TEST(Signature, KeepsConstantAxesForTheRunToCheck) {
    const Parsed parsed = with_array("int gpu(int i) { return extent_of(a, i) + extent_of(gpu, 2); }");
    ASSERT_EQ(parsed.module->axis_uses.size(), 1U);
    EXPECT_EQ(parsed.module->axis_uses[0].parameter, 1U);
    EXPECT_EQ(parsed.module->axis_uses[0].axis, 2U);
}

}  // namespace
}  // namespace fragpu::compiler

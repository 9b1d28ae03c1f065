// GPUProgram::signature() gives the parameters and the results.
#include "conformance/language/cases.hpp"

namespace fragpu::language {
namespace {

std::vector<std::string> parameters_of(const Signature& signature) {
    constexpr std::array edges = {"", "wrap ", "clamp "};
    std::vector<std::string> texts;
    for (const Signature::Parameter& parameter : signature.parameters) {
        std::string text =
            concat(parameter.is_const ? "const " : "", edges[static_cast<std::size_t>(parameter.edge)],
                   parameter.type, ' ', parameter.name);
        for (const std::string& extent : parameter.extents) append(text, '[', extent, ']');
        texts.push_back(text);
    }
    return texts;
}

TEST(ProgramSignature, HasEachParameterAsItWasWritten) {
    constexpr std::string_view list =
        "mat2 turn, const int taps, wrap rgba8 image[m][], clamp f64 b[m], uint8 mask[]";
    const GPUProgram program = gpu().program(list, "vec2 gpu(int i) { return turn[0]; }");
    const Signature& signature = program.signature();
    ASSERT_EQ(join(parameters_of(signature)), list);
    EXPECT_EQ(signature.parameters[0].element, std::nullopt);
    EXPECT_EQ(signature.parameters[2].element, ElementType::rgba8);
    EXPECT_EQ(signature.parameters[3].element, ElementType::float64);
    EXPECT_EQ(signature.indices, 1U);
    ASSERT_EQ(signature.results.size(), 1U);
    EXPECT_EQ(signature.results[0].name, "");
    EXPECT_EQ(signature.results[0].element, ElementType::vec2);
}

TEST(ProgramSignature, HasEachResult) {
    const GPUProgram program =
        gpu().program("", "void gpu(int z, int y, int x, out double depth, out bool hit, out uint id) {}");
    std::vector<std::string> results;
    for (const Signature::Result& result : program.signature().results)
        results.push_back(concat(result.type, ' ', result.name, " in ", to_string(result.element)));
    EXPECT_EQ(join(results), "double depth in double, bool hit in uint8, uint id in uint");
    EXPECT_EQ(program.signature().indices, 3U);
    EXPECT_TRUE(program.signature().parameters.empty());
}

TEST(ProgramCost, GrowsWithTheCodeAndNotWithALoopsLength) {
    const auto cost_of = [](std::string_view statement) {
        const std::string source = concat("float gpu(int i) { float x = i; ", statement, " return x; }");
        return gpu().program("int n", source).cost();
    };
    const GPUProgram::Cost plain = cost_of("x += 1;"), sine = cost_of("x = sin(x);");
    const GPUProgram::Cost looped = cost_of("for (int k = 0; k < n; ++k) x += 1;");
    EXPECT_GT(sine.operations, plain.operations + 50);
    EXPECT_LT(looped.operations, sine.operations);
    EXPECT_FALSE(plain.has_loops);
    EXPECT_TRUE(looped.has_loops);
    EXPECT_ERROR(empty_handle, "", GPUProgram().cost());
}

TEST(ProgramSignature, NeedsAProgram) { EXPECT_ERROR(empty_handle, "", GPUProgram().signature()); }

}  // namespace
}  // namespace fragpu::language

// Each kernel in golden/ has a file beside it that shows what it compiles to. After a change to the compiler,
// run
//     FRAGPU_UPDATE_GOLDEN=1 compiler_tests --gtest_filter='Golden.*'
// and read the difference before you commit it.
#include <gtest/gtest.h>

#include <cstdlib>

#include "compiler/ir/dump.hpp"
#include "kernel_files.hpp"

namespace fragpu::compiler {
namespace {

std::string outputs_of(const std::filesystem::path& kernel) {
    constexpr Target without_precise{.es = true, .version = 300, .float_fences = true};
    const Compiled desktop = compile_file(kernel, gl43);
    return concat("// IR\n", dump(desktop.plan.element), "\n// GLSL 4.30\n", desktop.body(),
                  "\n// GLSL ES 3.00, with float_fences\n", compile_file(kernel, without_precise).body());
}

TEST(Golden, KernelsCompileToWhatTheirFilesShow) {
    const std::vector<std::filesystem::path> kernels = kernels_in(FRAGPU_GOLDEN);
    ASSERT_FALSE(kernels.empty());
    for (const std::filesystem::path& kernel : kernels) {
        const auto expected = std::filesystem::path(kernel).replace_extension(".txt");
        const std::string outputs = outputs_of(kernel);
        if (std::getenv("FRAGPU_UPDATE_GOLDEN") != nullptr) std::ofstream(expected) << outputs;
        EXPECT_EQ(outputs, text_of(expected)) << expected << " is out of date; see the top of " __FILE__;
    }
}

}  // namespace
}  // namespace fragpu::compiler

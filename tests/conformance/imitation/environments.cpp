// What the environment can add to a whole run of the suite.
#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <set>
#include <string>

#include "conformance/imitation/limits.hpp"
#include "support/environment.hpp"
#include "support/text.hpp"

namespace fragpu::imitation {
namespace {

/// FRAGPU_TEST_LIMITS=apple.
class AppleLimits : public testing::Environment {
    LeastLimits limits_;
    PixelBits pixels_{256};
    ClockBits clock_{0};
};

/// FRAGPU_TEST_GLSLANG=PROGRAM: Khronos's reference compiler, which is stricter than drivers are, must accept
/// each shader that the driver did.
class ValidShaders : public testing::Environment {
public:
    explicit ValidShaders(std::string glslang) : glslang_(std::move(glslang)) {}

    void TearDown() override {
        ASSERT_FALSE(shaders_.empty());
        const std::filesystem::path folder = concat("shaders-", getpid());
        std::filesystem::create_directory(folder);
        for (int number = 0; const auto& [stage, text] : shaders_)
            std::ofstream(folder / concat(++number, '.', stage)) << text;
        const std::string command =
            concat("find ", folder.string(), " -type f | xargs '", glslang_, "' >", folder.string(), ".log");
        ASSERT_EQ(std::system(command.c_str()), 0) << "see " << std::filesystem::absolute(folder) << ".log";
        std::filesystem::remove_all(folder);
        std::filesystem::remove(folder.string() + ".log");
        std::printf("glslang accepts %zu shaders\n", shaders_.size());
    }

private:
    void keep_if_compiled(GLuint shader) {
        const auto get = [shader](GLenum name) {
            GLint value = 0;
            FRAGPU_REAL(GetShaderiv)(shader, name, &value);
            return value;
        };
        if (get(GL_COMPILE_STATUS) == GL_FALSE) return;
        std::string text(static_cast<std::size_t>(get(GL_SHADER_SOURCE_LENGTH)), '\0');
        FRAGPU_REAL(GetShaderSource)(shader, static_cast<GLsizei>(text.size()), nullptr, text.data());
        text.pop_back();
        if (text.find("\nprecision highp int;\n") == std::string::npos) return;  // A test's own, as a host.
        // GLSL makes this a constant expression, but glslang 12 cannot fold it.
        constexpr std::string_view from_bits = "uintBitsToFloat(";
        for (std::size_t at = 0; (at = text.find(from_bits, at)) != std::string::npos; ++at) {
            if (text.compare(text.rfind('\n', at), 7, "\nconst ") == 0)
                text.replace(at, from_bits.size(), "float(");
        }
        const GLint stage = get(GL_SHADER_TYPE);
        const std::lock_guard lock(mutex_);
        shaders_.emplace(stage == GL_VERTEX_SHADER     ? "vert"
                         : stage == GL_FRAGMENT_SHADER ? "frag"
                                                       : "comp",
                         text);
    }

    std::string glslang_;
    std::mutex mutex_;
    std::set<std::pair<std::string, std::string>> shaders_;
    FRAGPU_HOOK(CompileShader, [this](auto& next, GLuint shader) {
        next(shader);
        keep_if_compiled(shader);
    });
};

[[maybe_unused]] const bool has_added_environments = [] {
    if (environment("FRAGPU_TEST_LIMITS") == "apple") testing::AddGlobalTestEnvironment(new AppleLimits);
    if (const auto glslang = environment("FRAGPU_TEST_GLSLANG"))
        testing::AddGlobalTestEnvironment(new ValidShaders(*glslang));
    return true;
}();

}  // namespace
}  // namespace fragpu::imitation

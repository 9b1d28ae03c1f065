#include <algorithm>

#include "conformance/suite.hpp"

namespace fragpu {
namespace {

Floats doubled(const GPU& on, const Floats& values) {
    return on.program("float a[]", "float gpu(int i) { return 2.0 * a(i); }")
        .exec(values.size(), {{"a", values}})
        .read();
}

TEST(Context, IsTheOneThatTheSuiteAskedFor) {
    const DeviceInfo info = gpu().info();
    std::cout << info.name << ", " << info.version << '\n';
    EXPECT_EQ(to_string(info.context), environment("FRAGPU_CONTEXT").value_or("set FRAGPU_CONTEXT"));
    EXPECT_EQ(to_string(info.api), environment("FRAGPU_API").value_or("gl"));
    EXPECT_EQ(to_string(info.engine),
              environment("FRAGPU_ENGINE").value_or(std::string(to_string(info.engine))));
    const bool baseline = environment("FRAGPU_BASELINE").has_value();
    EXPECT_EQ(info.doubles, info.api == Api::gl && !baseline);
    if (baseline) {
        EXPECT_LE(info.glsl_version, 330);
    }
}

TEST(Context, EachListedDeviceOpens) {
    const std::vector<DeviceInfo> devices = GPU::devices();
    ASSERT_FALSE(devices.empty());
    for (std::size_t index = 0; index < devices.size(); ++index) {
        const GPU chosen({.device = index});
        EXPECT_EQ(chosen.info().name, devices[index].name);
        EXPECT_EQ(doubled(chosen, {3}), Floats{6});
    }
    EXPECT_ERROR(bad_argument, "no device 99", GPU({.device = 99}));
}

TEST(Options, TheProgramsChoiceBeatsTheEnvironments) {
    const WithVariable size("FRAGPU_MAX_TEXTURE_SIZE", "100");
    EXPECT_EQ(GPU().info().max_texture_size, 64U);
    EXPECT_EQ(GPU({.max_texture_size = 256}).info().max_texture_size, 256U);
}

TEST(Options, BadValuesAreNamed) {
    const auto open_with = [](const char* name, const char* value) {
        const WithVariable variable(name, value);
        return GPU();
    };
    EXPECT_ERROR(bad_argument, "FRAGPU_CONTEXT is 'sdl'; it must be one of automatic, glfw, egl",
                 open_with("FRAGPU_CONTEXT", "sdl"));
    EXPECT_ERROR(bad_argument, "FRAGPU_ENGINE is 'fast'", open_with("FRAGPU_ENGINE", "fast"));
    EXPECT_ERROR(bad_argument, "FRAGPU_DEVICE is '-1'", open_with("FRAGPU_DEVICE", "-1"));
    EXPECT_ERROR(bad_argument, "FRAGPU_WORKAROUNDS names 'all'", open_with("FRAGPU_WORKAROUNDS", "all"));
    EXPECT_ERROR(bad_argument, "max_texture_size", GPU({.max_texture_size = 0}));
}

TEST(Context, ArraysAndProgramsKeepItAlive) {
    GPUMemory<float> array;
    GPUProgram program;
    {
        const GPU own;
        array = own.alloc({1.0F, 2.0F});
        program = own.program("float a[]", "float gpu(int i) { return -a(i); }");
        EXPECT_EQ(array.gpu(), own);
        EXPECT_NE(array.gpu(), gpu());
    }
    EXPECT_EQ(program.exec(2, {{"a", array}}).read(), (Floats{-1, -2}));
}

TEST(Context, CloseReleasesEverything) {
    const GPU own;
    const GPUMemory<float> array = own.zeros<float>(1000);
    const GPUProgram program = own.program("", "float gpu(int i) { return 1.0; }");
    own.close();
    own.close();
    EXPECT_EQ(own.memory_in_use(), 0U);
    EXPECT_ERROR(no_context, "closed", array.read());
    EXPECT_ERROR(no_context, "closed", program.exec(1));
    EXPECT_EQ(doubled(gpu(), {1}), Floats{2});
}

}  // namespace
}  // namespace fragpu

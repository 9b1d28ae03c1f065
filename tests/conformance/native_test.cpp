// What only a native process has: a choice of contexts.
#include "conformance/suite.hpp"

namespace fragpu {
namespace {

TEST(Context, IsFoundWithNoDisplay) {
    const WithVariable no_choice("FRAGPU_CONTEXT", nullptr);
    const WithVariable no_x11("DISPLAY", nullptr);
    const WithVariable no_wayland("WAYLAND_DISPLAY", nullptr);
    const GPU headless;
    EXPECT_EQ(headless.info().context, Context::egl);
    EXPECT_EQ((2 * headless.alloc({1.0F, 2.0F})).read(), (Floats{2, 4}));
    EXPECT_ERROR(no_context, "GLFW: there is no display", GPU({.context = Context::glfw}));
}

TEST(Context, AutomaticIsAWindowUnlessEglHasBetter) {
    const WithVariable no_choice("FRAGPU_CONTEXT", nullptr);
    const DeviceInfo chosen = GPU().info();
    const bool window_is_as_good =
        environment("DISPLAY") && GPU({.context = Context::glfw}).info().software == chosen.software;
    EXPECT_EQ(chosen.context, window_is_as_good ? Context::glfw : Context::egl);
    EXPECT_EQ(chosen.software, GPU::devices().at(0).software);
}

TEST(Context, TheProgramsApiBeatsTheEnvironments) {
    const WithVariable api("FRAGPU_API", "gles");
    EXPECT_EQ(GPU().info().api, Api::gles);
    EXPECT_EQ(GPU({.api = Api::gl}).info().api, Api::gl);
}

TEST(Context, OfAnotherSystemIsRefused) {
    EXPECT_ERROR(no_context, "no wgl context, only glfw and egl", GPU({.context = Context::wgl}));
    EXPECT_ERROR(no_context, "browser", GPU({.context = Context::webgl}));
}

}  // namespace
}  // namespace fragpu

// A host with its own GLFW windows and its own copy of glad.
#include <glad/gl.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <future>
#include <map>
#include <optional>

#include <fragpu/fragpu.hpp>

#include "support/fails_with.hpp"

// GLFW cannot read init hints back, so the linker sends these two calls here. NOLINTBEGIN
std::map<int, int> init_hints, hints_at_last_init;

extern "C" {
void __real_glfwInitHint(int hint, int value);
int __real_glfwInit();

void __wrap_glfwInitHint(int hint, int value) { __real_glfwInitHint(hint, init_hints[hint] = value); }

int __wrap_glfwInit() {
    hints_at_last_init = init_hints;
    return __real_glfwInit();
}
}
// NOLINTEND

namespace fragpu {
namespace {

using Floats = std::vector<float>;

int glfw_errors = 0;

Floats squares(const GPU& gpu) {
    return gpu.program("float a[]", "float gpu(int i) { return a(i) * a(i); }")
        .exec(3, {{"a", Floats{1, 2, 3}}})
        .read();
}

class GlfwHost : public testing::Test {
protected:
    void SetUp() override {
        glfw_errors = 0;
        glfwSetErrorCallback([](int, const char*) { ++glfw_errors; });
    }

    void TearDown() override { glfwTerminate(); }

    /// With default hints, which give a compatibility profile.
    void open_window() {
        ASSERT_EQ(glfwInit(), GLFW_TRUE);
        window = glfwCreateWindow(16, 16, "host", nullptr, nullptr);
        ASSERT_NE(window, nullptr);
        glfwMakeContextCurrent(window);
        ASSERT_NE(gladLoadGLContext(&gl, glfwGetProcAddress), 0);
    }

    void expect_host_still_draws() const {
        ASSERT_EQ(glfwGetCurrentContext(), window);
        std::array<GLubyte, 4> pixel{};
        gl.ClearColor(1, 0, 1, 1);
        gl.Clear(GL_COLOR_BUFFER_BIT);
        gl.ReadPixels(1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
        EXPECT_EQ(pixel, (std::array<GLubyte, 4>{255, 0, 255, 255}));
        EXPECT_EQ(gl.GetError(), GLenum{GL_NO_ERROR});
        EXPECT_EQ(glfw_errors, 0);
    }

    GLFWwindow* window = nullptr;
    GladGLContext gl{};
};

TEST_F(GlfwHost, KeepsItsContextBesideEitherKindOfOurs) {
    ASSERT_NO_FATAL_FAILURE(open_window());
    for (const Context context : {Context::glfw, Context::egl}) {
        const GPU gpu({.context = context});
        expect_host_still_draws();
        glfwSetTime(1000);
        EXPECT_EQ(squares(gpu), (Floats{1, 4, 9}));
        expect_host_still_draws();
    }
    expect_host_still_draws();
}

TEST_F(GlfwHost, OpensAnOrdinaryWindowAfterOurs) {
    const GPU gpu({.context = Context::glfw});
    EXPECT_EQ(squares(gpu), (Floats{1, 4, 9}));
    ASSERT_NO_FATAL_FAILURE(open_window());
    EXPECT_EQ(glfwGetWindowAttrib(window, GLFW_VISIBLE), GLFW_TRUE);
    EXPECT_NE(glfwGetWindowAttrib(window, GLFW_OPENGL_PROFILE), GLFW_OPENGL_CORE_PROFILE);
    EXPECT_EQ(squares(gpu), (Floats{1, 4, 9}));
    expect_host_still_draws();
}

TEST_F(GlfwHost, OpensItsFirstWindowAfterAnEglContextOfOurs) {
    const std::array<GPU, 3> gpus = {GPU({.context = Context::egl}), GPU({.device = 0}),
                                     std::async(std::launch::async, [] { return GPU(); }).get()};
    for (const GPU& gpu : gpus) {
        EXPECT_EQ(gpu.info().context, Context::egl);
        EXPECT_EQ(squares(gpu), (Floats{1, 4, 9}));
        ASSERT_NO_FATAL_FAILURE(open_window());
        EXPECT_EQ(squares(gpu), (Floats{1, 4, 9}));
        expect_host_still_draws();
        glfwTerminate();
    }
}

TEST_F(GlfwHost, GetsNoDockIconOrOtherFolderFromUs) {
    const std::map<int, int> none = {{GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE},
                                     {GLFW_COCOA_MENUBAR, GLFW_FALSE}};
    const std::map<int, int> usual = {{GLFW_COCOA_CHDIR_RESOURCES, GLFW_TRUE},
                                      {GLFW_COCOA_MENUBAR, GLFW_TRUE}};
    EXPECT_EQ(squares(GPU({.context = Context::glfw})), (Floats{1, 4, 9}));
    EXPECT_EQ(hints_at_last_init, none);
    glfwTerminate();
    ASSERT_NO_FATAL_FAILURE(open_window());
    EXPECT_EQ(hints_at_last_init, usual);
}

TEST_F(GlfwHost, MayTerminateAndRestartGlfwFirst) {
    std::optional<GPUMemory<float>> array = GPU({.context = Context::glfw}).alloc({1.0F});
    std::optional<GPUMemory<float>> second = GPU({.context = Context::glfw}).alloc({1.0F});
    glfwTerminate();
    EXPECT_ERROR(context_lost, "glfwTerminate()", second->read());
    second.reset();
    ASSERT_NO_FATAL_FAILURE(open_window());
    EXPECT_ERROR(context_lost, "glfwTerminate()", array->read());
    array.reset();
    expect_host_still_draws();
    EXPECT_EQ(squares(GPU({.context = Context::glfw})), (Floats{1, 4, 9}));
}

TEST_F(GlfwHost, LendsALegacyContextWithLegacyState) {
    ASSERT_NO_FATAL_FAILURE(open_window());
    gl.Enable(GL_ALPHA_TEST);
    gl.AlphaFunc(GL_NEVER, 0);
    gl.Enable(GL_POLYGON_STIPPLE);
    gl.PolygonStipple(std::array<GLubyte, 128>{}.data());
    gl.PolygonMode(GL_BACK, GL_POINT);
    gl.PolygonMode(GL_FRONT, GL_LINE);
    gl.ClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_TRUE);
    gl.PixelTransferf(GL_GREEN_BIAS, 0.5F);

    const GPU gpu = GPU::adopt(glfwGetProcAddress);
    EXPECT_EQ(squares(gpu), (Floats{1, 4, 9}));

    std::array<GLint, 2> modes{};
    gl.GetIntegerv(GL_POLYGON_MODE, modes.data());
    EXPECT_EQ(modes, (std::array<GLint, 2>{GL_LINE, GL_POINT}));
    GLfloat bias = 0;
    gl.GetFloatv(GL_GREEN_BIAS, &bias);
    EXPECT_EQ(bias, 0.5F);
    EXPECT_TRUE(gl.IsEnabled(GL_ALPHA_TEST) && gl.IsEnabled(GL_POLYGON_STIPPLE));
    gl.PixelTransferf(GL_GREEN_BIAS, 0);
    expect_host_still_draws();
    glfwTerminate();
}

}  // namespace
}  // namespace fragpu

// A host that is written for Windows alone. It includes <windows.h> first, with all its macros.
#undef NOMINMAX
#undef WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <GL/gl.h>

#include <future>

#include <fragpu/fragpu.hpp>
#include <fragpu/opencl.hpp>
#include <fragpu/opengl.hpp>

#include "support/fails_with.hpp"

namespace fragpu {
namespace {

using Floats = std::vector<float>;

void expect_to_work(const GPU& gpu) {
    EXPECT_EQ(clamp(gpu.alloc({1.0F, 5.0F, 9.0F}), 2, 6).read(), (Floats{2, 5, 6}));
}

class WglHost : public testing::Test {
protected:
    void TearDown() override {
        wglMakeCurrent(nullptr, nullptr);
        wglDeleteContext(context_);
        DestroyWindow(window_);
    }

    void open_window() {
        window_ = CreateWindowW(L"STATIC", L"host", WS_POPUP | WS_VISIBLE, 0, 0, 16, 16, nullptr, nullptr,
                                nullptr, nullptr);
        const HDC surface = GetDC(window_);
        PIXELFORMATDESCRIPTOR format{};
        format.nSize = sizeof format;
        format.nVersion = 1;
        format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER;
        format.cColorBits = 24;
        ASSERT_TRUE(SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format));
        context_ = wglCreateContext(surface);
        ASSERT_TRUE(wglMakeCurrent(surface, context_));
        glClearColor(1, 0, 1, 1);
    }

    void expect_host_still_draws() const {
        ASSERT_EQ(wglGetCurrentContext(), context_);
        std::array<GLubyte, 3> pixel{};
        glClear(GL_COLOR_BUFFER_BIT);
        glReadPixels(1, 1, 1, 1, GL_RGB, GL_UNSIGNED_BYTE, pixel.data());
        EXPECT_EQ(pixel, (std::array<GLubyte, 3>{255, 0, 255}));
    }

private:
    HWND window_ = nullptr;
    HGLRC context_ = nullptr;
};

TEST_F(WglHost, OpensItsWindowAfterEitherKindOfOurs) {
    const std::array<GPU, 2> earlier = {GPU({.context = Context::glfw}), GPU({.context = Context::wgl})};
    for (const GPU& gpu : earlier) expect_to_work(gpu);
    ASSERT_NO_FATAL_FAILURE(open_window());
    for (const GPU& gpu : earlier) {
        expect_to_work(gpu);
        expect_to_work(GPU({.context = gpu.info().context}));
        expect_host_still_draws();
    }
}

TEST_F(WglHost, LendsItsContextWithWglsOwnLoader) {
    ASSERT_NO_FATAL_FAILURE(open_window());
    const GPU gpu = GPU::adopt(wglGetProcAddress);
    expect_to_work(gpu);
    expect_host_still_draws();
    wglMakeCurrent(nullptr, nullptr);
    EXPECT_ERROR(no_context, "not current", gpu.zeros(1));
}

TEST(Context, IsGlfwOnTheMainThreadAndWglOnAnother) {
    EXPECT_EQ(GPU().info().context, Context::glfw);
    EXPECT_EQ(std::async(std::launch::async, [] { return GPU().info().context; }).get(), Context::wgl);
    EXPECT_ERROR(no_context, "no egl context, only glfw and wgl", GPU({.context = Context::egl}));
}

TEST(Context, TakesItsWindowWithIt) {
    const auto find_window = [] { return FindWindowW(L"fragpu", nullptr); };
    const GPU gpu({.context = Context::wgl});
    EXPECT_NE(find_window(), nullptr);
    EXPECT_FALSE(IsWindowVisible(find_window()));
    gpu.close();
    EXPECT_EQ(find_window(), nullptr);
}

}  // namespace
}  // namespace fragpu

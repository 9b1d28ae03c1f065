// A host that binds its contexts with GLX itself, as SDL and Qt do.
#include <future>

#include <fragpu/fragpu.hpp>

#include "support/fails_with.hpp"

// Last, because X11 makes macros of common words.
#include <GL/glx.h>

namespace fragpu {
namespace {

class GlxHost : public testing::Test {
protected:
    void SetUp() override {
        display_ = XOpenDisplay(nullptr);
        ASSERT_NE(display_, nullptr);
        int count = 0;
        const std::array<int, 3> offscreen = {GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, 0};
        GLXFBConfig* configs = glXChooseFBConfig(display_, 0, offscreen.data(), &count);
        ASSERT_GT(count, 0);
        const std::array<int, 5> size = {GLX_PBUFFER_WIDTH, 4, GLX_PBUFFER_HEIGHT, 4, 0};
        surface_ = glXCreatePbuffer(display_, configs[0], size.data());
        context_ = glXCreateNewContext(display_, configs[0], GLX_RGBA_TYPE, nullptr, 1);
        XFree(configs);
    }

    void TearDown() override {
        glXDestroyContext(display_, context_);
        glXDestroyPbuffer(display_, surface_);
    }

    void expect_to_bind() const {
        EXPECT_TRUE(glXMakeCurrent(display_, surface_, context_));
        glXMakeCurrent(display_, 0, nullptr);
    }

    /// The host has no context during the first use of the GPU, and has one during the second.
    void draw_a_frame_beside(const GPU& gpu) const {
        const GPUMemory<float> doubled = 2 * gpu.alloc({1.0F, 2.0F});
        ASSERT_TRUE(glXMakeCurrent(display_, surface_, context_));
        glClearColor(1, 0, 1, 1);
        EXPECT_EQ(doubled.read(), (std::vector<float>{2, 4}));
        glClear(GL_COLOR_BUFFER_BIT);
        std::array<GLubyte, 3> pixel{};
        glReadPixels(1, 1, 1, 1, GL_RGB, GL_UNSIGNED_BYTE, pixel.data());
        EXPECT_EQ(pixel, (std::array<GLubyte, 3>{255, 0, 255}));
        glXMakeCurrent(display_, 0, nullptr);
    }

private:
    Display* display_ = nullptr;
    GLXPbuffer surface_ = 0;
    GLXContext context_ = nullptr;
};

TEST_F(GlxHost, BindsWheneverItLikes) {
    for (const Context context : {Context::egl, Context::glfw}) {
        const GPU gpu({.context = context});
        for (int frame = 0; frame < 3; ++frame) draw_a_frame_beside(gpu);
    }
}

TEST_F(GlxHost, BindsOnAThreadThatHasItsOwnGpu) {
    std::async(std::launch::async, [this] { draw_a_frame_beside(GPU()); }).get();
}

TEST_F(GlxHost, BindsAfterAScopeAndAfterAnError) {
    const GPU gpu({.context = Context::egl, .memory_limit = 1U << 20U});
    { const GPU::Scope scope = gpu.scope(); }
    expect_to_bind();
    EXPECT_ERROR(out_of_memory, "memory_limit", gpu.zeros(1U << 20U));
    expect_to_bind();
}

}  // namespace
}  // namespace fragpu

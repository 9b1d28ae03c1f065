// A host's window and GL objects, for the pages that need them.
#pragma once

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include "manual/fixture.hpp"

/// Its context is current while it lives.
class HostWindow {
public:
    HostWindow(int rows, int cols) {
        CHECK(glfwInit() == GLFW_TRUE);
        window_ = glfwCreateWindow(cols, rows, "host", nullptr, nullptr);
        CHECK(window_ != nullptr);
        glfwMakeContextCurrent(window_);
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, cols, rows, 0, GL_RGBA, GL_FLOAT, nullptr);
        glGenBuffers(1, &buffer);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, buffer_floats * sizeof(float), nullptr, GL_DYNAMIC_COPY);
    }
    HostWindow(const HostWindow&) = delete;
    HostWindow& operator=(const HostWindow&) = delete;
    ~HostWindow() { glfwDestroyWindow(window_); }

    static Floats read_buffer() {
        Floats values(buffer_floats);
        glGetBufferSubData(GL_ARRAY_BUFFER, 0, buffer_floats * sizeof(float), values.data());
        return values;
    }

    static constexpr std::size_t buffer_floats = 4;
    GLuint texture = 0, buffer = 0;

private:
    GLFWwindow* window_ = nullptr;
};

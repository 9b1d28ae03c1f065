// A disc of stars under its own gravity, in this program's own window and GL context. The stars go from
// fragpu's array to a vertex buffer without visiting the host. `nbody FRAMES` stops after so many frames.
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include <fragpu/fragpu.hpp>
#include <fragpu/opengl.hpp>

using namespace fragpu;
using Star = std::array<float, 4>;  // A vec4: the position in xy, and the velocity in zw.

const int star_count = 2048;

const char* const spinning_disc = R"(
    vec4 gpu(int i) {
        float radius = sqrt(random_uniform(1, i, 0)), angle = 6.2831853 * random_uniform(1, i, 1);
        vec2 at = radius * vec2(cos(angle), sin(angle));
        return vec4(at, -at.y, at.x);
    })";

// Half a step's drift, a kick from every star, and the other half. The stars' masses add up to 1.
const char* const leapfrog = R"(
    vec2 midway(int i) { return stars(i).xy + 0.5 * dt * stars(i).zw; }
    vec4 gpu(int i) {
        vec2 at = midway(i), pull = vec2(0.0);
        for (int other = 0; other < size_of(stars); ++other) {
            vec2 to = midway(other) - at;
            float nearness = inversesqrt(dot(to, to) + softening);
            pull += to * nearness * nearness * nearness;
        }
        vec2 velocity = stars(i).zw + dt * pull / float(size_of(stars));
        return vec4(at + 0.5 * dt * velocity, velocity);
    })";

const char* const energy_of_each = R"(
    void gpu(int i, out float kinetic, out float potential) {
        float mass = 1.0 / float(size_of(stars));
        kinetic = 0.5 * mass * dot(stars(i).zw, stars(i).zw);
        potential = 0.0;
        for (int other = 0; other < size_of(stars); ++other) {
            vec2 to = stars(other).xy - stars(i).xy;
            if (other != i) potential -= 0.5 * mass * mass * inversesqrt(dot(to, to) + softening);
        }
    })";

GLFWwindow* open_window() {
    glfwSetErrorCallback([](int, const char* text) { std::fprintf(stderr, "%s\n", text); });
    if (!glfwInit()) throw std::runtime_error("cannot start GLFW; is there a display?");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(640, 640, "N-body", nullptr, nullptr);
    if (!window) throw std::runtime_error("cannot open a window with OpenGL 3.3");
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    return window;
}

/// Plain GL: sets up the drawing of points from a vertex buffer, and returns that. fragpu's calls leave
/// all this state as it is.
GLuint prepare_drawing() {
    const GLuint program = glCreateProgram();
    const auto attach = [program](GLenum stage, const char* source) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    };
    attach(GL_VERTEX_SHADER, R"(#version 330 core
        layout(location = 0) in vec4 star;
        out float speed;
        void main() { gl_Position = vec4(0.6 * star.xy, 0.0, 1.0); speed = length(star.zw); })");
    attach(GL_FRAGMENT_SHADER, R"(#version 330 core
        in float speed;
        out vec4 colour;
        void main() { colour = vec4(mix(vec3(0.2, 0.4, 0.9), vec3(0.9, 0.6, 0.2), 0.6 * speed), 1.0); })");
    glLinkProgram(program);
    glUseProgram(program);

    GLuint layout = 0, buffer = 0;
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, star_count * sizeof(Star), nullptr, GL_DYNAMIC_COPY);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glPointSize(2);
    return buffer;
}

void simulate(GLFWwindow* window, long frames) {
    const GLuint buffer = prepare_drawing();
    const GPU gpu = GPU::adopt(glfwGetProcAddress);
    const char* const parameters = "float dt, float softening, vec4 stars[]";
    const GPUProgram step = gpu.program(parameters, leapfrog);
    const GPUProgram measure = gpu.program(parameters, energy_of_each);

    GPUMemory<Star> stars = gpu.program("", spinning_disc).exec<Star>(star_count);
    const Args args = {{"dt", 0.01}, {"softening", 0.003}, {"stars", stars}};
    const auto print_energy = [&] {
        GPUMemory<float> kinetic = gpu.zeros(star_count), potential = gpu.zeros(star_count);
        measure.exec_into({kinetic, potential}, args);
        std::printf("kinetic %.6f potential %.6f total %.6f\n", sum(kinetic), sum(potential),
                    sum(kinetic + potential));
    };

    print_energy();
    for (long frame = 0; frame < frames && !glfwWindowShouldClose(window); ++frame) {
        step.exec_into(stars, args);
        copy_to_buffer(stars, buffer);

        int width = 0, height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        const int longer = std::max(width, height);
        glViewport((width - longer) / 2, (height - longer) / 2, longer, longer);
        glClear(GL_COLOR_BUFFER_BIT);
        glDrawArrays(GL_POINTS, 0, star_count);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    print_energy();
}

int main(int argc, char** argv) try {
    const long frames = argc > 1 ? std::atol(argv[1]) : LONG_MAX;
    if (argc > 2 || frames < 1) throw std::runtime_error("usage: nbody [FRAMES]");
    simulate(open_window(), frames);
    glfwTerminate();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

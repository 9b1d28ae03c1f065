#include "gl/shader.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace fragpu::gl {
namespace {

/// Shaders and programs report in the same way, through different functions.
bool succeeded(GLuint name, GLenum status, PFNGLGETSHADERIVPROC get, PFNGLGETSHADERINFOLOGPROC get_log,
               std::string& log) {
    GLint success = GL_FALSE;
    get(name, status, &success);
    if (success == GL_TRUE) return true;
    constexpr GLsizei max_log = 16 * 1024;
    GLsizei length = 0;
    log.resize(max_log);
    get_log(name, max_log, &length, log.data());
    log.resize(static_cast<std::size_t>(length));
    return false;
}

Handle compile(Driver& driver, GLenum stage, const std::string& source, std::string& log) {
    const Functions& gl = driver.gl;
    Handle shader = driver.objects.own(Objects::Kind::shader, gl.CreateShader(stage));
    const char* text = source.c_str();
    gl.ShaderSource(shader.name(), 1, &text, nullptr);
    gl.CompileShader(shader.name());
    if (!succeeded(shader.name(), GL_COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog, log)) return {};
    return shader;
}

template <class Component>
std::array<Component, 16> converted(std::span<const double> values) {
    std::array<Component, 16> components;
    std::ranges::transform(values, components.begin(),
                           [](double value) { return static_cast<Component>(value); });
    return components;
}

}  // namespace

Linked link(Driver& driver, const std::string& vertex_source, const std::string& main_source) {
    const Functions& gl = driver.gl;
    driver.check_deferred();
    Linked linked;
    std::vector<Handle> stages;
    if (!vertex_source.empty())
        stages.push_back(compile(driver, GL_VERTEX_SHADER, vertex_source, linked.log));
    stages.push_back(
        compile(driver, stages.empty() ? GL_COMPUTE_SHADER : GL_FRAGMENT_SHADER, main_source, linked.log));
    if (stages.front() && stages.back()) {
        Handle program = driver.objects.own(Objects::Kind::program, gl.CreateProgram());
        for (const Handle& stage : stages) gl.AttachShader(program.name(), stage.name());
        gl.LinkProgram(program.name());
        if (succeeded(program.name(), GL_LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog, linked.log)) {
            for (const Handle& stage : stages) gl.DetachShader(program.name(), stage.name());
            linked.program = std::move(program);
        }
    }
    driver.check_reset();
    driver.check_errors("compiling a shader");
    return linked;
}

void use_program(const Driver& driver, const Handle& program) {
    // Asking is quick except in a browser, and stays right whoever else uses the context.
    const bool is_in_use = !driver.capabilities.webgl &&
                           static_cast<GLuint>(driver.gl.integer(GL_CURRENT_PROGRAM)) == program.name();
    if (!is_in_use) driver.gl.UseProgram(program.name());
}

void set_uniform(const Functions& gl, GLint location, const ValueType& type, std::span<const double> values) {
    const std::size_t size = type.rows - 1;
    if (type.columns > 1 && type.scalar == Scalar::float64) {
        const std::array set{gl.UniformMatrix2dv, gl.UniformMatrix3dv, gl.UniformMatrix4dv};
        set[size - 1](location, 1, GL_FALSE, values.data());
    } else if (type.columns > 1) {
        const std::array set{gl.UniformMatrix2fv, gl.UniformMatrix3fv, gl.UniformMatrix4fv};
        set[size - 1](location, 1, GL_FALSE, converted<GLfloat>(values).data());
    } else if (type.scalar == Scalar::float64) {
        const std::array set{gl.Uniform1dv, gl.Uniform2dv, gl.Uniform3dv, gl.Uniform4dv};
        set[size](location, 1, values.data());
    } else if (type.scalar == Scalar::f64) {
        const auto bits = std::bit_cast<std::uint64_t>(values[0]);
        const std::array words{static_cast<GLuint>(bits), static_cast<GLuint>(bits >> 32U)};
        gl.Uniform2uiv(location, 1, words.data());
    } else if (type.scalar == Scalar::float32) {
        const std::array set{gl.Uniform1fv, gl.Uniform2fv, gl.Uniform3fv, gl.Uniform4fv};
        set[size](location, 1, converted<GLfloat>(values).data());
    } else if (type.scalar == Scalar::uint32) {
        const std::array set{gl.Uniform1uiv, gl.Uniform2uiv, gl.Uniform3uiv, gl.Uniform4uiv};
        set[size](location, 1, converted<GLuint>(values).data());
    } else {
        const std::array set{gl.Uniform1iv, gl.Uniform2iv, gl.Uniform3iv, gl.Uniform4iv};
        set[size](location, 1, converted<GLint>(values).data());
    }
}

}  // namespace fragpu::gl

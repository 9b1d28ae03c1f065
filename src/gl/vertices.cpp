#include "gl/vertices.hpp"

#include <array>
#include <numeric>

namespace fragpu::gl {

void Vertices::bind(Driver& driver) {
    const Functions& gl = driver.gl;
    if (array_) return gl.BindVertexArray(array_.name());

    std::array<GLint, count> numbers{};
    std::iota(numbers.begin(), numbers.end(), 0);
    numbers_ = driver.create(Objects::Kind::buffer);
    array_ = driver.create(Objects::Kind::vertex_array);
    gl.BindVertexArray(array_.name());
    gl.BindBuffer(GL_ARRAY_BUFFER, numbers_.name());
    gl.BufferData(GL_ARRAY_BUFFER, sizeof numbers, numbers.data(), GL_STATIC_DRAW);
    gl.VertexAttribIPointer(0, 1, GL_INT, 0, nullptr);
    gl.EnableVertexAttribArray(0);
}

}  // namespace fragpu::gl

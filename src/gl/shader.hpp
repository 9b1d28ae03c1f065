#pragma once

#include <span>
#include <string>

#include "gl/driver.hpp"
#include "support/value_type.hpp"

namespace fragpu::gl {

/// A linked program, or the reason why there is none.
struct Linked {
    Handle program;
    std::string log;
};

/// With no vertex shader, `main_source` is a compute shader.
Linked link(Driver& driver, const std::string& vertex_source, const std::string& main_source);

/// Sets a uniform of the program in use. The type can hold the values.
void set_uniform(const Functions& gl, GLint location, const ValueType& type, std::span<const double> values);

}  // namespace fragpu::gl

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

/// Puts a program in use, unless it is already. NVIDIA would otherwise load all of its state again, which
/// costs both the host and the device half a microsecond or more.
void use_program(const Driver& driver, const Handle& program);

/// Sets a uniform of the program in use. The type can hold the values.
void set_uniform(const Functions& gl, GLint location, const ValueType& type, std::span<const double> values);

}  // namespace fragpu::gl

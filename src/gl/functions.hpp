#pragma once

#include <glad/gl.h>

#include <functional>

namespace fragpu::gl {

/// The GL functions of one context. Nothing in fragpu calls GL in any other way.
using Functions = GladGLContext;

/// Finds a GL function by name, or gives null.
using Loader = std::function<GLADapiproc(const char*)>;

}  // namespace fragpu::gl

#pragma once

#include <memory>

#include "gl/context/own_context.hpp"

namespace fragpu::gl {

/// A context straight from WGL, which unlike GLFW's can be made on any thread. `api` is gl or gles.
/// Throws Errc::no_context.
std::shared_ptr<OwnContext> make_wgl_context(Api api);

/// wglGetProcAddress() leaves out the functions of GL 1.1. This adds them to it, or to any other loader.
Loader with_oldest_functions(Loader loader);

}  // namespace fragpu::gl

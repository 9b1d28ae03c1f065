#pragma once

#include "gl/functions.hpp"

namespace fragpu::gl {

/// The functions of the current WebGL context, with the extensions that fragpu needs turned on, and made to
/// behave as those of GL ES do. Throws Errc::no_context if there is none, and Errc::unsupported for WebGL 1.
Functions load_webgl_functions(const Loader& loader);

}  // namespace fragpu::gl

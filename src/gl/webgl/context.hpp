#pragma once

#include <memory>

#include "gl/context/own_context.hpp"

namespace fragpu::gl {

/// The WebGL 2 context of a canvas that is not in the page. Throws Errc::no_context.
std::shared_ptr<OwnContext> make_webgl_context();

}  // namespace fragpu::gl

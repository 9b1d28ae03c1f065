#pragma once

#include <memory>

#include "gl/context/own_context.hpp"

namespace fragpu::gl {

/// Whether there is a window system to try.
bool has_display();

/// The context of a hidden window. `api` is gl or gles. Throws Errc::no_context.
std::shared_ptr<OwnContext> make_glfw_context(Api api);

}  // namespace fragpu::gl

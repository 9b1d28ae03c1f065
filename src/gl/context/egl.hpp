#pragma once

#include <memory>
#include <vector>

#include "gl/context/own_context.hpp"

namespace fragpu::gl {

/// A way to reach a GPU through EGL with no window system.
struct EglDevice {
    unsigned platform = 0;  ///< 0 is the default display.
    void* handle = nullptr;
    bool software = false;
};

/// Hardware first. Throws Errc::no_context if there is no EGL library.
std::vector<EglDevice> egl_devices();

/// `api` is gl or gles. Throws Errc::no_context.
std::shared_ptr<OwnContext> make_egl_context(const EglDevice& device, Api api);

}  // namespace fragpu::gl

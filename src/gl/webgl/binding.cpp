// Binding in a browser, where Emscripten keeps the current context.
#include "gl/context/binding.hpp"

#include <emscripten/html5.h>

#include <bit>

namespace fragpu::gl {

Binding Binding::current() {
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle = emscripten_webgl_get_current_context();
    return handle != 0 ? Binding{System::webgl, std::bit_cast<void*>(handle)} : Binding();
}

bool Binding::is_current() const { return system == System::webgl && current() == *this; }

bool Binding::bind() const {
    return emscripten_webgl_make_context_current(std::bit_cast<EMSCRIPTEN_WEBGL_CONTEXT_HANDLE>(context)) ==
           EMSCRIPTEN_RESULT_SUCCESS;
}

void Binding::release() const { Binding{.system = system}.bind(); }

}  // namespace fragpu::gl

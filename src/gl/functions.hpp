#pragma once

#include <glad/gl.h>

#include <functional>
#include <set>
#include <string>
#include <string_view>

namespace fragpu::gl {

/// The GL functions of one context. Nothing in fragpu calls GL in any other way.
///
/// A function is null unless the context's version or one of its extensions has it. An extension's function
/// goes by the name that it has in desktop GL, so glClipControlEXT is `ClipControl`.
struct Functions : GladGLContext {
    std::set<std::string, std::less<>> extensions;

    bool has(std::string_view extension) const { return extensions.contains(extension); }

    GLint integer(GLenum name) const {
        GLint value = 0;
        GetIntegerv(name, &value);
        return value;
    }
};

/// Finds a GL function by name. It may give an address for one that the context lacks.
using Loader = std::function<GLADapiproc(const char*)>;

/// Loads the functions of the current context. Throws Errc::no_context if there is none, and
/// Errc::unsupported if it is too old.
Functions load_functions(const Loader& loader);

/// What glGetString gives, or nothing.
std::string driver_text(const Functions& gl, GLenum name);

}  // namespace fragpu::gl

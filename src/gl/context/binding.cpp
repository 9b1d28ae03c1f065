#include "gl/context/binding.hpp"

#include <atomic>
#include <mutex>
#include <optional>

#include "gl/context/library.hpp"
#include "gl/functions.hpp"

namespace fragpu::gl {
namespace {

// Surfaces are pointers in EGL and longs in GLX; both travel as std::uintptr_t.

struct CurrentEgl {
    void* (*context)();
    void* (*display)();
    std::uintptr_t (*surface)(int);
    unsigned (*make_current)(void*, std::uintptr_t, std::uintptr_t, void*);

    bool find() {
        const Library library = Library::already_loaded({"libEGL.so.1"});
        return library.find("eglGetCurrentContext", context) &&
               library.find("eglGetCurrentDisplay", display) &&
               library.find("eglGetCurrentSurface", surface) && library.find("eglMakeCurrent", make_current);
    }

    Binding binding() const {
        constexpr int draw = 0x3059, read = 0x305A;
        return {Binding::System::egl, context(), display(), surface(draw), surface(read)};
    }
};

struct CurrentGlx {
    void* (*context)();
    void* (*display)();
    std::uintptr_t (*draw_surface)();
    std::uintptr_t (*read_surface)();
    int (*make_current)(void*, std::uintptr_t, std::uintptr_t, void*);

    bool find() {
        const Library library = Library::already_loaded({"libGLX.so.0", "libGL.so.1"});
        return library.find("glXGetCurrentContext", context) &&
               library.find("glXGetCurrentDisplay", display) &&
               library.find("glXGetCurrentDrawable", draw_surface) &&
               library.find("glXGetCurrentReadDrawable", read_surface) &&
               library.find("glXMakeContextCurrent", make_current);
    }

    Binding binding() const {
        return {Binding::System::glx, context(), display(), draw_surface(), read_surface()};
    }
};

struct CurrentCgl {
    void* (*context)();
    int (*make_current)(void*);

    bool find() {
        const Library library =
            Library::already_loaded({"/System/Library/Frameworks/OpenGL.framework/OpenGL"});
        return library.find("CGLGetCurrentContext", context) &&
               library.find("CGLSetCurrentContext", make_current);
    }

    Binding binding() const { return {Binding::System::cgl, context()}; }
};

/// WGL's device context travels as the display.
struct CurrentWgl {
    void*(GLAD_API_PTR* context)();
    void*(GLAD_API_PTR* display)();
    int(GLAD_API_PTR* make_current)(void*, void*);

    bool find() {
        const Library library = Library::already_loaded({"opengl32.dll"});
        return library.find("wglGetCurrentContext", context) && library.find("wglGetCurrentDC", display) &&
               library.find("wglMakeCurrent", make_current);
    }

    Binding binding() const { return {Binding::System::wgl, context(), display()}; }
};

/// A window system's functions, once the process has loaded its library. Until then no context of
/// that system can be current.
template <class System>
class Lazy {
public:
    const System* operator->() const { return &system_; }

    Binding binding(bool look_for_library) {
        if (!found_ && look_for_library) look();
        return found_ && system_.context() != nullptr ? system_.binding() : Binding();
    }

private:
    /// Looking for a library that is not loaded searches the disk, so it is not repeated in vain.
    void look() {
        static std::mutex mutex;
        const std::lock_guard lock(mutex);
        const std::optional<std::uint64_t> loads = Library::count_of_loads();
        if (found_ || (loads && loads == loads_at_last_look_)) return;
        loads_at_last_look_ = loads;
        found_ = system_.find();
    }

    System system_{};
    std::optional<std::uint64_t> loads_at_last_look_;
    std::atomic<bool> found_ = false;
};

constinit Lazy<CurrentEgl> current_egl;
constinit Lazy<CurrentGlx> current_glx;
constinit Lazy<CurrentCgl> current_cgl;
constinit Lazy<CurrentWgl> current_wgl;

}  // namespace

Binding Binding::current() {
    for (const bool look_for_library : {false, true}) {
        if (const Binding found = current_glx.binding(look_for_library)) return found;
        if (const Binding found = current_egl.binding(look_for_library)) return found;
        if (const Binding found = current_cgl.binding(look_for_library)) return found;
        if (const Binding found = current_wgl.binding(look_for_library)) return found;
    }
    return {};
}

bool Binding::is_current() const {
    switch (system) {
        case System::egl: return current_egl->context() == context;
        case System::glx: return current_glx->context() == context;
        case System::cgl: return current_cgl->context() == context;
        case System::wgl: return current_wgl->context() == context;
        default: return false;
    }
}

bool Binding::bind() const {
    switch (system) {
        case System::egl: return current_egl->make_current(display, draw_surface, read_surface, context) != 0;
        case System::glx: return current_glx->make_current(display, draw_surface, read_surface, context) != 0;
        case System::cgl: return current_cgl->make_current(context) == 0;
        case System::wgl: return current_wgl->make_current(display, context) != 0;
        default: return false;
    }
}

void Binding::release() const { Binding{.system = system, .display = display}.bind(); }

}  // namespace fragpu::gl

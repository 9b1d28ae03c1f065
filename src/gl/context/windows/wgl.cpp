#include "gl/context/windows/wgl.hpp"

#include <windows.h>

#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

#include "gl/context/library.hpp"
#include "gl/context/threads.hpp"
#include "gl/context/windows/hidden_window.hpp"
#include "support/fail.hpp"

namespace fragpu::gl {
namespace {

// From WGL_ARB_create_context and its companions, whose header the Windows SDK lacks.
enum : int {
    wgl_major_version = 0x2091,
    wgl_minor_version = 0x2092,
    wgl_profile_mask = 0x9126,
    wgl_core_profile_bit = 0x1,
    wgl_es_profile_bit = 0x4,
    wgl_reset_strategy = 0x8256,
    wgl_lose_context_on_reset = 0x8252,
};
using CreateContext = HGLRC(WINAPI*)(HDC, HGLRC, const int*);

GLADapiproc newer_function(const char* name) {
    return reinterpret_cast<GLADapiproc>(wglGetProcAddress(name));
}

void set_pixel_format(HDC window) {
    PIXELFORMATDESCRIPTOR wanted{};
    wanted.nSize = sizeof wanted;
    wanted.nVersion = 1;
    wanted.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER;
    wanted.iPixelType = PFD_TYPE_RGBA;
    wanted.cColorBits = 24;
    if (SetPixelFormat(window, ChoosePixelFormat(window, &wanted), &wanted) == 0)
        fail(Errc::no_context, "the display has no format for GL (Windows error ", GetLastError(), ')');
}

/// Only a current context can give this function, so an old-style one is made for the purpose.
CreateContext find_create_context(HDC window) {
    const ContextSwitch no_context;
    const HGLRC first = wglCreateContext(window);
    GLADapiproc function = nullptr;
    if (first != nullptr && wglMakeCurrent(window, first) != 0) {
        function = newer_function("wglCreateContextAttribsARB");
        wglMakeCurrent(nullptr, nullptr);
    }
    wglDeleteContext(first);
    if (function == nullptr)
        fail(Errc::no_context, "the display's driver is older than GL 3.0; install the one for your GPU");
    return reinterpret_cast<CreateContext>(function);
}

HGLRC create_wgl_context(HDC window, Api api) {
    // Drivers start on the first of these calls, and not all can do that on two threads at once.
    static std::mutex one_at_a_time;
    const std::lock_guard lock(one_at_a_time);
    set_pixel_format(window);
    const CreateContext create = find_create_context(window);
    for (const Version version : versions_of(api)) {
        for (const bool report_resets : {true, false}) {
            std::vector<int> attributes = {
                wgl_major_version, version.major,
                wgl_minor_version, version.minor,
                wgl_profile_mask,  api == Api::gles ? wgl_es_profile_bit : wgl_core_profile_bit};
            if (report_resets)
                attributes.insert(attributes.end(), {wgl_reset_strategy, wgl_lose_context_on_reset});
            attributes.push_back(0);
            if (const HGLRC context = create(window, nullptr, attributes.data())) return context;
        }
    }
    fail(Errc::no_context, "the driver has no such context");
}

class WglContext final : public OwnContext {
public:
    explicit WglContext(Api api) : context_(create_wgl_context(window_.device_context(), api)) {}

    ~WglContext() override {
        if (!process_is_exiting()) wglDeleteContext(context_);
    }

    Context kind() const override { return Context::wgl; }

    GLADapiproc find_function(const char* name) const override {
        return with_oldest_functions(newer_function)(name);
    }

    bool is_current() const override { return wglGetCurrentContext() == context_; }

    void make_current() override {
        if (wglMakeCurrent(window_.device_context(), context_) == 0)
            fail(Errc::no_context, "the context cannot be made current (Windows error ", GetLastError(), ')');
    }

    void release() noexcept override { wglMakeCurrent(nullptr, nullptr); }

private:
    HiddenWindow window_;
    HGLRC context_;
};

}  // namespace

std::shared_ptr<OwnContext> make_wgl_context(Api api) { return std::make_shared<WglContext>(api); }

Loader with_oldest_functions(Loader loader) {
    return [loader = std::move(loader)](const char* name) {
        static const Library oldest = Library::load({"opengl32.dll"});
        GLADapiproc function = loader(name);
        // Some drivers say "none" with -1, 1, 2 or 3.
        const auto address = reinterpret_cast<std::intptr_t>(function);
        if (address >= -1 && address <= 3) oldest.find(name, function);
        return function;
    };
}

}  // namespace fragpu::gl

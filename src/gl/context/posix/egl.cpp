#include "gl/context/egl.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <string_view>

#include "gl/context/library.hpp"
#include "gl/context/threads.hpp"
#include "support/fail.hpp"

namespace fragpu::gl {
namespace {

// The little of EGL that is needed, declared here so that building takes no EGL headers.
enum : int {
    egl_none = 0x3038,
    egl_surface_type = 0x3033,
    egl_renderable_type = 0x3040,
    egl_extensions = 0x3055,
    egl_opengl_es_api = 0x30A0,
    egl_opengl_api = 0x30A2,
    egl_opengl_bit = 0x8,
    egl_opengl_es3_bit = 0x40,
    egl_major_version = 0x3098,
    egl_minor_version = 0x30FB,
    egl_profile_mask = 0x30FD,
    egl_core_profile_bit = 0x1,
    egl_reset_strategy = 0x31BD,
    egl_reset_strategy_ext = 0x3138,
    egl_lose_context_on_reset = 0x31BF,
    egl_release_behaviour = 0x2097,
    egl_release_without_flush = 0,
    egl_platform_device = 0x313F,
    egl_platform_surfaceless = 0x31DD,
};

struct Egl {
    GLADapiproc (*find_function)(const char*) = nullptr;
    int (*error)() = nullptr;
    const char* (*query_string)(void*, int) = nullptr;
    void* (*default_display)(void*) = nullptr;
    unsigned (*initialize)(void*, int*, int*) = nullptr;
    unsigned (*bind_api)(unsigned) = nullptr;
    unsigned (*bound_api)() = nullptr;
    unsigned (*choose_config)(void*, const int*, void**, int, int*) = nullptr;
    void* (*create_context)(void*, void*, void*, const int*) = nullptr;
    unsigned (*destroy_context)(void*, void*) = nullptr;
    unsigned (*make_current)(void*, void*, void*, void*) = nullptr;
    void* (*current_context)() = nullptr;

    Egl() {
        const Library library = Library::load({"libEGL.so.1"});
        const bool complete =
            library.find("eglGetProcAddress", find_function) && library.find("eglGetError", error) &&
            library.find("eglQueryString", query_string) && library.find("eglGetDisplay", default_display) &&
            library.find("eglInitialize", initialize) && library.find("eglBindAPI", bind_api) &&
            library.find("eglQueryAPI", bound_api) && library.find("eglChooseConfig", choose_config) &&
            library.find("eglCreateContext", create_context) &&
            library.find("eglDestroyContext", destroy_context) &&
            library.find("eglMakeCurrent", make_current) &&
            library.find("eglGetCurrentContext", current_context);
        if (!complete) fail(Errc::no_context, "libEGL.so.1 is not installed");
    }

    template <class Function>
    Function* extension(const char* name) const {
        return reinterpret_cast<Function*>(find_function(name));
    }

    std::string last_error() const {
        std::array<char, 8> digits{};
        char* end = std::to_chars(digits.data(), digits.data() + digits.size(), error(), 16).ptr;
        return concat("EGL error 0x", std::string_view(digits.data(), end));
    }
};

const Egl& egl() {
    static const Egl functions;
    return functions;
}

/// Listing and initialising devices is not safe from two threads at once on every driver.
constinit std::mutex start_up;

bool lists(const char* extensions, std::string_view name) {
    return extensions != nullptr && concat(extensions, ' ').find(concat(name, ' ')) != std::string::npos;
}

/// A display is shared by the whole process, so it is never terminated.
void* initialised_display(const EglDevice& device) {
    void* display = nullptr;
    if (device.platform == 0) {
        display = egl().default_display(nullptr);
    } else if (const auto get =
                   egl().extension<void*(unsigned, void*, const int*)>("eglGetPlatformDisplayEXT")) {
        display = get(device.platform, device.handle, nullptr);
    }
    if (display == nullptr || egl().initialize(display, nullptr, nullptr) == 0) {
        fail(Errc::no_context, "the device does not start (", egl().last_error(), ')');
    }
    return display;
}

void* create_context(void* display, Api api) {
    const bool es = api == Api::gles;
    const std::array<int, 5> wanted = {egl_surface_type, 0, egl_renderable_type,
                                       es ? egl_opengl_es3_bit : egl_opengl_bit, egl_none};
    void* config = nullptr;
    int configs = 0;
    if (egl().choose_config(display, wanted.data(), &config, 1, &configs) == 0 || configs == 0)
        return nullptr;
    if (egl().bind_api(es ? egl_opengl_es_api : egl_opengl_api) == 0) return nullptr;

    // A context that is released after each call would otherwise submit each run by itself.
    const bool without_flush = egl_must_yield() && lists(egl().query_string(display, egl_extensions),
                                                         "EGL_KHR_context_flush_control");
    for (const Version version : versions_of(api)) {
        for (const bool report_resets : {true, false}) {
            std::vector<int> attributes = {egl_major_version, version.major, egl_minor_version,
                                           version.minor};
            if (!es) attributes.insert(attributes.end(), {egl_profile_mask, egl_core_profile_bit});
            if (report_resets) {
                attributes.insert(attributes.end(), {es ? egl_reset_strategy_ext : egl_reset_strategy,
                                                     egl_lose_context_on_reset});
            }
            if (without_flush)
                attributes.insert(attributes.end(), {egl_release_behaviour, egl_release_without_flush});
            attributes.push_back(egl_none);
            if (void* context = egl().create_context(display, config, nullptr, attributes.data()))
                return context;
        }
    }
    return nullptr;
}

/// Puts back the API that the thread had bound.
class KeptApi {
public:
    KeptApi() = default;
    KeptApi(const KeptApi&) = delete;
    KeptApi& operator=(const KeptApi&) = delete;
    ~KeptApi() { egl_.bind_api(api_); }

private:
    const Egl& egl_ = egl();
    unsigned api_ = egl_.bound_api();
};

class EglContext final : public OwnContext {
public:
    EglContext(const EglDevice& device, Api api) {
        const std::lock_guard lock(start_up);
        display_ = initialised_display(device);
        const KeptApi hosts_api;
        context_ = create_context(display_, api);
        if (context_ == nullptr)
            fail(Errc::no_context, "the driver has no such context (", egl().last_error(), ')');
    }

    ~EglContext() override {
        if (!process_is_exiting()) egl().destroy_context(display_, context_);
    }

    Context kind() const override { return Context::egl; }
    GLADapiproc find_function(const char* name) const override { return egl().find_function(name); }
    bool is_current() const override { return egl().current_context() == context_; }

    void make_current() override {
        if (egl().make_current(display_, nullptr, nullptr, context_) == 0) {
            fail(Errc::no_context, "the context cannot be made current (", egl().last_error(), ')');
        }
    }

    void release() noexcept override { egl().make_current(display_, nullptr, nullptr, nullptr); }

private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

std::vector<EglDevice> enumerated_devices() {
    const auto query = egl().extension<unsigned(int, void**, int*)>("eglQueryDevicesEXT");
    const auto describe = egl().extension<const char*(void*, int)>("eglQueryDeviceStringEXT");
    std::array<void*, 64> handles{};
    int count = 0;
    if (query == nullptr || describe == nullptr || query(handles.size(), handles.data(), &count) == 0)
        return {};
    std::vector<EglDevice> devices;
    std::for_each_n(handles.begin(), count, [&](void* handle) {
        const bool software = lists(describe(handle, egl_extensions), "EGL_MESA_device_software");
        devices.push_back({egl_platform_device, handle, software});
    });
    std::ranges::stable_sort(devices, {}, &EglDevice::software);
    return devices;
}

}  // namespace

std::vector<EglDevice> egl_devices() {
    const std::lock_guard lock(start_up);
    const char* extensions = egl().query_string(nullptr, egl_extensions);
    std::vector<EglDevice> devices;
    if (lists(extensions, "EGL_EXT_platform_device")) devices = enumerated_devices();
    if (devices.empty()) {
        const bool surfaceless = lists(extensions, "EGL_MESA_platform_surfaceless");
        devices.push_back({surfaceless ? unsigned{egl_platform_surfaceless} : 0U});
    }
    return devices;
}

std::shared_ptr<OwnContext> make_egl_context(const EglDevice& device, Api api) {
    return std::make_shared<EglContext>(device, api);
}

}  // namespace fragpu::gl

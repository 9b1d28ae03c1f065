#include "gl/context/glfw.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <list>
#include <mutex>
#include <utility>

#include "gl/context/threads.hpp"
#include "support/environment.hpp"
#include "support/fail.hpp"
#include "support/fork.hpp"

namespace fragpu::gl {
namespace {

/// Keeps our failed attempts from the host's error callback and from its next glfwGetError().
class QuietErrors {
public:
    QuietErrors() : hosts_callback_(glfwSetErrorCallback(nullptr)) {}
    QuietErrors(const QuietErrors&) = delete;
    QuietErrors& operator=(const QuietErrors&) = delete;
    ~QuietErrors() {
        glfwGetError(nullptr);
        glfwSetErrorCallback(hosts_callback_);
    }

    static std::string take_description() {
        const char* description = nullptr;
        glfwGetError(&description);
        return description != nullptr ? description : "GLFW gave no reason";
    }

private:
    GLFWerrorfun hosts_callback_;
};

/// Before glfwInit() the question raises a GLFW error, which is kept from the host.
bool glfw_is_initialised() {
    const GLFWerrorfun hosts_callback = glfwSetErrorCallback(nullptr);
    const bool initialised = glfwGetTimerFrequency() != 0;
    if (!initialised) glfwGetError(nullptr);
    glfwSetErrorCallback(hosts_callback);
    return initialised;
}

/// Whether GLFW's connection to the display is that of the process that this one was forked from.
constinit bool glfw_is_inherited = false;
[[maybe_unused]] const bool watching_for_forks =
    call_in_forked_child([] { glfw_is_inherited = glfw_is_initialised(); });

/// glfwInit() is not counted, so glfwTerminate() is left to the host.
void initialise_glfw() {
    if (glfw_is_inherited) fail(Errc::no_context, "it was initialised before fork(), so it is the parent's");
    if (glfw_is_initialised()) return;
    // By default, on macOS, GLFW moves into the bundle's folder, and adds a menu bar and a Dock icon.
    const auto act_as_application = [](int hint) {
        glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, hint);
        glfwInitHint(GLFW_COCOA_MENUBAR, hint);
    };
    act_as_application(GLFW_FALSE);
    const bool started = glfwInit() != GLFW_FALSE;
    act_as_application(GLFW_TRUE);
    if (!started) fail(Errc::no_context, QuietErrors::take_description());
}

/// One run of GLFW, from glfwInit() to the host's glfwTerminate(), which destroys our windows too.
/// GLFW does not say when that happens. But a new run restarts the clock and forgets callbacks, while
/// a host that only sets the clock, or only a callback, leaves the other as it was.
class Run {
public:
    Run() : clock_start_(clock_start()), callback_(joystick_callback()) {
        if (callback_ == nullptr) glfwSetJoystickCallback(callback_ = [](int, int) {});
    }

    bool has_ended() const {
        if (!is_initialised()) return true;
        constexpr double tolerance = 1e-3;  // Seconds. Starting GLFW and a context takes longer.
        return std::abs(clock_start() - clock_start_) > tolerance && joystick_callback() != callback_;
    }

private:
    /// Only the main thread may touch the error callback.
    static bool is_initialised() {
        return on_main_thread() ? glfw_is_initialised() : glfwGetTimerFrequency() != 0;
    }

    /// The thread can be interrupted between the two readings, so this takes the best of several.
    static double clock_start() {
        double start = -HUGE_VAL;
        for (int attempt = 0; attempt < 3; ++attempt) {
            const double now =
                static_cast<double>(glfwGetTimerValue()) / static_cast<double>(glfwGetTimerFrequency());
            start = std::max(start, now - glfwGetTime());
        }
        return start;
    }

    static GLFWjoystickfun joystick_callback() {
        const GLFWjoystickfun callback = glfwSetJoystickCallback(nullptr);
        glfwSetJoystickCallback(callback);
        return callback;
    }

    double clock_start_;
    GLFWjoystickfun callback_;
};

struct Window {
    GLFWwindow* handle;
    Run run;
};

/// A list, so that a destructor can hand a window over without allocating.
using Windows = std::list<Window>;

/// Only the main thread may destroy a window, so one that is dropped elsewhere waits here for it.
class Orphans {
public:
    void take(Windows& windows) {
        const std::lock_guard lock(mutex_);
        windows_.splice(windows_.end(), windows);
    }

    void destroy_all() {
        const std::lock_guard lock(mutex_);
        const QuietErrors quiet;
        for (const Window& window : windows_) {
            if (!window.run.has_ended()) glfwDestroyWindow(window.handle);
        }
        windows_.clear();
    }

private:
    std::mutex mutex_;
    Windows windows_;
};

Orphans& orphans() {
    static auto* const all = new Orphans;  // Never destroyed: static GPUs may outlive it.
    return *all;
}

GLFWwindow* create_window(Api api) {
    GLFWwindow* window = nullptr;
    for (const Version version : versions_of(api)) {
        glfwDefaultWindowHints();
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, version.major);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, version.minor);
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
        if (api == Api::gles) {
            glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
        } else {
            glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
            glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);  // macOS has no other core profile.
        }
        window = glfwCreateWindow(1, 1, "fragpu", nullptr, nullptr);
        if (window == nullptr) {
            glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_NO_ROBUSTNESS);
            window = glfwCreateWindow(1, 1, "fragpu", nullptr, nullptr);
        }
        if (window != nullptr) break;
    }
    glfwDefaultWindowHints();  // Or the host's next window would be hidden too.
    return window;
}

Window open_window(Api api) {
    if (!on_main_thread()) fail(Errc::no_context, "a window can only be made on the main thread");
    orphans().destroy_all();
    const QuietErrors quiet;
    initialise_glfw();
    const ContextSwitch no_context;  // Making a window binds its context for a moment.
    GLFWwindow* window = create_window(api);
    if (window == nullptr) fail(Errc::no_context, QuietErrors::take_description());
    return {window, Run()};
}

class GlfwContext final : public OwnContext {
public:
    explicit GlfwContext(Api api) : node_{open_window(api)}, window_(node_.front()) {}

    ~GlfwContext() override {
        if (process_is_exiting()) return;
        orphans().take(node_);
        if (on_main_thread()) orphans().destroy_all();
    }

    Context kind() const override { return Context::glfw; }
    GLADapiproc find_function(const char* name) const override { return glfwGetProcAddress(name); }

    /// After glfwTerminate(), a context of the host's can have the address that ours had.
    bool is_current() const override { return binding_.is_current() && !window_.run.has_ended(); }

    void make_current() override {
        if (window_.run.has_ended()) fail(Errc::context_lost, "glfwTerminate() destroyed this GPU's window");
        displaced_ = glfwGetCurrentContext();
        glfwMakeContextCurrent(window_.handle);
        binding_ = Binding::current();
        if (!binding_)
            fail(Errc::no_context, "the context cannot be made current: ", QuietErrors::take_description());
    }

    void release() noexcept override {
        GLFWwindow* const displaced = std::exchange(displaced_, nullptr);
        glfwMakeContextCurrent(displaced == window_.handle ? nullptr : displaced);
    }

private:
    Windows node_;
    const Window& window_;
    Binding binding_;
    GLFWwindow* displaced_ = nullptr;
};

}  // namespace

bool has_display() {
#if defined(__APPLE__) || defined(_WIN32)
    return true;
#else
    return environment("DISPLAY") || environment("WAYLAND_DISPLAY");
#endif
}

std::shared_ptr<OwnContext> make_glfw_context(Api api) { return std::make_shared<GlfwContext>(api); }

}  // namespace fragpu::gl

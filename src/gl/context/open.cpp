#include "gl/context/open.hpp"

#include <algorithm>
#include <functional>
#include <optional>

#include "gl/context/egl.hpp"
#include "gl/context/glfw.hpp"
#include "gl/context/threads.hpp"
#include "gl/context/windows/wgl.hpp"
#include "support/fail.hpp"

namespace fragpu::gl {
namespace {

/// A way to get a context.
struct Route {
    std::string name;
    bool software;  // As far as is known before it is opened.
    std::function<std::shared_ptr<OwnContext>(Api)> make;
};

#ifdef _WIN32
/// The kind of context that needs neither GLFW nor the main thread.
constexpr Context direct_context = Context::wgl;

std::vector<Route> list_direct_routes() { return {{"WGL", false, make_wgl_context}}; }
#else
constexpr Context direct_context = Context::egl;

std::vector<Route> list_direct_routes() {
    std::vector<Route> routes;
    for (const EglDevice& device : egl_devices()) {
        routes.push_back({concat("EGL device ", routes.size()), device.software,
                          [device](Api api) { return make_egl_context(device, api); }});
    }
    return routes;
}
#endif

/// Tries routes, and remembers why each failed.
class Opener {
public:
    explicit Opener(const Options& options) : options_(options) {
        const Context wanted = options.context;
        if (wanted == Context::webgl)
            fail(Errc::no_context, "only a program that is built for the browser has a webgl context");
        if (wanted != Context::automatic && wanted != Context::glfw && wanted != direct_context) {
            fail(Errc::no_context, "this system has no ", to_string(wanted), " context, only glfw and ",
                 to_string(direct_context));
        }
    }

    std::optional<OpenedContext> open(const Route& route) {
        for (const Api api : {Api::gl, Api::gles}) {
            if (options_.api != Api::automatic && options_.api != api) continue;
            try {
                return inspect(route.make(api));
            } catch (const Error& error) {
                if (error.code() == Errc::bad_argument) throw;
                reasons_.push_back(
                    concat(route.name, ", ", api == Api::gl ? "GL" : "GL ES", ": ", error.what()));
            }
        }
        return std::nullopt;
    }

    std::optional<OpenedContext> open_window() {
        if (options_.context == direct_context) return std::nullopt;
        if (has_display()) return open({"GLFW", false, make_glfw_context});
        reasons_.emplace_back("GLFW: there is no display");
        return std::nullopt;
    }

    std::vector<Route> direct_routes() {
        if (options_.context == Context::glfw) return {};
        try {
            return list_direct_routes();
        } catch (const Error& error) {
            reasons_.push_back(concat("EGL: ", error.what()));
            return {};
        }
    }

    /// Each direct route's device, and the window if it reaches another. Hardware comes first.
    std::vector<OpenedContext> open_all() {
        std::vector<OpenedContext> all;
        for (const Route& route : direct_routes()) {
            if (auto opened = open(route)) all.push_back(std::move(*opened));
        }
        const auto name = [](const OpenedContext& opened) { return opened.capabilities.info.name; };
        if (auto window = open_window(); window && std::ranges::find(all, name(*window), name) == all.end()) {
            all.push_back(std::move(*window));
        }
        std::ranges::stable_sort(all, {},
                                 [](const OpenedContext& each) { return each.capabilities.info.software; });
        return all;
    }

    [[noreturn]] void give_up() const {
        fail(Errc::no_context, "no OpenGL 3.3 or OpenGL ES 3.0 context could be made\n  ",
             join(reasons_, "\n  "));
    }

private:
    OpenedContext inspect(const std::shared_ptr<OwnContext>& context) const {
        const BriefSwitch current(context);
        const Functions functions =
            load_functions([&](const char* name) { return context->find_function(name); });
        return {context, functions, query_capabilities(functions, context->kind(), options_)};
    }

    const Options& options_;
    std::vector<std::string> reasons_;
};

}  // namespace

OpenedContext open_context(const Options& options) {
    Opener opener(options);
    if (options.device) {
        std::vector<OpenedContext> all = opener.open_all();
        if (all.empty()) opener.give_up();
        if (*options.device >= all.size()) {
            fail(Errc::bad_argument, "there is no device ", *options.device,
                 "; the devices are numbered 0 to ", all.size() - 1);
        }
        return std::move(all[*options.device]);
    }

    std::optional<OpenedContext> best = opener.open_window();
    if (best && !best->capabilities.info.software) return std::move(*best);
    for (const Route& route : opener.direct_routes()) {
        if (best && route.software) break;
        std::optional<OpenedContext> opened = opener.open(route);
        if (opened && !opened->capabilities.info.software) return std::move(*opened);
        if (!best) best = std::move(opened);
    }
    if (!best) opener.give_up();
    return std::move(*best);
}

OpenedContext inspect_current_context(const Loader& loader, const Options& options) {
#ifdef _WIN32
    const Functions functions = load_functions(with_oldest_functions(loader));
#else
    const Functions functions = load_functions(loader);
#endif
    return {nullptr, functions, query_capabilities(functions, Context::adopted, options)};
}

std::vector<DeviceInfo> list_devices(const Options& options) {
    std::vector<DeviceInfo> devices;
    for (const OpenedContext& opened : Opener(options).open_all())
        devices.push_back(opened.capabilities.info);
    return devices;
}

}  // namespace fragpu::gl

// Opening a context in a browser, which has one device and one way to reach it.
#include "gl/context/open.hpp"

#include "gl/context/threads.hpp"
#include "gl/webgl/context.hpp"
#include "gl/webgl/functions.hpp"
#include "support/fail.hpp"

namespace fragpu::gl {

OpenedContext open_context(const Options& options) {
    if (options.context != Context::automatic && options.context != Context::webgl)
        fail(Errc::no_context, "a browser has no ", to_string(options.context), " context, only webgl");
    if (options.api == Api::gl) fail(Errc::no_context, "a browser has no desktop GL; WebGL 2 is gles");
    if (options.device.value_or(0) != 0)
        fail(Errc::bad_argument, "there is no device ", *options.device, "; a browser has only device 0");

    const std::shared_ptr<OwnContext> context = make_webgl_context();
    const BriefSwitch current(context);
    const Functions functions =
        load_webgl_functions([&](const char* name) { return context->find_function(name); });
    return {context, functions, query_capabilities(functions, Context::webgl, options)};
}

OpenedContext inspect_current_context(const Loader& loader, const Options& options) {
    const Functions functions = load_webgl_functions(loader);
    return {nullptr, functions, query_capabilities(functions, Context::adopted, options)};
}

std::vector<DeviceInfo> list_devices(const Options& options) {
    Options any = options;
    any.device.reset();
    try {
        return {open_context(any).capabilities.info};
    } catch (const Error& error) {
        if (error.code() == Errc::bad_argument) throw;
        return {};
    }
}

}  // namespace fragpu::gl

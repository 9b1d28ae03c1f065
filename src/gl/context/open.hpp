// Chooses a context, as Options describes.
#pragma once

#include <memory>
#include <vector>

#include <fragpu/device_info.hpp>
#include <fragpu/options.hpp>

#include "gl/capabilities.hpp"
#include "gl/context/own_context.hpp"
#include "gl/functions.hpp"

namespace fragpu::gl {

/// A context that fragpu can compute on.
struct OpenedContext {
    std::shared_ptr<OwnContext> context;
    Functions functions;
    Capabilities capabilities;
};

/// Throws Errc::no_context with the reason for each way that it tried.
OpenedContext open_context(const Options& options);

/// Looks at the current context, which is a host's. The result has no `context`.
OpenedContext inspect_current_context(const Loader& loader, const Options& options);

/// What `options.device` counts through.
std::vector<DeviceInfo> list_devices(const Options& options);

}  // namespace fragpu::gl

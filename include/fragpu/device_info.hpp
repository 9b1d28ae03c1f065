#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <fragpu/options.hpp>

namespace fragpu {

/// A GL device, and what fragpu can use of it.
struct DeviceInfo {
    std::string name;     ///< The driver's name for the renderer.
    std::string vendor;   ///< Who made the driver.
    std::string version;  ///< The driver's version text.
    Context context = Context::automatic;
    Api api = Api::automatic;
    Engine engine = Engine::automatic;
    int glsl_version = 0;              ///< The GLSL that kernels are compiled as: 300 (ES), or 330 to 430.
    bool software = false;             ///< The "device" is the CPU.
    bool doubles = false;              ///< The driver has doubles. Without them, fragpu emulates them.
    std::size_t max_texture_size = 0;  ///< The longest side of a texture, in texels.
    std::size_t max_arrays = 0;        ///< The most array parameters of one kernel.
    std::vector<std::string> workarounds;  ///< The names of the driver workarounds in use.
};

}  // namespace fragpu

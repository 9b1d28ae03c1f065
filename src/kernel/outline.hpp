#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <fragpu/device_info.hpp>

namespace fragpu::kernel {

/// What can be learnt from a kernel before its parameter list is known.
struct Outline {
    /// How many indices `gpu` takes.
    std::size_t index_count = 0;
    /// The GLSL type of each result: "float", "vec2", "vec4", "int", "uint", "bool", "double" or "f64".
    std::vector<std::string> result_types;
    /// The name of each result; a returned value's is empty.
    std::vector<std::string> result_names;
    /// For each name that the kernel calls, the number of arguments of the first call.
    std::map<std::string, std::size_t, std::less<>> calls;
    /// Whether it names the type f64 or one of its functions.
    bool uses_f64 = false;
};

/// Reads `source` as GPU::program() would on `device`, and throws the same errors.
Outline outline(std::string_view name, std::string_view source, const DeviceInfo& device);

}  // namespace fragpu::kernel

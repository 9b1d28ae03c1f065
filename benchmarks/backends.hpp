#pragma once

#include <string>

#include "support/text.hpp"
#include "workloads/backends.hpp"

namespace fragpu::benchmarks {

/// The two devices that the demo and the benchmarks compare.
struct Backends {
    GPU gpu;
    opencl::Device peer = workloads::opencl_peer_of(gpu);

    std::string describe() const {
        const DeviceInfo gl = gpu.info();
        const opencl::DeviceInfo cl = peer.info();
        return concat("fragpu: ", gl.name, ", ", gl.version, " (", to_string(gl.context), ", ",
                      to_string(gl.engine), " engine)\nOpenCL: ", cl.name, " (", to_string(cl.type), ", ",
                      cl.platform, ")\n");
    }
};

}  // namespace fragpu::benchmarks

#include "cli/info.hpp"

#include <iostream>

#include <fragpu/fragpu.hpp>
#include <fragpu/opencl.hpp>

#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

template <class... Parts>
void print_field(std::string label, const Parts&... parts) {
    label.resize(17, ' ');
    std::cout << concat("     ", label, parts..., '\n');
}

void print_reason(std::string_view reason) {
    std::cout << "  none: ";
    for (const char c : reason) std::cout << c << (c == '\n' ? "  " : "");
    std::cout << '\n';
}

void print_gl_device(const DeviceInfo& device) {
    print_field("driver", device.version, " (", device.vendor, ')');
    print_field("runs on", device.software ? "the CPU" : "a GPU");
    print_field("context", to_string(device.context), ", ", to_string(device.api));
    print_field("engine", to_string(device.engine));
    print_field("doubles", device.doubles ? "yes" : "no");
    print_field("largest texture", device.max_texture_size, " x ", device.max_texture_size);
    print_field("arrays a kernel", device.max_arrays);
    print_field("workarounds", device.workarounds.empty() ? "none" : join(device.workarounds));
}

/// Returns whether a GPU opens with the default options, which the environment can change.
bool print_default_gl() {
    std::cout << "Default OpenGL device\n";
    try {
        const DeviceInfo device = GPU().info();
        std::cout << "  " << device.name << '\n';
        print_gl_device(device);
        return true;
    } catch (const Error& error) {
        print_reason(error.what());
        return false;
    }
}

void print_gl_devices() {
    std::cout << "\nOpenGL devices (FRAGPU_DEVICE=N picks one)\n";
    try {
        const std::vector<DeviceInfo> devices = GPU::devices();
        if (devices.empty()) print_reason("no driver lists a device");
        for (std::size_t index = 0; index < devices.size(); ++index) {
            const DeviceInfo& device = devices[index];
            std::cout << concat("  ", index, ": ", device.name, ", ", device.version,
                                device.software ? ", on the CPU\n" : "\n");
        }
    } catch (const Error& error) {
        print_reason(error.what());
    }
}

void print_opencl_devices() {
    std::cout << "\nOpenCL devices (for checks and timings only)\n";
    try {
        const std::vector<opencl::DeviceInfo> devices = opencl::Device::devices();
        if (devices.empty())
            print_reason("no OpenCL driver offers a device; PoCL is one that runs on any CPU");
        for (const opencl::DeviceInfo& device : devices) {
            std::cout << "  " << device.name << '\n';
            print_field("driver", device.version, " (", device.platform, ')');
            print_field("type", to_string(device.type));
            print_field("doubles", device.doubles ? "yes" : "no");
            print_field("largest group", device.max_group_size);
        }
    } catch (const Error& error) {
        print_reason(error.what());
    }
}

}  // namespace

void info() {
    const bool usable = print_default_gl();
    print_gl_devices();
    print_opencl_devices();
    if (!usable) fail(Errc::no_context, "no OpenGL context opens, so no kernel can run");
}

}  // namespace fragpu::cli

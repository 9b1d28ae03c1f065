#include "reference/choice.hpp"

#include <optional>
#include <string>
#include <vector>

#include "support/fail.hpp"

namespace fragpu::opencl {
namespace {

int rank_of(const DeviceInfo& device) {
    if (device.platform == "fragpu") return 3;
    switch (device.type) {
        case DeviceType::gpu: return 0;
        case DeviceType::cpu: return 2;
        default: return 1;
    }
}

bool meets(const DeviceInfo& device, const Requirements& requirements) {
    return (requirements.type == DeviceType::any || requirements.type == device.type) &&
           (device.doubles || !requirements.doubles) &&
           device.platform.find(requirements.platform) != std::string::npos;
}

[[noreturn]] void refuse(std::span<const DeviceInfo> devices, const Requirements& requirements) {
    if (devices.empty()) {
        fail(Errc::no_context, "there is no OpenCL device; install your GPU's OpenCL driver, or PoCL to ",
             "use the CPU (Debian and Ubuntu: pocl-opencl-icd)");
    }
    std::vector<std::string> found;
    for (const DeviceInfo& device : devices) {
        found.push_back(
            concat(device.name, " (", to_string(device.type), device.doubles ? ")" : ", no doubles)"));
    }
    const bool typed = requirements.type != DeviceType::any;
    fail(Errc::unsupported, "there is no OpenCL device",
         typed ? concat(" of type ", to_string(requirements.type)) : "",
         requirements.doubles ? " with doubles" : "",
         requirements.platform.empty() ? "" : concat(" on the platform '", requirements.platform, '\''),
         "; found ", join(found));
}

}  // namespace

std::string_view to_string(DeviceType type) noexcept {
    switch (type) {
        case DeviceType::any: return "any";
        case DeviceType::cpu: return "cpu";
        case DeviceType::gpu: return "gpu";
        default: return "other";
    }
}

bool is_preferred(const DeviceInfo& one, const DeviceInfo& other) noexcept {
    return rank_of(one) < rank_of(other);
}

std::size_t choose(std::span<const DeviceInfo> devices, const Requirements& requirements) {
    std::optional<std::size_t> best;
    for (std::size_t index = 0; index < devices.size(); ++index) {
        if (!meets(devices[index], requirements)) continue;
        if (!best || is_preferred(devices[index], devices[*best])) best = index;
    }
    if (!best) refuse(devices, requirements);
    return *best;
}

}  // namespace fragpu::opencl

// The calls on the platform itself.
#include <cstddef>
#include <string_view>

#include "icd/device.hpp"
#include "icd/dispatch.hpp"
#include "icd/version.hpp"
#include "support/text.hpp"

namespace fragpu::icd {
namespace {

template <class Handle>
void check_room_for_list(cl_uint room, const Handle* handles, const cl_uint* count) {
    require(handles != nullptr ? room > 0 : count != nullptr, CL_INVALID_VALUE);
}

void get_platform_ids(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
    check_room_for_list(room, platforms, count);
    if (platforms != nullptr) *platforms = platform_handle();
    if (count != nullptr) *count = 1;
}

void get_platform_info(cl_platform_id platform, cl_platform_info name, std::size_t room, void* value,
                       std::size_t* size) {
    check_platform(platform);
    const Answer answer(room, value, size);
    switch (name) {
        case CL_PLATFORM_PROFILE: return answer.give_text(profile_text);
        case CL_PLATFORM_VERSION: return answer.give_text(version_text);
        case CL_PLATFORM_NAME: return answer.give_text("fragpu");
        case CL_PLATFORM_VENDOR: return answer.give_text(vendor_text);
        case CL_PLATFORM_EXTENSIONS: return answer.give_text(concat("cl_khr_icd ", extensions_text));
        case CL_PLATFORM_ICD_SUFFIX_KHR: return answer.give_text("FRAGPU");
        default: throw Failure{CL_INVALID_VALUE};
    }
}

void get_device_ids(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* devices,
                    cl_uint* count) {
    check_platform(platform);
    const bool is_wanted = Device::is_of_type(type);
    check_room_for_list(room, devices, count);
    const bool is_found = is_wanted && Device::open() != nullptr;
    if (count != nullptr) *count = is_found ? 1 : 0;
    require(is_found, CL_DEVICE_NOT_FOUND);
    if (devices != nullptr) *devices = Device::handle();
}

/// Only sub-devices count their references.
void retain_or_release_device(cl_device_id device) { Device::find(device); }

void unload_compiler() {}

void unload_platform_compiler(cl_platform_id platform) {
    require(platform == platform_handle(), CL_INVALID_PLATFORM);
}

void* CL_API_CALL extension_function(const char* name) {
    if (name == nullptr || std::string_view(name) != "clIcdGetPlatformIDsKHR") return nullptr;
    return reinterpret_cast<void*>(entry<get_platform_ids>);
}

void* CL_API_CALL extension_function_of(cl_platform_id platform, const char* name) {
    return platform == platform_handle() ? extension_function(name) : nullptr;
}

}  // namespace

void add_platform_calls(cl_icd_dispatch& table) {
    table.clGetPlatformIDs = entry<get_platform_ids>;
    table.clGetPlatformInfo = entry<get_platform_info>;
    table.clGetDeviceIDs = entry<get_device_ids>;
    table.clRetainDevice = table.clReleaseDevice = entry<retain_or_release_device>;
    table.clUnloadCompiler = entry<unload_compiler>;
    table.clUnloadPlatformCompiler = entry<unload_platform_compiler>;
    table.clGetExtensionFunctionAddress = extension_function;
    table.clGetExtensionFunctionAddressForPlatform = extension_function_of;
}

}  // namespace fragpu::icd

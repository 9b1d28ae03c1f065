// What the device says of itself.
#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <thread>

#include "compiler/clc/limits.hpp"
#include "icd/device.hpp"
#include "icd/dispatch.hpp"
#include "icd/version.hpp"
#include "support/text.hpp"

namespace fragpu::icd {
namespace {

std::optional<std::string> device_text(const Device& device, cl_device_info name) {
    switch (name) {
        case CL_DEVICE_NAME: return concat("fragpu on ", device.info().name);
        case CL_DEVICE_VENDOR: return vendor_text;
        case CL_DEVICE_PROFILE: return profile_text;
        case CL_DEVICE_VERSION: return version_text;
        case CL_DRIVER_VERSION: return release_text;
        case CL_DEVICE_OPENCL_C_VERSION: return "OpenCL C 1.2 fragpu";
        case CL_DEVICE_EXTENSIONS: return extensions_text;
        case CL_DEVICE_BUILT_IN_KERNELS: return "";
        default: return std::nullopt;
    }
}

/// The answers that are a cl_uint, a cl_bool or an enumeration.
std::optional<cl_uint> device_number(const Device& device, cl_device_info name) {
    switch (name) {
        // GL tells neither, and programs that rank devices multiply the two.
        case CL_DEVICE_MAX_COMPUTE_UNITS:
            return device.info().software ? std::max(std::thread::hardware_concurrency(), 1U) : 16;
        case CL_DEVICE_MAX_CLOCK_FREQUENCY: return 1000;

        case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS: return 3;
        case CL_DEVICE_ADDRESS_BITS: return 32;
        case CL_DEVICE_MEM_BASE_ADDR_ALIGN: return 8 * base_alignment;
        case CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: return base_alignment;
        case CL_DEVICE_MAX_CONSTANT_ARGS: return 8;
        case CL_DEVICE_GLOBAL_MEM_CACHE_TYPE: return CL_NONE;
        case CL_DEVICE_LOCAL_MEM_TYPE: return CL_GLOBAL;

        case CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR:
        case CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT:
        case CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT:
        case CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG:
        case CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT:
        case CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE:
        case CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR:
        case CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT:
        case CL_DEVICE_NATIVE_VECTOR_WIDTH_INT:
        case CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG:
        case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT:
        case CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE:
        case CL_DEVICE_REFERENCE_COUNT:
        case CL_DEVICE_ENDIAN_LITTLE:
        case CL_DEVICE_AVAILABLE:
        case CL_DEVICE_COMPILER_AVAILABLE:
        case CL_DEVICE_LINKER_AVAILABLE:
        case CL_DEVICE_PREFERRED_INTEROP_USER_SYNC: return 1;

        case CL_DEVICE_VENDOR_ID:
        case CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF:
        case CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF:
        case CL_DEVICE_IMAGE_SUPPORT:
        case CL_DEVICE_MAX_READ_IMAGE_ARGS:
        case CL_DEVICE_MAX_WRITE_IMAGE_ARGS:
        case CL_DEVICE_MAX_SAMPLERS:
        case CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE:
        case CL_DEVICE_ERROR_CORRECTION_SUPPORT:
        case CL_DEVICE_HOST_UNIFIED_MEMORY:
        case CL_DEVICE_PARTITION_MAX_SUB_DEVICES: return 0;
        default: return std::nullopt;
    }
}

/// Those that are a cl_ulong or a bit-field.
std::optional<cl_ulong> device_long(const Device& device, cl_device_info name) {
    switch (name) {
        case CL_DEVICE_TYPE: return CL_DEVICE_TYPE_GPU;
        case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return device.max_buffer_bytes();
        // GL does not tell this either.
        case CL_DEVICE_GLOBAL_MEM_SIZE: return 2 * cl_ulong{device.max_buffer_bytes()};
        case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE: return compiler::clc::limits::constant_bytes;
        case CL_DEVICE_LOCAL_MEM_SIZE: return compiler::clc::limits::local_bytes;
        case CL_DEVICE_SINGLE_FP_CONFIG: return CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN;
        case CL_DEVICE_DOUBLE_FP_CONFIG: return CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN | CL_FP_FMA;
        case CL_DEVICE_EXECUTION_CAPABILITIES: return CL_EXEC_KERNEL;
        case CL_DEVICE_QUEUE_PROPERTIES: return queue_properties;

        case CL_DEVICE_HALF_FP_CONFIG:
        case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE:
        case CL_DEVICE_PARTITION_AFFINITY_DOMAIN: return 0;
        default: return std::nullopt;
    }
}

std::optional<std::size_t> device_size(cl_device_info name) {
    switch (name) {
        case CL_DEVICE_MAX_WORK_GROUP_SIZE: return compiler::clc::limits::group_size;
        case CL_DEVICE_MAX_PARAMETER_SIZE: return compiler::clc::limits::parameter_bytes;
        case CL_DEVICE_PROFILING_TIMER_RESOLUTION: return 1;
        case CL_DEVICE_PRINTF_BUFFER_SIZE: return 1 << 20;

        // OpenCL 1.2 leaves these open where there are no images, and programs divide by them all the same.
        case CL_DEVICE_IMAGE2D_MAX_WIDTH:
        case CL_DEVICE_IMAGE2D_MAX_HEIGHT:
        case CL_DEVICE_IMAGE3D_MAX_WIDTH:
        case CL_DEVICE_IMAGE3D_MAX_HEIGHT:
        case CL_DEVICE_IMAGE3D_MAX_DEPTH:
        case CL_DEVICE_IMAGE_MAX_BUFFER_SIZE:
        case CL_DEVICE_IMAGE_MAX_ARRAY_SIZE: return 1;
        default: return std::nullopt;
    }
}

void get_device_info(cl_device_id handle, cl_device_info name, std::size_t room, void* value,
                     std::size_t* size) {
    const Device& device = Device::find(handle);
    const Answer answer(room, value, size);
    if (const auto text = device_text(device, name)) return answer.give_text(*text);
    if (const auto number = device_number(device, name)) return answer.give(*number);
    if (const auto number = device_long(device, name)) return answer.give(*number);
    if (const auto number = device_size(name)) return answer.give(*number);
    constexpr std::size_t group = compiler::clc::limits::group_size;
    switch (name) {
        case CL_DEVICE_MAX_WORK_ITEM_SIZES: return answer.give(std::array{group, group, group});
        case CL_DEVICE_PLATFORM: return answer.give(platform_handle());
        case CL_DEVICE_PARENT_DEVICE: return answer.give<cl_device_id>(nullptr);
        case CL_DEVICE_PARTITION_PROPERTIES:
        case CL_DEVICE_PARTITION_TYPE: return answer.give<cl_device_partition_property>(0);
        default: throw Failure{CL_INVALID_VALUE};
    }
}

}  // namespace

void add_device_info_calls(cl_icd_dispatch& table) { table.clGetDeviceInfo = entry<get_device_info>; }

}  // namespace fragpu::icd

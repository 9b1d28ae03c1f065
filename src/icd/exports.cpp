// The three functions that the ICD exports for a loader to find it.
#include <cstddef>

#include "icd/dispatch.hpp"

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
cl_int CL_API_CALL clIcdGetPlatformIDsKHR(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
    return fragpu::icd::dispatch_table().clGetPlatformIDs(room, platforms, count);
}

cl_int CL_API_CALL clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, std::size_t room,
                                     void* value, std::size_t* size) {
    return fragpu::icd::dispatch_table().clGetPlatformInfo(platform, name, room, value, size);
}

void* CL_API_CALL clGetExtensionFunctionAddress(const char* name) {
    return fragpu::icd::dispatch_table().clGetExtensionFunctionAddress(name);
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

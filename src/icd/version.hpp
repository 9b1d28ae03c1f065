// What the platform and its device both say of themselves.
#pragma once

namespace fragpu::icd {

inline constexpr const char* vendor_text = "fragpu";
inline constexpr const char* profile_text = "FULL_PROFILE";
inline constexpr const char* release_text = FRAGPU_VERSION;
inline constexpr const char* version_text = "OpenCL 1.2 fragpu " FRAGPU_VERSION;
inline constexpr const char* extensions_text =
    "cl_khr_byte_addressable_store cl_khr_fp64 "
    "cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
    "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics";

}  // namespace fragpu::icd

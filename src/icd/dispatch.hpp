// The table through which the platform is called.
//
// A call is written as a plain function that throws. entry<function> makes of it what the table holds.
#pragma once

#include "icd/api.hpp"
#include "icd/running.hpp"

namespace fragpu::icd {

const cl_icd_dispatch& dispatch_table();

// Each is in the file of its name.
void add_platform_calls(cl_icd_dispatch& table);
void add_device_info_calls(cl_icd_dispatch& table);
void add_context_calls(cl_icd_dispatch& table);
void add_queue_calls(cl_icd_dispatch& table);
void add_event_calls(cl_icd_dispatch& table);
void add_buffer_calls(cl_icd_dispatch& table);
void add_transfer_calls(cl_icd_dispatch& table);
void add_rectangle_calls(cl_icd_dispatch& table);
void add_mapping_calls(cl_icd_dispatch& table);
void add_program_calls(cl_icd_dispatch& table);
void add_build_calls(cl_icd_dispatch& table);
void add_kernel_calls(cl_icd_dispatch& table);
void add_launch_calls(cl_icd_dispatch& table);
void add_unsupported_calls(cl_icd_dispatch& table);

/// Throws in a child of fork() whose parent had opened the device.
void begin_call();

template <class Body>
cl_int code_of_call(const Body& body) noexcept {
    cl_int code = CL_SUCCESS;
    try {
        begin_call();
        body();
    } catch (...) {
        code = code_of_exception();
    }
    end_call();
    return code;
}

template <auto Function>
struct Entry;

/// A function with no result gives its code.
template <class... Parameters, void (*Function)(Parameters...)>
struct Entry<Function> {
    static cl_int CL_API_CALL call(Parameters... arguments) noexcept {
        return code_of_call([&] { Function(arguments...); });
    }
};

/// One that makes something gives its code through one more parameter.
template <class Made, class... Parameters, Made* (*Function)(Parameters...)>
struct Entry<Function> {
    static Made* CL_API_CALL call(Parameters... arguments, cl_int* code) noexcept {
        Made* made = nullptr;
        const cl_int status = code_of_call([&] { made = Function(arguments...); });
        if (code != nullptr) *code = status;
        return made;
    }
};

template <auto Function>
inline constexpr auto entry = &Entry<Function>::call;

}  // namespace fragpu::icd

#include "icd/dispatch.hpp"

#include <atomic>
#include <cstdio>
#include <new>

#include <fragpu/error.hpp>

#include "icd/exit.hpp"
#include "support/fork.hpp"

namespace fragpu::icd {
namespace {

cl_icd_dispatch make_table() {
    cl_icd_dispatch table{};
    for (const auto add :
         {add_platform_calls, add_device_info_calls, add_context_calls, add_queue_calls, add_event_calls,
          add_buffer_calls, add_transfer_calls, add_rectangle_calls, add_mapping_calls, add_program_calls,
          add_build_calls, add_kernel_calls, add_launch_calls, add_unsupported_calls}) {
        add(table);
    }
    return table;
}

}  // namespace

const cl_icd_dispatch& dispatch_table() {
    static const cl_icd_dispatch table = make_table();
    return table;
}

void begin_call() {
    try {
        refuse_if_inherited(DriverKind::gl);
    } catch (const Error& error) {
        static std::atomic<bool> was_said = false;
        if (!was_said.exchange(true)) std::fprintf(stderr, "fragpu: %s\n", error.what());
        throw;
    }
    watch_for_exit_of_main();
}

cl_int code_of_exception() noexcept {
    try {
        throw;
    } catch (const Failure& failure) {
        return failure.code;
    } catch (const Error& error) {
        return error.code() == Errc::out_of_memory ? CL_MEM_OBJECT_ALLOCATION_FAILURE : CL_OUT_OF_RESOURCES;
    } catch (const std::bad_alloc&) {
        return CL_OUT_OF_HOST_MEMORY;
    } catch (...) {
        return CL_OUT_OF_RESOURCES;
    }
}

}  // namespace fragpu::icd

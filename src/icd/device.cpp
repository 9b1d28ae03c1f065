#include "icd/device.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <span>

#include "compiler/clc/limits.hpp"
#include "core/device.hpp"
#include "icd/dispatch.hpp"
#include "icd/exit.hpp"
#include "support/fork.hpp"

namespace fragpu::icd {
namespace {

std::size_t largest_buffer(const gl::Capabilities& capabilities) {
    constexpr std::size_t texel = 16;
    constexpr std::size_t in_software = std::size_t{1} << 30U;  // llvmpipe refuses a texture of 2 GiB.
    const std::size_t side = capabilities.info.max_texture_size;
    const std::size_t limit = capabilities.info.software ? in_software : compiler::clc::limits::buffer_bytes;
    return static_cast<std::size_t>(
        std::min<cl_ulong>(limit, cl_ulong{side} * side * texel * capabilities.max_layers));
}

}  // namespace

Device::Device(GPU gpu)
    : gpu_(std::move(gpu)),
      info_(gpu_.info()),
      max_buffer_bytes_(largest_buffer(detail::Access::device(gpu_)->driver().capabilities)) {
    // A thread of the platform's has no other context to make way for.
    if (kind_of_context() == fragpu::Context::egl) detail::Access::device(gpu_)->begin_scope();
    // A software device needs the cores itself.
    let_threads_spin(std::chrono::microseconds(info_.software ? 50 : 2000));
}

Device* Device::open() {
    static Device* const device = [] {
        note_start_of(DriverKind::gl);
        Device* opened = nullptr;
        try {
            call_on_device([&] {
                const ExitDelay delay;
                opened = new Device(GPU({.context = kind_of_context()}));
                watch_for_exit();
            });
        } catch (const Error& error) {
            std::fprintf(stderr, "fragpu: the OpenCL platform has no device: %s\n", error.what());
        }
        return opened;
    }();
    return device;
}

cl_device_id Device::handle() {
    static Cell cell{&dispatch_table()};
    return reinterpret_cast<cl_device_id>(&cell);
}

Device& Device::find(cl_device_id handle) {
    require(handle == Device::handle(), CL_INVALID_DEVICE);
    return get();
}

void Device::check_list(cl_uint count, const cl_device_id* handles) {
    require((count == 0) == (handles == nullptr), CL_INVALID_VALUE);
    for (cl_device_id each : std::span(handles, count)) find(each);
}

bool Device::is_of_type(cl_device_type type) {
    constexpr cl_device_type own = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_GPU;
    constexpr cl_device_type others = CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CUSTOM;
    require(type == CL_DEVICE_TYPE_ALL || (type != 0 && (type & ~(own | others)) == 0),
            CL_INVALID_DEVICE_TYPE);
    return (type & own) != 0;
}

void Device::use(const Work& work) {
    const ExitDelay delay;
    const detail::Device::Call call(*detail::Access::device(gpu_));
    work(gpu_);
}

void Device::discard(std::shared_ptr<void> object) noexcept try {
    post_to_device([this, object = std::move(object)]() mutable {
        try {
            const ExitDelay delay;
            object.reset();
        } catch (const Failure&) {
            left_at_exit_.push_back(std::move(object));
        }
    });
} catch (const std::bad_alloc&) {
    // It was destroyed here, and the GPU frees its part at its next call.
}

cl_platform_id platform_handle() {
    static Cell cell{&dispatch_table()};
    return reinterpret_cast<cl_platform_id>(&cell);
}

void check_platform(cl_platform_id handle) {
    require(handle == nullptr || handle == platform_handle(), CL_INVALID_PLATFORM);
}

}  // namespace fragpu::icd

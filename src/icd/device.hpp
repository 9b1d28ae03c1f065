#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include <fragpu/gpu.hpp>

#include "icd/object.hpp"
#include "icd/running.hpp"

namespace fragpu::icd {

/// The platform's one device: a GPU, which only the device's tasks use. All contexts share it, until the
/// process ends.
class Device {
public:
    using Work = std::function<void(const GPU& gpu)>;

    /// The first call opens it. Null if there is no GL context, and standard error then has the reason.
    static Device* open();

    /// It has been opened.
    static Device& get() { return *open(); }

    /// Throws Failure unless the handle is the device's.
    static Device& find(cl_device_id handle);

    /// The same for each of a list, which may be empty.
    static void check_list(cl_uint count, const cl_device_id* handles);

    /// Whether a type includes the device. Throws Failure if it is no type.
    static bool is_of_type(cl_device_type type);

    static cl_device_id handle();

    /// Only the device's tasks use it.
    const GPU& gpu() const { return gpu_; }

    const DeviceInfo& info() const { return info_; }
    std::size_t max_buffer_bytes() const { return max_buffer_bytes_; }

    /// Does the work now. Only the device's tasks call this.
    void use(const Work& work);

    /// Does the work as one of the device's tasks, waits, and throws what it throws.
    void call(const Work& work) {
        call_on_device([&] { use(work); });
    }

    /// An object that holds some of the GPU's. Whoever drops it, one of the device's tasks destroys it.
    template <class T, class... Arguments>
    std::shared_ptr<T> make(Arguments&&... arguments) {
        auto owner = std::make_shared<T>(std::forward<Arguments>(arguments)...);
        T* const object = owner.get();
        return {object, [this, owner = std::move(owner)](T*) mutable { discard(std::move(owner)); }};
    }

private:
    explicit Device(GPU gpu);

    void discard(std::shared_ptr<void> object) noexcept;

    GPU gpu_;
    DeviceInfo info_;
    std::size_t max_buffer_bytes_;
    std::vector<std::shared_ptr<void>> left_at_exit_;
};

cl_platform_id platform_handle();

/// Throws Failure unless the handle is the platform's or null.
void check_platform(cl_platform_id handle);

/// What sub-buffers and mappings are aligned to, in bytes: the size of a `long16`.
inline constexpr std::size_t base_alignment = 128;

inline constexpr cl_command_queue_properties queue_properties =
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;

}  // namespace fragpu::icd

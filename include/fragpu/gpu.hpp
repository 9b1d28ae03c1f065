#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>
#include <ranges>
#include <string_view>
#include <utility>
#include <vector>

#include <fragpu/detail/array.hpp>
#include <fragpu/device_info.hpp>
#include <fragpu/element.hpp>
#include <fragpu/memory.hpp>
#include <fragpu/options.hpp>
#include <fragpu/program.hpp>
#include <fragpu/shape.hpp>
#include <fragpu/timer.hpp>

namespace fragpu {

/// A GL context to compute on. A copyable handle: copies, programs and arrays share the context, and
/// the last of them to go releases it. Using a moved-from GPU throws Errc::empty_handle.
///
/// A GPU belongs to one thread until detach(); a call from another throws Errc::wrong_thread.
/// docs/library.md has the rules for threads, lifetimes and fork().
class GPU {
public:
    /// While it lives, calls share one context switch, or one save and restore of your GL state.
    /// Make no GL calls of your own meanwhile, and destroy it on the thread that made it.
    class [[nodiscard]] Scope {
    public:
        Scope(Scope&& other) noexcept = default;
        Scope& operator=(Scope&&) = delete;
        ~Scope();

    private:
        friend GPU;
        explicit Scope(std::shared_ptr<detail::Device> device);

        std::shared_ptr<detail::Device> device_;
    };

    /// Makes a context. If none can be made, throws Errc::no_context and says why each attempt failed.
    GPU() : GPU(Options{}) {}
    explicit GPU(const Options& options);

    /// Computes in your own context, which is current now and must be for every later call. Each call
    /// leaves its GL state as it was. Of the options, `context`, `api` and `device` do not apply.
    /// `get_proc_address` finds GL functions by name, as glfwGetProcAddress does; it is not kept.
    template <std::invocable<const char*> GetProcAddress>
    [[nodiscard]] static GPU adopt(GetProcAddress&& get_proc_address, const Options& options = {}) {
        return adopt_current(
            [&](const char* name) { return reinterpret_cast<void (*)()>(get_proc_address(name)); }, options);
    }

    /// The devices that Options::device can name, hardware first. Opens each one briefly.
    static std::vector<DeviceInfo> devices();

    /// The device, context and engine in use.
    DeviceInfo info() const;

    /// Compiles a kernel. `parameters` declares its scalars and arrays: "float a, float x[]".
    /// Throws Errc::bad_parameters or Errc::compile_failed, showing the line at fault.
    [[nodiscard]] GPUProgram program(std::string_view parameters, std::string_view source,
                                     const ProgramOptions& options = {}) const;

    /// Copies host values into a new array with one axis. To make an array from a shape alone, use zeros().
    template <HostRange Range>
    [[nodiscard]] GPUMemory<std::ranges::range_value_t<Range>> alloc(Range&& values) const {
        return alloc(values, Shape(std::ranges::size(values)));
    }

    /// Throws Errc::shape_mismatch unless there are `shape.size()` values.
    template <HostRange Range>
    [[nodiscard]] GPUMemory<std::ranges::range_value_t<Range>> alloc(Range&& values,
                                                                     const Shape& shape) const {
        using Memory = GPUMemory<std::ranges::range_value_t<Range>>;
        return detail::Access::wrap<Memory>(upload(detail::view_of(values), shape));
    }

    /// The same with the element named: `alloc<float>(values)`.
    template <Element T, HostRange Range>
    [[nodiscard]] GPUMemory<T> alloc(
        Range&& values) const requires std::same_as<std::ranges::range_value_t<Range>, T> {
        return alloc(values);
    }

    template <Element T, HostRange Range>
    [[nodiscard]] GPUMemory<T> alloc(Range&& values, const Shape& shape)
        const requires std::same_as<std::ranges::range_value_t<Range>, T> {
        return alloc(values, shape);
    }

    /// From a braced list: `alloc({1.0f, 2.0f})`.
    template <Element T>
    [[nodiscard]] GPUMemory<T> alloc(std::initializer_list<T> values) const {
        return alloc(values, Shape(values.size()));
    }

    template <Element T>
    [[nodiscard]] GPUMemory<T> alloc(std::initializer_list<T> values, const Shape& shape) const {
        return detail::Access::wrap<GPUMemory<T>>(upload(detail::view_of(values), shape));
    }

    /// A new array of zeros.
    template <Element T = float>
    [[nodiscard]] GPUMemory<T> zeros(const Shape& shape) const {
        return detail::Access::wrap<GPUMemory<T>>(cleared(element_traits<T>::type, shape));
    }

    /// Calls `work`, and times on the device what it queues there. Does not wait for it.
    /// Throws Errc::unsupported if the driver has no timer, as on WebGL.
    template <std::invocable Work>
    [[nodiscard]] Timer time(Work&& work) const {
        Timer timer(device());
        std::forward<Work>(work)();
        timer.stop();
        return timer;
    }

    /// Waits until the device has done all queued work. Throws the first error that the work ran into, unless
    /// another call has thrown it already.
    void finish() const;

    /// The device memory held for arrays, Readbacks and the pool of spare textures, in bytes.
    std::size_t memory_in_use() const;

    /// Makes a series of calls cheaper; see Scope.
    Scope scope() const;

    /// Gives the GPU up, so that the next thread to use it becomes its owner. Afterwards no context of
    /// fragpu's is current on this thread.
    void detach() const;

    /// Releases the context and all its memory now. After that, every call on the GPU, its programs
    /// or its arrays that needs the device throws Errc::no_context.
    void close() const;

    /// Whether two handles are to the same context.
    friend bool operator==(const GPU&, const GPU&) = default;

private:
    friend detail::Access;
    explicit GPU(std::shared_ptr<detail::Device> device) noexcept : device_(std::move(device)) {}

    using Loader = std::function<void (*(const char*))()>;
    static GPU adopt_current(const Loader& loader, const Options& options);

    const std::shared_ptr<detail::Device>& device() const;
    detail::Array upload(detail::HostView values, const Shape& shape) const;
    detail::Array cleared(ElementType type, const Shape& shape) const;

    std::shared_ptr<detail::Device> device_;
};

template <Element T>
GPU GPUMemory<T>::gpu() const {
    return detail::Access::wrap<GPU>(array_.device());
}

}  // namespace fragpu

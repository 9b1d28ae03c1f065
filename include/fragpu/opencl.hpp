// The reference backend: runs OpenCL C, so that shader results can be checked and timed against it.
// Link fragpu::opencl. Every failure is a fragpu::Error.
#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <fragpu/detail/host_memory.hpp>
#include <fragpu/detail/opencl.hpp>
#include <fragpu/error.hpp>
#include <fragpu/work_items.hpp>

namespace fragpu::opencl {

/// A listed device is never `any`. `other` is an accelerator that is neither a CPU nor a GPU.
enum class DeviceType { any, cpu, gpu, other };

/// The enumerator's name.
std::string_view to_string(DeviceType type) noexcept;

struct DeviceInfo {
    std::string name;
    std::string platform;
    std::string version;  ///< The driver's version text, which starts "OpenCL major.minor".
    DeviceType type = DeviceType::other;
    bool doubles = false;            ///< Kernels can use `double`.
    std::size_t max_group_size = 0;  ///< The most work-items in one work-group.
};

/// What a device must offer.
struct Requirements {
    DeviceType type = DeviceType::any;
    bool doubles = false;
    std::string platform{};  ///< Some of its platform's name, such as "NVIDIA" or "fragpu".
};

template <class Range>
concept PlainRange = std::ranges::contiguous_range<Range> && std::ranges::sized_range<Range> &&
    Plain<std::ranges::range_value_t<Range>>;

/// An array on a Device. Move-only. It keeps its Device alive. Its size can be 0.
///
/// A default-constructed or moved-from buffer converts to false, has size 0, and makes every other
/// call throw Errc::empty_handle.
template <Plain T>
class Buffer {
public:
    using value_type = T;

    Buffer() = default;

    explicit operator bool() const noexcept { return storage_.state() != nullptr; }
    std::size_t size() const noexcept { return storage_.size(); }

    /// All size() values, once earlier runs have finished.
    [[nodiscard]] std::vector<T> read() const {
        std::vector<T> values = fragpu::detail::host_vector<T>(size());
        read(values);
        return values;
    }

    /// Copies `out.size()` elements, starting at `offset`, once earlier runs have finished.
    /// Throws Errc::out_of_range if they do not all exist.
    void read(std::span<T> out, std::size_t offset = 0) const {
        storage_.read(out.data(), out.size(), offset);
    }

    /// Replaces the elements from `offset` on, once earlier runs have finished.
    /// Throws Errc::out_of_range if they do not all exist.
    void write(std::span<const T> values, std::size_t offset = 0) {
        storage_.write(values.data(), values.size(), offset);
    }

private:
    friend class Argument;
    friend class Device;
    explicit Buffer(detail::Storage storage) noexcept : storage_(std::move(storage)) {}

    detail::Storage storage_;
};

/// One argument of a run. It refers to its value, so write it only inside the call.
/// Numbers are not converted: `int` needs std::int32_t, `ulong` std::uint64_t, `float` 2.0f. Types are
/// checked only if both are plain numbers, not structs, arrays or typedefs. A `float4*` takes a Buffer of
/// float or of std::array<float, 4>. Vectors and structs cannot be passed by value.
class Argument {
public:
    template <class T>
    Argument(const T& number) noexcept requires Plain<T> && std::is_arithmetic_v<T>
        : view_{detail::Passing::scalar, detail::scalar_of<T>(), &number, sizeof(T), 1} {}

    template <class T>
    Argument(const Buffer<T>& buffer) noexcept
        : view_{detail::Passing::buffer, detail::scalar_of<T>(), buffer.storage_.state(), sizeof(T), 1} {}

    template <class T>
    Argument(Local<T> local) noexcept
        : view_{detail::Passing::local, detail::scalar_of<T>(), nullptr, sizeof(T), local.count} {}

private:
    friend class Kernel;

    detail::ArgumentView view_;
};

/// A compiled `__kernel` function. A copyable handle; run it from one thread at a time.
/// A default-constructed kernel converts to false, and running it throws Errc::empty_handle.
class Kernel {
public:
    Kernel() = default;

    explicit operator bool() const noexcept { return state_ != nullptr; }

    /// Queues a run and returns without waiting. Runs execute in order. With no work-items it only
    /// checks the arguments. Throws Errc::bad_argument for a wrong number of arguments or an empty Local,
    /// Errc::type_mismatch for a wrong kind or type, and Errc::wrong_gpu for another Device's buffer.
    void run(const WorkSize& global, std::initializer_list<Argument> arguments) const;

    /// In work-groups of size `local`. Throws Errc::shape_mismatch unless that divides `global` in
    /// every dimension, and Errc::limit_exceeded if the group or its local memory is too large.
    void run(const WorkSize& global, const WorkSize& local, std::initializer_list<Argument> arguments) const;

private:
    friend class Device;
    explicit Kernel(std::shared_ptr<detail::KernelState> state) noexcept : state_(std::move(state)) {}

    const detail::KernelState& bind(std::initializer_list<Argument> arguments) const;

    std::shared_ptr<detail::KernelState> state_;
};

/// An OpenCL context with one in-order queue. A copyable handle.
class Device {
public:
    /// Opens the first of devices() that meets the requirements.
    /// Throws Errc::no_context if there is no device at all, and Errc::unsupported if none fits.
    Device() : Device(Requirements{}) {}
    explicit Device(const Requirements& requirements);

    /// The usable devices of all platforms: GPUs first, then other accelerators, CPUs, and last that of
    /// fragpu's own platform. Empty if there is no platform.
    static std::vector<DeviceInfo> devices();

    DeviceInfo info() const;

    /// Builds OpenCL C, with compiler options such as "-D TAPS=5", and finds the kernel `name` in it.
    /// Throws Errc::compile_failed with the build log, or if there is no such kernel; and Errc::bad_argument
    /// for options that the driver refuses.
    [[nodiscard]] Kernel kernel(std::string_view source, std::string_view name,
                                std::string_view options = {}) const;

    /// Copies host values into a new buffer, once earlier runs have finished.
    /// Throws Errc::out_of_memory if the device cannot hold it.
    template <PlainRange Range>
    [[nodiscard]] Buffer<std::ranges::range_value_t<Range>> alloc(Range&& values) const {
        using T = std::ranges::range_value_t<Range>;
        Buffer<T> buffer(allocate(std::ranges::size(values), sizeof(T)));
        buffer.write({std::ranges::data(values), buffer.size()});
        return buffer;
    }

    template <Plain T = float>
    [[nodiscard]] Buffer<T> zeros(std::size_t size) const {
        detail::Storage storage = allocate(size, sizeof(T));
        storage.clear();
        return Buffer<T>(std::move(storage));
    }

    /// Waits until the device has done all queued work.
    void finish() const;

private:
    const std::shared_ptr<detail::Queue>& queue() const;
    detail::Storage allocate(std::size_t size, std::size_t element_bytes) const;

    std::shared_ptr<detail::Queue> queue_;
};

}  // namespace fragpu::opencl

// The untyped core of GPUMemory and Readback. Not part of the public interface.
#pragma once

#include <cstddef>
#include <memory>
#include <ranges>

#include <fragpu/detail/host_memory.hpp>
#include <fragpu/element.hpp>
#include <fragpu/shape.hpp>

namespace fragpu::detail {

class Device;
struct ArrayState;
struct ReadState;

/// Elements in host memory.
struct HostView {
    ElementType type;
    const void* data;
    std::size_t size;
};

template <HostRange Range>
HostView view_of(Range& range) {
    return {element_traits<std::ranges::range_value_t<Range>>::type, std::ranges::data(range),
            static_cast<std::size_t>(std::ranges::size(range))};
}

class PendingRead {
public:
    PendingRead() = default;
    explicit PendingRead(std::shared_ptr<ReadState> state) : state_(std::move(state)) {}

    explicit operator bool() const noexcept { return state_ != nullptr; }
    std::size_t size() const noexcept;
    bool ready() const;
    /// `out` has room for size() elements.
    void get(void* out) const;

private:
    std::shared_ptr<ReadState> state_;
};

class Array {
public:
    Array() noexcept;
    explicit Array(std::unique_ptr<ArrayState> state) noexcept;
    Array(Array&& other) noexcept;
    Array& operator=(Array&& other) noexcept;
    ~Array();

    /// Null if the handle is empty.
    ArrayState* state() const noexcept { return state_.get(); }

    Shape shape() const noexcept;
    std::shared_ptr<Device> device() const;
    void read(void* out, std::size_t count, std::size_t offset) const;
    PendingRead read_async() const;
    void write(HostView values, std::size_t offset);
    void reshape(const Shape& shape);
    Array clone() const;

private:
    std::unique_ptr<ArrayState> state_;
};

/// Lets fragpu's own code at the Array inside a GPUMemory.
struct Access {
    template <class Memory>
    static auto& array(Memory& memory) noexcept {
        return memory.array_;
    }

    template <class Lazy>
    static const auto& term(const Lazy& expression) noexcept {
        return expression.term_;
    }

    template <class Gpu>
    static const std::shared_ptr<Device>& device(const Gpu& gpu) {
        return gpu.device();
    }

    template <class Handle, class Core>
    static Handle wrap(Core core) noexcept {
        return Handle(std::move(core));
    }
};

}  // namespace fragpu::detail

// The untyped core of <fragpu/opencl.hpp>. Not part of the public interface.
#pragma once

#include <cstddef>
#include <memory>

namespace fragpu::opencl::detail {

struct BufferState;
struct KernelState;
struct Queue;

/// Sizes and offsets count elements.
class Storage {
public:
    Storage() noexcept;
    Storage(std::shared_ptr<Queue> queue, std::size_t size, std::size_t element_bytes);
    Storage(Storage&& other) noexcept;
    Storage& operator=(Storage&& other) noexcept;
    ~Storage();

    /// Null if the handle is empty.
    const BufferState* state() const noexcept { return state_.get(); }

    std::size_t size() const noexcept;
    void read(void* out, std::size_t count, std::size_t offset) const;
    void write(const void* values, std::size_t count, std::size_t offset);
    void clear();

private:
    std::unique_ptr<BufferState> state_;
};

}  // namespace fragpu::opencl::detail

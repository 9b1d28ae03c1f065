#include <memory>
#include <string_view>
#include <utility>

#include <fragpu/opencl.hpp>

#include "reference/state.hpp"
#include "reference/status.hpp"
#include "support/fail.hpp"

namespace fragpu::opencl::detail {
namespace {

const BufferState& require_range(const BufferState* buffer, std::string_view verb, std::size_t count,
                                 std::size_t offset) {
    if (buffer == nullptr) {
        fail(Errc::empty_handle, "cannot ", verb,
             " an OpenCL buffer that is default-constructed or moved from");
    }
    if (offset > buffer->size || count > buffer->size - offset) {
        fail(Errc::out_of_range, "cannot ", verb, ' ', count_of(count, "element", "elements"), " at offset ",
             offset, " of an OpenCL buffer of ", buffer->size);
    }
    refuse_if_inherited(DriverKind::opencl);
    return *buffer;
}

cl::Buffer allocate(const Queue& queue, std::size_t size, std::size_t element_bytes) {
    if (size == 0) return {};
    if (size > queue.max_buffer_bytes / element_bytes) {
        fail(Errc::out_of_memory, "an OpenCL buffer of ", size, " elements is too large; ", queue.info.name,
             " allows ", queue.max_buffer_bytes / element_bytes, " of this type");
    }
    cl_int status = CL_SUCCESS;
    cl::Buffer memory(queue.context, CL_MEM_READ_WRITE, size * element_bytes, nullptr, &status);
    check(status, "allocate ", size * element_bytes, " bytes");
    return memory;
}

}  // namespace

Storage::Storage(std::shared_ptr<Queue> queue, std::size_t size, std::size_t element_bytes) try
    : state_(std::make_unique<BufferState>()) {
    state_->memory = allocate(*queue, size, element_bytes);
    state_->queue = std::move(queue);
    state_->size = size;
    state_->element_bytes = element_bytes;
} catch (const std::bad_alloc&) {
    fragpu::detail::refuse_host_allocation();
}

Storage::Storage() noexcept = default;
Storage::Storage(Storage&& other) noexcept = default;
Storage& Storage::operator=(Storage&& other) noexcept = default;
Storage::~Storage() = default;

std::size_t Storage::size() const noexcept { return state_ ? state_->size : 0; }

void Storage::read(void* out, std::size_t count, std::size_t offset) const try {
    const BufferState& buffer = require_range(state(), "read", count, offset);
    if (count == 0) return;
    check(buffer.queue->commands.enqueueReadBuffer(buffer.memory, CL_TRUE, offset * buffer.element_bytes,
                                                   count * buffer.element_bytes, out),
          "read a buffer");
} catch (const std::bad_alloc&) {
    fragpu::detail::refuse_host_allocation();
}

void Storage::write(const void* values, std::size_t count, std::size_t offset) try {
    const BufferState& buffer = require_range(state(), "write", count, offset);
    if (count == 0) return;
    check(buffer.queue->commands.enqueueWriteBuffer(buffer.memory, CL_TRUE, offset * buffer.element_bytes,
                                                    count * buffer.element_bytes, values),
          "write a buffer");
} catch (const std::bad_alloc&) {
    fragpu::detail::refuse_host_allocation();
}

void Storage::clear() try {
    const std::size_t bytes = state_->size * state_->element_bytes;
    if (bytes == 0) return;
    check(state_->queue->commands.enqueueFillBuffer(state_->memory, cl_uchar{0}, 0, bytes), "clear a buffer");
} catch (const std::bad_alloc&) {
    fragpu::detail::refuse_host_allocation();
}

}  // namespace fragpu::opencl::detail

// Mapping copies bytes to the host, and unmapping copies them back if they may have changed.
#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <iterator>
#include <mutex>
#include <utility>

#include "icd/command.hpp"
#include "icd/dispatch.hpp"
#include "support/rounding.hpp"

namespace fragpu::icd {
namespace {

std::shared_ptr<void> aligned_memory(std::size_t size) {
    std::shared_ptr<void> memory(std::aligned_alloc(base_alignment, round_up(size, base_alignment)),
                                 [](void* bytes) { std::free(bytes); });
    require(memory != nullptr, CL_MAP_FAILURE);
    return memory;
}

/// The pointer is as aligned as the offset is.
Mapping make_mapping(Buffer& buffer, std::size_t offset, std::size_t size, bool is_written) {
    if (buffer.host != nullptr) return {{buffer.host + offset, size}, offset, is_written};
    const auto within = [&](const std::shared_ptr<void>& memory, std::size_t skipped) -> Mapping {
        return {{static_cast<std::byte*>(memory.get()) + skipped, size}, offset, is_written, memory};
    };
    if ((buffer.flags & CL_MEM_ALLOC_HOST_PTR) == 0)
        return within(aligned_memory(offset % base_alignment + size), offset % base_alignment);
    // Touching new pages takes longer than the copy does.
    const std::lock_guard lock(buffer.mutex);
    if (!buffer.host_memory) buffer.host_memory = aligned_memory(buffer.size);
    return within(buffer.host_memory, offset);
}

/// Mappings of the program's own memory can share a pointer. The newest ends first.
Mapping take_mapping(Buffer& buffer, const void* pointer) {
    const std::lock_guard lock(buffer.mutex);
    const auto found = std::find_if(buffer.mappings.rbegin(), buffer.mappings.rend(),
                                    [&](const Mapping& mapping) { return mapping.bytes.data() == pointer; });
    require(found != buffer.mappings.rend(), CL_INVALID_VALUE);
    Mapping mapping = std::move(*found);
    buffer.mappings.erase(std::prev(found.base()));
    return mapping;
}

void* enqueue_map(cl_command_queue queue, cl_mem handle, cl_bool blocks, cl_map_flags flags,
                  std::size_t offset, std::size_t size, cl_uint waits, const cl_event* wait_list,
                  cl_event* event) {
    const Command command(queue, waits, wait_list, event);
    const auto buffer = command.buffer(handle);
    buffer->check_range(offset, size);
    const bool is_replaced = flags == CL_MAP_WRITE_INVALIDATE_REGION;
    require(is_replaced || (flags & ~cl_map_flags{CL_MAP_READ | CL_MAP_WRITE}) == 0, CL_INVALID_VALUE);
    const bool is_written = flags != CL_MAP_READ;
    if ((flags & CL_MAP_READ) != 0 || flags == 0) buffer->check_host_reads();
    if (is_written) buffer->check_host_writes();

    const Mapping mapping = make_mapping(*buffer, offset, size, is_written);
    const auto work = [=](const GPU& gpu) {
        if (!is_replaced) buffer->storage->read(gpu, buffer->origin + offset, mapping.bytes);
    };
    command.enqueue(CL_COMMAND_MAP_BUFFER, work, blocks);
    const std::lock_guard lock(buffer->mutex);
    buffer->mappings.push_back(mapping);
    return mapping.bytes.data();
}

void enqueue_unmap(cl_command_queue queue, cl_mem handle, void* pointer, cl_uint waits,
                   const cl_event* wait_list, cl_event* event) {
    const Command command(queue, waits, wait_list, event);
    const auto buffer = command.buffer(handle);
    command.enqueue(CL_COMMAND_UNMAP_MEM_OBJECT,
                    [buffer, mapping = take_mapping(*buffer, pointer)](const GPU& gpu) {
                        if (mapping.is_written)
                            buffer->storage->write(gpu, buffer->origin + mapping.offset, mapping.bytes);
                    });
}

}  // namespace

void add_mapping_calls(cl_icd_dispatch& table) {
    table.clEnqueueMapBuffer = entry<enqueue_map>;
    table.clEnqueueUnmapMemObject = entry<enqueue_unmap>;
}

}  // namespace fragpu::icd

// The commands that move one range of a buffer's bytes.
#include <bit>
#include <cstddef>
#include <span>
#include <vector>

#include "icd/command.hpp"
#include "icd/dispatch.hpp"

namespace fragpu::icd {
namespace {

void enqueue_read(cl_command_queue queue, cl_mem handle, cl_bool blocks, std::size_t offset, std::size_t size,
                  void* host, cl_uint waits, const cl_event* wait_list, cl_event* event) {
    const Command command(queue, waits, wait_list, event);
    const auto buffer = command.buffer(handle);
    buffer->check_range(offset, size);
    require(host != nullptr, CL_INVALID_VALUE);
    buffer->check_host_reads();
    const std::span bytes(static_cast<std::byte*>(host), size);
    const auto work = [=](const GPU& gpu) { buffer->storage->read(gpu, buffer->origin + offset, bytes); };
    command.enqueue(CL_COMMAND_READ_BUFFER, work, blocks);
}

void enqueue_write(cl_command_queue queue, cl_mem handle, cl_bool blocks, std::size_t offset,
                   std::size_t size, const void* host, cl_uint waits, const cl_event* wait_list,
                   cl_event* event) {
    const Command command(queue, waits, wait_list, event);
    const auto buffer = command.buffer(handle);
    buffer->check_range(offset, size);
    require(host != nullptr, CL_INVALID_VALUE);
    buffer->check_host_writes();
    const std::span bytes(static_cast<const std::byte*>(host), size);
    const auto work = [=](const GPU& gpu) { buffer->storage->write(gpu, buffer->origin + offset, bytes); };
    command.enqueue(CL_COMMAND_WRITE_BUFFER, work, blocks);
}

void enqueue_copy(cl_command_queue queue, cl_mem source_handle, cl_mem target_handle,
                  std::size_t source_offset, std::size_t target_offset, std::size_t size, cl_uint waits,
                  const cl_event* wait_list, cl_event* event) {
    const Command command(queue, waits, wait_list, event);
    const auto source = command.buffer(source_handle), target = command.buffer(target_handle);
    source->check_range(source_offset, size);
    target->check_range(target_offset, size);
    const std::size_t from = source->origin + source_offset, to = target->origin + target_offset;
    require(source->storage != target->storage || from + size <= to || to + size <= from,
            CL_MEM_COPY_OVERLAP);
    command.enqueue(CL_COMMAND_COPY_BUFFER,
                    [=](const GPU& gpu) { target->storage->copy(gpu, to, *source->storage, from, size); });
}

void enqueue_fill(cl_command_queue queue, cl_mem handle, const void* pattern, std::size_t pattern_size,
                  std::size_t offset, std::size_t size, cl_uint waits, const cl_event* wait_list,
                  cl_event* event) {
    const Command command(queue, waits, wait_list, event);
    const auto buffer = command.buffer(handle);
    require(pattern != nullptr && std::has_single_bit(pattern_size) && pattern_size <= sizeof(cl_long16) &&
                offset % pattern_size == 0 && size % pattern_size == 0,
            CL_INVALID_VALUE);
    require(offset <= buffer->size && size <= buffer->size - offset, CL_INVALID_VALUE);
    const auto* const first = static_cast<const std::byte*>(pattern);
    command.enqueue(CL_COMMAND_FILL_BUFFER,
                    [=, copy = std::vector(first, first + pattern_size)](const GPU& gpu) {
                        buffer->storage->fill(gpu, buffer->origin + offset, size, copy);
                    });
}

/// A buffer has one home, so nothing moves.
void enqueue_migration(cl_command_queue queue, cl_uint count, const cl_mem* buffers,
                       cl_mem_migration_flags flags, cl_uint waits, const cl_event* wait_list,
                       cl_event* event) {
    constexpr cl_mem_migration_flags known =
        CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
    const Command command(queue, waits, wait_list, event);
    require(count > 0 && buffers != nullptr && (flags & ~known) == 0, CL_INVALID_VALUE);
    for (cl_mem handle : std::span(buffers, count)) command.buffer(handle);
    command.enqueue(CL_COMMAND_MIGRATE_MEM_OBJECTS);
}

}  // namespace

void add_transfer_calls(cl_icd_dispatch& table) {
    table.clEnqueueReadBuffer = entry<enqueue_read>;
    table.clEnqueueWriteBuffer = entry<enqueue_write>;
    table.clEnqueueCopyBuffer = entry<enqueue_copy>;
    table.clEnqueueFillBuffer = entry<enqueue_fill>;
    table.clEnqueueMigrateMemObjects = entry<enqueue_migration>;
}

}  // namespace fragpu::icd

// The commands that move a box of rows.
#include <array>
#include <cstddef>
#include <cstdint>

#include "icd/command.hpp"
#include "icd/dispatch.hpp"

namespace fragpu::icd {
namespace {

/// `a * b + c`, which must not overflow.
std::size_t checked_offset(std::size_t a, std::size_t b, std::size_t c) {
    require(b == 0 || a <= (SIZE_MAX - c) / b, CL_INVALID_VALUE);
    return a * b + c;
}

/// Where the rows of a region are, in a buffer or on the host. They are in order, and do not overlap.
class Box {
public:
    Box(const std::size_t* origin, const std::size_t* region, std::size_t row_pitch,
        std::size_t slice_pitch) {
        require(origin != nullptr && region != nullptr && region[0] > 0 && region[1] > 0 && region[2] > 0,
                CL_INVALID_VALUE);
        region_ = {region[0], region[1], region[2]};
        row_pitch_ = row_pitch == 0 ? width() : row_pitch;
        const std::size_t tight = checked_offset(region[1], row_pitch_, 0);
        slice_pitch_ = slice_pitch == 0 ? tight : slice_pitch;
        require(row_pitch_ >= width() && slice_pitch_ >= tight && slice_pitch_ % row_pitch_ == 0,
                CL_INVALID_VALUE);
        first_ = offset_of(origin[0], origin[1], origin[2]);
        end_ = checked_offset(1, first_, offset_of(width(), region[1] - 1, region[2] - 1));
    }

    /// The same box, with offsets that count in the buffer's storage.
    Box in(const Buffer& buffer) const {
        require(end_ <= buffer.size, CL_INVALID_VALUE);
        Box moved = *this;
        moved.first_ += buffer.origin;
        moved.end_ += buffer.origin;
        return moved;
    }

    std::size_t width() const { return region_[0]; }
    std::size_t rows() const { return region_[1] * region_[2]; }
    std::size_t start_of(std::size_t row) const {
        return first_ + row / region_[1] * slice_pitch_ + row % region_[1] * row_pitch_;
    }

    bool shares_a_pitch_with(const Box& other) const {
        return row_pitch_ == other.row_pitch_ || slice_pitch_ == other.slice_pitch_;
    }

private:
    std::size_t offset_of(std::size_t x, std::size_t y, std::size_t z) const {
        return checked_offset(z, slice_pitch_, checked_offset(y, row_pitch_, x));
    }

    std::array<std::size_t, 3> region_{};
    std::size_t row_pitch_ = 0, slice_pitch_ = 0, first_ = 0, end_ = 0;
};

/// The two have one region.
bool boxes_overlap(const Box& a, const Box& b) {
    for (std::size_t in_a = 0, in_b = 0; in_a < a.rows() && in_b < b.rows();) {
        if (a.start_of(in_a) + a.width() <= b.start_of(in_b)) {
            ++in_a;
        } else if (b.start_of(in_b) + b.width() <= a.start_of(in_a)) {
            ++in_b;
        } else {
            return true;
        }
    }
    return false;
}

/// Calls `move(offset in a, offset in b, size)` for each run of rows that has no gap in either box.
template <class Move>
void for_each_run(const Box& a, const Box& b, const Move& move) {
    for (std::size_t row = 0; row < a.rows();) {
        const std::size_t in_a = a.start_of(row), in_b = b.start_of(row);
        std::size_t size = a.width();
        while (++row < a.rows() && a.start_of(row) == in_a + size && b.start_of(row) == in_b + size)
            size += a.width();
        move(in_a, in_b, size);
    }
}

void enqueue_read_box(cl_command_queue queue, cl_mem handle, cl_bool blocks, const std::size_t* origin,
                      const std::size_t* host_origin, const std::size_t* region, std::size_t row_pitch,
                      std::size_t slice_pitch, std::size_t host_row_pitch, std::size_t host_slice_pitch,
                      void* host, cl_uint waits, const cl_event* wait_list, cl_event* event) {
    const Command command(queue, waits, wait_list, event);
    const auto buffer = command.buffer(handle);
    const Box source = Box(origin, region, row_pitch, slice_pitch).in(*buffer);
    const Box target(host_origin, region, host_row_pitch, host_slice_pitch);
    require(host != nullptr, CL_INVALID_VALUE);
    buffer->check_host_reads();
    const auto work = [=](const GPU& gpu) {
        for_each_run(source, target, [&](std::size_t from, std::size_t to, std::size_t size) {
            buffer->storage->read(gpu, from, {static_cast<std::byte*>(host) + to, size});
        });
    };
    command.enqueue(CL_COMMAND_READ_BUFFER_RECT, work, blocks);
}

void enqueue_write_box(cl_command_queue queue, cl_mem handle, cl_bool blocks, const std::size_t* origin,
                       const std::size_t* host_origin, const std::size_t* region, std::size_t row_pitch,
                       std::size_t slice_pitch, std::size_t host_row_pitch, std::size_t host_slice_pitch,
                       const void* host, cl_uint waits, const cl_event* wait_list, cl_event* event) {
    const Command command(queue, waits, wait_list, event);
    const auto buffer = command.buffer(handle);
    const Box source(host_origin, region, host_row_pitch, host_slice_pitch);
    const Box target = Box(origin, region, row_pitch, slice_pitch).in(*buffer);
    require(host != nullptr, CL_INVALID_VALUE);
    buffer->check_host_writes();
    const auto work = [=](const GPU& gpu) {
        for_each_run(source, target, [&](std::size_t from, std::size_t to, std::size_t size) {
            buffer->storage->write(gpu, to, {static_cast<const std::byte*>(host) + from, size});
        });
    };
    command.enqueue(CL_COMMAND_WRITE_BUFFER_RECT, work, blocks);
}

void enqueue_copy_box(cl_command_queue queue, cl_mem source_handle, cl_mem target_handle,
                      const std::size_t* source_origin, const std::size_t* target_origin,
                      const std::size_t* region, std::size_t source_row_pitch, std::size_t source_slice_pitch,
                      std::size_t target_row_pitch, std::size_t target_slice_pitch, cl_uint waits,
                      const cl_event* wait_list, cl_event* event) {
    const Command command(queue, waits, wait_list, event);
    const auto source = command.buffer(source_handle), target = command.buffer(target_handle);
    const Box source_box = Box(source_origin, region, source_row_pitch, source_slice_pitch).in(*source);
    const Box target_box = Box(target_origin, region, target_row_pitch, target_slice_pitch).in(*target);
    require(source != target || source_box.shares_a_pitch_with(target_box), CL_INVALID_VALUE);
    require(source->storage != target->storage || !boxes_overlap(source_box, target_box),
            CL_MEM_COPY_OVERLAP);
    command.enqueue(CL_COMMAND_COPY_BUFFER_RECT, [=](const GPU& gpu) {
        for_each_run(source_box, target_box, [&](std::size_t from, std::size_t to, std::size_t size) {
            target->storage->copy(gpu, to, *source->storage, from, size);
        });
    });
}

}  // namespace

void add_rectangle_calls(cl_icd_dispatch& table) {
    table.clEnqueueReadBufferRect = entry<enqueue_read_box>;
    table.clEnqueueWriteBufferRect = entry<enqueue_write_box>;
    table.clEnqueueCopyBufferRect = entry<enqueue_copy_box>;
}

}  // namespace fragpu::icd

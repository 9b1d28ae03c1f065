#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include <fragpu/error.hpp>

#include "core/failures.hpp"
#include "gl/storage_buffer.hpp"

namespace fragpu::detail {

/// Where compute shaders on storage buffers note their faults: a ring of records in one buffer. They stay
/// zero while all goes well, so a launch has nothing to clear, and one read fetches those of many launches.
class FaultRecords {
public:
    using Record = std::array<std::uint32_t, 256>;
    using Describe = std::function<Error(const Record&)>;

    explicit FaultRecords(Device& device);

    /// Binds a record of zeros for the next shader, and returns the open verdict on it.
    std::shared_ptr<Verdict> bind_next(GLuint unit, Describe describe);

private:
    /// Checks close in order, so a record is read before its turn comes again.
    static constexpr std::size_t count = Failures::max_open_checks + 1;

    const Record& record_of(std::uint64_t launch);
    std::size_t place_of(std::uint64_t launch) const {
        return static_cast<std::size_t>(launch % count) * stride_;
    }

    Device& device_;
    std::size_t stride_;  // In records.
    gl::StorageBuffer buffer_;
    std::vector<Record> records_;  // The buffer as it was last read.
    std::uint64_t launches_ = 0, launches_read_ = 0;
};

}  // namespace fragpu::detail

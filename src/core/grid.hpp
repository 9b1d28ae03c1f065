// What Device::submit() takes for a compute shader on storage buffers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/dispatch.hpp"
#include "core/fault_records.hpp"
#include "gl/storage_buffer.hpp"

namespace fragpu::detail {

/// The start of a storage buffer.
struct BoundBuffer {
    std::shared_ptr<gl::StorageBuffer> buffer;
    std::size_t bytes = 0;  ///< More than 0, and at most StorageLimits::max_bytes.
    bool is_written = false;
};

/// One launch of a compute shader over a grid of work-groups. It sees what all earlier work wrote.
///
/// A grid of any size is launched in parts. The shader adds `uniform ivec3 fragpu_draw` to gl_WorkGroupID,
/// and has no use for gl_NumWorkGroups or gl_GlobalInvocationID.
struct GridDispatch {
    std::shared_ptr<Shader> shader;
    std::vector<BoundBuffer> buffers{};    ///< For the binding points from 0 on.
    std::vector<UniformValue> uniforms{};  ///< One for each value of the shader's bindings.
    std::array<std::size_t, 3> groups{1, 1, 1};
    /// Under the strips workaround, at most so many are submitted at a time.
    std::size_t groups_at_once = SIZE_MAX;

    /// If set, the binding point after the buffers has a FaultRecords::Record of zeros. If the shader leaves
    /// its first word other than 0, this words the fault. It is called later, so it owns what it uses.
    FaultRecords::Describe describe_fault{};
};

}  // namespace fragpu::detail

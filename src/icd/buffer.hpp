#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "icd/context.hpp"
#include "icd/storage.hpp"

namespace fragpu::icd {

/// A copy of part of a buffer on the host.
struct Mapping {
    std::span<std::byte> bytes;
    std::size_t offset = 0;
    bool is_written = false;
    std::shared_ptr<void> memory{};  ///< Null if the bytes are the program's own.
};

/// A buffer or a sub-buffer.
struct Buffer final : Object<cl_mem, CL_INVALID_MEM_OBJECT> {
    ~Buffer() override;

    /// Throws Failure unless there are bytes, and all are in the buffer.
    void check_range(std::size_t offset, std::size_t count) const {
        require(count > 0 && offset <= size && count <= size - offset, CL_INVALID_VALUE);
    }

    void check_host_reads() const {
        require((flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)) == 0, CL_INVALID_OPERATION);
    }

    void check_host_writes() const {
        require((flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)) == 0, CL_INVALID_OPERATION);
    }

    std::shared_ptr<Context> context;
    std::shared_ptr<Buffer> parent;
    std::shared_ptr<Storage> storage;
    std::size_t origin = 0, size = 0;  ///< In the storage.
    cl_mem_flags flags = 0;
    std::byte* host = nullptr;  ///< With CL_MEM_USE_HOST_PTR.

    std::mutex mutex;  ///< Guards what follows.
    std::vector<Mapping> mappings;
    std::shared_ptr<void> host_memory;  ///< With CL_MEM_ALLOC_HOST_PTR, once it has been mapped.
    std::vector<std::function<void()>> destructor_callbacks;
};

}  // namespace fragpu::icd

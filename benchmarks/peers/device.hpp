// Where the peers run. They need OpenCL's own handles, which fragpu::opencl does not give out.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <fragpu/opencl.hpp>

// NOLINTBEGIN(readability-identifier-naming): OpenCL's names, declared here to spare users its headers.
struct _cl_command_queue;
struct _cl_mem;
// NOLINTEND(readability-identifier-naming)

namespace fragpu::peers {

/// A context with one in-order queue. A copyable handle.
class Device {
public:
    /// On the same hardware and platform as `twin`.
    explicit Device(const opencl::Device& twin);

    void finish() const;

    _cl_command_queue* queue() const { return queue_.get(); }

private:
    std::shared_ptr<_cl_command_queue> queue_;
};

/// Bytes on a Device, which start as zeros. There must be at least one.
class Storage {
public:
    Storage(Device device, std::size_t bytes);

    const Device& device() const { return device_; }
    _cl_mem* memory() const { return memory_.get(); }

protected:
    void upload(const void* values);
    void download(void* out) const;
    void copy(const Storage& from);

    std::size_t bytes() const { return bytes_; }

private:
    struct Release {
        void operator()(_cl_mem* memory) const;
    };

    Device device_;
    std::size_t bytes_;
    std::unique_ptr<_cl_mem, Release> memory_;
};

template <class T>
class Array : public Storage {
public:
    Array(const Device& device, std::size_t size) : Storage(device, size * sizeof(T)) {}

    Array(const Device& device, const std::vector<T>& values) : Array(device, values.size()) {
        upload(values.data());
    }

    std::size_t size() const { return bytes() / sizeof(T); }

    /// Queues a copy of an array of the same size.
    void assign(const Array& from) { copy(from); }

    [[nodiscard]] std::vector<T> read() const {
        std::vector<T> values(size());
        download(values.data());
        return values;
    }
};

}  // namespace fragpu::peers

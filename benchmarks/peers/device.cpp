#include "benchmarks/peers/device.hpp"

#include <utility>

#include "reference/api.hpp"
#include "reference/status.hpp"
#include "support/fail.hpp"

namespace fragpu::peers {
namespace {

/// Of two identical cards this takes the first, as opencl::Device does.
cl::Device find_device(const opencl::DeviceInfo& wanted) {
    std::vector<cl::Platform> platforms;
    opencl::check(cl::Platform::get(&platforms), "list its platforms");
    for (const cl::Platform& platform : platforms) {
        std::vector<cl::Device> devices;
        if (platform.getInfo<CL_PLATFORM_NAME>() != wanted.platform) continue;
        if (platform.getDevices(CL_DEVICE_TYPE_ALL, &devices) != CL_SUCCESS) continue;
        for (const cl::Device& device : devices) {
            if (device.getInfo<CL_DEVICE_NAME>() == wanted.name) return device;
        }
    }
    fail(Errc::no_context, "OpenCL no longer lists the device ", wanted.name);
}

/// Waits, so that no thread of the driver is still at work when the process exits.
void close_queue(cl_command_queue queue) {
    clFinish(queue);
    clReleaseCommandQueue(queue);
}

}  // namespace

Device::Device(const opencl::Device& twin) {
    const cl::Device device = find_device(twin.info());
    cl_int status = CL_SUCCESS;
    const cl::Context context(device, nullptr, nullptr, nullptr, &status);
    opencl::check(status, "make a context for the peers");
    cl_command_queue queue = clCreateCommandQueue(context(), device(), 0, &status);
    opencl::check(status, "make a queue for the peers");
    queue_.reset(queue, close_queue);
}

void Device::finish() const { opencl::check(clFinish(queue()), "finish the peers' work"); }

Storage::Storage(Device device, std::size_t bytes) : device_(std::move(device)), bytes_(bytes) {
    const cl::Context context = cl::CommandQueue(device_.queue(), true).getInfo<CL_QUEUE_CONTEXT>();
    cl_int status = CL_SUCCESS;
    memory_.reset(clCreateBuffer(context(), CL_MEM_READ_WRITE, bytes, nullptr, &status));
    opencl::check(status, "allocate ", bytes, " bytes");
    const cl_uchar zero = 0;
    opencl::check(clEnqueueFillBuffer(device_.queue(), memory(), &zero, 1, 0, bytes, 0, nullptr, nullptr),
                  "clear a buffer");
}

void Storage::upload(const void* values) {
    opencl::check(
        clEnqueueWriteBuffer(device_.queue(), memory(), CL_TRUE, 0, bytes_, values, 0, nullptr, nullptr),
        "write a buffer");
}

void Storage::download(void* out) const {
    opencl::check(
        clEnqueueReadBuffer(device_.queue(), memory(), CL_TRUE, 0, bytes_, out, 0, nullptr, nullptr),
        "read a buffer");
}

void Storage::copy(const Storage& from) {
    opencl::check(
        clEnqueueCopyBuffer(device_.queue(), from.memory(), memory(), 0, 0, bytes_, 0, nullptr, nullptr),
        "copy a buffer");
}

void Storage::Release::operator()(cl_mem memory) const { clReleaseMemObject(memory); }

}  // namespace fragpu::peers

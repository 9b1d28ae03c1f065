#include "icd/fixture.hpp"

#include <cstring>
#include <memory>

namespace fragpu::icd_test {

void Platform::SetUp() {
    ASSERT_EQ(clGetPlatformIDs(1, &platform, nullptr), CL_SUCCESS);
    ASSERT_EQ(ask_text(clGetPlatformInfo, platform, CL_PLATFORM_NAME), "fragpu")
        << "run this through `fragpu cl`";
    ASSERT_EQ(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, nullptr), CL_SUCCESS);
    context = new_context();
    queue = new_queue(0);
}

void Platform::TearDown() {
    for (const auto& release : releases_) EXPECT_OK(release());
}

cl_context Platform::new_context() {
    const auto notify = [](const char* message, const void*, std::size_t, void* data) {
        auto& test = *static_cast<Platform*>(data);
        const std::lock_guard lock(test.mutex_);
        test.messages_ += message;
    };
    cl_context made = clCreateContext(nullptr, 1, &device, notify, this, nullptr);
    releases_.emplace_back([made] { return clReleaseContext(made); });
    return made;
}

cl_command_queue Platform::new_queue(cl_command_queue_properties properties) {
    cl_command_queue made = clCreateCommandQueue(context, device, properties, nullptr);
    releases_.emplace_back([made] { return clReleaseCommandQueue(made); });
    return made;
}

cl_event Platform::user_event() { return *keep_event() = clCreateUserEvent(context, nullptr); }

cl_event* Platform::keep_event() {
    const auto place = std::make_shared<cl_event>();
    releases_.emplace_back([place] { return clReleaseEvent(*place); });
    return place.get();
}

cl_mem Platform::buffer_of(const Bytes& bytes, cl_mem_flags flags) {
    cl_mem made =
        clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, bytes.size(), Bytes(bytes).data(), nullptr);
    releases_.emplace_back([made] { return clReleaseMemObject(made); });
    return made;
}

cl_mem Platform::buffer_of(const Ints& numbers) {
    Bytes bytes(numbers.size() * sizeof(cl_int));
    std::memcpy(bytes.data(), numbers.data(), bytes.size());
    return buffer_of(bytes);
}

cl_mem Platform::sub_buffer(cl_mem parent, std::size_t origin, std::size_t size, cl_mem_flags flags) {
    const cl_buffer_region region{origin, size};
    cl_mem made = clCreateSubBuffer(parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr);
    releases_.emplace_back([made] { return clReleaseMemObject(made); });
    return made;
}

Bytes Platform::bytes_in(cl_mem buffer) {
    Bytes bytes(ask<std::size_t>(clGetMemObjectInfo, buffer, CL_MEM_SIZE));
    EXPECT_OK(
        clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes.size(), bytes.data(), 0, nullptr, nullptr));
    return bytes;
}

Ints Platform::ints_in(cl_mem buffer) {
    const Bytes bytes = bytes_in(buffer);
    Ints numbers(bytes.size() / sizeof(cl_int));
    std::memcpy(numbers.data(), bytes.data(), bytes.size());
    return numbers;
}

cl_program Platform::keep(cl_program program) {
    releases_.emplace_back([program] { return clReleaseProgram(program); });
    return program;
}

cl_program Platform::unbuilt(const std::string& source) {
    const char* text = source.c_str();
    return keep(clCreateProgramWithSource(context, 1, &text, nullptr, nullptr));
}

cl_program Platform::built(const std::string& source, const char* options) {
    cl_program program = unbuilt(source);
    EXPECT_OK(clBuildProgram(program, 0, nullptr, options, nullptr, nullptr)) << log_of(program);
    return program;
}

std::string Platform::log_of(cl_program program) {
    return ask_text(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
}

cl_kernel Platform::kernel_in(cl_program program, const char* name) {
    cl_kernel made = clCreateKernel(program, name, nullptr);
    EXPECT_NE(made, nullptr) << messages();
    releases_.emplace_back([made] { return clReleaseKernel(made); });
    return made;
}

cl_int Platform::run(cl_kernel kernel, cl_mem buffer, cl_int number, std::size_t items, cl_event* event) {
    EXPECT_OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
    EXPECT_OK(clSetKernelArg(kernel, 1, sizeof number, &number));
    return clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, nullptr, 0, nullptr, event);
}

std::string Platform::messages() {
    const std::lock_guard lock(mutex_);
    return messages_;
}

cl_int status_of(cl_event event) {
    return ask<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

Bytes varied_bytes(std::size_t count, unsigned seed) {
    Bytes bytes(count);
    for (std::size_t at = 0; at < count; ++at) bytes[at] = static_cast<std::uint8_t>((at + seed) % 251);
    return bytes;
}

}  // namespace fragpu::icd_test

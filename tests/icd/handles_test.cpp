// The platform, its device and contexts, and what happens to a handle that is not good.
#include <algorithm>
#include <array>
#include <bit>

#include "icd/fixture.hpp"

namespace fragpu::icd_test {
namespace {

using Handles = Platform;

const cl_icd_dispatch& table_of(cl_platform_id platform) {
    return **reinterpret_cast<const cl_icd_dispatch* const*>(platform);
}

TEST_F(Handles, TheDeviceIsAGpuOfOpenCl12WithoutImages) {
    EXPECT_TRUE(ask_text(clGetDeviceInfo, device, CL_DEVICE_VERSION).starts_with("OpenCL 1.2 "));
    EXPECT_EQ(ask<cl_device_type>(clGetDeviceInfo, device, CL_DEVICE_TYPE), CL_DEVICE_TYPE_GPU);
    EXPECT_EQ(ask<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_ADDRESS_BITS), 32U);
    EXPECT_EQ(ask<cl_bool>(clGetDeviceInfo, device, CL_DEVICE_IMAGE_SUPPORT), CL_FALSE);
    EXPECT_EQ(ask<std::size_t>(clGetDeviceInfo, device, CL_DEVICE_IMAGE2D_MAX_WIDTH), 1U) << "a divisor";
    EXPECT_EQ(ask<cl_platform_id>(clGetDeviceInfo, device, CL_DEVICE_PLATFORM), platform);
    EXPECT_TRUE(has(ask_text(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS), "cl_khr_fp64"));

    cl_uint count = 9;
    EXPECT_EQ(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 0, nullptr, &count), CL_DEVICE_NOT_FOUND);
    EXPECT_EQ(count, 0U);
    EXPECT_EQ(clGetDeviceIDs(platform, 1 << 20, 0, nullptr, &count), CL_INVALID_DEVICE_TYPE);

    count = 9;
    EXPECT_OK(clGetSupportedImageFormats(context, 0, CL_MEM_OBJECT_IMAGE2D, 0, nullptr, &count));
    EXPECT_EQ(count, 0U);
    EXPECT_EQ(clGetSupportedImageFormats(context, 0, CL_MEM_OBJECT_BUFFER, 0, nullptr, &count),
              CL_INVALID_VALUE);
}

TEST_F(Handles, TheDeviceAnswersEveryQueryOfItsVersion) {
    for (cl_device_info name = CL_DEVICE_TYPE; name <= CL_DEVICE_PRINTF_BUFFER_SIZE; ++name) {
        std::size_t size = 0;
        EXPECT_OK(clGetDeviceInfo(device, name, 0, nullptr, &size)) << name;
        EXPECT_EQ(clGetDeviceInfo(device, name, size - 1, Bytes(size).data(), nullptr), CL_INVALID_VALUE)
            << name;
    }
    EXPECT_EQ(clGetDeviceInfo(device, CL_DEVICE_SVM_CAPABILITIES, 0, nullptr, nullptr), CL_INVALID_VALUE);
}

TEST_F(Handles, EverySlotOfTheTableIsFilled) {
    using Slots = std::array<void*, sizeof(cl_icd_dispatch) / sizeof(void*)>;
    EXPECT_EQ(std::ranges::count(std::bit_cast<Slots>(table_of(platform)), nullptr), 0);

    EXPECT_EQ(refusal_of(clCreateSampler, context, CL_TRUE, CL_ADDRESS_NONE, CL_FILTER_NEAREST),
              CL_INVALID_OPERATION);
    EXPECT_EQ(refusal_of(clCreateCommandQueueWithProperties, context, device, nullptr), CL_INVALID_OPERATION);
    EXPECT_EQ(clSVMAlloc(context, 0, 16, 0), nullptr);
    EXPECT_EQ(clSetContextDestructorCallback(context, nullptr, nullptr), CL_INVALID_OPERATION);
}

TEST_F(Handles, AContextKeepsItsProperties) {
    using Properties = std::array<cl_context_properties, 3>;
    const Properties good{CL_CONTEXT_PLATFORM, std::bit_cast<cl_context_properties>(platform), 0};
    cl_context made = clCreateContextFromType(good.data(), CL_DEVICE_TYPE_DEFAULT, nullptr, nullptr, nullptr);
    EXPECT_EQ(ask<Properties>(clGetContextInfo, made, CL_CONTEXT_PROPERTIES), good);
    EXPECT_EQ(ask<cl_device_id>(clGetContextInfo, made, CL_CONTEXT_DEVICES), device);
    EXPECT_OK(clReleaseContext(made));

    const Properties unknown{CL_GL_CONTEXT_KHR, 1, 0};
    EXPECT_EQ(refusal_of(clCreateContext, unknown.data(), 1U, &device, nullptr, nullptr),
              CL_INVALID_PROPERTY);
    EXPECT_EQ(refusal_of(clCreateContext, nullptr, 1U, &device, nullptr, &made), CL_INVALID_VALUE);
}

TEST_F(Handles, AReleasedHandleIsRefused) {
    cl_context own = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    cl_command_queue own_queue = clCreateCommandQueue(own, device, 0, nullptr);
    cl_mem buffer = clCreateBuffer(own, 0, 4, nullptr, nullptr);
    const char* source = add_source;
    cl_program program = clCreateProgramWithSource(own, 1, &source, nullptr, nullptr);
    EXPECT_OK(clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr));
    cl_kernel kernel = clCreateKernel(program, "add", nullptr);
    cl_event event = nullptr;
    EXPECT_OK(clEnqueueWriteBuffer(own_queue, buffer, CL_TRUE, 0, 4, "abc", 0, nullptr, &event));

    for (const bool is_first : {true, false}) {
        EXPECT_EQ(clReleaseContext(own), is_first ? CL_SUCCESS : CL_INVALID_CONTEXT);
        EXPECT_EQ(clReleaseCommandQueue(own_queue), is_first ? CL_SUCCESS : CL_INVALID_COMMAND_QUEUE);
        EXPECT_EQ(clReleaseMemObject(buffer), is_first ? CL_SUCCESS : CL_INVALID_MEM_OBJECT);
        EXPECT_EQ(clReleaseProgram(program), is_first ? CL_SUCCESS : CL_INVALID_PROGRAM);
        EXPECT_EQ(clReleaseKernel(kernel), is_first ? CL_SUCCESS : CL_INVALID_KERNEL);
        EXPECT_EQ(clReleaseEvent(event), is_first ? CL_SUCCESS : CL_INVALID_EVENT);
    }
    EXPECT_NE(buffer_of(Ints{1}), buffer);
    EXPECT_EQ(clRetainContext(own), CL_INVALID_CONTEXT);
    EXPECT_EQ(clFinish(own_queue), CL_INVALID_COMMAND_QUEUE);
    EXPECT_EQ(clRetainMemObject(buffer), CL_INVALID_MEM_OBJECT);
    EXPECT_EQ(refusal_of(clCreateKernel, program, "add"), CL_INVALID_PROGRAM);
    EXPECT_EQ(clEnqueueTask(queue, kernel, 0, nullptr, nullptr), CL_INVALID_KERNEL);
    EXPECT_EQ(clEnqueueMarkerWithWaitList(queue, 1, &event, nullptr), CL_INVALID_EVENT_WAIT_LIST);
}

TEST_F(Handles, AnObjectLivesWhileAnotherNeedsIt) {
    cl_context own = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    cl_mem buffer = clCreateBuffer(own, 0, 4, nullptr, nullptr);
    EXPECT_OK(clReleaseContext(own));
    EXPECT_OK(clRetainContext(ask<cl_context>(clGetMemObjectInfo, buffer, CL_MEM_CONTEXT)));
    EXPECT_OK(clReleaseMemObject(buffer));
    EXPECT_EQ(ask<cl_uint>(clGetContextInfo, own, CL_CONTEXT_REFERENCE_COUNT), 1U);
    EXPECT_OK(clReleaseContext(own));
}

TEST_F(Handles, AHandleOfAnotherKindOrOwnerIsRefused) {
    EXPECT_EQ(clFinish(reinterpret_cast<cl_command_queue>(context)), CL_INVALID_COMMAND_QUEUE);
    EXPECT_EQ(clRetainDevice(reinterpret_cast<cl_device_id>(platform)), CL_INVALID_DEVICE);
    EXPECT_EQ(table_of(platform).clFinish(nullptr), CL_INVALID_COMMAND_QUEUE);

    // Nothing is read through a handle, so even one that points nowhere is safe.
    auto* const stray = std::bit_cast<cl_mem>(std::uintptr_t{8});
    cl_int number = 0;
    EXPECT_EQ(clEnqueueReadBuffer(queue, stray, CL_TRUE, 0, 4, &number, 0, nullptr, nullptr),
              CL_INVALID_MEM_OBJECT);

    cl_mem buffer = buffer_of(Ints{1});
    cl_event event = user_event();
    cl_kernel kernel = kernel_in(built(add_source), "add");
    context = new_context();
    queue = new_queue(0);
    EXPECT_EQ(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, &number, 0, nullptr, nullptr),
              CL_INVALID_CONTEXT);
    EXPECT_EQ(clEnqueueBarrierWithWaitList(queue, 1, &event, nullptr), CL_INVALID_CONTEXT);
    EXPECT_EQ(run(kernel, buffer, 1, 1), CL_INVALID_CONTEXT);
}

}  // namespace
}  // namespace fragpu::icd_test

// The functions of Khronos's cl.h and cl_gl.h, for a program that links the platform with no loader.
#include <cstddef>
#include <tuple>

#include "icd/dispatch.hpp"

namespace fragpu::icd {

template <class Slot>
struct Signature;

template <class Returned, class... Parameters>
struct Signature<Returned(CL_API_CALL*)(Parameters...)> {
    using Result = Returned;

    template <std::size_t Index>
    using Parameter = std::tuple_element_t<Index, std::tuple<Parameters...>>;
};

}  // namespace fragpu::icd

// NOLINTBEGIN(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
#define FRAGPU_EACH_0(form, name)
#define FRAGPU_EACH_1(form, name) form(name, 0)
#define FRAGPU_EACH_2(form, name) FRAGPU_EACH_1(form, name), form(name, 1)
#define FRAGPU_EACH_3(form, name) FRAGPU_EACH_2(form, name), form(name, 2)
#define FRAGPU_EACH_4(form, name) FRAGPU_EACH_3(form, name), form(name, 3)
#define FRAGPU_EACH_5(form, name) FRAGPU_EACH_4(form, name), form(name, 4)
#define FRAGPU_EACH_6(form, name) FRAGPU_EACH_5(form, name), form(name, 5)
#define FRAGPU_EACH_7(form, name) FRAGPU_EACH_6(form, name), form(name, 6)
#define FRAGPU_EACH_8(form, name) FRAGPU_EACH_7(form, name), form(name, 7)
#define FRAGPU_EACH_9(form, name) FRAGPU_EACH_8(form, name), form(name, 8)
#define FRAGPU_EACH_10(form, name) FRAGPU_EACH_9(form, name), form(name, 9)
#define FRAGPU_EACH_11(form, name) FRAGPU_EACH_10(form, name), form(name, 10)
#define FRAGPU_EACH_12(form, name) FRAGPU_EACH_11(form, name), form(name, 11)
#define FRAGPU_EACH_13(form, name) FRAGPU_EACH_12(form, name), form(name, 12)
#define FRAGPU_EACH_14(form, name) FRAGPU_EACH_13(form, name), form(name, 13)

#define FRAGPU_SIGNATURE(name) fragpu::icd::Signature<decltype(cl_icd_dispatch::name)>
#define FRAGPU_PARAMETER(name, index) FRAGPU_SIGNATURE(name)::Parameter<index> argument_##index
#define FRAGPU_ARGUMENT(name, index) argument_##index

/// Defines a function of `count` parameters that calls its slot of the table.
#define FRAGPU_CALL(name, count)                                                               \
    extern "C" FRAGPU_SIGNATURE(name)::Result CL_API_CALL name(                                \
        FRAGPU_EACH_##count(FRAGPU_PARAMETER, name)) {                                         \
        return fragpu::icd::dispatch_table().name(FRAGPU_EACH_##count(FRAGPU_ARGUMENT, name)); \
    }

// clang-format off
FRAGPU_CALL(clBuildProgram, 6) FRAGPU_CALL(clCloneKernel, 2) FRAGPU_CALL(clCompileProgram, 9)
FRAGPU_CALL(clCreateBuffer, 5) FRAGPU_CALL(clCreateBufferWithProperties, 6)
FRAGPU_CALL(clCreateCommandQueue, 4) FRAGPU_CALL(clCreateCommandQueueWithProperties, 4)
FRAGPU_CALL(clCreateContext, 6) FRAGPU_CALL(clCreateContextFromType, 5)
FRAGPU_CALL(clCreateEventFromGLsyncKHR, 3) FRAGPU_CALL(clCreateFromGLBuffer, 4)
FRAGPU_CALL(clCreateFromGLRenderbuffer, 4) FRAGPU_CALL(clCreateFromGLTexture, 6)
FRAGPU_CALL(clCreateFromGLTexture2D, 6) FRAGPU_CALL(clCreateFromGLTexture3D, 6) FRAGPU_CALL(clCreateImage, 6)
FRAGPU_CALL(clCreateImage2D, 8) FRAGPU_CALL(clCreateImage3D, 10) FRAGPU_CALL(clCreateImageWithProperties, 7)
FRAGPU_CALL(clCreateKernel, 3) FRAGPU_CALL(clCreateKernelsInProgram, 4) FRAGPU_CALL(clCreatePipe, 6)
FRAGPU_CALL(clCreateProgramWithBinary, 7) FRAGPU_CALL(clCreateProgramWithBuiltInKernels, 5)
FRAGPU_CALL(clCreateProgramWithIL, 4) FRAGPU_CALL(clCreateProgramWithSource, 5)
FRAGPU_CALL(clCreateSampler, 5) FRAGPU_CALL(clCreateSamplerWithProperties, 3)
FRAGPU_CALL(clCreateSubBuffer, 5) FRAGPU_CALL(clCreateSubDevices, 5) FRAGPU_CALL(clCreateUserEvent, 2)
FRAGPU_CALL(clEnqueueAcquireGLObjects, 6) FRAGPU_CALL(clEnqueueBarrier, 1)
FRAGPU_CALL(clEnqueueBarrierWithWaitList, 4) FRAGPU_CALL(clEnqueueCopyBuffer, 9)
FRAGPU_CALL(clEnqueueCopyBufferRect, 13) FRAGPU_CALL(clEnqueueCopyBufferToImage, 9)
FRAGPU_CALL(clEnqueueCopyImage, 9) FRAGPU_CALL(clEnqueueCopyImageToBuffer, 9)
FRAGPU_CALL(clEnqueueFillBuffer, 9) FRAGPU_CALL(clEnqueueFillImage, 8) FRAGPU_CALL(clEnqueueMapBuffer, 10)
FRAGPU_CALL(clEnqueueMapImage, 12) FRAGPU_CALL(clEnqueueMarker, 2) FRAGPU_CALL(clEnqueueMarkerWithWaitList, 4)
FRAGPU_CALL(clEnqueueMigrateMemObjects, 7) FRAGPU_CALL(clEnqueueNDRangeKernel, 9)
FRAGPU_CALL(clEnqueueNativeKernel, 10) FRAGPU_CALL(clEnqueueReadBuffer, 9)
FRAGPU_CALL(clEnqueueReadBufferRect, 14) FRAGPU_CALL(clEnqueueReadImage, 11)
FRAGPU_CALL(clEnqueueReleaseGLObjects, 6) FRAGPU_CALL(clEnqueueSVMFree, 8) FRAGPU_CALL(clEnqueueSVMMap, 8)
FRAGPU_CALL(clEnqueueSVMMemFill, 8) FRAGPU_CALL(clEnqueueSVMMemcpy, 8) FRAGPU_CALL(clEnqueueSVMMigrateMem, 8)
FRAGPU_CALL(clEnqueueSVMUnmap, 5) FRAGPU_CALL(clEnqueueTask, 5) FRAGPU_CALL(clEnqueueUnmapMemObject, 6)
FRAGPU_CALL(clEnqueueWaitForEvents, 3) FRAGPU_CALL(clEnqueueWriteBuffer, 9)
FRAGPU_CALL(clEnqueueWriteBufferRect, 14) FRAGPU_CALL(clEnqueueWriteImage, 11) FRAGPU_CALL(clFinish, 1)
FRAGPU_CALL(clFlush, 1) FRAGPU_CALL(clGetCommandQueueInfo, 5) FRAGPU_CALL(clGetContextInfo, 5)
FRAGPU_CALL(clGetDeviceAndHostTimer, 3) FRAGPU_CALL(clGetDeviceIDs, 5) FRAGPU_CALL(clGetDeviceInfo, 5)
FRAGPU_CALL(clGetEventInfo, 5) FRAGPU_CALL(clGetEventProfilingInfo, 5)
FRAGPU_CALL(clGetExtensionFunctionAddress, 1) FRAGPU_CALL(clGetExtensionFunctionAddressForPlatform, 2)
FRAGPU_CALL(clGetGLContextInfoKHR, 5) FRAGPU_CALL(clGetGLObjectInfo, 3) FRAGPU_CALL(clGetGLTextureInfo, 5)
FRAGPU_CALL(clGetHostTimer, 2) FRAGPU_CALL(clGetImageInfo, 5) FRAGPU_CALL(clGetKernelArgInfo, 6)
FRAGPU_CALL(clGetKernelInfo, 5) FRAGPU_CALL(clGetKernelSubGroupInfo, 8)
FRAGPU_CALL(clGetKernelWorkGroupInfo, 6) FRAGPU_CALL(clGetMemObjectInfo, 5) FRAGPU_CALL(clGetPipeInfo, 5)
FRAGPU_CALL(clGetPlatformIDs, 3) FRAGPU_CALL(clGetPlatformInfo, 5) FRAGPU_CALL(clGetProgramBuildInfo, 6)
FRAGPU_CALL(clGetProgramInfo, 5) FRAGPU_CALL(clGetSamplerInfo, 5) FRAGPU_CALL(clGetSupportedImageFormats, 6)
FRAGPU_CALL(clLinkProgram, 9) FRAGPU_CALL(clReleaseCommandQueue, 1) FRAGPU_CALL(clReleaseContext, 1)
FRAGPU_CALL(clReleaseDevice, 1) FRAGPU_CALL(clReleaseEvent, 1) FRAGPU_CALL(clReleaseKernel, 1)
FRAGPU_CALL(clReleaseMemObject, 1) FRAGPU_CALL(clReleaseProgram, 1) FRAGPU_CALL(clReleaseSampler, 1)
FRAGPU_CALL(clRetainCommandQueue, 1) FRAGPU_CALL(clRetainContext, 1) FRAGPU_CALL(clRetainDevice, 1)
FRAGPU_CALL(clRetainEvent, 1) FRAGPU_CALL(clRetainKernel, 1) FRAGPU_CALL(clRetainMemObject, 1)
FRAGPU_CALL(clRetainProgram, 1) FRAGPU_CALL(clRetainSampler, 1) FRAGPU_CALL(clSVMAlloc, 4)
FRAGPU_CALL(clSVMFree, 2) FRAGPU_CALL(clSetContextDestructorCallback, 3)
FRAGPU_CALL(clSetDefaultDeviceCommandQueue, 3) FRAGPU_CALL(clSetEventCallback, 4)
FRAGPU_CALL(clSetKernelArg, 4) FRAGPU_CALL(clSetKernelArgSVMPointer, 3) FRAGPU_CALL(clSetKernelExecInfo, 4)
FRAGPU_CALL(clSetMemObjectDestructorCallback, 3) FRAGPU_CALL(clSetProgramReleaseCallback, 3)
FRAGPU_CALL(clSetProgramSpecializationConstant, 4) FRAGPU_CALL(clSetUserEventStatus, 2)
FRAGPU_CALL(clUnloadCompiler, 0) FRAGPU_CALL(clUnloadPlatformCompiler, 1) FRAGPU_CALL(clWaitForEvents, 2)
    // clang-format on
    // NOLINTEND(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)

// The slots of the table for what the device lacks. Each gives the code that the specification has for that.
#include <tuple>
#include <type_traits>

#include "icd/context.hpp"
#include "icd/device.hpp"
#include "icd/dispatch.hpp"
#include "icd/schedule.hpp"

namespace fragpu::icd {
namespace {

/// Most calls start with a handle, and a bad one is the first thing that is wrong.
template <class First>
void check_first([[maybe_unused]] First first) {
    if constexpr (std::is_same_v<First, cl_context>) find<Context>(first);
    if constexpr (std::is_same_v<First, cl_command_queue>) find<Queue>(first);
    if constexpr (std::is_same_v<First, cl_device_id>) Device::find(first);
}

template <cl_int Code, class First>
void fail_after_checking(First first) {
    check_first(first);
    throw Failure{Code};
}

template <cl_int Code, class Result, class First, class... Rest>
Result CL_API_CALL refusal(First first, [[maybe_unused]] Rest... rest) {
    [[maybe_unused]] const cl_int code = entry<fail_after_checking<Code, First>>(first);
    if constexpr (std::is_same_v<Result, cl_int>) {
        return code;
    } else {
        [[maybe_unused]] const auto last = std::get<sizeof...(Rest)>(std::tuple(first, rest...));
        if constexpr (std::is_same_v<decltype(last), cl_int* const>) {
            if (last != nullptr) *last = code;
        }
        return Result();
    }
}

template <cl_int Code, class Result, class... Parameters>
void refuse_slot(Result(CL_API_CALL*& slot)(Parameters...)) {
    slot = refusal<Code, Result, Parameters...>;
}

/// The headers give Direct3D's slots no type, except on Windows.
template <cl_int Code>
void refuse_slot(void*& slot) {
    slot = reinterpret_cast<void*>(refusal<Code, cl_int, void*>);
}

template <cl_int Code, class... Slots>
void refuse(Slots&... slots) {
    (refuse_slot<Code>(slots), ...);
}

}  // namespace

void add_unsupported_calls(cl_icd_dispatch& table) {
    // Images and samplers.
    refuse<CL_INVALID_OPERATION>(table.clCreateImage, table.clCreateImage2D, table.clCreateImage3D,
                                 table.clCreateSampler, table.clEnqueueReadImage, table.clEnqueueWriteImage,
                                 table.clEnqueueCopyImage, table.clEnqueueCopyImageToBuffer,
                                 table.clEnqueueCopyBufferToImage, table.clEnqueueMapImage,
                                 table.clEnqueueFillImage);
    refuse<CL_INVALID_MEM_OBJECT>(table.clGetImageInfo);
    refuse<CL_INVALID_SAMPLER>(table.clRetainSampler, table.clReleaseSampler, table.clGetSamplerInfo);

    // The other optional parts of OpenCL 1.2, and a call that 1.1 dropped.
    refuse<CL_INVALID_VALUE>(table.clCreateSubDevices, table.clCreateProgramWithBuiltInKernels);
    refuse<CL_INVALID_OPERATION>(table.clEnqueueNativeKernel, table.clSetCommandQueueProperty);

    // Extensions. No context is made from one of GL.
    refuse<CL_INVALID_CONTEXT>(table.clCreateFromGLBuffer, table.clCreateFromGLTexture,
                               table.clCreateFromGLTexture2D, table.clCreateFromGLTexture3D,
                               table.clCreateFromGLRenderbuffer, table.clEnqueueAcquireGLObjects,
                               table.clEnqueueReleaseGLObjects, table.clCreateEventFromGLsyncKHR);
    refuse<CL_INVALID_GL_OBJECT>(table.clGetGLObjectInfo, table.clGetGLTextureInfo);
    refuse<CL_INVALID_OPERATION>(table.clGetGLContextInfoKHR, table.clCreateSubDevicesEXT,
                                 table.clRetainDeviceEXT, table.clReleaseDeviceEXT,
                                 table.clCreateFromEGLImageKHR, table.clEnqueueAcquireEGLObjectsKHR,
                                 table.clEnqueueReleaseEGLObjectsKHR, table.clCreateEventFromEGLSyncKHR,
                                 table.clGetKernelSubGroupInfoKHR);
    refuse<CL_INVALID_OPERATION>(
        table.clGetDeviceIDsFromD3D10KHR, table.clCreateFromD3D10BufferKHR,
        table.clCreateFromD3D10Texture2DKHR, table.clCreateFromD3D10Texture3DKHR,
        table.clEnqueueAcquireD3D10ObjectsKHR, table.clEnqueueReleaseD3D10ObjectsKHR,
        table.clGetDeviceIDsFromD3D11KHR, table.clCreateFromD3D11BufferKHR,
        table.clCreateFromD3D11Texture2DKHR, table.clCreateFromD3D11Texture3DKHR,
        table.clEnqueueAcquireD3D11ObjectsKHR, table.clEnqueueReleaseD3D11ObjectsKHR,
        table.clGetDeviceIDsFromDX9MediaAdapterKHR, table.clCreateFromDX9MediaSurfaceKHR,
        table.clEnqueueAcquireDX9MediaSurfacesKHR, table.clEnqueueReleaseDX9MediaSurfacesKHR);

    // OpenCL 2.0 to 3.0.
    refuse<CL_INVALID_OPERATION>(
        table.clCreateCommandQueueWithProperties, table.clCreatePipe, table.clGetPipeInfo, table.clSVMAlloc,
        table.clSVMFree, table.clEnqueueSVMFree, table.clEnqueueSVMMemcpy, table.clEnqueueSVMMemFill,
        table.clEnqueueSVMMap, table.clEnqueueSVMUnmap, table.clCreateSamplerWithProperties,
        table.clSetKernelArgSVMPointer, table.clSetKernelExecInfo, table.clCloneKernel,
        table.clCreateProgramWithIL, table.clEnqueueSVMMigrateMem, table.clGetDeviceAndHostTimer,
        table.clGetHostTimer, table.clGetKernelSubGroupInfo, table.clSetDefaultDeviceCommandQueue,
        table.clSetProgramReleaseCallback, table.clSetProgramSpecializationConstant,
        table.clCreateBufferWithProperties, table.clCreateImageWithProperties,
        table.clSetContextDestructorCallback);
}

}  // namespace fragpu::icd

#include <array>
#include <utility>

#include "icd/fixture.hpp"

namespace fragpu::icd_test {
namespace {

using Kernels = Platform;
using Range = std::array<std::size_t, 3>;

constexpr const char* reverse_source = R"(
    kernel __attribute__((reqd_work_group_size(2, 2, 1)))
    void reverse(global int* restrict out, constant int* none, local volatile int* tile, short3 step) {
        local int spare[3];
        const int item = get_local_id(1) * 2 + get_local_id(0);
        tile[item] = step.x * get_global_id(0) + step.z * get_global_id(1) + (none == 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        out[get_group_id(0) * 4 + item] = tile[3 - item];
    })";

TEST_F(Kernels, TakeEachKindOfArgument) {
    cl_kernel kernel = kernel_in(built(reverse_source), "reverse");
    cl_mem out = buffer_of(Ints(8));
    const std::array<cl_short, 4> step{10, 0, 100};
    const Range offset{1, 2}, global{4, 2}, local{2, 2};
    const auto launch = [&] {
        return clEnqueueNDRangeKernel(queue, kernel, 2, offset.data(), global.data(), local.data(), 0,
                                      nullptr, nullptr);
    };
    EXPECT_OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &out));
    EXPECT_OK(clSetKernelArg(kernel, 1, sizeof(cl_mem), nullptr));
    EXPECT_OK(clSetKernelArg(kernel, 2, SIZE_MAX, nullptr));
    EXPECT_EQ(launch(), CL_INVALID_KERNEL_ARGS);
    EXPECT_OK(clSetKernelArg(kernel, 3, sizeof step, step.data()));
    EXPECT_EQ(launch(), CL_OUT_OF_RESOURCES);
    EXPECT_OK(clSetKernelArg(kernel, 2, 16, nullptr));
    EXPECT_OK(launch());
    EXPECT_EQ(ints_in(out), (Ints{321, 311, 221, 211, 341, 331, 241, 231}));

    EXPECT_EQ(clSetKernelArg(kernel, 4, sizeof step, step.data()), CL_INVALID_ARG_INDEX);
    EXPECT_EQ(clSetKernelArg(kernel, 3, 6, step.data()), CL_INVALID_ARG_SIZE);
    EXPECT_EQ(clSetKernelArg(kernel, 3, sizeof step, nullptr), CL_INVALID_ARG_VALUE);
    EXPECT_EQ(clSetKernelArg(kernel, 2, sizeof(cl_mem), &out), CL_INVALID_ARG_VALUE);
    EXPECT_EQ(clSetKernelArg(kernel, 0, 2, &out), CL_INVALID_ARG_SIZE);
    EXPECT_EQ(clSetKernelArg(kernel, 0, sizeof(cl_mem), &queue), CL_INVALID_MEM_OBJECT);
    EXPECT_EQ(clEnqueueTask(queue, kernel, 0, nullptr, nullptr), CL_INVALID_WORK_GROUP_SIZE);
}

TEST_F(Kernels, DescribeThemselves) {
    cl_kernel kernel = kernel_in(built(reverse_source), "reverse");
    EXPECT_EQ(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_NAME, 0, nullptr, nullptr),
              CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
    kernel = kernel_in(built(reverse_source, "-cl-kernel-arg-info"), "reverse");
    EXPECT_OK(clSetKernelArg(kernel, 2, 16, nullptr));
    EXPECT_EQ(ask<cl_uint>(clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS), 4U);
    EXPECT_EQ(ask_text(clGetKernelInfo, kernel, CL_KERNEL_ATTRIBUTES), "reqd_work_group_size(2,2,1)");
    EXPECT_EQ(ask<Range>(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE),
              (Range{2, 2, 1}));
    EXPECT_EQ(ask<cl_ulong>(clGetKernelWorkGroupInfo, kernel, nullptr, CL_KERNEL_LOCAL_MEM_SIZE), 28U);

    struct Parameter {
        const char *name, *type;
        cl_kernel_arg_address_qualifier space;
        cl_kernel_arg_type_qualifier qualifiers;
    };
    cl_uint at = 0;
    for (const auto& [name, type, space, qualifiers] :
         {Parameter{"out", "int*", CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_TYPE_RESTRICT},
          Parameter{"none", "int*", CL_KERNEL_ARG_ADDRESS_CONSTANT, CL_KERNEL_ARG_TYPE_CONST},
          Parameter{"tile", "int*", CL_KERNEL_ARG_ADDRESS_LOCAL, CL_KERNEL_ARG_TYPE_VOLATILE},
          Parameter{"step", "short3", CL_KERNEL_ARG_ADDRESS_PRIVATE, CL_KERNEL_ARG_TYPE_NONE}}) {
        EXPECT_EQ(ask_text(clGetKernelArgInfo, kernel, at, CL_KERNEL_ARG_NAME), name);
        EXPECT_EQ(ask_text(clGetKernelArgInfo, kernel, at, CL_KERNEL_ARG_TYPE_NAME), type);
        EXPECT_EQ(ask<cl_uint>(clGetKernelArgInfo, kernel, at, CL_KERNEL_ARG_ADDRESS_QUALIFIER), space);
        EXPECT_EQ(ask<cl_bitfield>(clGetKernelArgInfo, kernel, at, CL_KERNEL_ARG_TYPE_QUALIFIER), qualifiers);
        ++at;
    }
}

TEST_F(Kernels, BadRangesAreRefused) {
    cl_kernel kernel = kernel_in(built(add_source), "add");
    const auto launch = [&](cl_uint dimensions, const Range& offset, const Range& global,
                            const Range& local) {
        return clEnqueueNDRangeKernel(queue, kernel, dimensions, offset.data(), global.data(), local.data(),
                                      0, nullptr, nullptr);
    };
    EXPECT_EQ(launch(4, {}, {1, 1, 1}, {1, 1, 1}), CL_INVALID_WORK_DIMENSION);
    EXPECT_EQ(launch(2, {}, {1, 0}, {1, 1}), CL_INVALID_GLOBAL_WORK_SIZE);
    EXPECT_EQ(launch(1, {}, {SIZE_MAX}, {1}), CL_INVALID_GLOBAL_WORK_SIZE);
    EXPECT_EQ(launch(1, {SIZE_MAX}, {2}, {1}), CL_INVALID_GLOBAL_OFFSET);
    EXPECT_EQ(launch(1, {}, {10}, {4}), CL_INVALID_WORK_GROUP_SIZE);
    EXPECT_EQ(launch(1, {}, {10}, {0}), CL_INVALID_WORK_GROUP_SIZE);
    EXPECT_EQ(launch(2, {}, {64, 64}, {64, 64}), CL_INVALID_WORK_GROUP_SIZE);
    EXPECT_EQ(launch(1, {}, {2048}, {2048}), CL_INVALID_WORK_ITEM_SIZE);
}

TEST_F(Kernels, ALaunchKeepsTheArgumentsThatItWasGiven) {
    cl_kernel kernel = kernel_in(built(add_source), "add");
    cl_mem first = buffer_of(Ints{1}), second = clCreateBuffer(context, 0, 4, nullptr, nullptr);
    cl_event gate = user_event();
    EXPECT_OK(clEnqueueBarrierWithWaitList(queue, 1, &gate, nullptr));
    EXPECT_OK(run(kernel, first, 10, 1));
    EXPECT_OK(run(kernel, second, 20, 1));
    EXPECT_OK(clReleaseMemObject(second));
    EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
    EXPECT_EQ(ints_in(first), Ints{11});
    EXPECT_EQ(clEnqueueTask(queue, kernel, 0, nullptr, nullptr), CL_INVALID_KERNEL_ARGS);
}

TEST_F(Kernels, AFaultFailsItsEventAndHarmsNothingElse) {
    cl_program program = built(R"(
        kernel void affine(global int* x, int n) { x[get_global_id(0)] = n; }
        kernel void counted(global int* x, int n) { atomic_xchg(x + get_global_id(0), n); })");
    for (const auto& [name, line] : {std::pair("affine", ":2:"), std::pair("counted", ":3:")}) {
        cl_kernel kernel = kernel_in(program, name);
        cl_mem whole = buffer_of(Ints(4, 1)), part = sub_buffer(whole, 0, 8);
        cl_event* const event = keep_event();
        EXPECT_OK(run(kernel, part, 5, 3, event));
        EXPECT_EQ(clWaitForEvents(1, event), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        EXPECT_EQ(status_of(*event), CL_OUT_OF_RESOURCES);
        EXPECT_TRUE(has(messages(), line) && has(messages(), name)) << messages();
        EXPECT_OK(run(kernel, part, 6, 2));
        EXPECT_EQ(ints_in(whole), (Ints{6, 6, 1, 1}));

        // With no event to fail, the next wait on the queue does.
        EXPECT_OK(run(kernel, part, 7, 3));
        EXPECT_EQ(clFinish(queue), CL_OUT_OF_RESOURCES);
        EXPECT_OK(clFinish(queue));
    }
}

}  // namespace
}  // namespace fragpu::icd_test

// What launches ask of the driver. This program has the platform's code in it, so it can count GL's calls.
#include <gtest/gtest.h>

#include <chrono>
#include <cstddef>
#include <cstdlib>
#include <utility>

#include "core/device.hpp"
#include "icd/device.hpp"
#include "icd/dispatch.hpp"

namespace fragpu::icd {
namespace {

// Only the device's thread uses these.
PFNGLFINISHPROC real_finish = nullptr;
PFNGLCLIENTWAITSYNCPROC real_wait = nullptr;
PFNGLREADPIXELSPROC real_read = nullptr;
std::size_t waits_so_far = 0;

template <auto& Real, class Result, class... Parameters>
void count_as_wait(Result (*&slot)(Parameters...)) {
    if (Real != nullptr) return;
    Real = std::exchange(slot, [](Parameters... arguments) {
        ++waits_so_far;
        return Real(arguments...);
    });
}

struct Counts {
    std::size_t waits = 0, objects = 0;
};

Counts counts_so_far() {
    Counts counts;
    Device::get().call([&](const GPU& gpu) {
        gl::Driver& driver = detail::Access::device(gpu)->driver();
        count_as_wait<real_finish>(driver.gl.Finish);
        count_as_wait<real_wait>(driver.gl.ClientWaitSync);
        count_as_wait<real_read>(driver.gl.ReadPixels);
        counts = {waits_so_far, driver.objects.created()};
    });
    return counts;
}

class Launches : public testing::Test {
protected:
    static constexpr std::size_t in_a_round = 100;

    void SetUp() override {
        setenv("FRAGPU_PLAN", "inverted", 0);  // Unless it is set. A change of plan would compile a shader.
        ASSERT_NE(Device::open(), nullptr);
        context_ = cl.clCreateContext(nullptr, 1, &device_, nullptr, nullptr, nullptr);
        const char* source = "kernel void count(global int* x) { ++x[get_global_id(0)]; }";
        cl_program program = cl.clCreateProgramWithSource(context_, 1, &source, nullptr, nullptr);
        ASSERT_EQ(cl.clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr), CL_SUCCESS);
        kernel_ = cl.clCreateKernel(program, "count", nullptr);
        cl.clReleaseProgram(program);
        buffer_ = cl.clCreateBuffer(context_, 0, sizeof(cl_int), nullptr, nullptr);
        ASSERT_EQ(cl.clSetKernelArg(kernel_, 0, sizeof(cl_mem), &buffer_), CL_SUCCESS);
    }

    void TearDown() override {
        cl_int count = 0;
        cl.clEnqueueReadBuffer(queue_, buffer_, CL_TRUE, 0, sizeof count, &count, 0, nullptr, nullptr);
        EXPECT_EQ(count, launches_);
        cl.clReleaseMemObject(buffer_);
        cl.clReleaseKernel(kernel_);
        cl.clReleaseCommandQueue(queue_);
        cl.clReleaseContext(context_);
    }

    void warm_up(cl_command_queue_properties properties) {
        queue_ = cl.clCreateCommandQueue(context_, device_, properties, nullptr);
        run_a_round();
    }

    /// The caller releases the event.
    cl_event launch(cl_event after = nullptr) {
        cl_event event = nullptr;
        EXPECT_EQ(cl.clEnqueueTask(queue_, kernel_, after ? 1 : 0, after ? &after : nullptr, &event),
                  CL_SUCCESS);
        ++launches_;
        return event;
    }

    /// Each launch has the one before in its wait list. A gate and a callback keep the device from being idle
    /// while any is in flight, so the counts do not depend on how the threads take turns.
    Counts run_a_round() {
        const Counts before = counts_so_far();
        cl_event gate = cl.clCreateUserEvent(context_, nullptr), last = launch(gate);
        for (std::size_t k = 1; k < in_a_round; ++k) cl.clReleaseEvent(std::exchange(last, launch(last)));
        cl.clSetEventCallback(
            last, CL_COMPLETE, [](cl_event, cl_int, void*) {}, nullptr);
        const auto start = std::chrono::steady_clock::now();
        cl.clSetUserEventStatus(gate, CL_COMPLETE);
        EXPECT_EQ(cl.clFinish(queue_), CL_SUCCESS);
        // Flights land at the end, and when they are 50 ms old. That may take a finish and a read.
        const auto landings = 1 + (std::chrono::steady_clock::now() - start) / std::chrono::milliseconds(50);
        most_waits = 2 * static_cast<std::size_t>(landings);
        cl.clReleaseEvent(gate);
        cl.clReleaseEvent(last);
        const Counts after = counts_so_far();
        return {after.waits - before.waits, after.objects - before.objects};
    }

    const cl_icd_dispatch& cl = dispatch_table();
    std::size_t most_waits = 0;  // In the last round.

private:
    cl_device_id device_ = Device::handle();
    cl_context context_ = nullptr;
    cl_command_queue queue_ = nullptr;
    cl_kernel kernel_ = nullptr;
    cl_mem buffer_ = nullptr;
    cl_int launches_ = 0;
};

TEST_F(Launches, WarmOnesDoNotWaitAndCreateNothing) {
    warm_up(0);
    const Counts counts = run_a_round();
    EXPECT_GT(counts.waits, 0U);
    EXPECT_LE(counts.waits, most_waits);
    EXPECT_EQ(counts.objects, 0U);
}

TEST_F(Launches, ProfiledOnesDoNotWaitAndShareTheirQueries) {
    warm_up(CL_QUEUE_PROFILING_ENABLE);
    std::size_t objects = 0;
    for (int round = 0; round < 3; ++round) {
        const Counts counts = run_a_round();
        EXPECT_LE(counts.waits, most_waits);
        objects += counts.objects;
    }
    EXPECT_LT(objects, 2 * in_a_round);
}

TEST_F(Launches, AProgramCannotGetFarAhead) {
    warm_up(0);
    cl_event early = launch();
    for (int k = 0; k < 4096; ++k) cl.clReleaseEvent(launch());
    cl_int status = CL_QUEUED;
    cl.clGetEventInfo(early, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
    EXPECT_EQ(status, CL_COMPLETE);
    cl.clReleaseEvent(early);
}

}  // namespace
}  // namespace fragpu::icd

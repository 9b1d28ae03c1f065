// The order of commands, and their callbacks.
#include <future>

#include "icd/fixture.hpp"

namespace fragpu::icd_test {
namespace {

class Events : public Platform {
protected:
    /// Fills the buffer's first int, after the event if there is one.
    cl_event fill(cl_mem buffer, cl_int number, cl_event after = nullptr) {
        cl_event* const event = keep_event();
        EXPECT_OK(clEnqueueFillBuffer(queue, buffer, &number, 4, 0, 4, after ? 1 : 0,
                                      after ? &after : nullptr, event));
        return *event;
    }
};

TEST_F(Events, AUserEventHoldsUpItsQueueAlone) {
    cl_mem buffer = buffer_of(Ints{0});
    cl_event gate = user_event();
    fill(buffer, 1, gate);
    cl_event last = fill(buffer, 2);
    queue = new_queue(0);
    EXPECT_EQ(ints_in(buffer), Ints{0});
    EXPECT_EQ(status_of(last), CL_QUEUED);
    EXPECT_EQ(clSetUserEventStatus(gate, CL_RUNNING), CL_INVALID_VALUE);
    EXPECT_EQ(clSetUserEventStatus(last, CL_COMPLETE), CL_INVALID_EVENT);
    EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
    EXPECT_EQ(clSetUserEventStatus(gate, CL_COMPLETE), CL_INVALID_OPERATION);
    EXPECT_OK(clWaitForEvents(1, &last));
    EXPECT_EQ(ints_in(buffer), Ints{2});
}

TEST_F(Events, AFailurePassesAlongWaitListsAndNoFurther) {
    cl_mem buffer = buffer_of(Ints{0});
    cl_event gate = user_event();
    cl_event second = fill(buffer, 2, fill(buffer, 1, gate));
    EXPECT_OK(clSetUserEventStatus(gate, -1000));
    EXPECT_EQ(clWaitForEvents(1, &second), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    EXPECT_EQ(status_of(gate), -1000);
    cl_int number = 9;
    EXPECT_EQ(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, &number, 1, &second, nullptr),
              CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    EXPECT_EQ(number, 9);
    EXPECT_EQ(ints_in(buffer), Ints{0});
}

TEST_F(Events, OutOfOrderOnlyBarriersHoldUpLaterCommands) {
    queue = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl_mem buffer = buffer_of(Ints{0});
    cl_event gate = user_event();
    fill(buffer, 1, gate);
    cl_event* const marker = keep_event();
    EXPECT_OK(clEnqueueMarker(queue, marker));
    EXPECT_EQ(ints_in(buffer), Ints{0});
    EXPECT_EQ(status_of(*marker), CL_QUEUED);
    EXPECT_OK(clEnqueueBarrier(queue));
    EXPECT_EQ(status_of(fill(buffer, 2)), CL_QUEUED);
    EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
    EXPECT_OK(clFinish(queue));
    EXPECT_EQ(status_of(*marker), CL_COMPLETE);
    EXPECT_EQ(ints_in(buffer), Ints{2});
}

TEST_F(Events, ALongChainNeedsNoStackAndLittleMemory) {
    queue = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl_event gate = user_event();
    EXPECT_OK(clEnqueueWaitForEvents(queue, 1, &gate));
    for (int k = 0; k < 20'000; ++k) clEnqueueBarrier(queue);
    cl_event last = fill(buffer_of(Ints{0}), 1);
    EXPECT_OK(clSetUserEventStatus(gate, -1));
    EXPECT_OK(clWaitForEvents(1, &last));
}

TEST_F(Events, CallbacksGetEachStatusOnce) {
    const auto note = [](cl_event, cl_int status, void* seen) {
        static_cast<Ints*>(seen)->push_back(status);
    };
    cl_mem buffer = buffer_of(Ints{0});
    for (const cl_int end : {CL_COMPLETE, -1}) {
        Ints seen;
        cl_event gate = user_event(), event = fill(buffer, 1, gate);
        for (const cl_int status : {CL_COMPLETE, CL_RUNNING, CL_SUBMITTED})
            EXPECT_OK(clSetEventCallback(event, status, note, &seen));
        EXPECT_EQ(clSetEventCallback(event, CL_QUEUED, note, &seen), CL_INVALID_VALUE);
        EXPECT_OK(clSetUserEventStatus(gate, end));
        EXPECT_OK(clFinish(queue));
        EXPECT_OK(clSetEventCallback(event, CL_COMPLETE, note, &seen));
        const cl_int last = end == CL_COMPLETE ? end : CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
        EXPECT_EQ(seen, (Ints{CL_SUBMITTED, end == CL_COMPLETE ? CL_RUNNING : last, last, last}));
    }
}

TEST_F(Events, ACallbackCanMakeABlockingCall) {
    cl_mem buffer = buffer_of(Ints{0});
    std::packaged_task<Ints()> read([&] { return ints_in(buffer); });
    std::future<Ints> numbers = read.get_future();
    const auto call = [](cl_event, cl_int, void* task) { (*static_cast<decltype(read)*>(task))(); };
    EXPECT_OK(clSetEventCallback(fill(buffer, 4), CL_COMPLETE, call, &read));
    EXPECT_EQ(numbers.get(), Ints{4});
    EXPECT_OK(clFinish(queue));
}

TEST_F(Events, ProfilingTimesAreInOrder) {
    cl_mem buffer = buffer_of(Ints{0});
    const auto try_profile = [](cl_event event) {
        return clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, 0, nullptr, nullptr);
    };
    cl_event unprofiled = fill(buffer, 1);
    EXPECT_OK(clFinish(queue));
    queue = new_queue(CL_QUEUE_PROFILING_ENABLE);
    cl_event gate = user_event(), event = fill(buffer, 2, gate);
    EXPECT_EQ(try_profile(event), CL_PROFILING_INFO_NOT_AVAILABLE);
    EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
    EXPECT_OK(clFinish(queue));
    EXPECT_EQ(try_profile(unprofiled), CL_PROFILING_INFO_NOT_AVAILABLE);
    EXPECT_EQ(try_profile(gate), CL_PROFILING_INFO_NOT_AVAILABLE);
    cl_ulong before = 0;
    for (cl_profiling_info name = CL_PROFILING_COMMAND_QUEUED; name <= CL_PROFILING_COMMAND_END; ++name) {
        const auto time = ask<cl_ulong>(clGetEventProfilingInfo, event, name);
        EXPECT_GT(time, before) << name;
        before = time;
    }
}

TEST_F(Events, ProfiledLaunchesFollowEachOtherWithinTheHostsTime) {
    queue = new_queue(CL_QUEUE_PROFILING_ENABLE);
    cl_kernel kernel = kernel_in(built(add_source), "add");
    cl_mem buffer = buffer_of(Ints(64));
    std::vector<cl_event*> events(8);
    for (cl_event*& event : events) EXPECT_OK(run(kernel, buffer, 1, 64, event = keep_event()));
    EXPECT_OK(clFinish(queue));
    cl_event later = fill(buffer, 0);
    EXPECT_OK(clFinish(queue));
    cl_ulong before = 0;
    for (const cl_event* event : events) {
        const auto start = ask<cl_ulong>(clGetEventProfilingInfo, *event, CL_PROFILING_COMMAND_START);
        EXPECT_GT(start, ask<cl_ulong>(clGetEventProfilingInfo, *event, CL_PROFILING_COMMAND_SUBMIT));
        EXPECT_GT(start, before);
        before = ask<cl_ulong>(clGetEventProfilingInfo, *event, CL_PROFILING_COMMAND_END);
        EXPECT_GT(before, start);
    }
    EXPECT_GT(ask<cl_ulong>(clGetEventProfilingInfo, later, CL_PROFILING_COMMAND_QUEUED), before);
}

}  // namespace
}  // namespace fragpu::icd_test

// A program is told of a kernel's fault before it gets the data, however it waits.
#include "icd/fixture.hpp"

namespace fragpu::icd_test {
namespace {

class Faults : public Platform {
protected:
    void SetUp() override {
        Platform::SetUp();
        kernel_ = kernel_in(built(add_source), "add");
        buffer_ = buffer_of(Ints{0});
    }

    void fault(cl_event* event = nullptr) { EXPECT_OK(run(kernel_, buffer_, 1, 2, event)); }

    cl_int read(cl_bool blocks, cl_event after = nullptr, cl_event* event = nullptr) {
        return clEnqueueReadBuffer(queue, buffer_, blocks, 0, sizeof number_, &number_, after ? 1 : 0,
                                   after ? &after : nullptr, event);
    }

    cl_event marker() {
        cl_event* const event = keep_event();
        EXPECT_OK(clEnqueueMarker(queue, event));
        return *event;
    }

    /// Waits with no call that blocks.
    static cl_int poll(cl_event event) {
        for (;;) {
            if (const cl_int status = status_of(event); status <= CL_COMPLETE) return status;
        }
    }

private:
    cl_kernel kernel_ = nullptr;
    cl_mem buffer_ = nullptr;
    cl_int number_ = 0;
};

TEST_F(Faults, AnEventThatIsNotReadTellsNothing) {
    cl_event dropped = nullptr;
    fault(&dropped);
    EXPECT_OK(clReleaseEvent(dropped));
    EXPECT_EQ(read(CL_TRUE), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    EXPECT_OK(read(CL_TRUE));

    cl_event* const kept = keep_event();
    fault(kept);
    EXPECT_OK(clSetEventCallback(
        *kept, CL_COMPLETE, [](cl_event, cl_int, void*) {}, nullptr));
    EXPECT_EQ(clFinish(queue), CL_OUT_OF_RESOURCES);
    EXPECT_OK(clFinish(queue));
    EXPECT_EQ(status_of(*kept), CL_OUT_OF_RESOURCES);
}

TEST_F(Faults, LaunchesThatDriftAlongABufferFailJustWhereTheyLeaveIt) {
    constexpr cl_int length = 200;
    cl_program program =
        built("kernel void mark(global int* x, int at) { x[at + (int)get_global_id(0)] = 1; }");
    struct Drift {
        cl_int start, step, growth;
    };
    for (const auto [start, step, growth] : {Drift{0, 1, 0}, Drift{length - 1, -3, 0}, Drift{5, 1, 2}}) {
        cl_kernel mark = kernel_in(program, "mark");
        cl_mem buffer = buffer_of(Ints(length));
        bool is_inside = true;
        for (cl_int at = start, items = 1; is_inside; at += step, items += growth) {
            is_inside = at >= 0 && at + items <= length;
            EXPECT_OK(run(mark, buffer, at, static_cast<std::size_t>(items)));
            ASSERT_EQ(clFinish(queue), is_inside ? CL_SUCCESS : CL_OUT_OF_RESOURCES) << at;
        }
    }
}

TEST_F(Faults, AStatusTellsOfItsOwnFaultAlone) {
    cl_event* event = keep_event();
    fault(event);
    EXPECT_EQ(poll(*event), CL_OUT_OF_RESOURCES);
    EXPECT_OK(read(CL_TRUE));

    fault();
    fault(event = keep_event());
    EXPECT_EQ(poll(*event), CL_OUT_OF_RESOURCES);
    EXPECT_EQ(read(CL_TRUE), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

TEST_F(Faults, AWaitForALaterEventFails) {
    fault();
    cl_event later = marker();
    EXPECT_EQ(poll(later), CL_COMPLETE);
    EXPECT_EQ(clWaitForEvents(1, &later), CL_OUT_OF_RESOURCES);
    EXPECT_OK(clWaitForEvents(1, &later));
    EXPECT_OK(clFinish(queue));
}

TEST_F(Faults, AReadThatDoesNotBlockFailsItsEvent) {
    cl_event* const event = keep_event();
    fault();
    EXPECT_OK(read(CL_FALSE, nullptr, event));
    EXPECT_EQ(poll(*event), CL_OUT_OF_RESOURCES);
    EXPECT_OK(read(CL_TRUE));
}

TEST_F(Faults, AnotherQueueIsToldIfItWaitsForThisOne) {
    cl_command_queue first = queue, second = new_queue(0);
    for (const bool waits_for_kernel : {true, false}) {
        queue = first;
        cl_event* const kernel = keep_event();
        fault(kernel);
        cl_event later = marker();
        poll(later);
        queue = second;
        EXPECT_OK(clFinish(queue));
        EXPECT_OK(read(CL_FALSE, waits_for_kernel ? *kernel : later));
        EXPECT_EQ(clFinish(queue), CL_OUT_OF_RESOURCES);
        EXPECT_OK(clFinish(first));
    }
}

/// Only the device can find this kernel's faults, so the host hears of them late.
class LateFaults : public Platform {
protected:
    void SetUp() override {
        Platform::SetUp();
        kernel_ = kernel_in(
            built("kernel void look(global int* x, int n, global const int* at) { *x += at[at[n]]; }"),
            "look");
        cl_mem places = buffer_of(Ints{2, 99, 1});
        EXPECT_OK(clSetKernelArg(kernel_, 2, sizeof(cl_mem), &places));
    }

    /// Adds 1 to the buffer, or fails.
    cl_event look(cl_mem buffer, bool fails) {
        cl_event* const event = keep_event();
        EXPECT_OK(run(kernel_, buffer, fails ? 1 : 0, 1, event));
        return *event;
    }

private:
    cl_kernel kernel_ = nullptr;
};

TEST_F(LateFaults, EachIsItsOwnLaunchsAmongManyInFlight) {
    cl_mem buffer = buffer_of(Ints{0});
    cl_event gate = user_event();
    EXPECT_OK(clEnqueueWaitForEvents(queue, 1, &gate));
    std::vector<cl_event> events(80);
    for (std::size_t k = 0; k < events.size(); ++k) events[k] = look(buffer, k % 37 == 3);
    EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
    EXPECT_EQ(clFinish(queue), CL_OUT_OF_RESOURCES);
    for (std::size_t k = 0; k < events.size(); ++k)
        EXPECT_EQ(status_of(events[k]), k % 37 == 3 ? CL_OUT_OF_RESOURCES : CL_COMPLETE) << k;
    EXPECT_OK(clFinish(queue));
}

TEST_F(LateFaults, ACommandThatWaitsForOneNeverRuns) {
    cl_mem buffer = buffer_of(Ints{0}), other = buffer_of(Ints{0});
    for (const bool fails : {false, true}) {
        const cl_int number = fails ? 6 : 5;
        cl_event launch = look(buffer, fails);
        EXPECT_OK(clEnqueueFillBuffer(queue, other, &number, 4, 0, 4, 1, &launch, nullptr));
        EXPECT_EQ(clFinish(queue), fails ? CL_OUT_OF_RESOURCES : CL_SUCCESS);
        EXPECT_EQ(ints_in(other), Ints{5});
    }
}

TEST_F(LateFaults, AReadOfACopyIsTold) {
    cl_mem buffer = buffer_of(Ints{0}), copy = buffer_of(Ints{0});
    look(buffer, true);
    EXPECT_OK(clEnqueueCopyBuffer(queue, buffer, copy, 0, 0, 4, 0, nullptr, nullptr));
    cl_int number = 0;
    EXPECT_EQ(clEnqueueReadBuffer(queue, copy, CL_TRUE, 0, 4, &number, 0, nullptr, nullptr),
              CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    EXPECT_OK(clEnqueueReadBuffer(queue, copy, CL_TRUE, 0, 4, &number, 0, nullptr, nullptr));
}

}  // namespace
}  // namespace fragpu::icd_test

// What differs in a browser, where the platform has no threads.
#include "icd/fixture.hpp"

namespace fragpu::icd_test {
namespace {

using OnCaller = Platform;

TEST_F(OnCaller, ACommandRunsInTheCallThatLetsIt) {
    cl_mem buffer = buffer_of(Ints{4});
    cl_int number = 0;
    cl_event gate = user_event();
    EXPECT_OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 4, &number, 0, nullptr, nullptr));
    EXPECT_EQ(number, 4);
    EXPECT_OK(clEnqueueWaitForEvents(queue, 1, &gate));
    EXPECT_OK(run(kernel_in(built(add_source), "add"), buffer, 3, 1));
    EXPECT_OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 4, &number, 0, nullptr, nullptr));
    EXPECT_EQ(number, 4);
    EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
    EXPECT_EQ(number, 7);
}

TEST_F(OnCaller, AskingForAStatusEndsTheCommand) {
    cl_event* const event = keep_event();
    EXPECT_OK(run(kernel_in(built(add_source), "add"), buffer_of(Ints{4}), 3, 1, event));
    status_of(*event);
    EXPECT_EQ(status_of(*event), CL_COMPLETE);
}

TEST_F(OnCaller, AWaitThatCannotEndFailsAndCanBeRepeated) {
    cl_mem buffer = buffer_of(Ints{4});
    cl_int five = 5, number = 0;
    cl_event gate = user_event();
    EXPECT_OK(clEnqueueFillBuffer(queue, buffer, &five, 4, 0, 4, 1, &gate, nullptr));
    EXPECT_EQ(clWaitForEvents(1, &gate), CL_INVALID_OPERATION);
    EXPECT_TRUE(has(messages(), "user event")) << messages();
    EXPECT_EQ(clFinish(queue), CL_INVALID_OPERATION);
    EXPECT_EQ(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, &number, 0, nullptr, nullptr),
              CL_INVALID_OPERATION);
    EXPECT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
    EXPECT_OK(clFinish(queue));
    EXPECT_EQ(number, 0) << "the read that failed ran later";
    EXPECT_EQ(ints_in(buffer), Ints{5});
}

TEST_F(OnCaller, AChainOfCallbacksNeedsNoStack) {
    const auto open = [](cl_event, cl_int, void* gate) {
        clSetUserEventStatus(static_cast<cl_event>(gate), CL_COMPLETE);
    };
    cl_event first = user_event(), last = first;
    for (int k = 0; k < 20'000; ++k) {
        cl_event next = user_event();
        clSetEventCallback(last, CL_COMPLETE, open, next);
        last = next;
    }
    EXPECT_OK(clSetUserEventStatus(first, CL_COMPLETE));
    EXPECT_EQ(status_of(last), CL_COMPLETE);
}

}  // namespace
}  // namespace fragpu::icd_test

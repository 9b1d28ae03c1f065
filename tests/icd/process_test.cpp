// What a browser lacks: threads, children, an exit, and an output that a test can capture.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <thread>

#include "icd/fixture.hpp"

namespace fragpu::icd_test {
namespace {

using Process = Platform;

TEST_F(Process, ThreadsShareAQueueAndAProgram) {
    cl_program program = built(add_source);
    cl_mem sum = buffer_of(Ints{0, 0});
    std::vector<std::jthread> threads;
    for (cl_int number = 1; number <= 4; ++number) {
        threads.emplace_back([&, number] {
            for (int turn = 0; turn < 10; ++turn) {
                cl_kernel kernel = clCreateKernel(program, "add", nullptr);
                EXPECT_OK(run(kernel, sum, number, 2));
                EXPECT_OK(clReleaseKernel(kernel));
                const Ints now = ints_in(sum);
                EXPECT_EQ(now[0], now[1]);
            }
        });
    }
    threads.clear();
    EXPECT_EQ(ints_in(sum), (Ints{100, 100}));
}

TEST_F(Process, AChildOfForkGetsErrorsAndCanExit) {
    cl_mem buffer = buffer_of(Ints{3});
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        std::exit(clFinish(queue) == CL_OUT_OF_RESOURCES ? 7 : 1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    EXPECT_TRUE(WIFEXITED(status) && WEXITSTATUS(status) == 7) << status;
    EXPECT_EQ(ints_in(buffer), Ints{3});
}

TEST_F(Process, AnExitEndsAnEndlessKernel) {
    testing::GTEST_FLAG(death_test_style) = "threadsafe";
    const auto start_and_exit = [&] {
        alarm(120);
        cl_kernel spin = kernel_in(
            built("kernel void spin(volatile global int* x, int n) { while (*x != n) ++x[1]; }"), "spin");
        cl_mem flag = buffer_of(Ints{0, 0});
        EXPECT_OK(run(spin, flag, 0, 1));
        cl_event* const endless = keep_event();
        EXPECT_OK(run(spin, flag, 1, 1, endless));
        EXPECT_OK(run(spin, flag, 2, 1));
        while (status_of(*endless) > CL_RUNNING) usleep(10'000);
        usleep(20'000);
        std::exit(7);
    };
    EXPECT_EXIT(start_and_exit(), testing::ExitedWithCode(7), "");
}

TEST_F(Process, AFaultIsReportedThoughNobodyAsks) {
    cl_kernel kernel = kernel_in(built("kernel void look(global int* x, int n) { *x = x[x[n]]; }"), "look");
    EXPECT_OK(run(kernel, buffer_of(Ints{99}), 0, 1));
    while (messages().empty()) usleep(1000);
    EXPECT_TRUE(has(messages(), "99")) << messages();
    EXPECT_EQ(clFinish(queue), CL_OUT_OF_RESOURCES);
}

TEST_F(Process, KernelsPrintToTheStandardOutput) {
    cl_kernel kernel =
        kernel_in(built(R"(kernel void say(global int* x, int n) { printf("%d and %d\n", *x, n); })"), "say");
    testing::internal::CaptureStdout();
    run(kernel, buffer_of(Ints{4}), 5, 1);
    clFinish(queue);
    EXPECT_EQ(testing::internal::GetCapturedStdout(), "4 and 5\n");
}

}  // namespace
}  // namespace fragpu::icd_test

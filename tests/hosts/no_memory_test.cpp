// A host whose heap runs out in the middle of a call. Only fragpu's allocations fail, as a driver may crash.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <functional>
#include <optional>

#include <fragpu/fragpu.hpp>
#include <fragpu/opencl.hpp>

#include "support/fails_with.hpp"

/// How many more allocations succeed, if there is a limit.
thread_local std::optional<std::size_t> allocations_left;

// The linker sends this program's calls of operator new here. NOLINTBEGIN
extern "C" void* __real__Znwm(std::size_t bytes);

extern "C" void* __wrap__Znwm(std::size_t bytes) {
    if (allocations_left == 0U) throw std::bad_alloc();
    if (allocations_left) --*allocations_left;
    return __real__Znwm(bytes);
}
// NOLINTEND

namespace fragpu {
namespace {

using Floats = std::vector<float>;

/// Returns the Error, if the work throws one when only so many allocations succeed.
std::optional<Error> with_room_for(std::size_t allocations, const std::function<void()>& work) {
    struct Limit {
        ~Limit() { allocations_left.reset(); }
    } const limit;
    allocations_left = allocations;
    try {
        work();
        return std::nullopt;
    } catch (const Error& error) {
        return error;
    }
}

/// Gives the work more and more room, until it ends otherwise than out of memory. Returns its Error then.
std::optional<Error> with_growing_room(const std::function<void()>& work, std::size_t sparseness = 32) {
    for (std::size_t room = 0;; room += 1 + room / sparseness) {
        std::optional<Error> error = with_room_for(room, work);
        if (error && error->code() == Errc::out_of_memory) continue;
        return room > 0 ? error : Error(Errc::unsupported, "the work allocates nothing");
    }
}

testing::AssertionResult recovers(const std::function<void()>& work, std::size_t sparseness = 32) {
    const std::optional<Error> error = with_growing_room(work, sparseness);
    return error ? testing::AssertionFailure() << error->what() : testing::AssertionSuccess();
}

#define EXPECT_TO_RECOVER(...) EXPECT_TRUE(recovers([&] { (void)(__VA_ARGS__); }))
#define EXPECT_TO_REFUSE(expected, ...) \
    EXPECT_EQ(with_growing_room([&] { (void)(__VA_ARGS__); }).value().code(), Errc::expected)

TEST(NoMemory, WhileAGpuIsOpened) {
    for (const Context context : {Context::glfw, Context::egl}) {
        EXPECT_TRUE(recovers([&] { const GPU gpu({.context = context}); }, 2));
    }
    EXPECT_TRUE(recovers([] { GPU::devices(); }, 1));
}

TEST(NoMemory, InTheHostsContext) {
    ASSERT_EQ(glfwInit(), GLFW_TRUE);
    glfwMakeContextCurrent(glfwCreateWindow(4, 4, "host", nullptr, nullptr));
    EXPECT_TRUE(recovers([] { (void)GPU::adopt(glfwGetProcAddress); }, 2));
    std::optional<GPU> gpu = GPU::adopt(glfwGetProcAddress);
    EXPECT_TO_RECOVER(gpu->alloc({1.0F}).read());
    glfwTerminate();
    EXPECT_FALSE(with_room_for(0, [&] { gpu.reset(); }));
}

TEST(NoMemory, InRunsAndTransfers) {
    const GPU gpu;
    const Floats values = {1, 2, 3, 4, 5};
    GPUMemory<float> x;
    GPUProgram program;
    EXPECT_TO_RECOVER(gpu.info());
    EXPECT_TO_RECOVER(gpu.scope());
    EXPECT_TO_RECOVER(gpu.zeros(1000));
    EXPECT_TO_RECOVER(x = gpu.alloc(values));
    EXPECT_TO_RECOVER(program = gpu.program("vec2 a, float x[]", "float gpu(int i) { return a.y * x(i); }"));
    EXPECT_TO_RECOVER(program.glsl());
    EXPECT_TO_RECOVER(program.exec(5, {{"a", {1, 2}}, {"x", std::array{1.0F}}}));
    EXPECT_TO_RECOVER(Args().set("a", std::array{1.0F, 2.0F}).set("x", x.clone()));
    std::array<GPUMemory<float>, 1> outs = {gpu.zeros(5)};
    EXPECT_TO_RECOVER(program.exec_into(outs, {{"a", {1, 2}}, {"x", x}}));
    EXPECT_TO_RECOVER(x.read_async().get());
    const Expression<float> before = x;  // So that writing must copy.
    EXPECT_TO_RECOVER(x.write({9.0F}, 1));
    EXPECT_TO_RECOVER(gpu.time([] {}).get());
    EXPECT_EQ(outs[0].read(), (Floats{2, 4, 6, 8, 10}));
    EXPECT_EQ(before.read(), values);
    EXPECT_EQ(x.read(), (Floats{1, 9, 3, 4, 5}));
    EXPECT_FALSE(with_room_for(0, [&] { x.free(), outs = {}, program = {}, gpu.close(); }));
}

TEST(NoMemory, InExpressionsAndAlgorithms) {
    const GPU gpu;
    GPUMemory<float> x = gpu.alloc({3.0F, 1.0F, 2.0F});
    const GPUMemory<std::int32_t> indices = gpu.alloc({2, 0, 1});
    EXPECT_TO_RECOVER(x += 2 * x);
    EXPECT_TO_RECOVER(sum(x));
    EXPECT_TO_RECOVER(sum(x, 0));
    EXPECT_TO_RECOVER(dot(indices, indices));
    EXPECT_TO_RECOVER(count(indices > 0.5));
    EXPECT_TO_RECOVER(argmin(x));
    EXPECT_TO_RECOVER(reduce(x, "a * b", 1));
    EXPECT_TO_RECOVER(inclusive_scan(x));
    EXPECT_TO_RECOVER(copy_if(x, x > 1));
    EXPECT_TO_RECOVER(sort(x));
    EXPECT_TO_RECOVER(sort_by_key(x, indices));
    EXPECT_TO_RECOVER(gather(x, indices));
    EXPECT_TO_RECOVER(scatter(x, indices, 3));
    EXPECT_TO_RECOVER(scatter_add(x, indices, 3));
    EXPECT_TO_RECOVER(histogram(x, 2, 0, 9));
    EXPECT_TO_RECOVER(matmul(x, x));
    EXPECT_TO_RECOVER(transpose(x));
    EXPECT_TO_RECOVER(iota(gpu, 3));
    EXPECT_TO_RECOVER(full(gpu, 3, 1.0F));
    EXPECT_TO_RECOVER(random_uniform(gpu, 3, 1));
    EXPECT_TO_RECOVER(random_normal(gpu, 3, 1));
    EXPECT_EQ(gather(x, indices).read(), (Floats{6, 9, 3}));
}

TEST(NoMemory, ForTheMessageOfAnotherError) {
    const GPU gpu;
    GPUMemory<float> x = gpu.zeros(3);
    EXPECT_TO_REFUSE(bad_argument, Shape(-1));
    EXPECT_TO_REFUSE(out_of_range, x.shape()[1]);
    EXPECT_TO_REFUSE(shape_mismatch, x.reshape(4));
    EXPECT_TO_REFUSE(empty_handle, GPUMemory<float>().gpu());
    EXPECT_TO_REFUSE(empty_handle, Timer().ready());
    EXPECT_TO_REFUSE(compile_failed, gpu.program("", "float gpu(int i) { return nothing; }"));
    EXPECT_TO_REFUSE(out_of_range, gather(x, gpu.alloc({7})).read());
}

/// llvmpipe cuts these loops, and the next call must run them again.
TEST(NoMemory, LosesNoCheckOfALoop) {
    const GPU gpu;
    const GPUProgram program =
        gpu.program("int n", "float gpu(int i) { float s = 0.0; while (s < float(n + i)) ++s; return s; }");
    for (std::size_t room = 0; room < 400; room += 1 + room / 8) {
        const GPUMemory<float> counts = program.exec(4, {{"n", 40'000}});
        with_room_for(room, [&] { gpu.finish(); });
        ASSERT_EQ(counts.read(), (Floats{40'000, 40'001, 40'002, 40'003})) << room;
    }
}

TEST(NoMemory, InTheOpenClBackend) {
    std::optional<opencl::Device> device;
    opencl::Buffer<float> buffer;
    EXPECT_TO_RECOVER(device.emplace());
    EXPECT_TO_RECOVER(device->info());
    EXPECT_TO_RECOVER(opencl::Device::devices());
    EXPECT_TO_RECOVER(buffer = device->zeros(1));
    const opencl::Kernel kernel = device->kernel("kernel void one(global float* x) { x[0] = 1; }", "one");
    EXPECT_TO_REFUSE(bad_argument, kernel.run(1, {}));
    kernel.run(1, {buffer});
    EXPECT_TO_RECOVER(buffer.read());
    EXPECT_EQ(buffer.read(), Floats{1});
}

}  // namespace
}  // namespace fragpu

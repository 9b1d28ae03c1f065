#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

#include <fragpu/opencl.hpp>

#include "support/fails_with.hpp"

namespace fragpu::opencl {
namespace {

constexpr std::string_view source = R"(
    __kernel void axpy(float a, __global const float* x, __global float* y) {
        y[get_global_id(0)] += a * x[get_global_id(0)];
    }
    __kernel void coordinates(__global int* out) {
        size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
        out[(z * get_global_size(1) + y) * get_global_size(0) + x] = 100 * z + 10 * y + x;
    }
    __kernel void reverse_groups(__global int* values, __local int* staged) {
        staged[get_local_id(0)] = values[get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        values[get_global_id(0)] = staged[get_local_size(0) - 1 - get_local_id(0)];
    }
    __kernel void reverse_vector(__global float4* values) { values[0] = values[0].wzyx; }
)";

class Kernels : public testing::Test {
protected:
    testing::AssertionResult axpy_refuses(std::initializer_list<Argument> arguments, Errc code,
                                          std::string_view text) const {
        return fails_with(code, text, [&] { axpy.run(3, arguments); });
    }

    Device device;
    Kernel axpy = device.kernel(source, "axpy");
    Buffer<float> x = device.alloc(std::array{1.0f, 2.0f, 3.0f});
    Buffer<float> y = device.zeros(3);
};

TEST_F(Kernels, RunInOrderEachWithItsOwnArguments) {
    axpy.run(3, {2.0f, x, y});
    axpy.run(3, {10.0f, y, x});
    device.finish();
    EXPECT_EQ(y.read(), (std::vector{2.0f, 4.0f, 6.0f}));
    EXPECT_EQ(x.read(), (std::vector{21.0f, 42.0f, 63.0f}));
}

TEST_F(Kernels, AQueuedRunKeepsItsBuffers) {
    axpy.run(3, {1.0f, device.alloc(std::array{4.0f, 5.0f, 6.0f}), y});
    EXPECT_EQ(y.read(), (std::vector{4.0f, 5.0f, 6.0f}));
}

TEST_F(Kernels, RunInTwoAndThreeDimensions) {
    const Kernel coordinates = device.kernel(source, "coordinates");
    const Buffer<int> out = device.zeros<int>(6);
    coordinates.run({3, 2}, {out});
    EXPECT_EQ(out.read(), (std::vector{0, 1, 2, 10, 11, 12}));
    coordinates.run({1, 2, 3}, {1, 2, 1}, {out});
    EXPECT_EQ(out.read(), (std::vector{0, 10, 100, 110, 200, 210}));
}

TEST_F(Kernels, ShareLocalMemoryWithinAGroup) {
    const Buffer<int> values = device.alloc(std::array{0, 1, 2, 3, 4, 5, 6, 7});
    device.kernel(source, "reverse_groups").run(8, 4, {values, Local<int>{4}});
    EXPECT_EQ(values.read(), (std::vector{3, 2, 1, 0, 7, 6, 5, 4}));
}

TEST_F(Kernels, SeeComponentsOrArraysAsVectors) {
    const Kernel reverse = device.kernel(source, "reverse_vector");
    const std::array vector{1.0f, 2.0f, 3.0f, 4.0f};
    const Buffer<float> components = device.alloc(vector);
    const Buffer<std::array<float, 4>> arrays = device.alloc(std::vector(1, vector));
    reverse.run(1, {components});
    reverse.run(1, {arrays});
    EXPECT_EQ(components.read(), (std::vector{4.0f, 3.0f, 2.0f, 1.0f}));
    EXPECT_EQ(arrays.read()[0], (std::array{4.0f, 3.0f, 2.0f, 1.0f}));
}

TEST_F(Kernels, AnEmptyLaunchOnlyChecksItsArguments) {
    axpy.run(0, {2.0f, x, y});
    axpy.run({3, 0}, {1, 1}, {2.0f, device.zeros(0), y});
    EXPECT_EQ(y.read(), std::vector<float>(3));
    EXPECT_TRUE(fails_with(Errc::bad_argument, "but got 0", [&] { axpy.run(0, {}); }));
}

TEST_F(Kernels, AWrongArgumentIsNamedAndNothingRuns) {
    EXPECT_TRUE(axpy_refuses({2.0f, x}, Errc::bad_argument, "'axpy' takes 3 arguments (a, x, y), but got 2"));
    EXPECT_TRUE(axpy_refuses(
        {2, x, y}, Errc::type_mismatch,
        "'a' of OpenCL kernel 'axpy' must be a number of type float, but is a number of type int"));
    EXPECT_TRUE(axpy_refuses({2.0f, 1.0, y}, Errc::type_mismatch, "must be a buffer of float"));
    EXPECT_TRUE(axpy_refuses({2.0f, device.zeros<int>(3), y}, Errc::type_mismatch, "but is a buffer of int"));
    EXPECT_TRUE(
        axpy_refuses({2.0f, Local<float>{3}, y}, Errc::type_mismatch, "but is local memory of float"));
    EXPECT_TRUE(axpy_refuses({2.0f, Buffer<float>(), y}, Errc::empty_handle, "argument 'x'"));
    EXPECT_TRUE(axpy_refuses({2.0f, Device().zeros(3), y}, Errc::wrong_gpu, "argument 'x'"));
    EXPECT_EQ(y.read(), std::vector<float>(3));
}

TEST_F(Kernels, AWrongWorkSizeIsNamed) {
    const auto run = [&](const WorkSize& global, const WorkSize& local) {
        axpy.run(global, local, {2.0f, x, y});
    };
    const std::size_t most = device.info().max_group_size;
    EXPECT_TRUE(fails_with(Errc::shape_mismatch, "does not divide its global size {3}", [&] { run(3, 2); }));
    EXPECT_TRUE(fails_with(Errc::shape_mismatch, "local size {0}", [&] { run(3, 0); }));
    EXPECT_TRUE(fails_with(Errc::shape_mismatch, "local size {3, 1}", [&] { run(3, {3, 1}); }));
    EXPECT_TRUE(fails_with(Errc::limit_exceeded, "work-items a group", [&] { run({most, 2}, {most, 2}); }));
    EXPECT_TRUE(fails_with(Errc::bad_argument, "-3", [&] { run(-3, 1); }));
}

TEST_F(Kernels, LocalMemoryMustFitTheDevice) {
    const Kernel reverse = device.kernel(source, "reverse_groups");
    const Buffer<int> values = device.zeros<int>(4);
    const auto run = [&](std::size_t count) { reverse.run(4, 4, {values, Local<int>{count}}); };
    EXPECT_TRUE(fails_with(Errc::limit_exceeded, "argument 'staged'", [&] { run(1U << 30U); }));
    EXPECT_TRUE(fails_with(Errc::bad_argument, "argument 'staged'", [&] { run(0); }));
}

TEST(Handles, ADefaultKernelCannotRun) {
    EXPECT_FALSE(Kernel());
    EXPECT_TRUE(fails_with(Errc::empty_handle, "default-constructed", [] { Kernel().run(1, {}); }));
}

TEST(Building, TakesOptionsAndDoubles) {
    const Device device({.doubles = true});
    const Kernel add =
        device.kernel("__kernel void add(__global double* out, double x, ulong n) { out[0] = BASE + x * n; }",
                      "add", "-D BASE=100");
    const Buffer<double> out = device.zeros<double>(1);
    add.run(1, {out, 0x1p-40, std::uint64_t{3}});
    EXPECT_EQ(out.read(), std::vector{100 + 0x3p-40});
}

TEST(Building, ReportsTheCompilersLog) {
    EXPECT_TRUE(fails_with(Errc::compile_failed, "neighbors", [] {
        return Device().kernel("__kernel void step(__global int* out) { out[0] = neighbors; }", "step");
    }));
}

TEST(Building, NamesWhatIsMissing) {
    const Device device;
    const auto build = [&](std::string_view text) { return device.kernel(text, "saxpy"); };
    EXPECT_TRUE(fails_with(Errc::compile_failed, "no kernel 'saxpy'", [&] { return build(source); }));
    EXPECT_TRUE(fails_with(Errc::compile_failed, "reverse_groups", [&] { return build(source); }));
    EXPECT_TRUE(fails_with(Errc::compile_failed, "it has none", [&] { return build("// nothing"); }));
    EXPECT_TRUE(fails_with(Errc::compile_failed, "is empty", [&] { return build(""); }));
}

TEST(Building, NamesRefusedOptions) {
    EXPECT_TRUE(fails_with(Errc::bad_argument, "-no-such-option",
                           [] { return Device().kernel(source, "axpy", "-no-such-option"); }));
}

}  // namespace
}  // namespace fragpu::opencl

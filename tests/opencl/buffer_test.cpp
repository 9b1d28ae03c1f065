#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>
#include <vector>

#include <fragpu/opencl.hpp>

#include "support/fails_with.hpp"

namespace fragpu::opencl {
namespace {

static_assert(!std::is_copy_constructible_v<Buffer<float>>);
static_assert(std::is_nothrow_move_assignable_v<Buffer<float>>);

constexpr std::size_t huge = std::numeric_limits<std::size_t>::max();

TEST(Buffers, KeepTheirValuesAndOutliveTheDeviceHandle) {
    const std::vector<double> values{1.5, -0.25, 1e300};
    const Buffer<double> buffer = Device().alloc(values);
    EXPECT_EQ(buffer.size(), 3U);
    EXPECT_EQ(buffer.read(), values);
}

TEST(Buffers, ZerosAreZeroInReusedMemory) {
    const Device device;
    const std::vector<std::uint8_t> ones(1001, 1);
    EXPECT_EQ(device.alloc(ones).read(), ones);
    EXPECT_EQ(device.zeros<std::uint8_t>(1001).read(), std::vector<std::uint8_t>(1001));
}

TEST(Buffers, ReadAndWriteInPart) {
    Buffer<int> buffer = Device().alloc(std::array{0, 1, 2, 3, 4});
    buffer.write(std::array{30, 40}, 3);
    std::array<int, 3> middle{};
    buffer.read(middle, 1);
    EXPECT_EQ(middle, (std::array{1, 2, 30}));
    EXPECT_EQ(buffer.read(), (std::vector{0, 1, 2, 30, 40}));
}

TEST(Buffers, RefuseElementsPastTheEndAndStayUnchanged) {
    Buffer<int> buffer = Device().alloc(std::array{0, 1, 2});
    std::array two{7, 8};
    EXPECT_TRUE(
        fails_with(Errc::out_of_range, "write 2 elements at offset 2", [&] { buffer.write(two, 2); }));
    EXPECT_TRUE(fails_with(Errc::out_of_range, "buffer of 3", [&] { buffer.read(two, huge); }));
    EXPECT_EQ(buffer.read(), (std::vector{0, 1, 2}));
}

TEST(Buffers, CanHaveNoElements) {
    const Device device;
    Buffer<float> buffer = device.alloc(std::vector<float>());
    buffer.write({});
    EXPECT_TRUE(buffer);
    EXPECT_TRUE(buffer.read().empty());
    EXPECT_TRUE(device.zeros<int>(0).read().empty());
}

TEST(Buffers, AMoveLeavesAnEmptyHandle) {
    std::array<Buffer<int>, 2> buffers{Device().alloc(std::array{5}), {}};
    buffers[1] = std::move(buffers[0]);
    EXPECT_EQ(buffers[1].read(), std::vector{5});
    EXPECT_FALSE(buffers[0]);
    EXPECT_EQ(buffers[0].size(), 0U);
    EXPECT_TRUE(fails_with(Errc::empty_handle, "moved from", [&] { return buffers[0].read(); }));
}

TEST(Buffers, ASizeWhoseBytesOverflowIsOutOfMemory) {
    EXPECT_TRUE(
        fails_with(Errc::out_of_memory, "too large", [] { return Device().zeros<int>(huge / 4 + 2); }));
}

}  // namespace
}  // namespace fragpu::opencl

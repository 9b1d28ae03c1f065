#include <chrono>
#include <utility>

#include "conformance/suite.hpp"

namespace fragpu {
namespace {

static_assert(!std::is_copy_constructible_v<GPUMemory<float>> &&
              std::is_nothrow_move_assignable_v<GPUMemory<float>>);

TEST(Memory, IsMadeFromAnyContiguousRange) {
    const float plain[] = {1, 2, 3, 4};
    EXPECT_EQ(gpu().alloc(plain).read(), counting(4));
    EXPECT_EQ(gpu().alloc(std::span(plain).first(3)).read(), counting(3));
    EXPECT_EQ(gpu().alloc(Vec2{1, 2}).read(), counting(2));
    EXPECT_EQ(gpu().alloc<float>(counting(2)).read(), counting(2));
    EXPECT_EQ(gpu().alloc<float>(plain, {2, 2}).shape(), Shape(2, 2));
    EXPECT_EQ(gpu().alloc({1, 2}, {2, 1}).shape(), Shape(2, 1));
    EXPECT_ERROR(shape_mismatch, "shape {2, 3} has 6 elements, but there are 4 values",
                 gpu().alloc(plain, {2, 3}));
}

/// A slow run reads `x`, the next one fills it, and a third goes elsewhere. All are still queued.
TEST(QueuedRuns, FinishBeforeTheirResultIsReadOrCloned) {
    const GPUProgram slow = gpu().program("uint x[]", R"(uint gpu(int i) {
        uint sum = 0u;
        for (int k = 0; k < 100; ++k) sum = sum * 3u + x(int(sum & 3u));
        return sum;
    })");
    const GPUProgram fill = gpu().program("uint value", "uint gpu(int i) { return value; }");
    auto x = gpu().zeros<std::uint32_t>(4);
    auto large = gpu().zeros<std::uint32_t>(16'000);
    auto other = gpu().zeros<std::uint32_t>(4);
    for (std::uint32_t value = 1; value <= 9; ++value) {
        gpu().finish();
        slow.exec_into(large, {{"x", x}});
        fill.exec_into(x, {{"value", value}});
        fill.exec_into(other, {{"value", 0}});
        EXPECT_EQ(value % 3 == 0   ? x.read()
                  : value % 3 == 1 ? x.clone().read()
                                   : x.read_async().get(),
                  std::vector(4, value));
    }
}

TEST(Memory, HasOneEmptyState) {
    std::vector<GPUMemory<float>> empties(2);
    empties[1] = gpu().alloc({1.0F});
    const GPUMemory<float> kept = std::move(empties[1]);
    empties.push_back(kept.clone());
    empties.back().free();
    EXPECT_TRUE(kept);
    EXPECT_TRUE(gpu().zeros<float>(0));
    for (GPUMemory<float>& empty : empties) {
        EXPECT_FALSE(empty);
        EXPECT_EQ(empty.size(), 0U);
        EXPECT_ERROR(empty_handle, "read()", empty.read());
        EXPECT_ERROR(empty_handle, "write()", empty.write({1}));
        EXPECT_ERROR(empty_handle, "clone()", empty.clone());
        EXPECT_ERROR(empty_handle, "reshape()", empty.reshape(0));
        EXPECT_ERROR(empty_handle, "read_async()", empty.read_async());
        EXPECT_ERROR(empty_handle, "gpu()", empty.gpu());
        empty.free();
    }
    EXPECT_ERROR(empty_handle, "Readback", Readback<float>().get());
}

TEST(Memory, RefusesARangeThatIsNotAllThere) {
    auto array = gpu().alloc(counting(5));
    Floats three(3, -1);
    EXPECT_ERROR(out_of_range, "read 3 elements at offset 3 of an array of 5", array.read(three, 3));
    EXPECT_ERROR(out_of_range, "write 3 elements", array.write(three, 3));
    EXPECT_ERROR(out_of_range, "offset", array.write(three, SIZE_MAX - 1));
    EXPECT_EQ(three, Floats(3, -1));
    EXPECT_EQ(array.read(), counting(5));
}

TEST(Memory, ReshapeKeepsTheElements) {
    auto array = gpu().alloc(counting(6));
    array.reshape({2, 3});
    EXPECT_ERROR(shape_mismatch, "{4, 2}", array.reshape({4, 2}));
    EXPECT_EQ(array.clone().shape(), Shape(2, 3));
    EXPECT_EQ(run("float a[][]", "float gpu(int r, int c) { return a(c, r); }", {3, 2}, {{"a", array}}),
              (Floats{1, 4, 2, 5, 3, 6}));
}

TEST(Memory, ACloneAndEarlierRunsDoNotSeeAWrite) {
    auto array = gpu().alloc(counting(5));
    const auto copy = array.clone();
    const auto result =
        gpu().program("float a[]", "float gpu(int i) { return a(i); }").exec(5, {{"a", array}});
    array.write({9, 9}, 1);
    EXPECT_EQ(array.read(), (Floats{1, 9, 9, 4, 5}));
    EXPECT_EQ(copy.read(), counting(5));
    EXPECT_EQ(result.read(), counting(5));
}

TEST(Readback, KeepsTheValuesOfItsMoment) {
    auto array = gpu().alloc(counting(5));
    const Readback<float> first = array.read_async();
    array.write({0}, 2);
    const Readback<float> second = array.read_async();
    gpu().program("", "float gpu(int i) { return 7.0; }").exec_into(array);
    const Readback<float> third = array.read_async();
    array.free();
    const auto reuser = gpu().zeros<float>(5);
    EXPECT_EQ(third.get(), Floats(5, 7));
    EXPECT_EQ(second.get(), (Floats{1, 2, 0, 4, 5}));
    EXPECT_EQ(first.get(), counting(5));
    EXPECT_EQ(first.get(), counting(5));
}

TEST(Readback, BecomesReadyWithoutAnyOtherCall) {
    const Readback<float> read =
        gpu().program("", "float gpu(int i) { return float(i + 1); }").exec(100000).read_async();
    expect_to_become_ready(read);
    EXPECT_EQ(read.get(), counting(100000));
}

}  // namespace
}  // namespace fragpu

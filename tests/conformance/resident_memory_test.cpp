// The host memory that transfers and queued work take, as Linux reports it.
#include <fstream>

#include "conformance/suite.hpp"

namespace fragpu {
namespace {

constexpr std::size_t mebibyte = 1U << 20U;

std::size_t status_bytes(std::string_view field) {
    std::ifstream status("/proc/self/status");
    std::size_t kibibytes = 0;
    for (std::string word; status >> word && word != field;) continue;
    EXPECT_TRUE(status >> kibibytes);
    return kibibytes * 1024;
}

/// How far the process's resident memory rose above where it was.
template <class Work>
std::size_t peak_growth(Work work) {
    std::ofstream("/proc/self/clear_refs") << "5";  // Resets the peak.
    const std::size_t before = status_bytes("VmRSS:");
    work();
    return std::max(status_bytes("VmHWM:"), before) - before;
}

template <class T>
void expect_lean_transfers(std::size_t max_texture_size) {
    const GPU own({.max_texture_size = max_texture_size});
    const std::vector<T> values = counting<T>(200 * mebibyte / sizeof(T) + 1);
    std::vector<T> back(values.size());
    auto array = own.zeros<T>(values.size());
    own.finish();
    EXPECT_LE(own.memory_in_use(), values.size() * sizeof(T) * 115 / 100);
    EXPECT_LE(peak_growth([&] { array.write(values); }), 64 * mebibyte);
    EXPECT_LE(peak_growth([&] { array.read(back); }), 64 * mebibyte);
    EXPECT_TRUE(back == values);
}

TEST(LargestSizes, TakeLittleMoreMemoryThanTheirData) {
    EXPECT_GE(peak_growth([] { EXPECT_EQ(counting(20 * mebibyte)[1], 2); }), 70 * mebibyte);
    expect_lean_transfers<std::int32_t>(16384);
    expect_lean_transfers<std::uint8_t>(2048);
}

TEST(Drivers, QueuedUploadsTakeBoundedMemory) {
    const GPU own;
    const Floats values = counting(mebibyte);
    const GPUProgram add =
        own.program("float x[], float total[]", "float gpu(int i) { return total(i) + x(i); }");
    auto total = own.zeros<float>(8);
    const auto queue = [&](int runs) {
        for (int run = 0; run < runs; ++run) add.exec_into(total, {{"x", values}, {"total", total}});
        own.finish();
    };
    queue(2);
    EXPECT_LE(peak_growth([&] { queue(98); }), 64 * mebibyte);
    EXPECT_EQ(total.read()[7], 800);
}

TEST(Drivers, QueuedPointsTakeBoundedMemory) {
    const GPU own({.engine = Engine::fragment});
    constexpr int size = 5'000'000;
    const auto values = iota(own, size);
    const GPUMemory<std::int32_t> indices = values % 3;
    EXPECT_EQ(scatter(iota(own, 3), iota(own, 3), 3).read(), (Ints{0, 1, 2}));
    EXPECT_LE(peak_growth([&] {
                  EXPECT_EQ(scatter(values, indices, 3).read(), (Ints{size - 2, size - 1, size - 3}));
              }),
              64 * mebibyte);
}

}  // namespace
}  // namespace fragpu

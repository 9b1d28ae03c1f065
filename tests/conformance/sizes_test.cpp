#include <fstream>

#include "conformance/suite.hpp"

namespace fragpu {
namespace {

constexpr std::size_t mebibyte = 1U << 20U;

TEST(Sizes, LayeredAndFlatArraysMixInOneRun) {
    const GPU tiny({.max_texture_size = 8});
    const GPUProgram program = tiny.program("wrap int small[], wrap int large[]",
                                            "int gpu(int i) { return 10000 * small(i) + large(i - 1); }");
    const Args args = {{"small", counting<std::int32_t>(7)}, {"large", counting<std::int32_t>(3001)}};
    for (const int size : {5, 3001, 9000}) {
        const Ints found = program.exec<std::int32_t>(size, args).read();
        for (int i = 0; i < size; ++i)
            ASSERT_EQ(found[static_cast<std::size_t>(i)], 10000 * (i % 7 + 1) + (i + 3000) % 3001 + 1);
    }
}

TEST(Sizes, TheImpossibleIsRefusedAndTheGpuLivesOn) {
    const GPU tiny({.max_texture_size = 64});
    EXPECT_ERROR(limit_exceeded, "texture layers", tiny.zeros<float>(Shape::max_size));
    EXPECT_ERROR(limit_exceeded, "too large", tiny.zeros<float>({1 << 16, 1 << 16}));
    EXPECT_EQ(tiny.memory_in_use(), 0U);
    EXPECT_EQ(tiny.alloc(counting(5)).read(), counting(5));
}

TEST(LargestSizes, TheLongestArrayIsRightOrRefused) {
    const GPU own;
    const GPUProgram fill = own.program("", "uint gpu(int i) { return uint(i) % 251u; }");
    const GPUProgram next = own.program("uint8 a[]", "uint gpu(int i) { return a(i + 1); }");
    try {
        auto array = fill.exec<std::uint8_t>(Shape::max_size);
        next.exec_into(array, {{"a", array}});
        std::array<std::uint8_t, 2> end{};
        array.read(end, Shape::max_size - 2);
        EXPECT_EQ(end, (std::array<std::uint8_t, 2>{(Shape::max_size - 1) % 251, 0}));
        std::cout << "2^31 - 1 elements fit\n";
    } catch (const Error& error) {
        EXPECT_EQ(error.code(), Errc::out_of_memory) << error.what();
    }
    EXPECT_EQ(own.alloc(counting(5)).read(), counting(5));
}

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
    return status_bytes("VmHWM:") - before;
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

}  // namespace
}  // namespace fragpu



#include "conformance/suite.hpp"

namespace fragpu {
namespace {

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
    EXPECT_ERROR(limit_exceeded, "texture layers", tiny.zeros<float>(1 << 27));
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
        EXPECT_EQ(error.code(), in_browser ? Errc::limit_exceeded : Errc::out_of_memory) << error.what();
    }
    EXPECT_EQ(own.alloc(counting(5)).read(), counting(5));
}

}  // namespace
}  // namespace fragpu

// Pointers that have been in memory or in integers, and so must find their objects again.
#include <memory>

#include "clc/runner.hpp"
#include "clc/suite.hpp"

namespace fragpu {
namespace {

TEST(ClcAddresses, APointerThatStraysToAnotherArrayIsAFault) {
    const clc::Kernel kernel = kernel_of(R"(
        kernel void k(global int* a, global int* b, global int* apart, int way, int step) {
            *apart = ((size_t)b - (size_t)a) / sizeof(int);
            global int* kept[] = {a + step, b};
            if (way < 2) *kept[way] = 7;
            if (way == 2) *(global int*)((size_t)a + sizeof(int) * step) = 8;
        })");
    Ints apart;
    const auto run_with = [&](std::int32_t way, std::int32_t step) {
        const auto a = gpu().zeros<std::int32_t>(2), b = gpu().zeros<std::int32_t>(2);
        const auto distance = gpu().zeros<std::int32_t>(1);
        kernel.run(1, {a, b, distance, way, step});
        apart = distance.read();
        return concat(join(a.read()), "; ", join(b.read()));
    };
    EXPECT_EQ(run_with(0, 1), "0, 7; 0, 0");
    EXPECT_EQ(run_with(1, apart[0]), "0, 0; 7, 0");
    EXPECT_EQ(run_with(2, 1), "0, 8; 0, 0");
    EXPECT_ERROR(check_failed, "kernel:5:", run_with(0, apart[0]));
    EXPECT_ERROR(check_failed, "of 'a', which has 2", run_with(2, apart[0]));
}

TEST(ClcAddresses, SoIsOneThatStraysToAnotherPrivateArray) {
    const clc::Kernel kernel = kernel_of(R"(
        kernel void k(global int* out, int first, int strays) {
            int a[2] = {1, 2}, b[2] = {3, 4};
            int* kept[] = {a + (strays ? ((size_t)b - (size_t)a) / sizeof(int) : 2), b};
            *out = kept[first][strays - 1];
        })");
    const auto run_with = [&](std::int32_t strays) {
        const auto out = gpu().zeros<std::int32_t>(1);
        kernel.run(1, {out, 0, strays});
        return out.read();
    };
    EXPECT_EQ(run_with(0), Ints{2});
    EXPECT_ERROR(check_failed, "reads outside the private array", run_with(1));
}

TEST(ClcAddresses, SubBuffersMayTouchAndOverlap) {
    const compiler::clc::SourceFile file{.text = R"(
        kernel void k(global int* a, global int* b, global int* c, global int* in) {
            global int* kept[] = {a + 32, b, c + 1, a};
            global int* again[] = {kept[in[0]] + in[1], 0};
            in[0] = again[in[2]][0];
            in[1] = again[in[2]] - a;
        })"};
    const std::shared_ptr<const compiler::clc::Unit> unit = compiler::clc::build({&file, 1});
    clc::Runner runner(detail::Access::device(gpu()), unit, *unit->kernels[0]);
    const auto whole = gpu().alloc(counting<std::int32_t>(128, 0));
    const auto part = [](const auto& array, std::size_t first, std::size_t count) {
        return clc::Bytes{detail::Access::array(array).state(), 4 * first, 4 * count};
    };
    // `a` and `b` touch. `c` has `count` elements from the start of `a`.
    const auto seen = [&](std::int32_t which, std::int32_t step, std::size_t count) {
        const auto in = gpu().alloc(Ints{which, step, 0});
        runner.run(
            {.arguments = {part(whole, 0, 32), part(whole, 32, 32), part(whole, 0, count), part(in, 0, 3)}});
        return in.read();
    };
    EXPECT_EQ(seen(0, -32, 2), (Ints{0, 0, 0}));
    EXPECT_EQ(seen(1, 31, 2), (Ints{63, 63, 0}));
    EXPECT_EQ(seen(3, 31, 2), (Ints{31, 31, 0}));
    EXPECT_EQ(seen(2, 126, 128), (Ints{127, 127, 0}));
    EXPECT_ERROR(check_failed, "of 'b', which has 32", seen(1, 32, 2));
}

}  // namespace
}  // namespace fragpu

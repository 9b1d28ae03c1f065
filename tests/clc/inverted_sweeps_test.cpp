// The ways in which the inverted plan spares its sweeps some work.
#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "clc/suite.hpp"
#include "conformance/spy.hpp"

namespace fragpu {
namespace {

/// Stores `x + 1` from `first` to before `end` in one large array, and `2 * x` in another.
template <class T>
void expect_ends_to_be_kept(std::string_view type, int first, int end) {
    constexpr std::size_t size = 66'001;
    const WithVariable forced("FRAGPU_PLAN", "inverted");
    const clc::Kernel kernel = kernel_of(
        "kernel void k(global T* a, global T* b, global const T* x, int first, int end) {"
        "    int i = get_global_id(0); if (i >= first && i < end) { a[i] = x[i] + 1; b[i] = 2 * x[i]; } }",
        concat("-DT=", type));
    const std::vector<T> x = counting<T>(size);
    std::vector<T> a(size, 7), b(size, 9);
    const auto a_array = gpu().alloc(a), b_array = gpu().alloc(b), x_array = gpu().alloc(x);
    kernel.run(66'048, 64, {a_array, b_array, x_array, first, end});
    for (auto at = static_cast<std::size_t>(first); at < static_cast<std::size_t>(end); ++at) {
        a[at] = static_cast<T>(x[at] + 1);
        b[at] = static_cast<T>(2 * x[at]);
    }
    EXPECT_TRUE(a_array.read() == a) << type << " from " << first << " to " << end;
    EXPECT_TRUE(b_array.read() == b) << type << " from " << first << " to " << end;
}

TEST(InvertedInterior, LeavesTheEndsOfALargeArrayAsTheyWere) {
    expect_ends_to_be_kept<std::int32_t>("int", 0, 65'998);
    expect_ends_to_be_kept<std::int32_t>("int", 1027, 64'001);
    expect_ends_to_be_kept<std::uint8_t>("uchar", 1, 66'001);
}

TEST(InvertedInterior, IsDrawnApartFromTheEndsOnlyOnAProcessor) {
    const WithVariable forced("FRAGPU_PLAN", "inverted");
    const clc::Kernel kernel =
        kernel_of("kernel void k(global int* a, int n) { int i = get_global_id(0); if (i < n) a[i] = i; }");
    const auto array = gpu().zeros<std::int32_t>(1 << 16);
    const auto launches_for = [&](int n) {
        const LaunchCounter launches(gpu());
        kernel.run(1 << 16, {array, n});
        return launches.calls();
    };
    const bool has_interior =
        gpu().info().software && detail::Access::device(gpu())->engine() == Engine::fragment;
    const int for_all = launches_for(1 << 16);
    EXPECT_EQ(launches_for((1 << 16) - 3), for_all + (has_interior ? 1 : 0));
}

/// What a turn of the kernel below can change once it has its sum.
struct SummedTurn {
    Ints &a, &b;
    std::size_t x, j;
    std::int32_t carried = 0;
    bool goes_on = true;
};

/// Item `x` sums into each place of its row from the diagonal on. `after` ends each turn, as `on_host` does.
void expect_sums(std::string_view after, void (*on_host)(SummedTurn& turn, std::int32_t sum)) {
    constexpr std::size_t n = 19;
    const WithVariable forced("FRAGPU_PLAN", "inverted");
    const clc::Kernel kernel =
        kernel_of(concat("kernel void k(global int* a, global int* b, global const int* in, int n) {"
                         "    int x = get_global_id(0), carried = 0;"
                         "    for (int j = x; j < n; ++j) {"
                         "        a[x * n + j] = carried + b[x * 20 + j];"
                         "        for (int i = 0; i < n; ++i) a[x * n + j] += in[i * n + x] * in[i * n + j];"
                         "        int sum = a[x * n + j];",
                         after, "} }"));
    const Ints in = counting<std::int32_t>(400);
    Ints a(400, -1), b(400, 2);
    const auto a_array = gpu().alloc(a), b_array = gpu().alloc(b);
    kernel.run(n, {a_array, b_array, gpu().alloc(in), static_cast<std::int32_t>(n)});
    for (std::size_t x = 0; x < n; ++x) {
        for (SummedTurn turn{a, b, x, x}; turn.j < n && turn.goes_on; ++turn.j) {
            std::int32_t sum = turn.carried + b[x * 20 + turn.j];
            for (std::size_t i = 0; i < n; ++i) sum += in[i * n + x] * in[i * n + turn.j];
            a[x * n + turn.j] = sum;
            on_host(turn, sum);
        }
    }
    EXPECT_EQ(a_array.read(), a) << after;
    EXPECT_EQ(b_array.read(), b) << after;
}

TEST(InvertedMirror, CopiesASumThatItsTurnHasFinished) {
    expect_sums("a[j * n + x] = sum;",
                [](SummedTurn& turn, std::int32_t sum) { turn.a[turn.j * 19 + turn.x] = sum; });
}

TEST(InvertedMirror, StillHandsASumOnToTheNextTurn) {
    expect_sums("carried = sum % 5;", [](SummedTurn& turn, std::int32_t sum) { turn.carried = sum % 5; });
    expect_sums("b[x * 20 + j + 1] = sum % 5;",
                [](SummedTurn& turn, std::int32_t sum) { turn.b[turn.x * 20 + turn.j + 1] = sum % 5; });
    expect_sums("if (sum % 5 == 0) break;",
                [](SummedTurn& turn, std::int32_t sum) { turn.goes_on = sum % 5 != 0; });
}

}  // namespace
}  // namespace fragpu

// The built-ins of OpenCL C as a driver runs them. tests/compiler/clc has their arithmetic at length.
#include "clc/suite.hpp"
#include "compiler/clc/special_values.hpp"

namespace fragpu {
namespace {

TEST(ClcBuiltinsOnDevice, SpecialValuesSurviveTheDriver) {
    const std::vector<SpecialValue> cases = special_values();
    Floats inputs;
    std::string calls;
    for (std::size_t at = 0; at < cases.size(); ++at) {
        const SpecialValue& each = cases[at];
        for (std::size_t k = 0; k < 3; ++k)
            inputs.push_back(k < each.arguments.size() ? static_cast<float>(each.arguments[k]) : 0);
        const std::array<std::string_view, 3> lists = {
            "x.x", takes_an_int(each.name) ? "x.x, convert_int_sat(x.y)" : "x.x, x.y", "x.x, x.y, x.z"};
        if (at + 1 == cases.size() || cases[at + 1].name != each.name)
            append(calls, "i <= ", at, " ? ", each.name, '(', lists.at(each.arguments.size() - 1), ") : ");
    }
    const auto results = gpu().zeros<float>(cases.size());
    kernel_of(concat(R"(
        kernel void special(global const float* inputs, global float* results) {
            int i = get_global_id(0);
            float3 x = vload3(i, inputs);
            results[i] = )",
                     calls, "0; }"))
        .run(cases.size(), {gpu().alloc(inputs), results});
    const Floats found = results.read();
    for (std::size_t at = 0; at < cases.size(); ++at)
        EXPECT_TRUE(is_same_real(found[at], cases[at].expected))
            << cases[at].name << '(' << join(cases[at].arguments) << ") gave " << found[at];
}

TEST(ClcBuiltinsOnDevice, LongsDivideShiftAndRound) {
    using Longs = std::vector<std::int64_t>;
    const auto results = gpu().zeros<std::int64_t>(10);
    kernel_of(R"(
        kernel void longs(global const long2* pairs, global long* results) {
            long a = pairs[get_global_id(0)].x, b = pairs[get_global_id(0)].y;
            results += 5 * get_global_id(0);
            results[0] = a / b;
            results[1] = a % b;
            results[2] = a >> b;
            results[3] = mul_hi(a, b);
            results[4] = convert_float_rtp(a);
        })")
        .run(2, {gpu().alloc(Longs{-INT64_MAX, 35, 16777217, 3}), results});
    EXPECT_EQ(results.read(), (Longs{-INT64_MAX / 35, -INT64_MAX % 35, -(1 << 28), -18,
                                     INT64_MIN + (INT64_C(1) << 39), 5592405, 2, 2097152, 0, 16777218}));
}

TEST(ClcBuiltinsOnDevice, ALongOfAllOnesStaysSoWhenShifted) {
    using Longs = std::vector<std::int64_t>;
    const auto x = gpu().alloc(Longs{5, -5});
    kernel_of(R"(
        kernel void signs(global long* x) {
            x[get_global_id(0)] = mul_hi(x[get_global_id(0)], 1L) >> 1;
        })")
        .run(2, {x});
    EXPECT_EQ(x.read(), (Longs{0, -1}));
}

TEST(ClcBuiltinsOnDevice, LanesKeepTheirOrderThroughALoop) {
    const auto x = gpu().alloc(counting(16));
    kernel_of("kernel void cubes(global float16* x, float y) { *x = pow(*x, y); }").run(1, {x, 3.0f});
    Floats cubes = counting(16);
    for (float& each : cubes) each *= each * each;
    EXPECT_EQ(x.read(), cubes);
}

TEST(ClcBuiltinsOnDevice, RelaxedPowersTakeNegativeBases) {
    const auto x = gpu().alloc(Floats{-2, 3, -2, 4, 0, 0});
    const auto powers = gpu().zeros<std::int32_t>(3);
    kernel_of(R"(
        kernel void power(global const float2* x, global int* powers) {
            int i = get_global_id(0);
            powers[i] = convert_int_rte(pow(x[i].x, x[i].y));
        })",
              "-cl-fast-relaxed-math")
        .run(3, {x, powers});
    EXPECT_EQ(powers.read(), (Ints{-8, 16, 1}));
}

TEST(ClcBuiltinsOnDevice, AGroupCopiesWithAStrideAndWaits) {
    const auto y = gpu().zeros<std::uint8_t>(14);
    kernel_of(R"(
        kernel void reverse(global const uchar* x, global uchar* y) {
            local uchar tile[7], turned[7];
            event_t done = async_work_group_strided_copy(tile, x + get_group_id(0), 7, 2, 0);
            wait_group_events(1, &done);
            int i = get_local_id(1) * 2 + get_local_id(0);
            for (int k = i; k < 7; k += 4) turned[k] = tile[6 - k];
            barrier(CLK_LOCAL_MEM_FENCE);
            done = async_work_group_copy(y + 7 * get_group_id(0), turned, 7, 0);
            wait_group_events(1, &done);
        })")
        .run({4, 2}, {2, 2}, {gpu().alloc(counting<std::uint8_t>(14)), y});
    EXPECT_EQ(y.read(), (Bytes{13, 11, 9, 7, 5, 3, 1, 14, 12, 10, 8, 6, 4, 2}));
}

TEST(ClcBuiltinsOnDevice, AnAxisCanBeComputedAndPrinted) {
    std::string text;
    const clc::Program program(gpu(), R"(
        kernel void sizes(int last) {
            if (get_global_id(0) + get_global_id(1) != 0) return;
            for (int axis = 0; axis <= last; ++axis) printf("%zu ", get_global_size(axis));
            printf("%s %.2v2hlf %ld\n", "end", (float2)(last, 0.5f), -5000000000 * last);
        })",
                               "", {.print = [&](std::string_view more) { text += more; }});
    program.kernel("sizes").run({3, 2}, {3});
    gpu().finish();
    EXPECT_EQ(text, "3 2 1 1 end 3.00,0.50 -15000000000\n");
}

}  // namespace
}  // namespace fragpu

// What the inverted plan takes, and what it leaves to others.
#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

#include "clc/inverted_table.hpp"
#include "clc/runner.hpp"
#include "core/device.hpp"

namespace fragpu {
namespace {

const clc::WorkSize plane(16, 8), plane_group(4, 2);

using InvertedPlanTakes = testing::TestWithParam<PlanCase>;

TEST_P(InvertedPlanTakes, AndAgreesWithTheGeneralPlan) { inverted_table.expect_agreement(GetParam()); }

const std::vector<PlanCase> inverses = {
    {"GuardedRows", "if (x >= w || y >= h) return; out[y * w + x] = in[x * h + y]; other[y * w + x] += x;",
     plane, plane_group},
    {"InnerCells",
     "if (x > 0 && y > 0 && x < w - 1 && y < h - 1) { int at = y * w + x;"
     "out[at] = in[at - w] + in[x > 1 ? at - 2 : at] + in[min(y + 2, h - 1) * w + x]; }",
     plane, plane_group},
    {"VolumeBackwards", "if (x < 5) out[900 - ((x * 4 + z) * h + y)] = x + 10 * y + 100 * z;",
     clc::WorkSize(8, 6, 4), clc::WorkSize(4, 2, 2)},
    {"GroupsAndLocalIds",
     "size_t i = get_group_id(0) * get_local_size(0) + get_local_id(0); if (i < w * h) out[i + 3] = "
     "get_local_id(0);"
     "if (get_local_id(0) == 2) other[get_group_id(0)] = i;"},
    {"SplitIds",
     "if (x < w * h) { int row = x / w, col = x % w; out[col * h + row] = in[row * w + col] + row; }"},
    {"GapsAndPlanes",
     "out[3 * x] = 1; if (in[x] & 1) out[3 * x + 2] = x; other[x] = 2; other[x + 20 * w] = other[x] + x;"},
    {"VectorsAndDoubles",
     "((global uint4*)out)[x + 1] += ((global const uint4*)in)[x].wzyx; ((global double*)other)[95 - x] = "
     "in[x] * 0.5;"},
    {"BytesAndShorts",
     "global uchar* bytes = (global uchar*)out; if (x < w * h) bytes[x + 1] += ((global const uchar*)in)[x + "
     "2];"
     "((global short*)other)[3 * x] = -x;"},
    {"OwnStoresOfOtherSizes",
     "if (in[x] < 500) out[x] = 0x01020304; ((global uchar*)out)[4 * x + 1] += 7; other[x] = out[x];"},
    {"GridStride",
     "for (long i = get_global_id(0); i < 70L * w; i += get_global_size(0)) out[i] += in[i] + i + x;"},
    {"GridStrideInAPlane",
     "for (int v = y; v < 3 * h; v += get_global_size(1)) for (int u = x; u < 3 * w; u += get_global_size(0))"
     "out[v * 3 * w + u] = x + 100 * y;",
     plane, plane_group},
    {"RowLoopWithAPointer",
     "if (x >= h) return; uint sum = 0; for (int j = 0; j < w; ++j) sum += in[x * w + j];"
     "global uint* p = out + x * w; for (uint j = w; j > 0; --j) *p++ = sum + j;"},
    {"PointersThroughNestedLoops",
     "if (x >= 9) return; global uint* to = out + x * w * h; global const uint* from = in + x; int j = 0;"
     "for (; j < h; ++j) for (int i = 0; i < w; ++i) *to++ = *from++ + j; other[x] = j + *from;"},
    {"PointerThatTheDataMoves",
     "uint sum = 0; for (global const uint* p = in + x; p < in + 999; p += 1 + *p) sum += *p; out[x] = sum;"},
    {"ProductInPlace",
     "if (x < h) for (int k = 0; k < h; ++k) for (int j = 0; j < w; ++j) out[x * w + j] += in[x * h + k] * "
     "in[k * w + j];"},
    {"AccumulatedStore",
     "out[x] = 0; for (int k = 0; k < min(w, x + 1); ++k) out[x] = 3 * out[x] + in[x - k];"},
    {"ShortLoopWithASum", "uint sum = 0; for (int j = 0; j < 5; ++j) out[5 * x + j] = sum += in[x + j];"},
    {"Swap",
     "if (x < w * h / 2) { uint kept = out[x]; out[x] = out[w * h - 1 - x]; out[w * h - 1 - x] = kept; }"},
    {"LoopsThatEndOnEquality",
     "for (global uint *p = out + x * h, *end = p + h; p != end; ++p) *p += x;"
     "if (x < w) for (int j = x; j != w; ++j) other[x * w + j] = in[j] + x;"},
    {"DoLoops",
     "int i = x; do { out[i] += i; i += get_global_size(0); } while (i < 70 * w);"
     "int j = 0; do other[x * h + j] = j; while (++j < x % h);"},
    {"Breaks",
     "for (int j = 0; j < h; ++j) { if (j == x) break; out[x * h + j] = 1; }"
     "for (int j = 0; j < h; ++j) { if (in[x + j] < 99) break; other[x * h + j] = 1; }"},
    {"Triangles",
     "if (x >= w) return; for (int j = x; j >= 0; --j) other[j * w + x] = in[j] + x;"
     "for (int j = x + 1; j < w; ++j) { uint kept = out[x * w + j]; out[x * w + j] = out[j * w + x];"
     "out[j * w + x] = kept; }"},
    {"RunningSum",
     "uint sum = 0; for (int j = 0; j < h; ++j) { out[x * h + j] += sum; sum = out[x * h + j]; }"},
    {"Recurrences",
     "for (int j = 1; j < h; ++j) { if (in[x + j] & 3) out[x * h + j] += out[x * h + j - 1] * other[x * h + "
     "j - 1];"
     "other[x * h + j] -= 3 * other[x * h + j - 1] + out[x * h + j]; }"},
    {"RecurrenceUpAColumn",
     "uint sum = 0; if (x < w) { for (int j = h; j-- > 0;) sum += out[j * w + x] ^= out[(j + 1) * w + x] >> "
     "1;"
     "other[x] = sum; }"},
    {"LongLoopsThatReadAhead",
     "if (x == 0) for (int j = 0; j < 70 * w; ++j) out[j] += out[j + 3];"
     "if (x == 1) for (int j = 70 * w; j > 0; --j) other[j] = other[j - 1];"},
    {"RowAndColumnThatShareTheDiagonal",
     "if (x < w) for (int j = x; j < w; ++j) { out[x * w + j] = j;"
     "for (int k = 0; k < h; ++k) out[x * w + j] += in[k * w + x] * in[k * w + j];"
     "out[j * w + x] = out[x * w + j] + 1; }"},
    {"SumInMemoryThatALaterLoopUses",
     "if (x >= w) return; if (x != 3) other[x] = 0; for (int i = 0; i < h; ++i) other[x] += out[i * w + x];"
     "for (int i = 0; i < h; ++i) out[i * w + x] -= in[i] * other[x];"},
    {"ValuesThatOutliveTheirLoop",
     "int j = 0; for (; j < min(x, h); ++j) out[x * h + j] = other[x]++; other[x] += j;"},
    {"LaterStoresWin",
     "if (x >= w) return; for (int j = 0; j < w; ++j) out[x * w + j] = 0; out[x * w + x] = 1;"},
    {"RowThatIsStoredAndThenScaled",
     "uint sum = 1; for (int j = 0; j < h; ++j) { if (in[x + j] & 3) out[x * h + j] = in[x + j] * 50;"
     "sum += out[x * h + j] % 9; } for (int j = 0; j < h; ++j) other[x * h + j] = out[x * h + j] /= sum;"},
    {"ClampedWindow",
     "if (x >= w || y >= h) return; uint sum = 0; int top = y - 2; if (top < 0) top = 0;"
     "for (int v = top; v <= min(y + 2, h - 1); ++v) for (int u = min(x + 3, w - 1); u >= max(x - 3, 0); --u)"
     "sum = 3 * sum + in[v * w + u] * u; out[y * w + x] = sum;",
     plane, plane_group},
    {"RowsOfAnyLength",
     "uint sum = 0; for (int at = in[x] / 5; at < in[x + 1] / 5; ++at)"
     "sum += ((global const uint4*)in)[at + 1].z * other[in[at]]; out[x] = sum;"},
    {"GatherInALoopOfAnyLength",
     "uint sum = 0; for (uint at = x; at < 1000; at += 1 + in[at]) sum += other[in[at]]; out[x] = sum;"},
    {"ReadBeyond", "if (x < 90) out[x] = other[x == 41 ? in[x] + 1003 : x];", 96, 8,
     "work-item 41 of 'k' reads element"},
    {"ReadBefore", "if (x < w) ((global uchar*)out)[y * w + x] = in[x == 3 && y == 5 ? -2 : x];", plane,
     plane_group, "work-item (3, 5) of 'k' reads element -2 of 'in'"},
    {"ReadFarOutside", "out[x] = in[x == 7 ? 1 << 30 : x];", 96, 8, "reads far outside 'in'"},
    {"PrivateIndex", "uint own[4] = {x, 2, 3, 4}; out[x] = own[x == 9 ? 4 : x & 3];", 96, 8, "work-item 9"},
};

INSTANTIATE_TEST_SUITE_P(Kernels, InvertedPlanTakes, testing::ValuesIn(inverses), name_of_case);

TEST(InvertedPlan, DeclinesWhatItCannotShowToBeRight) {
    for (const auto& [body, reason] : std::vector<std::pair<const char*, const char*>>{
             {"barrier(CLK_GLOBAL_MEM_FENCE); out[x] = 1;", "it has a barrier (line 3)"},
             {"atomic_inc(out + x);", "atomic"},
             {"out[in[x] % 8] = 1;", "not affine"},
             {"out[x * x % 1000] = 1;", "not affine"},
             {"out[x / 2] = 1;", "in one place"},
             {"out[x + 908] = 1;", "outside its buffer"},
             {"out[x - 1] = 1;", "outside its buffer"},
             {"out[x + ((long)w << 32)] = 1;", "outside its buffer"},
             {"*(global uint*)((global char*)out + 4 * x + w) = 1;", "misaligned"},
             {"global char* p = (global char*)in; while (*(global uint*)p < 900) p += 2; out[x] = 1;",
              "misaligned"},
             {"uint sum = 0; if (x == 0) for (int j = 0; j < 70 * w; ++j) out[j] = sum += in[j];",
              "depend on earlier ones"},
             {"for (int j = 0; j != h; j += 2) out[x * h + j] = 1;", "outside its buffer"},
             {"for (int j = 2; j < h; ++j) out[x * h + j] += out[x * h + j - 2];", "stored elsewhere"},
             {"if (x == 0) for (int j = 1; j < 70 * w; ++j) out[j] += out[j - 1];", "depend on earlier ones"},
             {"uint sum = 0; for (int k = 0; k < w; ++k) for (int j = 0; j < h; ++j) sum += out[x * h + j] "
              "+= sum;",
              "through memory"},
             {"out[x] = 1; other[x] = out[in[x]];", "stored elsewhere"},
             {"for (int j = 0; j < h; ++j) out[x * h + j] = out[x * h + h - 1 - j] = j;", "may overlap"},
             {"if (other[in[x]] > 0 && x < w) out[x] = 1;", "stores nothing may fail"},
         }) {
        inverted_table.expect_refusal(failing("", body, reason));
    }
}

template <class T>
void expect_bytes_to_be_seen(const clc::Kernel& kernel, const MixedWords& before, const MixedWords& after) {
    std::vector<T> values(before.size() * sizeof before[0] / sizeof(T));
    std::memcpy(static_cast<void*>(values.data()), before.data(), values.size() * sizeof(T));
    const GPUMemory<T> array = gpu().alloc(values);
    kernel.run(6, {array, array, 5});
    MixedWords found(before.size());
    std::memcpy(found.data(), array.read().data(), values.size() * sizeof(T));
    EXPECT_EQ(found, after) << to_string(element_traits<T>::type);
}

TEST(InvertedPlan, SeesAnArrayOfAnyTypeAsItsBytesUnderTwoNames) {
    const WithVariable forced("FRAGPU_PLAN", "inverted");
    const clc::Kernel kernel = kernel_of(R"(kernel void k(global void* a, global void* b, int n) {
        const int i = get_global_id(0);
        if (i >= n) return;
        ((global uint2*)a)[i] += 0x101;
        ((global uchar*)b)[8 * i + 4] = ((global uchar*)b)[8 * i + 1];
    })");
    const MixedWords before = mixed_words(12, 4);
    MixedWords after = before;
    for (std::size_t at = 0; at < 10; at += 2) {
        after[at] += 0x101;
        after[at + 1] = ((after[at + 1] + 0x101) & ~0xFFU) | (after[at] >> 8U & 0xFFU);
    }
    expect_bytes_to_be_seen<float>(kernel, before, after);
    expect_bytes_to_be_seen<std::int32_t>(kernel, before, after);
    expect_bytes_to_be_seen<double>(kernel, before, after);
    expect_bytes_to_be_seen<Half>(kernel, before, after);
    expect_bytes_to_be_seen<Rgba8>(kernel, before, after);
}

TEST(InvertedPlan, ChangesOnlyAPartOfALargeArrayAndNotWhatHoldsIt) {
    const WithVariable forced("FRAGPU_PLAN", "inverted");
    const clc::Kernel kernel = kernel_of(
        "kernel void k(global int* a, int first) {"
        "    a[first + get_global_id(0)] += a[0]; }");
    Ints expected = counting<std::int32_t>(70'001);
    const auto array = gpu().alloc(expected);
    const auto held = array + 0;
    for (const int first : {1, 16'000, 69'001}) {
        kernel.run(1000, {array, first});
        for (std::size_t at = 0; at < 1000; ++at) ++expected[static_cast<std::size_t>(first) + at];
    }
    EXPECT_TRUE(array.read() == expected);
    EXPECT_TRUE(held.read() == counting<std::int32_t>(70'001));
}

TEST(InvertedPlan, FollowsEachLaunchsSizes) {
    const WithVariable forced("FRAGPU_PLAN", "inverted");
    const clc::Kernel kernel = kernel_of(R"(kernel void k(global int* out, int w, int h, int salt) {
        const int x = get_group_id(0) * get_local_size(0) + get_local_id(0), y = get_global_id(1);
        if (x < w && y < h) out[y * w + x] = salt + 100 * y + x;
    })");
    for (const auto& [w, h, salt] : {std::array{7, 5, 1}, {7, 5, 2}, {12, 3, 3}, {9, 8, 4}, {1, 6, 5}}) {
        Ints expected;
        for (int at = 0; at < w * h; ++at) expected.push_back(salt + 100 * (at / w) + at % w);
        const auto out = gpu().zeros<std::int32_t>(expected.size());
        kernel.run({16, 8}, {4, 4}, {out, w, h, salt});
        EXPECT_EQ(out.read(), expected) << w << " by " << h;
    }
}

TEST(InvertedPlan, DoesNotStartWorkThatIsCancelled) {
    const compiler::clc::SourceFile file{"kernel", "kernel void k(global int* a) { *a = 1; }"};
    const std::shared_ptr<const compiler::clc::Unit> unit = compiler::clc::build({&file, 1});
    clc::Runner runner(detail::Access::device(gpu()), unit, *unit->kernels[0]);
    auto array = gpu().alloc(Ints{5});
    const std::atomic<bool> is_cancelled = true;
    const clc::Launch launch{.arguments = {clc::Bytes{detail::Access::array(array).state(), 0, 4}},
                             .is_cancelled = &is_cancelled};
    EXPECT_ERROR(no_context, "cancelled", runner.run(launch));
    EXPECT_EQ(array.read(), Ints{5});
}

TEST(InvertedPlan, LeavesAShaderThatTheDriverRefusesToTheGeneralPlan) {
    const clc::Kernel kernel = kernel_of("kernel void k(global int* a) { a[get_global_id(0)] *= 1234; }");
    const auto array = gpu().alloc(Ints{1, 2});
    {
        const WithVariable forced("FRAGPU_PLAN", "inverted");
        auto& link = detail::Access::device(gpu())->driver().gl.LinkProgram;
        const auto real = std::exchange(link, [](GLuint /*program*/) {});
        EXPECT_ERROR(unsupported, "the driver refused its shader", kernel.run(2, {array}));
        link = real;
    }
    kernel.run(2, {array});
    EXPECT_EQ(array.read(), (Ints{1234, 2468}));
}

TEST(InvertedPlan, LeavesAnArrayThatHasNoRoomForACopyToTheGeneralPlan) {
    constexpr std::size_t size = 1U << 20U;
    const GPU limited({.memory_limit = size * sizeof(std::int32_t) * 7 / 4});
    const auto array = limited.zeros<std::int32_t>(size);
    const clc::Program program(limited,
                               "kernel void k(global int* a) { a[get_global_id(0) * 1048575] += 3; }");
    program.kernel("k").run(2, {array});
    Ints expected(size);
    expected.front() = expected.back() = 3;
    EXPECT_TRUE(array.read() == expected);
}

}  // namespace
}  // namespace fragpu

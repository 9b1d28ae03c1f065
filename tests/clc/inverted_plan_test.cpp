#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "clc/runner.hpp"
#include "clc/suite.hpp"
#include "conformance/spy.hpp"
#include "core/device.hpp"

namespace fragpu {
namespace {

using InvertedWords = std::vector<std::uint32_t>;

/// The body of a kernel that has the arrays `out`, `other` and `in`, the sizes `w` and `h`, and the ids `x`,
/// `y` and `z`. The arrays have 1,003 words, and those of `in` are below 1,000.
struct Inverse {
    const char* name;
    const char* body;
    clc::WorkSize global = 96;
    clc::WorkSize local = 8;
    const char* words = "";  ///< Of the error, if there is one.
};

const clc::WorkSize plane(16, 8), plane_group(4, 2);

clc::Kernel inverse_kernel(std::string_view body) {
    return kernel_of(
        concat("kernel void k(global uint* out, global uint* other, global const uint* in, int w, int h) {\n"
               "const int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);\n",
               body, "\n}"));
}

InvertedWords mixed_words(std::size_t count, std::uint32_t seed, std::uint32_t limit = UINT32_MAX) {
    InvertedWords words(count);
    for (std::uint32_t& word : words) word = ((seed = seed * 1664525 + 1013904223) >> 3U) % limit;
    return words;
}

/// Both arrays that it may write, or else its error.
std::string outcome_of(const clc::Kernel& kernel, const Inverse& launch, const char* plan) try {
    const WithVariable forced("FRAGPU_PLAN", plan);
    const auto out = gpu().alloc(mixed_words(1003, 1));
    const auto other = gpu().alloc(mixed_words(1003, 2));
    kernel.run(launch.global, launch.local, {out, other, gpu().alloc(mixed_words(1003, 3, 1000)), 13, 7});
    return concat(join(out.read()), " and ", join(other.read()));
} catch (const Error& error) {
    return concat(to_string(error.code()), ": ", error.what());
}

std::string inverse_name(const testing::TestParamInfo<Inverse>& info) { return info.param.name; }

using InvertedPlanTakes = testing::TestWithParam<Inverse>;

TEST_P(InvertedPlanTakes, AndAgreesWithTheGeneralPlan) {
    const clc::Kernel kernel = inverse_kernel(GetParam().body);
    const std::string found = outcome_of(kernel, GetParam(), "inverted");
    EXPECT_EQ(found, outcome_of(kernel, GetParam(), "general"));
    EXPECT_EQ(found.find("error") == std::string::npos, *GetParam().words == 0) << found;
    EXPECT_NE(found.find(GetParam().words), std::string::npos) << found;
}

const std::vector<Inverse> inverses = {
    {"GuardedRows", "if (x >= w || y >= h) return; out[y * w + x] = in[x * h + y]; other[y * w + x] += x;",
     plane, plane_group},
    {"InnerCells",
     "if (x > 0 && y > 0 && x < w - 1 && y < h - 1) { int at = y * w + x;"
     "out[at] = in[at - w] + in[x > 1 ? at - 2 : at] + in[min(y + 2, h - 1) * w + x]; }",
     plane, plane_group},
    {"VolumeBackwards",
     "if (x < 5) out[900 - ((x * 4 + z) * h + y)] = x + 10 * y + 100 * z;",
     {8, 6, 4},
     {4, 2, 2}},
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

INSTANTIATE_TEST_SUITE_P(Kernels, InvertedPlanTakes, testing::ValuesIn(inverses), inverse_name);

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
        const std::string found = outcome_of(inverse_kernel(body), {"", body}, "inverted");
        EXPECT_NE(found.find(reason), std::string::npos) << body << '\n' << found;
    }
}

template <class T>
void expect_bytes_to_be_seen(const clc::Kernel& kernel, const InvertedWords& before,
                             const InvertedWords& after) {
    std::vector<T> values(before.size() * sizeof before[0] / sizeof(T));
    std::memcpy(static_cast<void*>(values.data()), before.data(), values.size() * sizeof(T));
    const GPUMemory<T> array = gpu().alloc(values);
    kernel.run(6, {array, array, 5});
    InvertedWords found(before.size());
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
    const InvertedWords before = mixed_words(12, 4);
    InvertedWords after = before;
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

/// Launches `body` for some values of k, on two matrices with rows of n words, and gives both or else the
/// error.
std::string outcome_of_steps(const char* plan, std::string_view body, int n, const std::vector<int>& steps,
                             const std::function<clc::WorkSize(int k)>& range) try {
    const WithVariable forced("FRAGPU_PLAN", plan);
    const clc::Kernel kernel =
        kernel_of(concat("kernel void step(global uint* a, global uint* b, int k, int n) {"
                         "const int x = get_global_id(0), y = get_global_id(1);",
                         body, '}'));
    const auto a = gpu().alloc(mixed_words(300 * static_cast<std::size_t>(n), 1));
    const auto b = gpu().alloc(mixed_words(300 * static_cast<std::size_t>(n), 2));
    for (const int k : steps) kernel.run(range(k), {a, b, k, n});
    std::uint64_t hash = 0;
    for (const InvertedWords& words : {a.read(), b.read()}) {
        for (const std::uint32_t word : words) hash = (hash ^ word) * 1099511628211U;
    }
    return concat(hash);
} catch (const Error& error) {
    return concat("error: ", error.what());
}

void expect_steps_to_agree(std::string_view body, int n, const std::vector<int>& steps,
                           const std::function<clc::WorkSize(int k)>& range) {
    const std::string found = outcome_of_steps("inverted", body, n, steps, range);
    EXPECT_EQ(found, outcome_of_steps("general", body, n, steps, range)) << body;
    EXPECT_FALSE(found.starts_with("error")) << found;
}

TEST(InvertedSteps, FollowARowToEitherEndOfItsArray) {
    const auto row = [](int /*k*/) { return clc::WorkSize(256); };
    expect_steps_to_agree("if (x + k < n + 50) a[k * n + x + k - 50] += a[(k - 1) * n + x];", 252,
                          {294, 295, 296, 297, 298, 299, 296}, row);
    expect_steps_to_agree("if (x < n) a[k * n + x] += a[(k + 1) * n + x] * k;", 251,
                          {18, 15, 12, 9, 6, 3, 0, 10}, row);
}

TEST(InvertedSteps, LeaveOutTheItemsThatAShrinkingRangeLacks) {
    expect_steps_to_agree(
        "const int i = y + k + 1, j = x + k + 1;"
        "if (i < n && j < n) a[i * n + j] -= a[i * n + k] * a[k * n + j];",
        23, {0, 1, 2, 3, 4, 5, 6}, [](int k) {
            return clc::WorkSize(static_cast<std::size_t>(24 - 2 * k), static_cast<std::size_t>(20 - k));
        });
}

TEST(InvertedSteps, StoreAColumnAndAnElementOfADiagonal) {
    expect_steps_to_agree("a[x * n + k] += x + k; if (x == 7) b[k * n + k] += k;", 250, {0, 1, 2, 3, 4, 5},
                          [](int /*k*/) { return clc::WorkSize(300); });
}

TEST(InvertedSteps, ReadBackARowThatALoopHasSummed) {
    expect_steps_to_agree(
        "const int j = x + k + 1; if (j >= n) return;"
        "for (int i = 0; i < 20; ++i) b[k * n + j] += a[i * n + k] * a[i * n + j];"
        "for (int i = 0; i < 20; ++i) a[i * n + j] -= a[i * n + k] * b[k * n + j];",
        40, {0, 1, 2, 3}, [](int /*k*/) { return clc::WorkSize(64); });
}

TEST(InvertedSteps, StopAtTheFirstThatLeavesItsBuffer) {
    const auto outcome = [](const char* plan) {
        return outcome_of_steps(plan, "b[x] = a[k * n + x];", 8, {293, 294, 295, 296, 297, 298, 299, 300},
                                [](int /*k*/) { return clc::WorkSize(1); });
    };
    EXPECT_NE(outcome("inverted").find("reads element 2400 of 'a'"), std::string::npos);
}

TEST(InvertedSteps, CreateNothingOnceTheyAreUnderWay) {
    const WithVariable forced("FRAGPU_PLAN", "inverted");
    const clc::Kernel kernel = kernel_of(
        "kernel void step(global int* a, int k, int n) {"
        "    a[k * n + get_global_id(0)] += a[(k - 1) * n + k]; }");
    const auto array = gpu().alloc(Ints(256 * 300, 1));
    for (int k = 1; k < 5; ++k) kernel.run(256, {array, k, 256});
    const Spy<&gl::Functions::CreateProgram> programs(gpu());
    const Spy<&gl::Functions::GenTextures> textures(gpu());
    for (int k = 5; k < 100; ++k) kernel.run(256, {array, k, 256});
    EXPECT_EQ(programs.calls() + textures.calls(), 0);
    EXPECT_EQ(array.read()[99 * 256 + 17], 100);
}

/// Each item steps a state as often as `turns` says. The host can bound a `ushort`, but not a `uint`.
template <class Count>
void expect_turns_to_be_taken(const char* plan, const std::vector<Count>& turns,
                              std::string_view step = "--left") {
    const WithVariable forced("FRAGPU_PLAN", plan);
    const clc::Kernel kernel =
        kernel_of(R"(kernel void k(global uint* states, global const COUNT* turns) {
        uint state = states[get_global_id(0)];
        for (int left = turns[get_global_id(0)]; left > 0; STEP) state = state * 3 + 1;
        states[get_global_id(0)] = state;
    })",
                  concat("-D COUNT=", sizeof(Count) == 2 ? "ushort" : "uint", " -D STEP=", step));
    InvertedWords states = mixed_words(turns.size(), 5);
    const auto array = gpu().alloc(states);
    for (std::size_t at = 0; at < turns.size(); ++at) {
        for (Count turn = 0; turn < turns[at]; ++turn) states[at] = states[at] * 3 + 1;
    }
    kernel.run(turns.size(), {array, gpu().alloc(turns)});
    EXPECT_EQ(array.read(), states);
    EXPECT_NO_THROW(gpu().finish());
}

TEST(InvertedPlan, KeepsALoopThatOnlyItsSecondAttemptFinishes) {
    expect_turns_to_be_taken<std::uint16_t>("inverted", {40'000, 40'001, 40'002, 40'003});
}

TEST(InvertedPlan, LeavesALoopThatTheDriverCutsToTheGeneralPlan) {
    expect_turns_to_be_taken<std::uint16_t>("automatic", {2, 65'535});
    expect_turns_to_be_taken<std::uint32_t>("automatic", {40'000, 40'001});
}

TEST(InvertedPlan, LeavesALoopThatSpendsItsFuelToTheGeneralPlan) {
    const std::uint32_t many = gpu().info().software ? 55'000 : 1'100'000;
    // The first is paid for in advance, and the second turn by turn.
    for (const char* step : {"--left", "left=min(left,left-1)"}) {
        expect_turns_to_be_taken<std::uint32_t>("inverted", {0, 1000}, step);
        EXPECT_ERROR(unsupported, "too long",
                     expect_turns_to_be_taken<std::uint32_t>("inverted", {2, many}, step));
        expect_turns_to_be_taken<std::uint32_t>("automatic", {2, many}, step);
    }
}

TEST(InvertedPlan, GivesUpOnEndlessAndVeryLongLoopsWithItsArraysUntouched) {
    const WithVariable forced("FRAGPU_PLAN", "inverted");
    const auto out = gpu().alloc(InvertedWords{7, 8});
    for (const char* body :
         {"uint s = 1; while (s != in[0]) s = s * 3 + 2; out[x] = s;",
          "uint s = x; for (int j = 0; j < w; ++j) for (int i = 0; i < h; ++i) s = s * s + 1; out[x] = s;"}) {
        EXPECT_ERROR(
            unsupported, "too long",
            inverse_kernel(body).run(2, {out, out, gpu().zeros<std::uint32_t>(1), 1 << 20, 1 << 20}));
    }
    EXPECT_EQ(out.read(), (InvertedWords{7, 8}));
    EXPECT_NO_THROW(gpu().finish());
}

TEST(InvertedPlan, LeavesAFaultInALoopOfAnyLengthToTheGeneralPlan) {
    const Inverse search{"", "int at = x; while (x == 0 && in[at] != 1000) ++at; out[x] = at;"};
    const std::string found = outcome_of(inverse_kernel(search.body), search, "automatic");
    EXPECT_NE(found.find("work-item 0 of 'k' reads element 1003 of 'in'"), std::string::npos) << found;
    EXPECT_NO_THROW(gpu().finish());
}

TEST(InvertedPlan, HeedsAPassWhoseResultIsReplaced) {
    const Inverse twice{
        "",
        "for (int j = 0; j < 17; ++j) { uint sum = 0;"
        "for (uint at = 0; x == 0 && at < in[0] + 1004; ++at) sum += in[at]; out[17 * x + j] = sum; }"
        "for (int j = 0; j < 17; ++j) out[17 * x + 16 - j] = j;",
        59, 1};
    const std::string found = outcome_of(inverse_kernel(twice.body), twice, "inverted");
    EXPECT_NE(found.find("a work-item failed"), std::string::npos) << found;
    EXPECT_NO_THROW(gpu().finish());
}

/// Each of two items adds up some `terms`. On a driver that may cut loops short every launch waits, so this
/// GPU is told that it does not.
class InvertedSums : public testing::Test {
protected:
    static GPU without_loop_budget() {
        const WithVariable unguarded("FRAGPU_WORKAROUNDS", "-loop_budget");
        return GPU();
    }

    /// Returns whether the host read anything back, as it does to wait.
    bool launch(int factor = 1, float share = 1) {
        const Spy<&gl::Functions::ReadPixels> reads(own);
        kernel.run(2, {sums, ends, terms, factor, share});
        return reads.calls() > 0;
    }

    GPU own = without_loop_budget();
    clc::Program program{own, R"(
        kernel void sum(global int* sums, global const int* ends, global const int* terms, int factor, float share) {
            int sum = 0;
            for (int at = 0; at < ends[get_global_id(0)] + (int)share - 1; ++at) sum += terms[at];
            sums[get_global_id(0)] = factor * sum;
        }
        kernel void set(global int* ends) { ends[1] = 4; }
        kernel void add(global int* ends) { atomic_inc(ends + 1); })"};
    clc::Kernel kernel = program.kernel("sum");
    GPUMemory<std::int32_t> sums = own.zeros<std::int32_t>(2);
    GPUMemory<std::int32_t> ends = own.alloc(Ints{2, 3});
    GPUMemory<std::int32_t> terms = own.alloc(Ints{1, 2, 4});
};

TEST_F(InvertedSums, DoNotWaitWhileWhatDecidesTheirLoopsStaysTheSame) {
    const WithVariable forced("FRAGPU_PLAN", "inverted");
    EXPECT_TRUE(launch());
    EXPECT_EQ(sums.read(), (Ints{3, 7}));
    terms.write(Ints{10, 20, 40});
    EXPECT_FALSE(launch(2));
    EXPECT_EQ(sums.read(), (Ints{60, 140}));
    EXPECT_TRUE(launch(1, 0));
    EXPECT_EQ(sums.read(), (Ints{10, 30}));
    EXPECT_FALSE(launch());
    for (int twice = 0; twice < 2; ++twice) EXPECT_ERROR(unsupported, "a work-item failed", launch(1, 2));
    EXPECT_EQ(sums.read(), (Ints{30, 70}));
}

TEST_F(InvertedSums, WaitAgainAfterAnyChangeToAnArrayThatDecidesTheirLoops) {
    const std::vector<std::function<void()>> changes = {
        [&] {
            ends = own.alloc(Ints{2, 4});
        },
        [&] {
            ends.write(Ints{2, 4});
        },
        [&] { ends.write(Ints{4}, 1); },
        [&] { own.program("", "int gpu(int i) { return 4; }").exec_into(ends); },
        [&] { assign_slice(ends, 4, 1); },
        [&] { program.kernel("set").run(1, {ends}); },
        [&] { program.kernel("add").run(1, {ends}); },
    };
    for (const auto& change : changes) {
        ends.write(Ints{2, 3});
        EXPECT_TRUE(launch());
        EXPECT_FALSE(launch());
        change();
        const WithVariable forced("FRAGPU_PLAN", "inverted");
        EXPECT_ERROR(unsupported, "a work-item failed", launch());
        EXPECT_EQ(sums.read(), (Ints{3, 7}));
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

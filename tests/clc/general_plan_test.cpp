// The plan that runs any kernel, forced even where another could.
#include <cmath>
#include <cstring>

#include "clc/suite.hpp"

namespace fragpu {
namespace {

class GeneralPlan : public testing::Test {
protected:
    using Words = std::vector<std::uint32_t>;

    /// Runs `body` with `global uint* a`, and `i` as the global id. Returns what `a` then holds.
    static Words after(std::string_view body, const Words& before, std::size_t items, std::size_t group = 1) {
        const auto a = gpu().alloc(before);
        kernel_of(concat("kernel void k(global uint* a) {\nconst uint i = get_global_id(0);\n", body, "\n}"))
            .run(items, group, {a});
        return a.read();
    }

    template <class Make>
    static Words words(std::size_t count, Make make) {
        Words made(count);
        for (std::uint32_t at = 0; at < count; ++at) made[at] = make(at);
        return made;
    }

    template <class T>
    static Bytes bytes_of(const std::vector<T>& values) {
        Bytes bytes(values.size() * sizeof(T));
        std::memcpy(bytes.data(), values.data(), bytes.size());
        return bytes;
    }

    /// Every size of access, to an array of such elements, with bits that no float operation would keep.
    template <class T>
    static void expect_a_buffer_of_bytes(const clc::Kernel& kernel) {
        const Words source =
            words(8, [](std::uint32_t at) { return at % 2 ? 0xFF800001 + at : 0x8070 + at; });
        std::vector<T> elements(32 / sizeof(T));
        std::memcpy(static_cast<void*>(elements.data()), source.data(), 32);
        const auto array = gpu().alloc(elements);
        const auto out = gpu().alloc(Words(24));
        kernel.run(8, 8, {array, out});
        Bytes expected = bytes_of(source);
        const Words read = out.read();
        for (std::size_t at = 0; at < 8; ++at) {
            EXPECT_EQ(read[at], source[at]);
            EXPECT_EQ(read[8 + at], source[at] >> 16 * (at % 2) & 0xFFFF);
            EXPECT_EQ(read[16 + at], expected[3 * at]);
        }
        for (std::uint8_t at = 0; at < 8; ++at) expected[9 + at] = at;
        EXPECT_EQ(bytes_of(array.read()), expected);
    }

private:
    WithVariable plan_{"FRAGPU_PLAN", "general"};
};

using LargestGeneralPlan = GeneralPlan;

TEST_F(GeneralPlan, AnArrayOfAnyTypeIsItsBytes) {
    const clc::Kernel kernel = kernel_of(R"(kernel void k(global void* a, global uint* out) {
        const uint i = get_global_id(0);
        out[i] = ((global uint*)a)[i];
        out[8 + i] = ((global ushort*)a)[2 * i + i % 2];
        out[16 + i] = ((global uchar*)a)[3 * i];
        barrier(CLK_GLOBAL_MEM_FENCE);
        ((global uchar*)a)[9 + i] = i;
    })");
    expect_a_buffer_of_bytes<float>(kernel);
    expect_a_buffer_of_bytes<std::int32_t>(kernel);
    expect_a_buffer_of_bytes<double>(kernel);
    expect_a_buffer_of_bytes<std::uint8_t>(kernel);
    expect_a_buffer_of_bytes<std::int16_t>(kernel);
}

TEST_F(GeneralPlan, NumbersItemsAcrossBatches) {
    constexpr std::uint32_t width = 70, height = 33, depth = 34;
    const auto a = gpu().alloc(Words(width * height * depth));
    kernel_of(R"(kernel void k(global uint* a) {
        uint id = 0;
        for (int axis = 0; axis < 3; ++axis) id = id << 10 | get_group_id(axis) << 4 | get_local_id(axis);
        a[(get_global_id(2) * 33 + get_global_id(1)) * 70 + get_global_id(0)] += id;
    })")
        .run({width, height, depth}, {10, 3, 2}, {a});
    const auto id = [](std::uint32_t at, std::uint32_t size) { return at / size << 4U | at % size; };
    EXPECT_TRUE(a.read() == words(a.size(), [&](std::uint32_t at) {
                    return id(at % width, 10) << 20U | id(at / width % height, 3) << 10U |
                           id(at / width / height, 2);
                }));
}

TEST_F(GeneralPlan, AnItemSeesItsOwnStores) {
    // Far back in a long log, and through another size of access.
    EXPECT_EQ(after("for (uint k = 20; k < 900; ++k) a[k] = a[k - 20] + a[k - 1] - a[k];", Words(900, 1), 1),
              [] {
                  Words a(900, 1);
                  for (std::size_t k = 20; k < 900; ++k) a[k] = a[k - 20] + a[k - 1] - 1;
                  return a;
              }());
    EXPECT_EQ(after("a[i] = 0x11223344; ((global uchar*)a)[4 * i + 1] = i; a[i] += 1;", Words(2), 2),
              (Words{0x11220045, 0x11220145}));
    EXPECT_EQ(after("atomic_add(a + i, 5); a[i] *= 2;", {1, 2}, 2), (Words{12, 14}));
    EXPECT_EQ(after("for (uint k = 0; k < 5000; ++k) { a[2 * i] += k; a[2 * i + 1] += a[2 * i] & 1; }",
                    Words(4), 2),
              (Words{12497500, 2500, 12497500, 2500}));
}

TEST_F(GeneralPlan, ItemsMakeAnyNumberOfStores) {
    EXPECT_EQ(
        after("for (uint k = 0; k < i; ++k) a[i * (i - 1) / 2 + k] = i * (i - 1) / 2 + k;", Words(4950), 100),
        counting<std::uint32_t>(4950, 0));
    EXPECT_EQ(after("vstore16(vload16(i, a).sFEDCBA9876543210, i, a);", counting<std::uint32_t>(48, 0), 3),
              words(48, [](std::uint32_t at) { return at ^ 15U; }));
}

TEST_F(GeneralPlan, OneArrayHasTwoNames) {
    const clc::Kernel kernel = kernel_of(R"(kernel void k(global int* a, global int* b) {
        a[0] = 7;
        b[1] = b[0] + 1;
    })");
    const auto a = gpu().alloc(Ints{1, 2}), b = gpu().alloc(Ints{3, 4});
    kernel.run(1, {a, b});
    EXPECT_EQ(b.read(), (Ints{3, 4}));
    kernel.run(1, {b, b});
    EXPECT_EQ(b.read(), (Ints{7, 8}));
}

TEST_F(GeneralPlan, GroupsMeetAtBarriersInLoopsAndBranches) {
    const Words sums = after(R"(
        local uint part[64];
        const uint own = get_local_id(0);
        part[own] = a[i];
        if (get_group_id(0) != 1) {
            for (uint step = 1; step < get_local_size(0); step *= 2) {
                barrier(CLK_LOCAL_MEM_FENCE);
                const uint before = own >= step ? part[own - step] : 0;
                barrier(CLK_LOCAL_MEM_FENCE);
                part[own] += before;
            }
        }
        a[i] = part[own];)",
                             Words(320, 1), 320, 64);
    EXPECT_EQ(sums, words(320, [](std::uint32_t at) { return at / 64 == 1 ? 1 : at % 64 + 1; }));
}

TEST_F(GeneralPlan, ItemsMayLeaveALoopWithBarriersAfterDifferentTurns) {
    const Words found = after(R"(
        for (uint round = 0; round < 2; ++round) {
            for (uint k = 0; k < 3 + i; ++k) {
                if (k == 2) barrier(CLK_GLOBAL_MEM_FENCE);
                atomic_add(a + i, atomic_inc(a + 4) < 99);
            }
        }
        barrier(CLK_GLOBAL_MEM_FENCE);)",
                              Words(5), 4, 4);
    EXPECT_EQ(found, (Words{6, 8, 10, 12, 36}));
}

TEST_F(LargestGeneralPlan, APrivateArrayCanTakeAllOfPrivateMemory) {
    const Words places = {0, 511, 512, 2049, 4095};
    const Words found = after(R"(
        uint row[4096];
        for (uint k = 0; k < 4096; ++k) row[k] = 3 * k + i;
        a[i] = row[a[i]];)",
                              places, places.size());
    EXPECT_EQ(found, words(places.size(), [&](std::uint32_t i) { return 3 * places[i] + i; }));
}

TEST_F(GeneralPlan, PrivateValuesOutliveAStop) {
    const Words found = after(R"(
        uint row[50];
        double wide[3];
        uint16 many = (uint16)(a[i]) + (uint16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
        const bool is_odd = a[i] & 1;
        for (uint k = 0; k < 50; ++k) { row[k] = a[i] * k; wide[k % 3] = k + 0.25; }
        barrier(CLK_GLOBAL_MEM_FENCE);
        many *= many;
        row[i + 40] += many.s3 - many.sF;
        barrier(CLK_GLOBAL_MEM_FENCE);
        a[i] = row[i + 40] + row[49 - 4 * i] + (uint)(4 * wide[i % 3]) + many.s9 + is_odd;)",
                              counting<std::uint32_t>(8, 0), 8, 4);
    EXPECT_EQ(found, words(8, [](std::uint32_t i) {
                  const auto square = [i](std::uint32_t lane) { return (i + lane) * (i + lane); };
                  return i * (i + 40) + square(3) - square(15) + i * (49 - 4 * i) +
                         4 * (i % 3 == 2 ? 47 : 48 + i % 3) + 1 + square(9) + i % 2;
              }));
}

// The rounds are enough for each barrier to get a shader of its own, part of the way through.
TEST_F(GeneralPlan, ALongLoopOfBarriersKeepsWhatItDoesNotTouch) {
    constexpr std::uint32_t items = 4096;
    const Words found = after(R"(
        local uint ring[32];
        const uint own = get_local_id(0);
        uint idle[60], counts[20] = {0}, token = a[i];
        for (uint k = 0; k < 60; ++k) idle[k] = token * k;
        for (uint turn = 0; turn < 96; ++turn) {
            ring[own] = token;
            barrier(CLK_LOCAL_MEM_FENCE);
            token = ring[(own + 1) % 32];
            ++counts[token % 16];
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        a[i] = token + idle[own + 28] + counts[own % 20];)",
                              counting<std::uint32_t>(items, 0), items, 32);
    EXPECT_EQ(found, words(items, [](std::uint32_t i) {
                  return i + i * (i % 32 + 28) + (i % 32 % 20 < 16 ? 6 : 0);
              }));
}

// On llvmpipe they are put in loops, without which this takes many times as long to compile.
TEST_F(LargestGeneralPlan, MakesHundredsOfCallsOfLargeFunctions) {
    constexpr std::size_t width = 12, steps = 8;
    std::vector<float> before(4 * width);
    for (std::size_t at = 0; at < before.size(); ++at) before[at] = 1 + 0.125f * static_cast<float>(at);
    const auto a = gpu().alloc(before);
    std::string body = "a += 12 * get_global_id(0); float x[12];";
    body += "for (int k = 0; k < 12; ++k) x[k] = a[k];";
    for (std::size_t at = 0; at < steps * width; ++at)
        append(body, "x[", at % width, "] += pow(x[", at % width, "], 0.25f) + atan(x[", at % width, "]);");
    body += "for (int k = 0; k < 12; ++k) a[k] = x[k];";
    kernel_of(concat("kernel void k(global float* a) {", body, "}")).run(4, 4, {a});

    const std::vector<float> found = a.read();
    for (std::size_t at = 0; at < before.size(); ++at) {
        double x = before[at];
        for (std::size_t step = 0; step < steps; ++step) x += std::pow(x, 0.25) + std::atan(x);
        EXPECT_NEAR(found[at], x, 2e-6 * x) << at;
    }
}

TEST_F(GeneralPlan, AtomicsGiveWhatWasThere) {
    EXPECT_EQ(after("a[1 + atomic_inc(a)] = i + 1;", Words(1001), 1000),
              words(1001, [](std::uint32_t at) { return at == 0 ? 1000 : at; }));
    EXPECT_EQ(after(R"(
        atomic_sub(a, i); atomic_and(a + 1, ~(1 << i)); atomic_or(a + 2, 1 << i); atomic_xor(a + 3, i + 1);
        atomic_min(a + 4, i - 2); atomic_max(a + 5, i - 2); atomic_xchg(a + 6, 9);
        atomic_min((global int*)a + 7, i - 2); atomic_max((global int*)a + 8, i - 2);
        atomic_cmpxchg(a + 9, 99, i + 50); atomic_cmpxchg(a + 10, 0, 5);)",
                    {10, 0xFF, 0x10, 0, 7, 0, 0, 0, 0, 1, 0}, 4),
              (Words{4, 0xF0, 0x1F, 4, 0, ~0U, 9, ~1U, 1, 1, 5}));
}

TEST_F(GeneralPlan, ItemsThatWaitForEachOtherGetOn) {
    EXPECT_EQ(after("uint old; do old = a[0]; while (atomic_cmpxchg(a, old, old + i) != old);", {0}, 200, 8),
              Words{19900});
    // The lock goes to all in turn, though those who have it first can do nothing with it.
    EXPECT_EQ(after(R"(
        for (bool is_done = false; !is_done;) {
            while (atomic_xchg(a, 1) != 0) {}
            if (a[1] == get_global_size(0) - 1 - i) { ++a[1]; is_done = true; }
            atomic_xchg(a, 0);
        })",
                    {0, 0}, 12),
              (Words{0, 12}));
    EXPECT_EQ(
        after("volatile global uint* turn = a; while (*turn != 39 - i) {} a[1] = a[1] * 3 % 7; ++*turn;",
              {0, 1}, 40),
        (Words{40, 4}));
}

TEST_F(GeneralPlan, LoopsHaveAnyLength) {
    // Neighbours are in different loops, which spends a driver's shared budget sooner than the fuel.
    constexpr std::string_view body = R"(
        uint x = a[i];
        for (uint round = 0; round < 16; ++round)
            for (uint k = 0; k < (round == i ? 70000 : 1); ++k) x = x * 3 + round;
        a[i] = x;)";
    EXPECT_EQ(after(body, Words(16, 1), 16), words(16, [](std::uint32_t i) {
                  std::uint32_t x = 1;
                  for (std::uint32_t round = 0; round < 16; ++round) {
                      for (std::uint32_t k = 0; k < (round == i ? 70000 : 1); ++k) x = x * 3 + round;
                  }
                  return x;
              }));
}

TEST_F(GeneralPlan, ReadsMoreArraysThanThereAreTextureUnits) {
    std::string parameters, sum;
    std::vector<GPUMemory<std::uint8_t>> arrays;
    for (std::uint8_t at = 0; at < 40; ++at) {
        append(parameters, "global uchar* a", int{at}, ", ");
        append(sum, " + a", int{at}, "[i]");
        arrays.push_back(gpu().alloc(Bytes{at, 1, 2}));
    }
    const auto out = gpu().alloc(Ints(3));
    std::vector<clc::Argument> arguments(arrays.begin(), arrays.end());
    arguments.emplace_back(out);
    kernel_of(concat("kernel void k(", parameters,
                     "global int* out) { int i = get_global_id(0); a39[i] += 1;", "out[i] = 0", sum, "; }"))
        .run(3, arguments);
    EXPECT_EQ(out.read(), (Ints{781, 41, 81}));
}

TEST_F(GeneralPlan, TakesAllTheBytesOfParametersThatAKernelCanHave) {
    std::array<std::uint32_t, 254> values{};
    std::iota(values.begin(), values.end(), 0xFFFFFF00U);
    const auto out = gpu().alloc(Words(values.size()));
    kernel_of(R"(typedef struct { uint words[254]; } Many;
        kernel void k(global uint* out, Many many) { out[get_global_id(0)] = many.words[get_global_id(0)]; })")
        .run(values.size(), {out, values});
    EXPECT_EQ(out.read(), Words(values.begin(), values.end()));
}

TEST_F(GeneralPlan, PrintsInTheOrderOfItems) {
    std::string text;
    const clc::Program program(gpu(), R"(kernel void k() {
        const int i = get_global_id(0);
        printf("%d:", i);
        barrier(CLK_LOCAL_MEM_FENCE);
        printf("%v8d\n", (int8)(i));
    })",
                               "", {.print = [&text](std::string_view more) { text += more; }});
    program.kernel("k").run(2, {});
    EXPECT_EQ(text, "0:0,0,0,0,0,0,0,0\n1:1,1,1,1,1,1,1,1\n");
}

TEST_F(GeneralPlan, PrintsAllThatComesBeforeAFault) {
    const std::pair<std::string_view, std::string_view> cases[] = {
        {R"(printf("<"); a[2 * i] = 1; printf(">");)", "<><"},
        {R"(printf("%u:", i); printf("%u ", a[2 * i]);)", "0:7 1:"},
        {R"(printf("a"); barrier(CLK_LOCAL_MEM_FENCE);
            for (uint k = 0; k < 12; ++k) { printf("%x", k); if (i == 0) a[k / 10 * 2] = k; })",
         "a0123456789aa0123456789ab"}};
    for (const auto& [body, expected] : cases) {
        std::string text;
        const clc::Program program(
            gpu(), concat("kernel void k(global uint* a) { const uint i = get_global_id(0);", body, "}"), "",
            {.print = [&text](std::string_view more) { text += more; }});
        const auto a = gpu().alloc(Words{7, 8});
        EXPECT_ERROR(check_failed, "element 2 of 'a'", program.kernel("k").run(2, 2, {a}));
        EXPECT_EQ(text, expected);
        EXPECT_EQ(a.read(), (Words{7, 8}));
    }
}

TEST_F(GeneralPlan, AFaultNamesItsLineAndChangesNothing) {
    const std::vector<std::pair<std::string_view, std::string_view>> cases = {
        {"a[i + 1] = 1;", "work-item 3 of 'k' writes element 4 of 'a', which has 4"},
        {"a[i] = a[(int)i - 1];", "work-item 0 of 'k' reads element -1 of 'a', which has 4"},
        {"a[i + (1ul << 30)] = 1;", "writes far outside 'a'"},
        {"*(global uint*)((global char*)a + i) = 1;", "writes 4 bytes at byte 1 of 'a'"},
        {"local uint t[3]; atomic_inc(t + i);", "writes element 3 of 't', which has 3"},
        {"none[i] = 1;", "writes element 0 of 'none', which has 0"},
        {"if (i != 2) barrier(CLK_LOCAL_MEM_FENCE);", "a barrier that only some items of its group reach"},
        {"if (i < 2) barrier(CLK_LOCAL_MEM_FENCE); else barrier(CLK_LOCAL_MEM_FENCE);",
         "a different barrier"},
        {"for (uint k = 0; k < 2; ++k) if (k == i % 2) barrier(CLK_LOCAL_MEM_FENCE);",
         "in a different iteration"},
        {"for (uint j = 0; j < 2; ++j) for (uint k = 0; k < (j ^ i / 2); ++k) barrier(CLK_LOCAL_MEM_FENCE);",
         "in a different iteration"},
        {"while (atomic_cmpxchg(a, 0, 1) != 0) {}", "can never end"},
        {"for (;;) for (uint k = 0; k < a[0]; ++k) barrier(CLK_LOCAL_MEM_FENCE);", "can never end"},
    };
    const auto a = gpu().alloc(Words{1, 2, 3, 4});
    for (const auto& [line, message] : cases) {
        const clc::Kernel kernel = kernel_of(
            concat("kernel void k(global uint* a, global uint* none) {\nconst uint i = get_global_id(0);\n",
                   "a[i] += 9; barrier(CLK_GLOBAL_MEM_FENCE);\n", line, "\n}"));
        EXPECT_ERROR(check_failed, message, kernel.run(4, 4, {a, nullptr}));
        EXPECT_ERROR(check_failed, "kernel:4:", kernel.run(4, 4, {a, nullptr}));
        EXPECT_EQ(a.read(), (Words{1, 2, 3, 4})) << line;
    }
}

TEST_F(GeneralPlan, ExpressionsAndReadbacksKeepTheOldValues) {
    const auto a = gpu().alloc(Ints{1, 2, 3});
    const auto doubled = a + a;
    const Readback<std::int32_t> read = a.read_async();
    kernel_of("kernel void k(global int* a) { a[get_global_id(0)] = 9; }").run(2, {a});
    EXPECT_EQ(a.read(), (Ints{9, 9, 3}));
    EXPECT_EQ(read.get(), (Ints{1, 2, 3}));
    EXPECT_EQ(doubled.read(), (Ints{2, 4, 6}));
}

TEST_F(GeneralPlan, ExtraMemoryDoesNotGrowWithTheLaunchOrTheArray) {
    // Each batch touches more pages than the host keeps.
    constexpr std::uint32_t items = 1U << 17U, step = 96, size = items * step;
    const GPU limited({.memory_limit = size * sizeof(std::uint32_t) + (std::size_t{16} << 20U)});
    const auto a = limited.zeros<std::uint32_t>(size);
    const clc::Kernel kernel =
        clc::Program(limited, R"(kernel void k(global uint* a, uint failing, int asks) {
        const uint i = get_global_id(0), place = i * 4099 % get_global_size(0);
        global uint* own = a + place * 96 + (i == failing ? 1 << 24 : 0);
        *own += place;
        if (asks) own[1] = atomic_inc(own);
    })")
            .kernel("k");
    kernel.run(items, {a, items, 0});
    kernel.run(items, {a, items, 1});
    const Words found = a.read();
    std::size_t wrong = 0;
    for (std::uint32_t place = 0; place < items; ++place) {
        const std::uint32_t* own = &found[place * step];
        wrong += own[0] != 2 * place + 1 || own[1] != 2 * place || own[2] != 0 ? 1 : 0;
    }
    EXPECT_EQ(wrong, 0U);

    // Too much has changed by then to be undone, so the array fails.
    EXPECT_ERROR(check_failed, "which has 12582912", kernel.run(items, {a, items - 1, 1}));
    EXPECT_ERROR(check_failed, "which has 12582912", a.read());
}

}  // namespace
}  // namespace fragpu

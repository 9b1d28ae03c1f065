// The statements, pointers and aggregates of OpenCL C, with exact values. Each kernel has many checks, since
// it takes longer to compile than to run.
#include <charconv>

#include "clc/suite.hpp"

namespace fragpu {
namespace {

/// `in[k]` is k, which the compiler cannot know. `data` and `alias` are one buffer of zeros.
constexpr std::string_view language_prelude = R"(
    #define SEE(expected, ...) seen[__LINE__] = (__VA_ARGS__)
    #define KERNEL kernel void k(global int* seen, global const int* in, global int* data, \
                                 global int* alias, global int* none)
)";

/// Runs the source as one work-item, and expects of each line with `SEE(number, ...)` that it saw the number.
void expect_as_written(std::string_view text) {
    const std::string source = concat(language_prelude, text);
    const auto seen = gpu().alloc(Ints(source.size(), INT32_MIN));
    const auto data = gpu().zeros<std::int32_t>(512);
    kernel_of(source).run(1, {seen, gpu().alloc(counting<std::int32_t>(128, 0)), data, data, nullptr});
    const Ints found = seen.read();

    for (std::size_t at = source.find("SEE(", language_prelude.size()); at != std::string::npos;
         at = source.find("SEE(", at + 1)) {
        std::int32_t expected = 0;
        ASSERT_EQ(*std::from_chars(&source[at + 4], source.data() + source.size(), expected).ptr, ',');
        const auto line = std::ranges::count(std::string_view(source).substr(0, at), '\n') + 1;
        EXPECT_EQ(found[static_cast<std::size_t>(line)], expected)
            << source.substr(at, source.find('\n', at) - at);
    }
}

TEST(ClcLanguage, LoopsAndBranches) {
    expect_as_written(R"(
        int first_over(global const int* in, int limit) {
            for (int a = 0; a < in[9]; ++a)
                for (int b = 0; b < in[9]; ++b)
                    if (a * b > limit) return 10 * a + b;
            return -1;
        }
        int grade(int x) {
            if (x < 1) return 10; else if (x < 2) x = 20; else if (x < 3) x = 30; else if (x == 3) x = 40;
            else if (x == 4) x = 50; else if (x == 5) x = 60; else if (x == 6) x = 70; else if (x == 7) x = 80;
            else x = 90;
            return x + 1;
        }
        int bump(int* count) { return ++*count; }
        int difference(int a, int b) { return a - b; }
        KERNEL {
            int sum = 0, k = 0, calls = 0;
            for (k = 0; k < in[10]; ++k) { if (k % 2) continue; if (k > 6) break; sum += k; }
            SEE(812, 100 * k + sum);
            do { if (--k == 5) continue; sum += k; } while (k > in[5]);
            SEE(525, 100 * k + sum);
            do { if (in[1]) break; k = 0; } while (0);
            do { if (in[1]) continue; k = 0; } while (0);
            while (k-- > in[3]) {}
            SEE(2, k);
            SEE(38, first_over(in, 23));
            SEE(-1, first_over(in, 64));
            SEE(10318191, grade(in[0]) * 1000000 + grade(in[2]) * 10000 + grade(in[7]) * 100 + grade(in[8]));
            SEE(0, in[0] && bump(&calls));
            SEE(1, in[2] || bump(&calls));
            SEE(1, in[0] || in[1] && bump(&calls));
            SEE(2, in[0] ? bump(&calls) + 5 : (bump(&calls), calls));
            SEE(5, calls += bump(&calls) - 1);
            SEE(6, difference(difference(in[9], in[1]), difference(in[5], in[3])));
            SEE(0, in[0] ? in[1000] : 0);
        })");
}

TEST(ClcLanguage, SwitchesAndJumps) {
    expect_as_written(R"(
        int falls(long x) {
            int r = 0;
            switch (x) {
                int passed;
                case 1: r += 1;
                default: r += 10;
                case 2: case 3: passed = 100; r += passed; break;
                case 1L << 32: switch (r) { case 1: return -1; } r = 7;
            }
            return r;
        }
        int duff(int count) {
            int turns = (count + 2) / 3, r = 0;
            switch (count % 3) {
                case 0: do { r = r * 10 + 1;
                case 2:      r = r * 10 + 2;
                case 1:      r = r * 10 + 3; } while (--turns > 0);
            }
            return r;
        }
        int tangled(int x) {
            int r = 0, k = 1;
            if (x == 0) goto inside;
            if (x == 1) goto other_side;
            for (k = 0; k < 3; ++k) {
                r = r * 10 + 1;
                if (k == 0) { inside: r = r * 10 + 2; if (k == 0) goto other_side; }
                else if (k == 1) { other_side: r = r * 10 + 3; }
                else { while (1) goto done; }
            }
            r = -1;
            done: return r;
        }
        int collatz(int x) {
            int steps = 0;
            again: if (x == 1) goto end;
            ++steps;
            switch (x % 2) { case 0: x /= 2; goto again; }
            x = 3 * x + 1;
            goto again;
            end: return steps;
        }
        KERNEL {
            for (int k = 0; k < in[5]; ++k) {
                data[k] = falls(k == 4 ? (long)in[1] << 32 : k);
                data[10 + k] = duff(k + 1);
                switch (k) { case 3: case 4: continue; }
                data[20 + k] = tangled(k);
            }
            SEE(110111100, data[0] * 1000000 + data[1] * 1000 + data[2]);
            SEE(7, data[4]);
            SEE(3, data[10]);
            SEE(123, data[12]);
            SEE(23123, data[14]);
            SEE(21, data[20]);
            SEE(31, data[21]);
            SEE(123131, data[22]);
            SEE(0, data[23]);
            SEE(111, collatz(in[27]));
        })");
}

TEST(ClcLanguage, Pointers) {
    expect_as_written(R"(
        typedef struct Node { struct Node* next; int value; } Node;
        typedef struct { int a; char b; int c; } Twelve;
        void point(global int** where, global int* to) { *where = to; }
        KERNEL {
            SEE(1, data == alias && data + 1 != alias && data + 1 > alias && data != seen);
            SEE(-3, data + in[2] - (alias + 5));
            SEE(-2, (global Twelve*)data - (global Twelve*)(alias + in[6]));
            SEE(1, !none && none == 0 && data && (size_t)none == 0);
            SEE(4, (data + 1)[get_global_id(0) - 1] + (in + 9)[-(long)in[5]]);
            for (global int* p = data + in[3]; p >= data; --p) *p = 7;
            SEE(14, alias[0] + alias[3] + alias[4]);
            global int *p, *both[] = {data + 10, seen, 0};
            point(&p, data + in[20]);
            *p = 5;
            both[in[0]][1] = 6;
            SEE(56, data[20] * 10 + data[11]);
            SEE(1, both[in[1]] == seen && !both[in[2]]);
            SEE(5, *(global int*)((ulong)data + 4 * in[20]));
            SEE(3, ((global const uchar*)in)[in[12]]);

            int x = 1, y = 2, *q = in[1] ? &y : &x, grid[3][4];
            *q += 10;
            SEE(112, x * 100 + y);
            for (int k = 0; k < in[12]; ++k) grid[0][k] = k;
            int (*row)[4] = grid + in[1];
            SEE(11, row[1][3]);
            Node c = {0, 3}, b = {&c, 2}, a = {&b, 1};
            int digits = 0;
            for (Node* at = in[0] ? &c : &a; at; at = at->next) digits = digits * 10 + at->value;
            SEE(123, digits);
            char aligned[3] __attribute__((aligned(256)));
            SEE(0, (size_t)aligned % 256);

            local int ping[2], pong[2];
            local int *from = ping, *to = pong;
            ping[0] = 1;
            for (int k = 0; k < in[3]; ++k) { *to = *from * 3; local int* t = from; from = to; to = t; }
            SEE(927, ping[0] * 100 + pong[0]);
        })");
}

TEST(ClcLanguage, RecordsAndArrays) {
    expect_as_written(R"(
        typedef struct { char c; long l; short s[3]; } Mixed;
        typedef struct __attribute__((packed)) { char c; int i; short s[2]; } Packed;
        typedef struct { int words[101]; } Big;
        typedef struct { int x, y; } Pair;
        Pair swapped(Pair p) { int x = p.x; p.x = p.y; p.y = x; return p; }
        Big doubled(Big big, int at) { big.words[at] *= 2; return big; }
        KERNEL {
            Mixed m = {-in[1], -(long)in[2] << 32, {3, [2] = -in[4]}};
            ((global Mixed*)data)[1] = m;
            SEE(255, data[6] & 255);
            SEE(-2, data[9]);
            SEE(-1, m.s[in[0]] + m.s[in[1]] + ((global Mixed*)data)[1].s[2]);
            Packed packed = {1, 0x05040300 + in[2], {0x0706, 0x0908}};
            global Packed* far = (global Packed*)(data + 20) + 1;
            *far = packed;
            far->s[in[1]] += 0x0101;
            SEE(50462976, data[22]);
            SEE(117835012, data[23]);
            SEE(2569, data[24]);
            SEE(84148994, far->i);
            far[-1] = packed;
            SEE(67305985, data[20]);
            SEE(50462985, data[22]);
            SEE(84148994, far[-1].i);
            union { float f; uchar bytes[4]; short halves[2]; } pun = {in[1]};
            pun.bytes[in[3]] = 0x40;
            SEE(4, pun.f);
            SEE(16512, pun.halves[in[1]]);

            Pair p = {in[1], 2}, q, r;
            r = q = swapped(p);
            p = (Pair){p.y * 3, p.x};
            SEE(612121, p.x * 100000 + p.y * 10000 + q.x * 1000 + q.y * 100 + r.x * 10 + r.y);
            SEE(6, swapped(swapped(in[1] ? p : q)).x);
            Pair pairs[3] = {[1] = p, [1].y = 9, q, [2] = {5}};
            SEE(6950, pairs[in[1]].x * 1000 + pairs[1].y * 100 + pairs[2].x * 10 + pairs[in[2]].y);
            int total = 0;
            for (int k = 0; k < in[2]; ++k) {
                Big big = {{[99] = 4, 5}};
                total += big.words[in[7]] + doubled(big, in[100]).words[100] + big.words[100];
                big.words[in[7]] = 1000;
                *(global Big*)(data + 100) = big;
            }
            SEE(30, total);
            SEE(1009, data[100] + data[107] + data[199] + data[200]);
            char word[6] = "abc";
            word[in[1]]++;
            SEE(198, word[1] + word[2] + word[in[5]]);
        })");
}

TEST(ClcLanguage, VectorsAndConstants) {
    expect_as_written(R"(
        constant float limits[] = {1.5f * 2, INFINITY, 0.0f / 0.0f};
        constant char* constant names[] = {"one", "three" + 1, 0};
        constant struct { uchar small; double large; int3 lanes; } odd = {200, 1e10, (int3)(1, 2, 3)};
        constant float* constant second = &limits[1];
        constant int4 base = (int4)(1, 2, 3, 4), reversed = (int4)(4, 3, 2, 1) * 2;
        int digits(int4 v) { return v.x * 1000 + v.y * 100 + v.z * 10 + v.w; }
        KERNEL {
            SEE(3, limits[in[0]]);
            SEE(1, *second > 1e38f && limits[in[2]] != limits[2]);
            SEE(114, names[in[1]][in[1]]);
            SEE(1, names[in[2]] == 0);
            SEE(213, odd.small + odd.large / 1e9 + odd.lanes.z);
            int4 v = base * in[1];
            v.wx = v.xw;
            v.hi.x++;
            SEE(4241, digits(v));
            SEE(1010, -digits(v > 2));
            SEE(8244, digits(v > 2 ? reversed : v * (int4)(0, 1, 0, 4)));
            SEE(100, -digits(v - 1 && !(v - 4) == 0));
            SEE(2, v[in[1]]);
            data[3] = data[7] = 9;
            *(global int3*)data = v.xyz;
            ((global int3*)data)[1].hi = (int2)(5, 6);
            ((global int4*)data)[1].x += 2;
            SEE(4249, digits(*(global int4*)data));
            SEE(2050, digits(((global int4*)data)[1]) / 10 * 10);
            uchar4 bytes = (uchar4)(1, 2, 3, 250) + (uchar)in[10];
            *(global uchar4*)(data + 8) = bytes;
            ((global char2*)(data + 8))[1].x = -1;
            SEE(83823627, data[8]);
            uchar wraps = 250 + in[5];
            bool holds = in[2];
            SEE(255, wraps++);
            SEE(1, wraps + holds);
        })");
}

TEST(ClcLanguage, AFaultInPrivateMemoryNamesItsLine) {
    const clc::Kernel kernel = kernel_of(R"(
        kernel void k(global int* out, int at, long far) {
            int a[4] = {1, 2, 3, 4};
            a[at] = 5;
            *(far == 1 ? 0 : out) = a[far];
        })");
    const auto run_with = [&](std::int32_t at, std::int64_t far) {
        const auto out = gpu().zeros<std::int32_t>(1);
        kernel.run(1, {out, at, far});
        return out.read();
    };
    EXPECT_EQ(run_with(3, 3), Ints{5});
    EXPECT_ERROR(check_failed, "kernel:4:", run_with(4, 0));
    EXPECT_ERROR(check_failed, "writes outside the private array 'a'", run_with(0x40000000, 0));
    EXPECT_ERROR(check_failed, "reads outside the private array 'a'", run_with(0, std::int64_t{1} << 32));
    EXPECT_ERROR(check_failed, "writes through a null pointer", run_with(0, 1));
}

}  // namespace
}  // namespace fragpu

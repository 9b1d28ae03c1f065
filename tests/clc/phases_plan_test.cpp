#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "clc/suite.hpp"
#include "conformance/spy.hpp"

namespace fragpu {
namespace {

using PhaseWords = std::vector<std::uint32_t>;

/// Its body starts on line 3.
clc::Kernel phased_kernel(std::string_view body) {
    return kernel_of(
        concat("kernel void k(global uint* out, global const uint* in, local uint* s, int n) {\n"
               "const int me = get_local_id(0), i = get_global_id(0), size = get_local_size(0);\n",
               body, "\n}"));
}

PhaseWords phase_inputs(std::size_t count) {
    PhaseWords words(count);
    for (std::size_t at = 0; at < count; ++at) words[at] = static_cast<std::uint32_t>(at * 37 % 101);
    return words;
}

/// The words of `out`, which start as 7.
PhaseWords in_phases(const clc::Kernel& kernel, const clc::WorkSize& global, const clc::WorkSize& local,
                     const PhaseWords& in, std::size_t results, int n, std::size_t local_words = 16) {
    const WithVariable forced("FRAGPU_PLAN", "phases");
    const auto out = gpu().alloc(PhaseWords(results, 7));
    kernel.run(global, local, {out, gpu().alloc(in), clc::Local<std::uint32_t>{local_words}, n});
    return out.read();
}

std::string refusal_of_phases(std::string_view body) try {
    in_phases(phased_kernel(body), 64, 16, phase_inputs(64), 64, 40);
    return "";
} catch (const Error& error) {
    return error.code() == Errc::unsupported ? error.what() : "";
}

TEST(PhasesPlan, SumsATreeWhoseDepthAnArgumentSets) {
    const clc::Kernel kernel = phased_kernel(R"(
        s[me] = in[i];
        int step = 1;
        while (2 * step < n) step *= 2;
        for (; step > 0; step /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            if (me < step && me + step < n) s[me] += s[me + step];
        }
        if (me == 0) out[get_group_id(0)] = s[0];)");
    const PhaseWords in = phase_inputs(80);
    for (const int n : {16, 7, 16}) {
        PhaseWords sums;
        for (auto first = in.begin(); first != in.end(); first += 16)
            sums.push_back(std::accumulate(first, first + n, 0U));
        EXPECT_EQ(in_phases(kernel, 80, 16, in, 5, n), sums) << n;
    }
    const Spy<&gl::Functions::GenTextures> textures(gpu());
    const Spy<&gl::Functions::CreateProgram> programs(gpu());
    in_phases(kernel, 80, 16, in, 5, 16);
    EXPECT_EQ(textures.calls() + programs.calls(), 0);
}

TEST(PhasesPlan, ScansWithValuesThatLiveAcrossBarriers) {
    const clc::Kernel kernel = phased_kernel(R"(
        const float own = in[i];
        const bool is_odd = in[i] & 1;
        s[me] = own;
        for (int step = 1; step < size; step *= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            const uint before = me >= step ? s[me - step] : 0;
            barrier(CLK_LOCAL_MEM_FENCE);
            s[me] += before;
        }
        if (i < n) out[i] = is_odd ? s[me] - (uint)own : s[me];)");
    const PhaseWords in = phase_inputs(48);
    PhaseWords expected(48, 7);
    for (std::uint32_t at = 0, sum = 0; at < 45; ++at) {
        sum = (at % 16 == 0 ? 0 : sum) + in[at];
        expected[at] = in[at] % 2 == 1 ? sum - in[at] : sum;
    }
    EXPECT_EQ(in_phases(kernel, 48, 16, in, 48, 45), expected);
}

TEST(PhasesPlan, GroupsCanTakeDifferentNumbersOfTurns) {
    const clc::Kernel kernel = phased_kernel(R"(
        for (int at = i; at < n; at += get_global_size(0)) {
            s[me] = in[at] + get_group_id(0);
            barrier(CLK_LOCAL_MEM_FENCE);
            out[at] = s[size - 1 - me];
            barrier(CLK_LOCAL_MEM_FENCE);
        })");
    const PhaseWords in = phase_inputs(112);
    PhaseWords expected(120, 7);
    for (std::uint32_t at = 0; at < 112; ++at) expected[at] = in[at ^ 15U] + at / 16 % 5;
    EXPECT_EQ(in_phases(kernel, 80, 16, in, 120, 112), expected);
}

TEST(PhasesPlan, TransposesTilesOfBytesInAPlane) {
    const clc::Kernel kernel = phased_kernel(R"(
        local uchar tile[4][5];
        const int at = get_global_id(1) * n + i;
        tile[get_local_id(1)][me] = in[at];
        barrier(CLK_LOCAL_MEM_FENCE);
        out[at] = tile[me][get_local_id(1)];)");
    const PhaseWords in = phase_inputs(96);
    PhaseWords expected;
    for (std::size_t y = 0; y < 8; ++y) {
        for (std::size_t x = 0; x < 12; ++x)
            expected.push_back(in[(y / 4 * 4 + x % 4) * 12 + x / 4 * 4 + y % 4]);
    }
    EXPECT_EQ(in_phases(kernel, {12, 8}, {4, 4}, in, 96, 12), expected);
}

TEST(PhasesPlan, AllItemsCanStoreOneValueAndAPhaseCanHaveAtomics) {
    const clc::Kernel kernel = phased_kernel(R"(
        local uint first;
        first = in[get_group_id(0)];
        s[me] = in[i];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me == 0) atomic_add(out, first * s[n]);)");
    const PhaseWords in = phase_inputs(48);
    EXPECT_EQ(in_phases(kernel, 48, 16, in, 2, 5),
              (PhaseWords{7 + in[0] * in[5] + in[1] * in[21] + in[2] * in[37], 7}));
}

TEST(PhasesPlan, AReadPastAGroupsOwnMemoryChangesNothingAndIsThenNamed) {
    const clc::Kernel kernel = phased_kernel(R"(s[me] = out[i] = 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        out[i] = s[in[i]];)");
    PhaseWords in(32, 15);
    EXPECT_EQ(in_phases(kernel, 32, 16, in, 32, 0), PhaseWords(32, 1));
    in[3] = 16;
    const auto out = gpu().alloc(PhaseWords(32, 7));
    const auto error_on = [&](const char* plan) -> std::string {
        const WithVariable forced("FRAGPU_PLAN", plan);
        try {
            kernel.run(32, 16, {out, gpu().alloc(in), clc::Local<std::uint32_t>{16}, 0});
            gpu().finish();
            return "";
        } catch (const Error& error) {
            return error.what();
        }
    };
    EXPECT_NE(error_on("phases").find("the phases plan cannot run"), std::string::npos);
    EXPECT_EQ(out.read(), PhaseWords(32, 7));
    const std::string named = error_on("automatic");
    EXPECT_NE(named.find("work-item 3 of 'k' reads element 16 of 's', which has 16"), std::string::npos)
        << named;
}

TEST(PhasesPlan, SaysWhyItDeclines) {
    const std::vector<std::pair<const char*, const char*>> cases = {
        {"if (i < n) barrier(CLK_LOCAL_MEM_FENCE); out[i] = 1;", "or on the work-item (line 3)"},
        {"if (in[0]) barrier(CLK_LOCAL_MEM_FENCE); out[i] = 1;", "depends on memory"},
        {"s[me + 1] = i; barrier(CLK_LOCAL_MEM_FENCE); out[i] = s[1];", "a work-item failed"},
        {"s[me] = i; barrier(CLK_LOCAL_MEM_FENCE); printf(\"%d\", s[0]);", "it prints (line 3)"},
        {"while (atomic_xchg(out, 1)); barrier(CLK_LOCAL_MEM_FENCE); out[0] = 0;", "may wait for another"},
        {"for (int k = 0; k < 2 * n; ++k) { out[i] += k; barrier(CLK_LOCAL_MEM_FENCE); }", "too many turns"},
        {"while (n > 0) barrier(CLK_LOCAL_MEM_FENCE);", "take too long to follow"},
    };
    for (const auto& [body, words] : cases) {
        const std::string refusal = refusal_of_phases(body);
        EXPECT_NE(refusal.find(words), std::string::npos) << body << '\n' << refusal;
    }
}

}  // namespace
}  // namespace fragpu

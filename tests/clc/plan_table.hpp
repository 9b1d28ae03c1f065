// Tables of short kernels, which one plan must run as the general plan does, or else decline.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "clc/suite.hpp"

namespace fragpu {

using MixedWords = std::vector<std::uint32_t>;

inline MixedWords mixed_words(std::size_t count, std::uint32_t seed, std::uint32_t limit = UINT32_MAX) {
    MixedWords words(count);
    for (std::uint32_t& word : words) word = ((seed = seed * 1664525 + 1013904223) >> 3U) % limit;
    return words;
}

struct PlanCase {
    const char* name;
    const char* body;
    std::optional<clc::WorkSize> global{}, local{};  ///< Without them, its table's.
    const char* words = "";                          ///< Of the error, if there is one.
};

inline PlanCase failing(const char* name, const char* body, const char* words) {
    return {.name = name, .body = body, .words = words};
}

inline std::string name_of_case(const testing::TestParamInfo<PlanCase>& info) { return info.param.name; }

/// What the cases of one plan have in common.
struct PlanTable {
    const char* plan;
    const char* opening;  ///< The source before a case's body.
    clc::WorkSize global, local;

    /// Runs a kernel on new arrays, and gives what it leaves in them.
    std::function<std::string(const clc::Kernel&, const clc::WorkSize& global, const clc::WorkSize& local)>
        launch;

    clc::Kernel kernel(std::string_view body) const { return kernel_of(concat(opening, body, "\n}")); }

    /// What the launch gives under a value of FRAGPU_PLAN, or else its error.
    std::string outcome(const clc::Kernel& kernel, const PlanCase& sizes, const char* forced) const try {
        const WithVariable variable("FRAGPU_PLAN", forced);
        return launch(kernel, sizes.global.value_or(global), sizes.local.value_or(local));
    } catch (const Error& error) {
        return concat("error: ", to_string(error.code()), ": ", error.what());
    }

    void expect_agreement(const PlanCase& each) const {
        const clc::Kernel built = kernel(each.body);
        const std::string found = outcome(built, each, plan);
        EXPECT_EQ(found, outcome(built, each, "general"));
        EXPECT_EQ(found.starts_with("error"), *each.words != 0) << found;
        EXPECT_NE(found.find(each.words), std::string::npos) << found;
    }

    void expect_refusal(const PlanCase& each) const {
        const std::string found = outcome(kernel(each.body), each, plan);
        EXPECT_NE(found.find(concat("the ", plan, " plan cannot run")), std::string::npos) << found;
        EXPECT_NE(found.find(each.words), std::string::npos) << each.body << '\n' << found;
    }
};

}  // namespace fragpu

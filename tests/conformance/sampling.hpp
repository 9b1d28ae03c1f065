// How much of a large space a test tries. FRAGPU_TEST_EFFORT=N multiplies the little that CI has time for.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <random>
#include <string>

#include "support/environment.hpp"

namespace fragpu {

inline std::size_t effort() {
    return std::max<std::size_t>(std::stoul(environment("FRAGPU_TEST_EFFORT").value_or("1")), 1);
}

/// Gives the same choices for a seed with every standard library, which <random>'s distributions do not.
class Random {
public:
    explicit Random(std::size_t seed) : engine_(seed) {}

    std::uint32_t bits() { return static_cast<std::uint32_t>(engine_()); }
    std::size_t below(std::size_t count) { return engine_() % count; }
    int between(int least, int most) {
        return least + static_cast<int>(below(static_cast<std::size_t>(most - least) + 1));
    }
    bool one_in(std::size_t count) { return below(count) == 0; }

    template <class Range>
    auto pick(const Range& choices) {
        return *std::next(std::begin(choices), static_cast<std::ptrdiff_t>(below(std::size(choices))));
    }

    template <class T>
    T pick(std::initializer_list<T> choices) {
        return pick<std::initializer_list<T>>(choices);
    }

private:
    std::mt19937_64 engine_;
};

/// Calls `check` with `count * effort()` seeds from FRAGPU_TEST_SEED on, or with none after one that fails.
template <class Check>
void for_each_seed(std::size_t count, const Check& check) {
    const std::size_t first = std::stoul(environment("FRAGPU_TEST_SEED").value_or("0"));
    for (std::size_t seed = first; seed < first + count * effort() && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE("FRAGPU_TEST_SEED=" + std::to_string(seed));
        Random random(seed);
        EXPECT_NO_THROW(check(random));
    }
}

}  // namespace fragpu

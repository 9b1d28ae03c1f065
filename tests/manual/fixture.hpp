// What the program that extract.py writes builds on, and what a page's hidden code can use.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <iostream>
#include <stdexcept>
#include <vector>

#include <fragpu/fragpu.hpp>

#define CHECK(...) ((__VA_ARGS__) ? void() : throw std::runtime_error("CHECK(" #__VA_ARGS__ ") failed"))

using Floats = std::vector<float>;

inline bool near(const Floats& values, const Floats& expected, float tolerance = 1e-5f) {
    return std::equal(values.begin(), values.end(), expected.begin(), expected.end(),
                      [=](float a, float b) { return std::abs(a - b) <= tolerance; });
}

namespace manual {

inline const char* current_block = "";

inline void begin(const char* place) {
    current_block = place;
    std::cout << place << std::endl;
}

/// Runs every page, each up to its first failure, and gives the exit status.
inline int run(std::initializer_list<void (*)()> pages) {
    bool passed = pages.size() > 0;
    for (const auto page : pages) {
        try {
            page();
        } catch (const std::exception& error) {
            std::cerr << current_block << ": error: " << error.what() << '\n';
            passed = false;
        }
    }
    return passed ? 0 : 1;
}

}  // namespace manual

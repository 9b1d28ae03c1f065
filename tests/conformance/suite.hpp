// What the conformance tests share.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include <fragpu/fragpu.hpp>

#include "support/environment.hpp"
#include "support/fails_with.hpp"
#include "support/text.hpp"
#include "workloads/runner.hpp"

namespace fragpu {

using Bytes = std::vector<std::uint8_t>;
using Floats = std::vector<float>;
using Ints = std::vector<std::int32_t>;
using Vec2 = std::array<float, 2>;
using Vec4 = std::array<float, 4>;
using Rgba8 = std::array<std::uint8_t, 4>;

/// A browser has no threads, no OpenCL and no other kind of context.
#ifdef __EMSCRIPTEN__
inline constexpr bool in_browser = true;
#else
inline constexpr bool in_browser = false;
#endif

/// The GPU that the environment chooses.
inline const GPU& gpu() {
    static const GPU shared;
    return shared;
}

/// Whether a context, by default the suite's, has compute shaders that fragpu may use.
inline bool has_compute(const DeviceInfo& info = gpu().info()) {
    const std::string version = info.version.substr(info.version.find_first_of("0123456789"), 3);
    return !environment("FRAGPU_BASELINE") && version >= (info.api == Api::gles ? "3.1" : "4.3");
}

inline bool has_workaround(std::string_view name) {
    return std::ranges::count(gpu().info().workarounds, name) > 0;
}

inline bool has_timers() {
    const bool is_plain_es = gpu().info().api == Api::gles && environment("FRAGPU_BASELINE");
    return !is_plain_es && environment("FRAGPU_TEST_LIMITS") != "apple";
}

template <class T = float>
std::vector<T> counting(std::size_t size, T first = 1) {
    std::vector<T> values(size);
    std::iota(values.begin(), values.end(), first);
    return values;
}

template <class T = float>
std::vector<T> run(std::string_view parameters, std::string_view source, const Shape& shape,
                   const Args& args = {}) {
    return gpu().program(parameters, source).exec<T>(shape, args).read();
}

/// 0, 1, 5, and the lengths on each side of every texture size up to `max_side`.
inline std::vector<std::size_t> edge_lengths(std::size_t lanes, std::size_t max_side) {
    std::vector<std::size_t> lengths = {0, 1, 5};
    for (std::size_t side = 1; side <= max_side; side *= 2) {
        const std::size_t full = side * side * lanes;
        lengths.insert(lengths.end(), {full - 1, full, full + 1});
    }
    return lengths;
}

template <class T>
testing::AssertionResult same_bits(const std::vector<T>& found, const std::vector<T>& expected) {
    const std::size_t wrong = workloads::count_mismatches(found, expected);
    if (wrong == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << wrong << " of " << expected.size() << " elements differ: " << testing::PrintToString(found)
           << " against " << testing::PrintToString(expected);
}

/// In a browser nothing is ready until the page has yielded, which tests/web/page_test.cpp does.
template <class T>
void expect_to_become_ready(const Readback<T>& read) {
    if (in_browser) {
        EXPECT_FALSE(read.ready());
        return;
    }
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (!read.ready()) ASSERT_LT(std::chrono::steady_clock::now(), deadline);
}

/// Sets or unsets an environment variable for as long as it lives.
class WithVariable {
public:
    WithVariable(const char* name, const char* value) : name_(name), before_(environment(name)) {
        set(value);
    }
    WithVariable(const WithVariable&) = delete;
    WithVariable& operator=(const WithVariable&) = delete;
    ~WithVariable() { set(before_ ? before_->c_str() : nullptr); }

private:
#ifdef _WIN32
    void set(const char* value) const { _putenv_s(name_, value != nullptr ? value : ""); }
#else
    void set(const char* value) const { value != nullptr ? setenv(name_, value, 1) : unsetenv(name_); }
#endif

    const char* name_;
    std::optional<std::string> before_;
};

}  // namespace fragpu

// One run of a kernel of OpenCL C, as clc::Kernel and the OpenCL platform both ask for it.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "core/array.hpp"

namespace fragpu::clc {

using Sizes = std::array<std::size_t, 3>;

/// Some of the bytes of an array of any type. With no array it is a null pointer.
struct Bytes {
    detail::ArrayState* array = nullptr;
    std::size_t first = 0;  ///< A multiple of 128.
    std::size_t count = 0;
};

struct LocalBytes {
    std::size_t count = 0;
};

using ValueBytes = std::vector<std::byte>;

struct Launch {
    std::size_t dimensions = 1;
    Sizes global{1, 1, 1};
    std::optional<Sizes> local{};  ///< Without it, fragpu chooses.
    Sizes offset{};

    /// One for each parameter, of its kind, and a value of its size.
    std::vector<std::variant<Bytes, LocalBytes, ValueBytes>> arguments{};

    /// Takes what `printf` writes. Without it that goes to the standard output.
    std::function<void(std::string_view text)> print{};

    /// Another thread sets it to stop a kernel that has not ended, which then throws Errc::no_context.
    const std::atomic<bool>* is_cancelled = nullptr;

    /// See Options::should_stop.
    const std::function<bool()>* should_stop = nullptr;
};

}  // namespace fragpu::clc

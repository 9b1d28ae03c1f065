#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "support/texel.hpp"

namespace fragpu::compiler::clc::inverted {

/// All that matters about a launch to how it is inverted. Sizes and places are in bytes.
struct Setting {
    struct Array {
        TexelFormat format = TexelFormat::rgba32ui;
        std::int64_t size = 0;
        std::int64_t row = 0, layer = 0;  ///< Of its texture.

        bool operator==(const Array&) const = default;
    };

    struct Buffer {
        std::optional<std::size_t> array{};  ///< A null pointer has none.
        std::int64_t first = 0, size = 0;

        bool operator==(const Buffer&) const = default;
    };

    std::array<std::size_t, 3> global{}, local{}, offset{};
    std::vector<Array> arrays{};    ///< They are distinct.
    std::vector<Buffer> buffers{};  ///< For each of the entry's objects.

    /// For each of the entry's arguments. One that does not steer is 0 here, and is passed to the shader.
    std::vector<std::uint32_t> arguments{};

    bool operator==(const Setting&) const = default;
};

}  // namespace fragpu::compiler::clc::inverted

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/clc/inverted/form.hpp"
#include "support/texel.hpp"

namespace fragpu::compiler::clc::inverted {

/// All that matters about a launch to how it is inverted. Sizes and places are in bytes.
struct Setting {
    struct Array {
        TexelFormat format = TexelFormat::rgba32ui;
        std::int64_t size = 0;
        std::int64_t layer = 0;  ///< Of its texture.

        bool operator==(const Array&) const = default;
    };

    struct Buffer {
        std::optional<std::size_t> array{};  ///< A null pointer has none.
        std::int64_t first = 0, size = 0;

        bool operator==(const Buffer&) const = default;
    };

    /// Stands for a run of launches: an argument has its value here plus from 0 to `most` steps, or the range
    /// along an axis does. How many steps each dial has taken is a launch's *reading*.
    struct Dial {
        std::size_t place = 0;  ///< Of the argument or the axis.
        std::int64_t step = 1;  ///< That of an axis is negative.
        std::int64_t most = 0;
        bool is_axis = false;

        bool operator==(const Dial&) const = default;
    };

    std::array<std::size_t, 3> global{}, local{}, offset{};
    std::vector<Array> arrays{};    ///< They are distinct.
    std::vector<Buffer> buffers{};  ///< For each of the entry's objects.

    /// For each of the entry's arguments. One that does not steer is 0 here, and is passed to the shader.
    std::vector<std::uint32_t> arguments{};

    /// They are the first atoms of its trace, in order.
    std::vector<Dial> dials{};

    bool operator==(const Setting&) const = default;

    /// An argument, or the range along an axis, as a form of the dials.
    Form argument_at(std::size_t place) const { return with_dial(arguments[place], place, false); }
    Form range_along(std::size_t axis) const {
        return with_dial(static_cast<std::int64_t>(global[axis]), axis, true);
    }

private:
    Form with_dial(std::int64_t value, std::size_t place, bool is_axis) const {
        Form form = Form::given(value);
        for (Atom at = 0; at < dials.size(); ++at) {
            if (dials[at].place == place && dials[at].is_axis == is_axis)
                form.terms.push_back({at, dials[at].step, false});
        }
        return form;
    }
};

}  // namespace fragpu::compiler::clc::inverted

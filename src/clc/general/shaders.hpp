#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "clc/general/arrays.hpp"

namespace fragpu::clc::general {

/// A shader, and how to read what it writes.
struct Compiled {
    Windows windows{};
    Sites sites{};
    std::vector<std::size_t> uniforms{};
    bool has_canary = false;
    std::shared_ptr<detail::Shader> shader{};
};

/// A kernel's shaders for one Variant. The *whole* one runs a pass from any place. Each place at which much
/// time is spent gets one of its own, since llvmpipe runs even the code that no fragment enters, and all the
/// state that a shader may change has to pass through the host.
class Shaders {
public:
    Shaders(detail::Device& device, const Code& code, Variant variant);

    const Variant& variant() const { return variant_; }
    const Compiled& whole() const { return whole_; }
    const compiler::ir::Instruction& at_place(std::uint32_t place) const { return *places_[place]; }

    /// For a round of so many items that are all at that place. It never needs more windows than the whole.
    const Compiled& for_round(detail::Device& device, std::uint32_t place, std::size_t items);

private:
    struct Place {
        double spent = 0;  ///< Microseconds, by estimate, on the whole shader.
        std::optional<Compiled> own{};
    };

    const Code& code_;
    Variant variant_;
    Compiled whole_;
    std::vector<compiler::ir::Value> places_;
    double operations_ = 0;  // Of the whole shader.
    std::unordered_map<std::uint32_t, Place> visited_;
};

}  // namespace fragpu::clc::general

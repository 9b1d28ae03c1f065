#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "clc/direct/fitting.hpp"
#include "core/shader_cache.hpp"

namespace fragpu::clc::direct {

struct Compiled {
    Variant variant;
    std::vector<std::size_t> words;  ///< As in GridShader.
    std::shared_ptr<detail::Shader> shader;
};

/// The shaders of one kernel. A launch can take one with more guards than it needs, or with groups of another
/// shape, until that has lost as much time as compiling its own would.
class Shaders {
public:
    struct Choice {
        const Compiled* compiled =
            nullptr;          ///< Null if the launch is to have its own. Good until the next add().
        double slowness = 1;  ///< Its time over that of the launch's own.
    };

    Shaders(const Code& code, const Outline& outline) : code_(code), outline_(outline) {}

    /// `time` is the launch's on its own shader, and `setup` that of compiling one.
    Choice choose(const Variant& wanted, const Sizes& global, double time, double setup) const;

    void note_loss(double time) { lost_ += time; }

    /// Throws Errc::compile_failed if the driver refuses it.
    const Compiled& add(detail::Device& device, Variant wanted);

private:
    bool serves(const Variant& variant, const Variant& wanted) const;

    const Code& code_;
    const Outline& outline_;
    std::vector<Compiled> all_;
    double lost_ = 0;
};

}  // namespace fragpu::clc::direct

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "gl/driver.hpp"
#include "gl/pass.hpp"
#include "kernel/parameters.hpp"
#include "kernel/runtime.hpp"

namespace fragpu::detail {

/// A linked program, with the locations of its uniforms. An unused one is -1.
struct Shader {
    struct Locations {
        GLint value = -1;  ///< Of a scalar.
        GLint layout = -1;
        GLint extents = -1;
    };

    gl::Handle program;
    std::vector<Locations> parameters;
    Locations result;
    gl::DrawUniforms draw;
    std::uint64_t last_use = 0;
};

/// A GPU's shaders, by their text. When it is full, the one that was used longest ago goes.
class ShaderCache {
public:
    static constexpr std::size_t capacity = 128;

    /// A shader, or the log of the driver that refused it.
    struct Built {
        std::shared_ptr<Shader> shader;
        std::string log;
    };

    explicit ShaderCache(gl::Driver& driver) : driver_(driver) {}

    /// Compiles the sources unless they are there. The arrays among the parameters take the texture
    /// units in order.
    Built get(const kernel::Shaders& sources, std::span<const kernel::Parameter> parameters = {});

    // For a caller with a key that is cheaper to make than the text, and says as much.
    std::shared_ptr<Shader> find(const std::string& key);
    Built add(std::string key, const kernel::Shaders& sources, std::span<const kernel::Parameter> parameters);

    void mark_used(Shader& shader) { shader.last_use = ++uses_; }

private:
    Shader locate_uniforms(gl::Handle program, std::span<const kernel::Parameter> parameters) const;

    gl::Driver& driver_;
    std::unordered_map<std::string, std::shared_ptr<Shader>> shaders_;
    std::uint64_t uses_ = 0;
};

}  // namespace fragpu::detail

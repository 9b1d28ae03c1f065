#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "gl/driver.hpp"
#include "gl/fragment_engine.hpp"
#include "kernel/generate.hpp"

namespace fragpu::detail {

/// One variant of a kernel, linked, with the locations of its uniforms. An unused one is -1.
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

    explicit ShaderCache(gl::Driver& driver) : driver_(driver) {}

    /// Compiles the variant unless it is there. Throws Errc::compile_failed with the user's line.
    std::shared_ptr<Shader> get(const kernel::Kernel& kernel, const kernel::Variant& variant);

    void mark_used(Shader& shader) { shader.last_use = ++uses_; }

private:
    Shader compile(const kernel::Kernel& kernel, const kernel::Variant& variant,
                   const kernel::Shaders& shaders);

    gl::Driver& driver_;
    std::unordered_map<std::string, std::shared_ptr<Shader>> shaders_;
    std::uint64_t uses_ = 0;
};

/// The driver's compiler refused a kernel, and might not with other values of its constants.
class ConstantsRefused : public Error {
public:
    using Error::Error;
};

}  // namespace fragpu::detail

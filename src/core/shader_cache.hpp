#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "gl/driver.hpp"
#include "gl/pass.hpp"
#include "support/shader_text.hpp"

namespace fragpu::detail {

/// A linked program, with the locations of its uniforms. An unused one is -1.
struct Shader {
    struct Array {
        GLint layout = -1;
        GLint extents = -1;
    };
    struct Value {
        GLint location = -1;
        ValueType type;
    };

    gl::Handle program;
    std::vector<Array> inputs;  ///< They take the texture units in order.
    std::vector<Value> values;
    Array first_target;
    gl::DrawUniforms draw;
    std::uint64_t last_use = 0;
    std::string glsl{};  ///< Unless it is one of fragpu's own, which have keys.
};

/// A GPU's shaders. When it is full, the one that was used longest ago goes.
class ShaderCache {
public:
    static constexpr std::size_t capacity = 128;

    explicit ShaderCache(gl::Driver& driver) : driver_(driver) {}

    /// Compiles the text unless it is there. All text is fragpu's own, so if the driver refuses it, the
    /// Errc::compile_failed says that this is a bug.
    std::shared_ptr<Shader> get(const ShaderText& text);

    /// The same, but the text is only made if the key is new. Equal keys promise equal text.
    std::shared_ptr<Shader> get(std::string key, const std::function<ShaderText()>& make_text);

    void mark_used(Shader& shader) { shader.last_use = ++uses_; }

private:
    std::shared_ptr<Shader> find(const std::string& key);
    std::shared_ptr<Shader> add(std::string key, const ShaderText& text);

    gl::Driver& driver_;
    std::unordered_map<std::string, std::shared_ptr<Shader>> shaders_;
    std::uint64_t uses_ = 0;
};

}  // namespace fragpu::detail

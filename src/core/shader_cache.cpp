#include "core/shader_cache.hpp"

#include <algorithm>

#include "gl/shader.hpp"
#include "kernel/names.hpp"

namespace fragpu::detail {

ShaderCache::Built ShaderCache::get(const kernel::Shaders& sources,
                                    std::span<const kernel::Parameter> parameters) {
    // The locations are kept in the order of the parameters, so that is part of the key.
    std::string key = sources.main.text();
    for (const kernel::Parameter& parameter : parameters) append(key, ' ', parameter.name);

    if (std::shared_ptr<Shader> found = find(key)) return {std::move(found), ""};
    return add(std::move(key), sources, parameters);
}

std::shared_ptr<Shader> ShaderCache::find(const std::string& key) {
    const auto found = shaders_.find(key);
    if (found == shaders_.end()) return nullptr;
    mark_used(*found->second);
    return found->second;
}

ShaderCache::Built ShaderCache::add(std::string key, const kernel::Shaders& sources,
                                    std::span<const kernel::Parameter> parameters) {
    gl::Linked linked = gl::link(driver_, sources.vertex, sources.main.text());
    if (!linked.program) return {nullptr, std::move(linked.log)};
    auto shader = std::make_shared<Shader>(locate_uniforms(std::move(linked.program), parameters));
    if (shaders_.size() == capacity) {
        shaders_.erase(
            std::ranges::min_element(shaders_, {}, [](const auto& each) { return each.second->last_use; }));
    }
    mark_used(*shader);
    shaders_.emplace(std::move(key), shader);
    return {std::move(shader), ""};
}

Shader ShaderCache::locate_uniforms(gl::Handle program, std::span<const kernel::Parameter> parameters) const {
    namespace names = kernel::names;
    const gl::Functions& gl = driver_.gl;
    const auto locate = [&gl, linked = program.name()](std::string_view name) {
        const GLint direct = gl.GetUniformLocation(linked, std::string(name).c_str());
        return direct >= 0 ? direct : gl.GetUniformLocation(linked, names::source_of(name).c_str());
    };
    Shader shader;
    gl.UseProgram(program.name());
    GLint unit = 0;
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        if (parameters[at].is_array()) {
            gl.Uniform1i(locate(names::texture(at)), unit++);
            shader.parameters.push_back(
                {.layout = locate(names::layout(at)), .extents = locate(names::extents(at))});
        } else {
            shader.parameters.push_back({.value = locate(names::uniform_of(parameters[at]))});
        }
    }
    shader.result = {.layout = locate(names::result_layout), .extents = locate(names::result_extents)};
    shader.draw = {locate(names::draw), locate(names::viewport)};
    shader.program = std::move(program);
    return shader;
}

}  // namespace fragpu::detail

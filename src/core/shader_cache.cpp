#include "core/shader_cache.hpp"

#include <algorithm>

#include "gl/shader.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {
namespace {

/// Locations are kept in the order of the bindings, so that is part of the key.
std::string key_of(const ShaderText& text) {
    std::string key = text.vertex + text.main;
    for (const Bindings::Input& input : text.bindings.inputs)
        append(key, '\n', input.sampler, ' ', input.layout, ' ', input.extents);
    for (const Bindings::Value& value : text.bindings.values) append(key, '\n', value.name);
    return key;
}

Shader locate_uniforms(const gl::Functions& gl, gl::Handle program, const Bindings& bindings) {
    const auto locate = [&gl, linked = program.name()](std::string_view name) {
        if (name.empty()) return -1;
        const GLint direct = gl.GetUniformLocation(linked, std::string(name).c_str());
        if (direct >= 0) return direct;
        return gl.GetUniformLocation(linked, concat(uniform_names::source_prefix, name).c_str());
    };
    Shader shader;
    gl.UseProgram(program.name());
    for (const auto& [sampler, layout, extents] : bindings.inputs) {
        gl.Uniform1i(locate(sampler), static_cast<GLint>(shader.inputs.size()));
        shader.inputs.push_back({locate(layout), locate(extents)});
    }
    for (const auto& [name, type] : bindings.values) shader.values.push_back({locate(name), type});
    shader.first_target = {locate(uniform_names::layout), locate(uniform_names::extents)};
    shader.draw = {locate(uniform_names::draw), locate(uniform_names::viewport)};
    shader.program = std::move(program);
    return shader;
}

}  // namespace

std::shared_ptr<Shader> ShaderCache::get(const ShaderText& text) {
    std::string key = key_of(text);
    if (std::shared_ptr<Shader> found = find(key)) return found;
    std::shared_ptr<Shader> shader = add(std::move(key), text);
    shader->glsl = text.main;
    return shader;
}

std::shared_ptr<Shader> ShaderCache::get(std::string key, const std::function<ShaderText()>& make_text) {
    if (std::shared_ptr<Shader> found = find(key)) return found;
    return add(std::move(key), make_text());
}

std::shared_ptr<Shader> ShaderCache::find(const std::string& key) {
    const auto found = shaders_.find(key);
    if (found == shaders_.end()) return nullptr;
    mark_used(*found->second);
    return found->second;
}

std::shared_ptr<Shader> ShaderCache::add(std::string key, const ShaderText& text) {
    gl::Linked linked = gl::link(driver_, text.vertex, text.main);
    if (!linked.program) {
        fail(Errc::compile_failed,
             "the driver refused a shader that fragpu made, which is a bug in fragpu. It said: ", linked.log);
    }
    auto shader =
        std::make_shared<Shader>(locate_uniforms(driver_.gl, std::move(linked.program), text.bindings));
    if (shaders_.size() == capacity) {
        shaders_.erase(
            std::ranges::min_element(shaders_, {}, [](const auto& each) { return each.second->last_use; }));
    }
    mark_used(*shader);
    shaders_.emplace(std::move(key), shader);
    return shader;
}

}  // namespace fragpu::detail

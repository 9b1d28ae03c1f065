#include "core/shader_cache.hpp"

#include <algorithm>

#include "gl/shader.hpp"
#include "kernel/diagnostics.hpp"
#include "kernel/generate.hpp"
#include "kernel/names.hpp"

namespace fragpu::detail {
namespace {

[[noreturn]] void explain_failure(gl::Driver& driver, const kernel::Kernel& kernel,
                                  const kernel::Variant& variant, const std::string& log) {
    kernel::Shaders shaders = generate(kernel, variant, kernel::Listing::Style::token_a_line);
    const gl::Linked again = gl::link(driver, shaders.vertex, shaders.fragment.text());
    if (again.program) shaders = generate(kernel, variant);
    const kernel::LogEntry error = kernel::first_error(again.program ? log : again.log);

    const std::string message = explain(kernel, shaders.fragment, error);
    const bool has_constants = std::ranges::any_of(
        variant.arguments, [](const auto& argument) { return !argument.constant.empty(); });
    if (has_constants && !is_independent_of_constants(error))
        throw ConstantsRefused(Errc::compile_failed, message);
    throw Error(Errc::compile_failed, message);
}

}  // namespace

std::shared_ptr<Shader> ShaderCache::get(const kernel::Kernel& kernel, const kernel::Variant& variant) {
    const kernel::Shaders shaders = generate(kernel, variant);
    auto found = shaders_.find(shaders.fragment.text());
    if (found == shaders_.end()) {
        auto shader = std::make_shared<Shader>(compile(kernel, variant, shaders));
        if (shaders_.size() == capacity) {
            shaders_.erase(std::ranges::min_element(shaders_, {},
                                                    [](const auto& each) { return each.second->last_use; }));
        }
        found = shaders_.emplace(shaders.fragment.text(), std::move(shader)).first;
    }
    mark_used(*found->second);
    return found->second;
}

Shader ShaderCache::compile(const kernel::Kernel& kernel, const kernel::Variant& variant,
                            const kernel::Shaders& shaders) {
    namespace names = kernel::names;
    gl::Linked linked = gl::link(driver_, shaders.vertex, shaders.fragment.text());
    if (!linked.program) explain_failure(driver_, kernel, variant, linked.log);

    const gl::Functions& gl = driver_.gl;
    Shader shader;
    shader.program = std::move(linked.program);
    const auto locate = [&](std::string_view name) {
        const GLint direct = gl.GetUniformLocation(shader.program.name(), std::string(name).c_str());
        return direct >= 0 ? direct
                           : gl.GetUniformLocation(shader.program.name(), names::source_of(name).c_str());
    };
    gl.UseProgram(shader.program.name());
    GLint unit = 0;  // Arrays take the texture units in order.
    for (std::size_t at = 0; at < kernel.parameters.size(); ++at) {
        if (kernel.parameters[at].is_array()) {
            gl.Uniform1i(locate(names::texture(at)), unit++);
            shader.parameters.push_back(
                {.layout = locate(names::layout(at)), .extents = locate(names::extents(at))});
        } else {
            shader.parameters.push_back({.value = locate(names::of(kernel.parameters[at]))});
        }
    }
    shader.result = {.layout = locate(names::result_layout), .extents = locate(names::result_extents)};
    shader.draw = {locate(names::draw), locate(names::viewport)};
    return shader;
}

}  // namespace fragpu::detail

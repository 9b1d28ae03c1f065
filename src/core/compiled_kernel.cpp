#include "core/compiled_kernel.hpp"

#include <algorithm>

#include "kernel/diagnostics.hpp"
#include "kernel/generate.hpp"
#include "kernel/names.hpp"
#include "kernel/variable_sizes.hpp"

namespace fragpu::detail {
namespace {

ShaderText text_of(const kernel::Shaders& shaders, std::span<const kernel::Parameter> parameters) {
    namespace names = kernel::names;
    Bindings bindings;
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        if (parameters[at].is_array()) {
            bindings.inputs.push_back({names::texture(at), names::layout(at), names::extents(at)});
        } else {
            bindings.values.push_back({names::uniform_of(parameters[at]), parameters[at].value_type});
        }
    }
    return {shaders.vertex, shaders.main.text(), std::move(bindings)};
}

}  // namespace

std::shared_ptr<Shader> CompiledKernel::shader(const kernel::Variant& variant) {
    const auto known = std::ranges::find(known_, variant, &Known::variant);
    if (std::shared_ptr<Shader> found = known != known_.end() ? known->shader.lock() : nullptr) {
        std::rotate(known_.begin(), known, known + 1);
        cache_.mark_used(*found);
        return found;
    }
    check_variable_sizes(kernel_, variant);
    const ShaderCache::Built built = build(variant);
    if (!built.shader) explain(variant, built.log, false);
    return built.shader;
}

void CompiledKernel::check(const kernel::Variant& variant) {
    if (!stand_ins_fit(kernel_, variant)) {
        known_.push_back({variant, {}});  // For glsl().
        return;
    }
    const ShaderCache::Built built = build(variant);
    const auto is_constant = [](const kernel::Variant::Argument& argument) {
        return !argument.constant.empty();
    };
    if (!built.shader) explain(variant, built.log, std::ranges::any_of(variant.arguments, is_constant));
}

std::string CompiledKernel::glsl() const { return generate(kernel_, known_.front().variant).main.text(); }

ShaderCache::Built CompiledKernel::build(const kernel::Variant& variant) {
    ShaderCache::Built built = cache_.get(text_of(generate(kernel_, variant), kernel_.parameters));
    std::erase_if(known_, [](const Known& each) { return each.shader.expired(); });
    known_.insert(known_.begin(), {variant, built.shader});
    return built;
}

void CompiledKernel::explain(const kernel::Variant& variant, const std::string& log,
                             bool has_stand_ins) const {
    kernel::Shaders shaders = generate(kernel_, variant, kernel::Listing::Style::token_a_line);
    const ShaderCache::Built again = cache_.get(text_of(shaders, kernel_.parameters));
    if (again.shader) shaders = generate(kernel_, variant);
    const kernel::LogEntry error = kernel::first_error(again.shader ? log : again.log);
    if (has_stand_ins && !is_independent_of_constants(error)) return;
    throw Error(kernel::code_of(error), kernel::explain(kernel_, shaders.main, error));
}

}  // namespace fragpu::detail

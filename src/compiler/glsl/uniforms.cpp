#include "compiler/glsl/uniforms.hpp"

#include "compiler/kernel/types.hpp"
#include "support/shader_text.hpp"
#include "support/text.hpp"

namespace fragpu::compiler {
namespace {

std::string source_of(std::string_view copy) { return concat(uniform_names::source_prefix, copy); }

}  // namespace

Uniforms::Uniforms(const Target& target, bool compute) {
    if (compute && target.hidden_uniforms) passing_ = Passing::hidden;
    if (!compute && target.uniforms_as_inputs) passing_ = Passing::as_inputs;
}

std::string Uniforms::declare(std::string_view type, std::string_view name, bool worth_an_input) {
    constexpr std::size_t max_inputs = 14;  // Every driver has 15, and the pixel takes one.
    const Type parsed = type_named(type).value_or(Type());
    const bool fits = !parsed.is_matrix() && (parsed.holds_integers() || parsed.holds(Scalar::float32));
    const bool is_input =
        passing_ == Passing::as_inputs && worth_an_input && fits && copies_.size() < max_inputs;
    if (!is_input && passing_ != Passing::hidden) return concat("uniform ", type, ' ', name, ";\n");
    copies_.push_back({std::string(type), std::string(name)});
    return concat(is_input ? "flat in " : concat("uniform ", type, ' ', source_of(name), "; "), type, ' ',
                  name, ";\n");
}

std::string Uniforms::vertex_code() const {
    std::string declarations;
    std::string copies;
    for (const auto& [type, name] : copies_) {
        append(declarations, "uniform ", type, ' ', source_of(name), ";\nflat out ", type, ' ', name, ";\n");
        append(copies, "    ", name, " = ", source_of(name), ";\n");
    }
    return concat(declarations, "void main() {\n    fragpu_place_corner();\n", copies, "}\n");
}

/// The condition always holds, and is the same in all invocations, but it is not made of uniforms.
std::string Uniforms::compute_main() const {
    std::string copies;
    for (const auto& [type, name] : copies_)
        append(copies, "    ", name, " = gl_NumWorkGroups.z != 0u ? ", source_of(name), " : ", type,
               "(0);\n");
    return concat("void main() {\n", copies, "    fragpu_main();\n}\n");
}

}  // namespace fragpu::compiler

#include "kernel/uniforms.hpp"

#include "kernel/literals.hpp"
#include "kernel/names.hpp"

namespace fragpu::kernel {
namespace {

/// The condition always holds, and is the same in all invocations, but it is not made of uniforms.
std::string untraceable_copy(std::string_view type, std::string_view name) {
    return concat("gl_NumWorkGroups.z == 1u ? ", names::source_of(name), " : ",
                  type == "f64" ? exact_f64(0) : concat(type, "(0)"));
}

}  // namespace

Uniforms::Uniforms(const Dialect& dialect, bool compute) : Uniforms() {
    if (compute && dialect.hidden_uniforms) passing_ = dialect.es ? Passing::hidden_by_main : Passing::hidden;
    if (!compute && dialect.uniforms_as_inputs) passing_ = Passing::as_inputs;
}

void Uniforms::declare(Listing& listing, std::string_view type, std::string_view name, bool worth_an_input) {
    if (passing_ == Passing::hidden) {
        return listing.line("uniform ", type, ' ', names::source_of(name), "; ", type, ' ', name, " = ",
                            untraceable_copy(type, name), ';');
    }
    if (passing_ == Passing::hidden_by_main) {
        copies_.push_back({std::string(type), std::string(name)});
        return listing.line("uniform ", type, ' ', names::source_of(name), "; ", type, ' ', name, ';');
    }
    constexpr std::size_t max_inputs = 14;  // Every driver has 15, and the pixel takes one.
    const ValueType parsed = value_type_named(type).value_or(ValueType());
    const bool fits = parsed.columns == 1 && parsed.scalar != Scalar::boolean &&
                      parsed.scalar != Scalar::float64 && parsed.scalar != Scalar::f64;
    const bool input =
        passing_ == Passing::as_inputs && worth_an_input && fits && copies_.size() < max_inputs;
    if (input) copies_.push_back({std::string(type), std::string(name)});
    listing.line(input ? "flat in " : "uniform ", type, ' ', name, ';');
}

std::string Uniforms::vertex_code() const {
    std::string declarations;
    std::string copies;
    for (const auto& [type, name] : copies_) {
        append(declarations, "uniform ", type, ' ', names::source_of(name), ";\nflat out ", type, ' ', name,
               ";\n");
        append(copies, "    ", name, " = ", names::source_of(name), ";\n");
    }
    return concat(declarations, "void main() {\n    fragpu_place_corner();\n", copies, "}\n");
}

void Uniforms::write_compute_main(Listing& listing) const {
    listing.line("void main() {");
    for (const auto& [type, name] : copies_)
        listing.line("    ", name, " = ", untraceable_copy(type, name), ';');
    listing.line("    fragpu_main();\n}");
}

}  // namespace fragpu::kernel

#include "kernel/uniforms.hpp"

#include "kernel/names.hpp"

namespace fragpu::kernel {

void Uniforms::declare(Listing& listing, std::string_view type, std::string_view name) {
    constexpr std::size_t max_inputs = 14;  // Every driver has 15, and the pixel takes one.
    const ValueType parsed = value_type_named(type).value_or(ValueType());
    const bool fits = parsed.columns == 1 && parsed.scalar != Scalar::boolean &&
                      parsed.scalar != Scalar::float64 && parsed.scalar != Scalar::f64;
    const bool input = as_inputs_ && fits && inputs_.size() < max_inputs;
    if (input) inputs_.push_back({std::string(type), std::string(name)});
    listing.line(input ? "flat in " : "uniform ", type, ' ', name, ';');
}

std::string Uniforms::vertex_code() const {
    std::string declarations;
    std::string copies;
    for (const auto& [type, name] : inputs_) {
        append(declarations, "uniform ", type, ' ', names::source_of(name), ";\nflat out ", type, ' ', name,
               ";\n");
        append(copies, "    ", name, " = ", names::source_of(name), ";\n");
    }
    return concat(declarations, "void main() {\n    fragpu_place_corner();\n", copies, "}\n");
}

}  // namespace fragpu::kernel

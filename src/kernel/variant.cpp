#include "kernel/variant.hpp"

#include <algorithm>
#include <cstdint>

#include "kernel/literals.hpp"
#include "support/text.hpp"

namespace fragpu::kernel {
namespace {

std::string literal(Scalar scalar, double value) {
    switch (scalar) {
        case Scalar::boolean: return value != 0 ? "true" : "false";
        case Scalar::uint32: return concat(static_cast<std::uint32_t>(value), 'u');
        case Scalar::int32:  // The least int has no literal.
            return value == INT32_MIN ? "-2147483647 - 1" : concat(static_cast<std::int32_t>(value));
        case Scalar::float64: return exact_double(value);
        case Scalar::f64: return exact_f64(value);
        default: return exact_float(static_cast<float>(value));
    }
}

}  // namespace

bool matches_result(const Kernel& kernel, const Shape& array, const Shape& result) {
    return kernel.signature.indices.size() == 1 ? array.size() == result.size() : array == result;
}

Variant base_variant(const Kernel& kernel, const Method& method, const Shape& result) {
    Variant variant;
    static_cast<Method&>(variant) = method;
    variant.arguments.resize(kernel.parameters.size());
    // Globals must start afresh for each element. And GPUs run loops faster on more, shorter threads.
    variant.one_lane = kernel.has_global_variables || kernel.slow_to_compile || method.phases ||
                       (method.compute && kernel.has_loops);
    const std::size_t rank = kernel.signature.indices.size();
    variant.whole_rows = rank > 1 && !variant.one_lane && result[rank - 1] % 4 == 0;
    std::size_t stride = 1;
    for (std::size_t axis = rank - 1; axis-- > 0;) {
        stride *= result[axis + 1];
        const auto moves = [axis](const NearRead& read) { return read.offsets[axis] != 0; };
        if (std::ranges::any_of(kernel.near_reads, moves))
            variant.stride_residues[axis] = static_cast<int>(stride % 4);
    }
    return variant;
}

std::string constant_text(const Parameter& parameter, std::span<const double> components) {
    std::vector<std::string> literals;
    for (const double component : components)
        literals.push_back(literal(parameter.value_type.scalar, component));
    return literals.size() == 1 ? literals[0] : concat(parameter.type_name, '(', join(literals), ')');
}

Variant likely_variant(const Kernel& kernel, const Method& method, std::size_t max_targets) {
    Variant variant = base_variant(kernel, method, {4, 4, 4, 4});
    for (std::size_t at = 0; at < kernel.parameters.size(); ++at) {
        const Parameter& parameter = kernel.parameters[at];
        Variant::Argument& argument = variant.arguments[at];
        argument.matches = kernel.has_near_reads(at);
        if (parameter.kind == Parameter::Kind::constant) {
            argument.constant =
                constant_text(parameter, std::vector<double>(parameter.value_type.components(), 1));
        }
    }
    const std::vector<Result>& results = kernel.signature.results;
    for (std::size_t at = 0; at < results.size() && variant.targets.size() < max_targets; ++at) {
        const ElementType type = results[at].usual_type;
        if (lanes_of(type) == lanes_of(results[0].usual_type)) variant.targets.push_back({at, type});
    }
    return variant;
}

}  // namespace fragpu::kernel

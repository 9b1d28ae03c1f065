#include "steps/function_writer.hpp"

#include <array>

#include "compiler/glsl/runtime.hpp"
#include "compiler/ir/rewriter.hpp"
#include "compiler/kernel/types.hpp"
#include "compiler/passes/passes.hpp"
#include "compiler/passes/storage.hpp"
#include "compiler/passes/texels.hpp"
#include "support/text.hpp"

namespace fragpu::algorithms {
namespace {

namespace ir = compiler::ir;

std::size_t channels_of(ElementType type) { return 4 / static_cast<std::size_t>(lanes_of(type)); }

/// The same function, from the channels that store its arguments to a texel of copies of its result.
ir::Function on_channels(const compiler::LoneExpression& expression, compiler::Library& library) {
    const ir::Function on_values = parse(expression, library);
    std::vector<ir::Type> channels;
    for (const auto& [name, type] : expression.parameters)
        channels.insert(channels.end(), channels_of(type), compiler::channel_type(type));
    ir::Builder builder;
    ir::Arithmetic arithmetic(builder, library);
    return builder.function(expression.name + "_of_channels", channels, [&] {
        ir::Values scalars;
        std::size_t first = 0;
        for (const compiler::LoneExpression::Parameter& parameter : expression.parameters) {
            const auto channel = [&](std::size_t at) {
                return builder.add({.op = ir::Op::argument, .type = channels[first], .number = first + at});
            };
            for (std::size_t at = 0; at < compiler::value_type_of(parameter.type).size; ++at)
                scalars.push_back(compiler::decoded(builder, arithmetic, parameter.type, at, channel));
            first += channels_of(parameter.type);
        }
        ir::Values result = compiler::encoded(builder, arithmetic, expression.result,
                                              ir::Rewriter(builder).expand(on_values, scalars));
        if (result.size() == 1) return result;
        if (result.size() == 2) result = {result[0], result[1], result[0], result[1]};
        const ir::Type texel = result[0]->type == ir::Type::f32 ? ir::Type::texel_f32 : ir::Type::texel_u32;
        return ir::Values{builder.add({.op = ir::Op::native,
                                       .type = texel,
                                       .operands = result,
                                       .name = compiler::texel_type(expression.result)})};
    });
}

}  // namespace

std::string FunctionWriter::write(const compiler::LoneExpression& expression) {
    return print(parse(expression, library_));
}

std::string FunctionWriter::write_on_bits(const compiler::LoneExpression& expression) {
    std::vector<std::string> parameters;
    std::vector<std::string> channels;
    for (const auto& [name, type] : expression.parameters) {
        const ir::Type channel = compiler::channel_type(type);
        parameters.push_back("uvec4 " + name);
        for (std::size_t at = 0; at < channels_of(type); ++at)
            channels.push_back(
                concat(channel == ir::Type::f32 ? "uintBitsToFloat" : printer_.type_name(channel), '(', name,
                       '.', "xyzw"[at], ')'));
    }
    const ir::Function function = on_channels(expression, library_);
    return concat(print(function), "uvec4 ", expression.name, '(', join(parameters), ") { return bits_of(",
                  function.name, '(', join(channels), ")); }\n");
}

std::string FunctionWriter::print(const ir::Function& function) {
    return printer_.print(compiler::prepare_routine(function), function.name);
}

}  // namespace fragpu::algorithms

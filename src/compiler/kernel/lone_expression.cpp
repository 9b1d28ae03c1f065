#include "compiler/kernel/lone_expression.hpp"

#include "compiler/kernel/conversions.hpp"
#include "compiler/kernel/limits.hpp"
#include "compiler/kernel/parser.hpp"

namespace fragpu::compiler {
namespace {

Tokens tokens_of_expression(const Source& source) {
    Tokens tokens = tokenize(source);
    refuse_strays(source, tokens);
    for (const Token& token : tokens) {
        if (token == ";" || token == "{" || token == "#")
            source.fail_at(token.offset, "this must be one expression, with no '", token.text, "'");
    }
    return tokens;
}

void declare_argument(Context& context, Parser& parser, const LoneExpression::Parameter& parameter,
                      std::size_t number) {
    Operand variable = new_variable(context, numbers(parameter.type), parameter.name);
    const ir::Type type = ir_type(parameter.type);
    assign(context, variable,
           {context.builder.add({.op = ir::Op::argument, .type = type, .number = number})});
    parser.scopes().add(parameter.name, {.operand = std::move(variable)});
}

void refuse_what_needs_a_run(const Source& source, const ir::Function& function) {
    walk(function.body, [&source](const ir::Instruction& each) {
        const bool uses_array = !each.operands.empty() && each.operands[0]->type == ir::Type::array;
        if (uses_array || each.op == ir::Op::check || each.op == ir::Op::print)
            source.fail_at(each.offset, "only a kernel has assert, printf and arrays");
    });
}

}  // namespace

ir::Function parse(const LoneExpression& expression, Library& library) {
    const Kernel kernel{
        {}, {}, Source(expression.name, expression.text, Errc::compile_failed, limits::source_bytes)};
    const Tokens tokens = tokens_of_expression(kernel.source);
    Module module(kernel, library);
    Context context(kernel.source, library, &module);
    Parser parser(context, tokens);

    std::vector<ir::Type> types;
    for (const LoneExpression::Parameter& each : expression.parameters) types.push_back(ir_type(each.type));
    module.element = context.builder.function(expression.name, types, [&] {
        for (std::size_t at = 0; at < types.size(); ++at)
            declare_argument(context, parser, expression.parameters[at], at);
        Operand value = parser.expression();
        parser.expect_end();
        return coerce(context, std::move(value), numbers(expression.result), "the result").scalars;
    });
    refuse_what_needs_a_run(kernel.source, module.element);
    check_limits(module);
    return std::move(module.element);
}

}  // namespace fragpu::compiler

#include "compiler/kernel/lone_expression.hpp"

#include <algorithm>

#include "compiler/kernel/conversions.hpp"
#include "compiler/kernel/limits.hpp"
#include "compiler/kernel/parser.hpp"

namespace fragpu::compiler {
namespace {

/// The expression starts at `offset`.
Tokens tokens_of_expression(const Source& source, std::size_t offset) {
    Tokens tokens = tokenize(source);
    refuse_strays(source, tokens);
    for (const Token& token : tokens) {
        if (token.offset >= offset && (token == ";" || token == "{" || token == "#"))
            source.fail_at(token.offset, "this must be one expression, with no '", token.text, "'");
    }
    return tokens;
}

/// `taken` counts the function's arguments.
void declare_argument(Context& context, Parser& parser, const LoneExpression::Parameter& parameter,
                      std::size_t& taken) {
    Operand variable = new_variable(context, value_type_of(parameter.type), parameter.name);
    ir::Values scalars;
    for (const ir::Type type : ir_types(variable.type))
        scalars.push_back(context.builder.add({.op = ir::Op::argument, .type = type, .number = taken++}));
    assign(context, variable, scalars);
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
    const Kernel kernel{{},
                        {},
                        Source(expression.name, expression.statements + expression.text, Errc::compile_failed,
                               limits::source_bytes)};
    const Tokens tokens = tokens_of_expression(kernel.source, expression.statements.size());
    Module module(kernel, library);
    Context context(kernel.source, library, &module);
    Parser parser(context, tokens);

    std::vector<ir::Type> types;
    for (const LoneExpression::Parameter& each : expression.parameters) {
        const std::vector<ir::Type> scalars = ir_types(value_type_of(each.type));
        types.insert(types.end(), scalars.begin(), scalars.end());
    }
    module.element = context.builder.function(expression.name, types, [&] {
        std::size_t taken = 0;
        for (const LoneExpression::Parameter& each : expression.parameters)
            declare_argument(context, parser, each, taken);
        for (auto left = std::ranges::count(expression.statements, ';'); left > 0; --left)
            parser.simple_statement();
        Operand value = parser.expression();
        parser.expect_end();
        return coerce(context, std::move(value), value_type_of(expression.result), "the result").scalars;
    });
    refuse_what_needs_a_run(kernel.source, module.element);
    check_limits(module);
    return std::move(module.element);
}

}  // namespace fragpu::compiler

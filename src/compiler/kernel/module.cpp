#include "compiler/kernel/module.hpp"

#include <algorithm>

#include <fragpu/shape.hpp>

#include "compiler/kernel/limits.hpp"
#include "compiler/kernel/parser.hpp"
#include "compiler/syntax/preprocessor.hpp"
#include "support/characters.hpp"

namespace fragpu::compiler {
namespace {

ir::Value scalar_constant(ir::Builder& builder, ir::Type type, double value) {
    return is_real(type) ? builder.real(type, value)
                         : builder.integer(type, static_cast<std::int64_t>(value));
}

Operand parameter_operand(Context& context, std::size_t at, const Constants& constants) {
    const Parameter& parameter = context.module->kernel.parameters[at];
    ir::Builder& builder = context.builder;
    if (parameter.is_array()) {
        const ir::Value array = builder.add({.op = ir::Op::array, .type = ir::Type::array, .number = at});
        return make_operand(input_of(parameter.value_type, parameter.rank()), {array}, 0);
    }
    Operand operand{.type = parameter.type_in_kernel(),
                    .read_only = "a program's parameter is read-only; copy it to a variable"};
    const ir::Type type = ir_type(operand.type.scalar);
    const bool is_known = parameter.is_const && !constants.empty();
    if (parameter.is_const && !is_known) context.module->has_stand_ins = true;
    for (std::size_t component = 0; component < operand.type.size; ++component) {
        operand.scalars.push_back(
            is_known ? scalar_constant(builder, type, constants[at][component])
                     : builder.add({.op = ir::Op::uniform, .type = type, .number = 16 * at + component}));
    }
    return operand;
}

/// A named extent is a global variable that the kernel cannot change.
void declare_extents(Context& context, Parser& parser, const Parameter& parameter) {
    const ir::Value array = parser.scopes().find(parameter.name)->operand.scalars[0];
    for (std::size_t axis = 0; axis < parameter.rank(); ++axis) {
        const std::string& name = parameter.extents[axis];
        if (name.empty() || is_digit(name[0]) || parser.scopes().find(name) != nullptr) continue;
        Operand extent = new_variable(context, numbers(Scalar::int32), name);
        const ir::Op measure = parameter.rank() == 1 ? ir::Op::size : ir::Op::extent;
        assign(context, extent, {context.builder.add({measure, ir::Type::i32, {array}, axis})});
        extent.read_only = "an extent is read-only";
        parser.scopes().add(name, {.operand = std::move(extent)});
    }
}

Module::Result result_of(const Source& source, const Formal& formal) {
    const Type& type = formal.type;
    const std::string name = to_string(type);
    const auto element = name == "bool" ? ElementType::uint8 : element_type_named(name);
    if (!element || !(type.is_numbers() || type.is_pair())) {
        source.fail_at(
            formal.offset, "a result cannot be '", name,
            "'; it is float, vec2, vec4, int, uint, bool, double, f64, int64, uint64, complex or dcomplex");
    }
    return {{formal.name, name, *element}, type};
}

const Overload& find_gpu(const Kernel& kernel, const Parser& parser) {
    const std::vector<const Overload*> found = parser.functions_named("gpu");
    if (found.size() > 1) kernel.source.fail_at(found[1]->offset, "the kernel defines 'gpu' twice");
    if (found.empty() || !found[0]->function->pool) refuse_without_gpu(kernel);
    return *found[0];
}

}  // namespace

ir::Block declare_parameters(Context& context, Parser& parser, const Constants& constants) {
    const std::vector<Parameter>& parameters = context.module->kernel.parameters;
    for (std::size_t at = 0; at < parameters.size(); ++at)
        parser.scopes().add(parameters[at].name, {.operand = parameter_operand(context, at, constants)});
    return context.builder.capture([&] {
        for (const Parameter& parameter : parameters) declare_extents(context, parser, parameter);
    });
}

void read_signature(Module& module, const Overload& gpu) {
    const Source& source = module.kernel.source;
    module.offset = gpu.offset;
    module.indices = 0;
    for (const Formal& formal : gpu.formals) {
        if (formal.is_out && !formal.is_in) {
            if (formal.name.empty()) source.fail_at(formal.offset, "expected the result's name");
            module.results.push_back(result_of(source, formal));
            continue;
        }
        if (formal.is_out || formal.type != numbers(Scalar::int32))
            source.fail_at(formal.offset,
                           "'gpu' takes indices such as 'int i', then any results such as 'out float x'");
        if (!module.results.empty())
            source.fail_at(formal.offset, "the indices of 'gpu' come before its results");
        if (++module.indices > Shape::max_rank)
            source.fail_at(formal.offset, "'gpu' takes at most 4 indices");
    }
    if (module.indices == 0) source.fail_at(gpu.offset, "'gpu' needs an index: 'gpu(int i)'");
    const bool is_void = gpu.result.type.kind == Type::Kind::nothing;
    if (is_void == module.results.empty())
        source.fail_at(gpu.result.offset, "'gpu' either returns a value, or is void and has 'out' results");
    if (!is_void) module.results.push_back(result_of(source, gpu.result));
}

void refuse_without_gpu(const Kernel& kernel) {
    kernel.source.fail_at(kernel.tokens.empty() ? 0 : kernel.tokens[0].offset,
                          "the kernel must define a function 'gpu', such as 'float gpu(int i) { ... }'");
}

Kernel read_kernel(std::string_view parameters, std::string_view source, const ProgramOptions& options,
                   const Target& target) {
    Kernel kernel{
        options, parse_parameters({"parameters", parameters, Errc::bad_parameters, max_parameter_list_bytes}),
        Source(options.name, source, Errc::compile_failed, limits::source_bytes)};
    kernel.tokens = preprocess(kernel.source, target, options.include);
    const auto is_of_f64 = [](const Token& token) {
        return token == "f64" || token == "to_f64" || token.text.starts_with("f64_");
    };
    kernel.names_f64 =
        std::ranges::any_of(kernel.tokens, is_of_f64) ||
        std::ranges::any_of(kernel.parameters, [](const Parameter& each) { return each.type == "f64"; });
    return kernel;
}

std::unique_ptr<Module> parse(const Kernel& kernel, Libraries& libraries, const Constants& constants) {
    auto module = std::make_unique<Module>(kernel, libraries.choose(kernel.names_f64));
    Context context(kernel.source, module->library, module.get());
    ir::Builder& builder = context.builder;
    Parser parser(context, kernel.tokens);
    ir::Block globals = declare_parameters(context, parser, constants);
    while (!parser.at_end()) {
        const ir::Block more = builder.capture([&] { parser.declaration(); });
        globals.insert(globals.end(), more.begin(), more.end());
    }

    const Overload& gpu = find_gpu(kernel, parser);
    read_signature(*module, gpu);
    module->element = builder.function("element", {}, [&] {
        builder.splice(globals);
        builder.locate(gpu.offset);
        ir::Values indices;
        for (std::size_t axis = 0; axis < module->indices; ++axis)
            indices.push_back(builder.add({.op = ir::Op::index, .type = ir::Type::i32, .number = axis}));
        return call_function(builder, gpu, indices);
    });
    module->cost = check_limits(*module);
    return module;
}

}  // namespace fragpu::compiler

#include "kernel/kernel.hpp"

#include <algorithm>

#include "kernel/code.hpp"
#include "kernel/complexity.hpp"
#include "kernel/f64_guards.hpp"
#include "kernel/f64_literals.hpp"
#include "kernel/f64_misuse.hpp"
#include "kernel/names.hpp"
#include "kernel/rewrite.hpp"
#include "kernel/unroll.hpp"
#include "kernel/words.hpp"
#include "kernel/writes.hpp"

namespace fragpu::kernel {
namespace {

/// Up to here, sharing fetches between the elements of a texel is worth compiling each apart.
constexpr std::size_t few_f64_operations = 4;

bool is_double_type(std::string_view word) {
    const auto type = value_type_named(word);
    return (type && type->scalar == Scalar::float64) || (word.starts_with("dmat") && word.size() == 7);
}

/// Why the driver cannot have a type or a literal, or nothing if it can.
std::string_view missing_doubles(const Dialect& dialect, std::string_view word, bool is_number = false) {
    const bool is_double = is_number ? word.ends_with("lf") || word.ends_with("LF") : is_double_type(word);
    if (!is_double) return {};
    if (!dialect.doubles) return no_doubles;
    if (dialect.narrow_doubles && !is_number && word.find_first_of("34") != std::string_view::npos)
        return "this driver miscompiles vectors and matrices of 3 or 4 doubles; use arrays of double";
    return {};
}

void refuse_doubles(const Kernel& kernel, const Code& code) {
    for (const Parameter& parameter : kernel.parameters) {
        const std::string_view reason = missing_doubles(kernel.dialect, parameter.type_name);
        if (!reason.empty()) kernel.parameter_source.fail_at(Errc::unsupported, parameter.offset, reason);
    }
    for (const Token& token : code.tokens()) {
        const std::string_view reason =
            missing_doubles(kernel.dialect, token.text, token.kind == Token::Kind::number);
        if (!reason.empty()) kernel.source.fail_at(Errc::unsupported, token.offset, reason);
    }
}

/// These would compile, and then give numbers that depend on how elements are packed.
void refuse_shader_features(const Code& code) {
    const Source& source = code.source();
    for (const Token& token : code.tokens()) {
        if (token.text.starts_with(names::prefix)) {
            source.fail_at(token.offset, "names that start with '", names::prefix, "' are reserved");
        }
        if (token == "uniform") source.fail_at(token.offset, "declare uniforms in the parameter list");
        if (token == "discard")
            source.fail_at(token.offset, "a kernel gives every element a value; it cannot discard");
    }
    for (const Code::Declaration& declaration : code.declarations()) {
        std::size_t start = declaration.begin;
        if (is_precision(code.tokens()[start].text)) ++start;
        const Token& first = code.tokens()[start];
        for (const std::string_view word : {"in", "out", "layout", "flat", "smooth", "centroid", "varying"}) {
            if (first == word)
                source.fail_at(first.offset, "a kernel's inputs are parameters, and 'gpu' gives its results");
        }
    }
}

void refuse_redefined_parameters(const Kernel& kernel, const Code& code) {
    for (const Code::Declaration& declaration : code.declarations()) {
        if (declaration.kind != Code::Declaration::Kind::function) continue;
        const Token& name = code.tokens()[declaration.name];
        if (std::ranges::find(kernel.parameters, name.text, &Parameter::name) != kernel.parameters.end()) {
            kernel.source.fail_at(name.offset, "'", name.text, "' is already the name of a parameter");
        }
    }
}

/// Unless that would pass a limit that the user's own code keeps to.
Code with_neighbourhoods_unrolled(Code code, const Kernel& kernel) {
    try {
        Code unrolled = unroll_neighbourhoods(code, kernel);
        if (unrolled.tokens().size() != code.tokens().size()) check_complexity(unrolled, kernel.parameters);
        return unrolled;
    } catch (const Error&) {
        return code;
    }
}

}  // namespace

bool Kernel::has_near_reads(std::size_t parameter) const {
    return std::ranges::find(near_reads, parameter, &NearRead::parameter) != near_reads.end();
}

Kernel analyse(std::string_view parameters, std::string_view source, const ProgramOptions& options,
               const Dialect& dialect) {
    const Source parameter_source("parameters", parameters, Errc::bad_parameters, max_parameter_list_bytes);
    std::vector<Parameter> parsed = parse_parameters(parameter_source);
    Code code(options.name, source, dialect);

    Kernel kernel{dialect, options, parameter_source, code.source(), std::move(parsed), read_signature(code)};
    refuse_shader_features(code);
    const bool has_f64 = uses_f64(code, kernel.parameters);
    if (has_f64) {
        refuse_f64_from_bits(code);
        refuse_f64_misuse(code, kernel.parameters);
        code = with_f64_literals(code, kernel.parameters);
    }
    refuse_doubles(kernel, code);
    refuse_redefined_parameters(kernel, code);
    refuse_lost_writes(code, kernel.parameters);
    check_complexity(code, kernel.parameters);
    code = with_neighbourhoods_unrolled(std::move(code), kernel);
    kernel.slow_to_compile = check_complexity(code, kernel.parameters).f64_operations > few_f64_operations;
    if (has_f64) code = with_f64_guards(code);

    kernel.has_loops =
        std::ranges::any_of(code.tokens(), [](const Token& t) { return t == "for" || t == "while"; });
    kernel.has_global_variables = std::ranges::any_of(code.declarations(), [](const Code::Declaration& d) {
        return d.kind == Code::Declaration::Kind::variable;
    });
    rewrite(code, kernel);
    return kernel;
}

}  // namespace fragpu::kernel

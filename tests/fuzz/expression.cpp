// Every error points into the expression as it was typed, and one that has a type gives a valid kernel.
#include "cli/expression.hpp"

#include "fuzz/target.hpp"

namespace fragpu::fuzz {
namespace {

const std::vector<cli::Parameter>& parameters() {
    static const std::vector<cli::Parameter> list = {
        {"a", "", "float"},
        {"n", "const", "int"},
        {"u", "", "uvec3"},
        {"on", "", "bool"},
        {"x", "", "float", ElementType::float32, {6}, "[]"},
        {"d", "", "double", ElementType::float64, {}, "[]"},
        {"v", "", "vec4", ElementType::vec4, {6}, "[]"},
        {"b", "wrap", "uint8", ElementType::uint8, {2, 3}, "[][]"}};
    return list;
}

void check_with(std::string_view text, Scalar real) {
    static compiler::Libraries libraries({.version = 430, .doubles = true});
    const auto make = [&] {
        const cli::Expression expression(text, real);
        cli::check_components(expression.type(parameters(), libraries.target()), ElementType::vec4);
        return expression.kernel(ElementType::vec4, 2);
    };
    const auto made = attempt(make, [](const Error& error) {
        require_code(error,
                     {Errc::compile_failed, Errc::limit_exceeded, Errc::shape_mismatch, Errc::type_mismatch});
        if (error.code() != Errc::type_mismatch) require_place(error, cli::expression_name);
    });
    if (!made) return;

    const auto result = [&] {
        const compiler::Kernel kernel =
            read_kernel(cli::parameter_list(parameters()), made->source, made->options, libraries.target());
        return parse(kernel, libraries)->results.at(0).type;
    };
    // The kernel adds a little to the expression's size and depth.
    const auto type =
        attempt(result, [](const Error& error) { require_code(error, {Errc::limit_exceeded}); });
    require(!type || *type == "vec4", "the result has its type");
}

}  // namespace

void check(std::string_view input) {
    input = input.substr(0, input.find('\0'));  // No word of a command line holds one.
    check_with(input, Scalar::float32);
    check_with(input, Scalar::float64);
}

}  // namespace fragpu::fuzz

// An expression becomes a kernel of one line and one result, spelling out its conversions does not change its
// type, and every error points into the expression as it was typed.
#include "cli/expression.hpp"

#include "fuzz/target.hpp"
#include "kernel/kernel.hpp"

namespace fragpu::fuzz {
namespace {

using cli::Scalar;

const std::vector<cli::Parameter>& parameters() {
    static const std::vector<cli::Parameter> list = {
        {"a", "", {Scalar::float32}},
        {"n", "const", {Scalar::int32}},
        {"u", "", {Scalar::uint32, 3}},
        {"on", "", {Scalar::boolean}},
        {"x", "", {Scalar::float32}, ElementType::float32, {6}},
        {"d", "", {Scalar::float64}, ElementType::float64, {}},
        {"v", "", {Scalar::float32, 4}, ElementType::vec4, {6}},
        {"b", "wrap", {Scalar::uint32}, ElementType::uint8, {2, 3}, 2}};
    return list;
}

cli::ExpressionKernel kernel_for(std::string_view expression, Scalar real) {
    return {std::string(expression), parameters(), {Scalar::float32, 4}, 2, real};
}

void check_with(std::string_view expression, Scalar real) {
    const auto judge = [](const Error& error) {
        require_code(error, {Errc::compile_failed, Errc::shape_mismatch, Errc::type_mismatch});
        if (error.code() != Errc::type_mismatch) require_place(error, cli::expression_name);
    };
    const auto made = attempt([&] { return kernel_for(expression, real); }, judge);
    if (!made) return;
    const std::string_view source = made->source();
    require(source.find('\n') == source.size() - 1, "the kernel is one line", source);

    const auto analyse = [&] {
        return kernel::analyse(cli::parameter_list(parameters()), source,
                               {.name = std::string(cli::expression_name)},
                               {.version = 430, .doubles = true});
    };
    const auto analysed = attempt(analyse, [&](const Error& error) {
        const std::string report = made->in_own_terms(error.what());
        require_caret(report, cli::expression_name);
        require(report.find("; }\n") == std::string::npos, "the error hides the generated kernel", report);
    });
    if (analysed) require(analysed->signature.results.at(0).type_name == "vec4", "the result has its type");

    constexpr std::string_view head = " return vec4(";
    constexpr std::string_view tail = "); }\n";
    std::string_view spelt_out = source.substr(source.find(head) + head.size());
    spelt_out.remove_suffix(tail.size());
    const auto only_nesting = [](const Error& error) {
        require(std::string_view(error.what()).find("nested too deeply") != std::string_view::npos,
                "the spelt-out expression is accepted", error.what());
    };
    if (const auto again = attempt([&] { return kernel_for(spelt_out, real); }, only_nesting)) {
        require(again->type() == made->type(), "the spelt-out expression has the same type", spelt_out);
    }
}

}  // namespace

void check(std::string_view input) {
    input = input.substr(0, input.find('\0'));  // No word of a command line holds one.
    check_with(input, Scalar::float32);
    check_with(input, Scalar::float64);
}

}  // namespace fragpu::fuzz

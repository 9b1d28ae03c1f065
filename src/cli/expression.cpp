#include "cli/expression.hpp"

#include <algorithm>
#include <array>

#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

struct AxisName {
    std::string_view name;
    std::size_t axis;
};

constexpr std::array<AxisName, 6> axis_names{
    {{"row", 0}, {"col", 1}, {"i0", 0}, {"i1", 1}, {"i2", 2}, {"i3", 3}}};

/// What errors call the kernel around an expression.
constexpr std::string_view generated_name = "<generated>";

}  // namespace

bool is_index_name(std::string_view name) {
    return name == "i" || std::ranges::count(axis_names, name, &AxisName::name) > 0;
}

std::size_t Expression::uses(std::string_view name) const {
    return static_cast<std::size_t>(std::ranges::count(bare_.tokens(), name, &compiler::Token::text));
}

std::size_t Expression::reads_in_step(std::string_view array) const {
    std::string text;
    for (const compiler::Token& token : bare_.tokens()) append(text, ' ', token.text);
    const std::array indices{"i", "row , col", "i0 , i1", "i0 , i1 , i2", "i0 , i1 , i2 , i3"};
    std::size_t count = 0;
    for (const char* index : indices) {
        const std::string read = concat(' ', array, " ( ", index, " )");
        for (std::size_t at = text.find(read); at != std::string::npos; at = text.find(read, at + 1)) ++count;
    }
    return count;
}

bool Expression::sets_alpha() const {
    std::string_view before;
    for (const compiler::Token& token : bare_.tokens()) {
        const std::string_view text = token.text;
        const bool moves_a_colour = before == "." && text.size() == 4 && text.find_last_of("awq") != 3;
        if (moves_a_colour || text.ends_with("vec4") || text.starts_with("unpack")) return true;
        before = text;
    }
    return false;
}

compiler::Type Expression::type(const std::vector<Parameter>& parameters,
                                const compiler::Target& target) const {
    for (const Parameter& parameter : parameters) {
        if (!is_index_name(parameter.name)) continue;
        fail(Errc::bad_argument, "argument '", parameter.name, "' needs another name: in an expression, ",
             parameter.name, " is an index");
    }
    // On a line of their own, which an error about an argument's name does not show.
    std::string indices = parameters.empty() ? "int i" : ",\nint i";
    for (const AxisName& index : axis_names) append(indices, ", int ", index.name);
    return bare_.type(parameter_list(parameters) + indices, target);
}

KernelText Expression::kernel(ElementType result, std::size_t rank) const {
    const std::string type = to_string(compiler::value_type_of(result));
    return {concat(head(type, rank), " return ", type, '(', bare_.in_kernel(), "); }\n"),
            {.name = std::string(generated_name),
             .include = [text = bare_.source().text()](std::string_view /*name*/) { return text; }}};
}

std::string Expression::head(std::string_view result, std::size_t rank) const {
    std::vector<std::string> indices;
    std::string flat = "i0";
    for (std::size_t axis = 0; axis < rank; ++axis) {
        indices.push_back(concat("int i", axis));
        if (axis > 0) flat = concat('(', flat, ") * extent_of(gpu, ", axis, ") + i", axis);
    }
    bool has_axes = false;
    for (const compiler::Token& token : bare_.tokens()) {
        const auto index = std::ranges::find(axis_names, token.text, &AxisName::name);
        if (index == axis_names.end()) continue;
        has_axes = true;
        if (index->axis < rank) continue;
        bare_.source().fail_at(Errc::shape_mismatch, token.offset, "'", token.text,
                               "' is the index along axis ", index->axis, ", but the result has ",
                               count_of(rank, "axis", "axes"));
    }
    if (!has_axes) return concat(result, " gpu(int i) {");
    return concat(result, " gpu(", join(indices), ") { int i = ", flat, ", row = i0",
                  rank > 1 ? ", col = i1;" : ";");
}

void check_components(const compiler::Type& value, ElementType result) {
    const compiler::Type wanted = compiler::value_type_of(result);
    // A constructor would drop components without a word.
    const bool is_one_number = value.is_scalar() || value.is_integer_pair();
    if (is_one_number ||
        (value.size == wanted.size && value.is_pair() == wanted.is_pair() && !wanted.is_integer_pair()))
        return;
    fail(Errc::type_mismatch, "the expression's type is ", to_string(value), ", but the result's is ",
         to_string(wanted),
         value.is_complex() ? "; use real(), imag() or abs(), or give --type complex"
         : value.size == 3 && wanted.size == 4
             ? "; add alpha, as in vec4(..., 1.0)"
             : "; pick components, as in (...).x, or give --type vec2 or vec4");
}

std::string without_generated_text(std::string_view message) {
    if (!message.starts_with(generated_name)) return std::string(message);
    const std::string_view line = message.substr(0, message.find('\n'));
    return concat(expression_name, line.substr(std::min(line.find(": "), line.size())));
}

}  // namespace fragpu::cli

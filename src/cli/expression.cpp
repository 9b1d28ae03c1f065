#include "cli/expression.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <sstream>
#include <utility>

#include "cli/promote.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

struct AxisName {
    std::string_view name;
    std::size_t axis;
};

constexpr std::array<AxisName, 6> axis_names{
    {{"row", 0}, {"col", 1}, {"i0", 0}, {"i1", 1}, {"i2", 2}, {"i3", 3}}};

std::vector<Parameter> with_indices(std::vector<Parameter> names) {
    for (const Parameter& parameter : names) {
        if (!is_index_name(parameter.name)) continue;
        fail(Errc::bad_argument, "argument '", parameter.name, "' needs another name: in an expression, ",
             parameter.name, " is an index");
    }
    names.push_back({"i", "", {Scalar::int32}});
    for (const AxisName& index : axis_names) names.push_back({std::string(index.name), "", {Scalar::int32}});
    return names;
}

}  // namespace

bool is_index_name(std::string_view name) {
    return name == "i" || std::ranges::count(axis_names, name, &AxisName::name) > 0;
}

ExpressionKernel::ExpressionKernel(std::string expression, const std::vector<Parameter>& parameters,
                                   GlslType result, std::size_t rank, Scalar real)
    : expression_(std::move(expression)),
      tokens_(tokenize(expression_)),
      type_(promote(expression_, tokens_, with_indices(parameters), real)) {
    // GLSL's own conversion would drop components without a word.
    if (type_.known() && type_.width > 1 && type_.width != result.width) {
        fail(Errc::type_mismatch, "the expression's type is ", name_of(type_), ", but the result's is ",
             name_of(result),
             type_.width == 3 && result.width == 4
                 ? "; add alpha, as in vec4(..., 1.0)"
                 : "; pick components, as in (...).x, or give --type vec2 or vec4");
    }
    source_ = concat(head(result, rank), " return ", name_of(result), '(');
    for (const Token& token : tokens_) {
        starts_.push_back(source_.size());
        append(source_, token.before, token.text, token.after, ' ');
    }
    source_ += "); }\n";
}

bool ExpressionKernel::uses(std::string_view name) const {
    return std::ranges::count(tokens_, name, &Token::text) > 0;
}

std::string ExpressionKernel::head(GlslType result, std::size_t rank) const {
    // An index that is a parameter of gpu(), not a copy of one, lets the library share fetches.
    std::vector<std::string> indices(rank);
    std::string locals;
    for (const auto& [name, axis] : axis_names) {
        if (!uses(name)) continue;
        if (axis >= rank) {
            const std::string message = concat("'", name, "' is the index along axis ", axis,
                                               ", but the result has ", count_of(rank, "axis", "axes"));
            fail(Errc::shape_mismatch,
                 point_at(expression_, std::ranges::find(tokens_, name, &Token::text)->offset, message));
        }
        if (indices[axis].empty()) {
            indices[axis] = name;
        } else {
            append(locals, " int ", name, " = ", indices[axis], ';');
        }
    }
    if (std::ranges::all_of(indices, &std::string::empty)) return name_of(result) + " gpu(int i) {";

    std::string flat;
    for (std::size_t axis = 0; axis < rank; ++axis) {
        if (indices[axis].empty()) indices[axis] = concat('i', axis);
        flat = axis == 0 ? indices[0] : concat('(', flat, ") * extent_of(gpu, ", axis, ") + ", indices[axis]);
    }
    if (uses("i")) append(locals, " int i = ", flat, ';');
    return concat(name_of(result), " gpu(int ", join(indices, ", int "), ") {", locals);
}

bool ExpressionKernel::reads_in_step(std::string_view array) const {
    std::string text;
    for (const Token& token : tokens_) append(text, ' ', token.text);
    const std::array indices{"i", "row , col", "i0 , i1", "i0 , i1 , i2", "i0 , i1 , i2 , i3"};
    return std::ranges::any_of(indices, [&](const char* index) {
        return text.find(concat(' ', array, " ( ", index, " )")) != std::string::npos;
    });
}

std::string ExpressionKernel::in_own_terms(std::string_view errors) const {
    const std::string position = concat(expression_name, ":1:");
    constexpr std::string_view label = ": error: ";
    std::istringstream lines{std::string(errors)};
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with(position) || line.find(label) == std::string::npos) continue;
        std::size_t column = 0;
        std::from_chars(line.data() + position.size(), line.data() + line.size(), column);
        // A column counts from 1, so the tokens that start before it end with the one that holds it.
        const auto started = std::ranges::lower_bound(starts_, column) - starts_.begin();
        const Token& token = tokens_[started > 0 ? static_cast<std::size_t>(started - 1) : 0];
        // Later errors in so short a text only follow from the first.
        return point_at(expression_, token.offset, line.substr(line.find(label) + label.size()));
    }
    return std::string(errors);
}

}  // namespace fragpu::cli

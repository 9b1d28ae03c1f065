#include "compiler/kernel/calls.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include "compiler/kernel/conversions.hpp"
#include "compiler/kernel/places.hpp"

namespace fragpu::compiler {
namespace {

constexpr int cost_of_lifting = 1;  // Less than that of any conversion.

struct Match {
    const Overload* overload;
    std::size_t width;  // Of the vectors that a function of scalars is lifted to, or 1.
    int cost;
};

Type lifted(const Type& type, std::size_t width) {
    return width == 1 || !type.is_scalar() ? type : numbers(type.scalar, width);
}

std::size_t lifting_width(const Overload& overload, const Operands& arguments) {
    const auto is_scalar = [](const Formal& formal) { return formal.type.is_scalar(); };
    const bool can_lift = overload.function == nullptr && overload.result.type.size <= 1 &&
                          std::ranges::all_of(overload.formals, is_scalar);
    const auto vector =
        std::ranges::find_if(arguments, [](const Operand& each) { return each.type.is_vector(); });
    return can_lift && vector != arguments.end() ? vector->type.rows : 1;
}

/// The type that an argument must come in as. Lifting spreads a scalar.
Type wanted_type(const Formal& formal, const Operand& argument, std::size_t width) {
    return argument.type.is_scalar() && !formal.is_out ? formal.type : lifted(formal.type, width);
}

/// The library computes in 64 bits only if it is given them.
bool is_too_wide(const Overload& overload, const Operands& arguments) {
    const auto is_wide = [](const auto& each) { return each.type.is_integer_pair(); };
    return overload.function == nullptr && std::ranges::any_of(overload.formals, is_wide) &&
           std::ranges::none_of(arguments, is_wide);
}

std::optional<Match> match(const Overload& overload, const Operands& arguments) {
    if (overload.formals.size() != arguments.size() || is_too_wide(overload, arguments)) return std::nullopt;
    Match found{&overload, lifting_width(overload, arguments), 0};
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const Formal& formal = overload.formals[at];
        const Type wanted = wanted_type(formal, arguments[at], found.width);
        const std::optional<int> in = formal.is_in ? conversion_cost(arguments[at].type, wanted) : 0;
        const std::optional<int> out = formal.is_out ? conversion_cost(wanted, arguments[at].type) : 0;
        if (!in || !out) return std::nullopt;
        found.cost += 2 * (*in + *out);
    }
    if (found.width > 1) found.cost += cost_of_lifting;
    return found;
}

std::string describe(const Overload& overload) {
    std::vector<std::string> types;
    for (const Formal& formal : overload.formals)
        types.push_back(concat(!formal.is_out ? ""
                               : formal.is_in ? "inout "
                                              : "out ",
                               to_string(formal.type)));
    return concat('(', join(types), ')');
}

[[noreturn]] void refuse_call(Context& context, const Overloads& overloads, const Token& name,
                              const Operands& arguments) {
    constexpr std::size_t most_shown = 8;
    if (overloads.size() == 1 && overloads[0]->formals.size() == arguments.size()) {
        const std::size_t width = lifting_width(*overloads[0], arguments);
        for (std::size_t at = 0; at < arguments.size(); ++at) {
            const Formal& formal = overloads[0]->formals[at];
            if (!formal.is_in) continue;
            coerce(context, arguments[at], wanted_type(formal, arguments[at], width),
                   concat("argument ", at + 1, " of '", name.text, "'"));
        }
    }
    std::vector<std::string> given;
    for (const Operand& argument : arguments) given.push_back(to_string(argument.type));
    std::vector<std::string> taken;
    for (const Overload* overload : overloads) {
        if (taken.size() <= most_shown)
            taken.push_back(taken.size() < most_shown ? describe(*overload) : "others");
    }
    context.source.fail_at(name.offset, "'", name.text, "' cannot take (", join(given), "); it takes ",
                           join(taken, " or "));
}

Match best_match(Context& context, const Overloads& overloads, const Token& name, const Operands& arguments) {
    std::vector<Match> matches;
    for (const Overload* overload : overloads) {
        if (const std::optional<Match> found = match(*overload, arguments)) matches.push_back(*found);
    }
    if (matches.empty()) refuse_call(context, overloads, name, arguments);
    std::ranges::stable_sort(matches, [](const Match& a, const Match& b) { return a.cost < b.cost; });
    if (matches.size() > 1 && matches[1].cost == matches[0].cost &&
        matches[0].overload->function != nullptr) {
        context.source.fail_at(name.offset, "this call suits both ", name.text,
                               describe(*matches[0].overload), " and ", name.text,
                               describe(*matches[1].overload), "; convert the arguments");
    }
    return matches[0];
}

/// The scalars of the result, then of each argument that comes out.
ir::Values results_of(Context& context, const Match& match, const std::vector<ir::Values>& inputs) {
    const Overload& overload = *match.overload;
    ir::Values results;
    for (std::size_t component = 0; component < match.width; ++component) {
        ir::Values scalars;
        for (const ir::Values& input : inputs) {
            if (match.width > 1) scalars.push_back(input[component % input.size()]);
            if (match.width == 1) scalars.insert(scalars.end(), input.begin(), input.end());
        }
        const bool may_be_fast = context.module != nullptr && context.module->options.math == Math::fast;
        const ir::Values some = overload.function != nullptr
                                    ? call_function(context.builder, overload, scalars)
                                    : context.library.call(context.builder, overload, scalars, may_be_fast);
        results.resize(some.size() * match.width);
        for (std::size_t at = 0; at < some.size(); ++at) results[at * match.width + component] = some[at];
    }
    return results;
}

/// Of the best match, or INT_MAX if there is none.
int least_cost(const Overloads& overloads, const Operands& arguments) {
    int least = INT_MAX;
    for (const Overload* overload : overloads) {
        if (const std::optional<Match> found = match(*overload, arguments))
            least = std::min(least, found->cost);
    }
    return least;
}

/// Whether GLSL 4.50 has a function of numbers by that name.
bool is_of_glsl(std::string_view name) {
    constexpr std::string_view names =
        " abs acos acosh all any asin asinh atan atanh bitCount bitfieldExtract bitfieldInsert "
        "bitfieldReverse"
        " ceil clamp cos cosh cross degrees determinant distance dot equal exp exp2 faceforward findLSB"
        " findMSB floor fma fract frexp greaterThan greaterThanEqual inverse inversesqrt isinf isnan ldexp"
        " length lessThan lessThanEqual log log2 max min mix mod modf normalize not notEqual pow radians"
        " reflect refract round roundEven sign sin sinh smoothstep sqrt step tan tanh trunc ";
    return names.find(concat(' ', name, ' ')) != std::string_view::npos;
}

}  // namespace

bool is_callable(const Overloads& overloads, const Operands& arguments) {
    return least_cost(overloads, arguments) != INT_MAX;
}

bool prefers_built_in(std::string_view name, const Overloads& own, const Overloads& built_in,
                      const Operands& arguments) {
    const int own_cost = least_cost(own, arguments);
    const int cost = least_cost(built_in, arguments);
    if (own_cost == INT_MAX) return cost != INT_MAX;
    return own_cost > 0 && cost <= cost_of_lifting && is_of_glsl(name);
}

Operand call(Context& context, const Overloads& overloads, const Token& name, Operands arguments) {
    const Match found = best_match(context, overloads, name, arguments);
    const std::vector<Formal>& formals = found.overload->formals;
    context.locate(name.offset);
    std::vector<ir::Values> inputs;
    for (std::size_t at = 0; at < formals.size(); ++at) {
        if (formals[at].is_out) require_writable(context, arguments[at]);
        if (formals[at].is_in)
            inputs.push_back(
                coerce(context, arguments[at], wanted_type(formals[at], arguments[at], found.width), "")
                    .scalars);
    }

    const ir::Values results = results_of(context, found, inputs);
    auto next = results.begin();
    const auto take = [&](const Formal& formal) {
        const Type type = lifted(formal.type, found.width);
        const auto first = std::exchange(next, next + static_cast<std::ptrdiff_t>(type.size));
        return make_operand(type, {first, next}, name.offset);
    };
    Operand result = take(found.overload->result);
    for (std::size_t at = 0; at < formals.size(); ++at) {
        if (formals[at].is_out)
            assign(context, arguments[at],
                   coerce(context, take(formals[at]), arguments[at].type, "").scalars);
    }
    return found.overload->function != nullptr ? result : context.checked(std::move(result));
}

ir::Values call_function(ir::Builder& builder, const Overload& overload, const ir::Values& arguments) {
    const ir::Value made =
        builder.add({.op = ir::Op::call, .operands = arguments, .function = overload.function});
    ir::Values results;
    const auto add_results = [&](const Formal& formal) {
        for (const ir::Type type : ir_types(formal.type))
            results.push_back(builder.add(
                {.op = ir::Op::result_of, .type = type, .operands = {made}, .number = results.size()}));
    };
    add_results(overload.result);
    for (const Formal& formal : overload.formals) {
        if (formal.is_out) add_results(formal);
    }
    return results;
}

}  // namespace fragpu::compiler

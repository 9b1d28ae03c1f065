#include "compiler/clc/checker/calls.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>

#include "compiler/clc/checker/conversions.hpp"
#include "compiler/clc/checker/type_rules.hpp"
#include "compiler/ir/evaluate.hpp"

namespace fragpu::compiler::clc::checker {
namespace {

/// How well an argument suits a parameter, from the best.
enum class Fit : std::uint8_t { exact, promotion, conversion, widening, none };
using Fits = std::vector<Fit>;

Fit fit_of(const Operand& argument, const Type& parameter) {
    const Type& type = argument->type;
    if (are_alike(type, parameter)) return Fit::exact;
    if (!converts_to(argument, parameter)) return Fit::none;
    if (parameter.is_vector()) return Fit::widening;
    if (type.is_pointer() && parameter.is_pointer())
        return are_alike(*type.element, *parameter.element) ? Fit::promotion : Fit::conversion;
    const ir::Type wider = type.scalar == ir::Type::f32 ? ir::Type::f64 : promoted(type.scalar);
    return type.is_scalar() && parameter.scalar == wider ? Fit::promotion : Fit::conversion;
}

struct Candidate {
    const Signature* signature;
    Fits fits;

    bool is_exact() const {
        return std::ranges::all_of(fits, [](Fit fit) { return fit == Fit::exact; });
    }
    bool beats(const Candidate& other) const {
        return fits != other.fits && std::ranges::equal(fits, other.fits, std::less_equal<>());
    }
};

std::vector<Candidate> candidates_among(std::span<const Signature> overloads,
                                        const std::vector<Operand>& arguments) {
    std::vector<Candidate> candidates;
    for (const Signature& signature : overloads) {
        if (signature.parameters.size() != arguments.size()) continue;
        Fits fits;
        for (const Type& parameter : signature.parameters)
            fits.push_back(fit_of(arguments[fits.size()], parameter));
        if (std::ranges::count(fits, Fit::none) == 0) candidates.push_back({&signature, std::move(fits)});
    }
    return candidates;
}

/// The one that beats all the others, if any does.
const Candidate* best_of(const std::vector<Candidate>& candidates) {
    const Candidate* best = nullptr;
    for (const Candidate& each : candidates) {
        if (best == nullptr || each.beats(*best)) best = &each;
    }
    const auto yields = [best](const Candidate& each) { return &each == best || best->beats(each); };
    return std::ranges::all_of(candidates, yields) ? best : nullptr;
}

std::vector<Type> types_of(const std::vector<Operand>& arguments) {
    std::vector<Type> types;
    types.reserve(arguments.size());
    for (const Operand& argument : arguments) types.push_back(unqualified(argument->type));
    return types;
}

bool fits_builtin(const Context& context, const std::string& name, const std::vector<Operand>& arguments) {
    if (!is_builtin(name)) return false;
    try {
        resolve_builtin(context.source(), 0, name, types_of(arguments));
        return true;
    } catch (const Error&) {
        return false;
    }
}

bool points_to_half(const Operand& value) {
    return value->type.is_pointer() && value->type.element->kind == Type::Kind::half;
}

Operand call_node(Context& context, Kind kind, std::string_view name, const Type& result,
                  const std::vector<Type>& parameters, std::vector<Operand> arguments, std::size_t offset) {
    if (arguments.size() != parameters.size()) {
        context.fail_at(offset, "'", name, "' takes ", count_of(parameters.size(), "argument", "arguments"),
                        ", but is given ", arguments.size());
    }
    check_supported_value(offset, result);
    if (!is_void(result) && !is_complete(result))
        context.fail_at(offset, "'", name, "' returns ", in_quotes(result), ", whose size is not known");
    Operand call = context.node(kind, result, offset);
    call->operands.reserve(arguments.size());
    const std::string purpose = concat("in a call of '", name, "'");
    for (std::size_t at = 0; at < arguments.size(); ++at)
        context.adopt(call, implicitly(context, std::move(arguments[at]), parameters[at], purpose));
    return call;
}

}  // namespace

Operand function_call(Context& context, std::span<const Signature> overloads, std::vector<Operand> arguments,
                      std::size_t offset) {
    const Signature* chosen = overloads.data();
    const std::string& name = chosen->function->name;
    for (Operand& argument : arguments) argument = value_of(context, std::move(argument));
    if (chosen->is_overloadable) {
        const std::vector<Candidate> candidates = candidates_among(overloads, arguments);
        const Candidate* const best = best_of(candidates);
        if ((best == nullptr || !best->is_exact()) && fits_builtin(context, name, arguments))
            return builtin_call(context, name, std::move(arguments), offset);
        if (best == nullptr) {
            std::vector<std::string> types;
            for (const Type& type : types_of(arguments)) types.push_back(to_string(type));
            context.fail_at(offset, candidates.empty() ? "no" : "more than one", " overload of '", name,
                            "' takes (", join(types), ")");
        }
        chosen = best->signature;
    }
    Operand call = call_node(context, Kind::call, name, chosen->result, chosen->parameters,
                             std::move(arguments), offset);
    call->function = chosen->function;
    return call;
}

Operand builtin_call(Context& context, const std::string& name, std::vector<Operand> arguments,
                     std::size_t offset) {
    for (Operand& argument : arguments) argument = value_of(context, std::move(argument));
    if (std::ranges::any_of(arguments, points_to_half) && !fits_builtin(context, name, arguments))
        leave_out(offset, "half", Feature::halves);
    Builtin builtin = resolve_builtin(context.source(), offset, name, types_of(arguments));
    if (!builtin.refusal.empty()) throw LeftOut(offset, builtin.refusal);
    // Constants are often given by their bits.
    if (name.starts_with("as_") && builtin.result.is_scalar() && arguments[0].is_number()) {
        const ir::Type word = builtin.result.scalar == ir::Type::f32 ? ir::Type::u32 : builtin.result.scalar;
        return context.number(builtin.result, ir::wrapped(word, arguments[0]->number), offset);
    }
    Operand call = call_node(context, Kind::builtin, name, builtin.result, builtin.parameters,
                             std::move(arguments), offset);
    call->builtin = std::move(builtin);
    return call;
}

void check_supported_name(std::size_t offset, std::string_view name) {
    for (const std::string_view start : {"read_image", "write_image", "get_image_"}) {
        if (name.starts_with(start)) leave_out(offset, name, Feature::images);
    }
    if (name.starts_with("convert_half") || name.starts_with("as_half") || name.starts_with("HALF_") ||
        (name.starts_with("M_") && name.ends_with("_H")))
        leave_out(offset, name, Feature::halves);
}

}  // namespace fragpu::compiler::clc::checker

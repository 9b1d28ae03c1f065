// The built-ins that shaders/library has. Where OpenCL's `f` is not the kernel language's, it is `cl_f`
// there.
#include <algorithm>
#include <array>
#include <string>

#include "compiler/analysis/cost.hpp"
#include "compiler/clc/builtins/call.hpp"
#include "support/text.hpp"

namespace fragpu::compiler::clc::code {
namespace {

/// Drivers compile each call anew, at up to a millisecond for each unit of cost.
constexpr std::size_t most_cost_of_lanes = 1200;

std::string routine_named(Library& library, std::string_view name) {
    std::string own = concat("cl_", name);
    return library.overloads(own, true).empty() ? std::string(name) : own;
}

/// Variables that hold the lanes of a vector, and pass them along.
class LaneQueue {
public:
    LaneQueue(const Numbers& numbers, const Parts& lanes) : numbers_(numbers), type_(lanes[0].type) {
        for (const Number& lane : lanes) {
            cells_.push_back(ir::new_variable("lane", lane.low->type));
            numbers.builder().store(cells_.back(), lane.low);
        }
    }

    Number at(std::size_t lane) const { return {type_, numbers_.builder().load(cells_[lane])}; }

    /// Returns the first lane, moves the others up, and puts `last` after them.
    Number pass(const Number& last) const {
        const Number first = at(0);
        for (std::size_t lane = 0; lane < cells_.size(); ++lane)
            numbers_.builder().store(cells_[lane], lane + 1 < cells_.size() ? at(lane + 1).low : last.low);
        return first;
    }

private:
    const Numbers& numbers_;
    ir::Type type_;
    std::vector<ir::VariableRef> cells_;
};

/// One call in a loop over the lanes. An argument that is the same in all is left as it is, to fold.
Parts call_in_loop(const Numbers& numbers, ir::Type result, const std::string& routine,
                   std::span<const Parts> arguments) {
    ir::Builder& builder = numbers.builder();
    const std::size_t lanes = arguments[0].size();
    std::vector<LaneQueue> inputs;
    for (const Parts& argument : arguments) inputs.emplace_back(numbers, argument);
    const LaneQueue outputs(numbers, Parts(lanes, numbers.constant(result, 0)));
    const ir::VariableRef label = ir::new_variable("lanes");
    const ir::VariableRef done = ir::new_variable("done", ir::Type::i32);
    builder.store(done, builder.integer(0));
    builder.loop(label, builder.capture([&] {
        const ir::Value count = builder.load(done);
        builder.leave_if(builder.op(ir::Op::less_equal, {builder.constant(ir::Type::i32, lanes), count}),
                         label);
        Parts operands;
        for (const Parts& argument : arguments) {
            const bool is_shared = std::ranges::all_of(
                argument, [&](const Number& each) { return each.low == argument[0].low; });
            operands.push_back(is_shared ? argument[0] : inputs[operands.size()].pass(argument[0]));
        }
        outputs.pass(numbers.call(result, routine, operands));
        builder.store(done, builder.op(ir::Op::add, {count, builder.integer(1)}));
    }));
    Parts results;
    for (std::size_t lane = 0; lane < lanes; ++lane) results.push_back(outputs.at(lane));
    return results;
}

/// The library's function of that name for each lane, with a loop if copies would be slow to compile.
Parts on_lanes(const Call& call, ir::Type result, std::string_view name) {
    const Numbers& numbers = call.numbers;
    const std::string routine = routine_named(numbers.library(), name);
    const auto copies = [&] {
        return call.each_lane([&](const Parts& operands) { return numbers.call(result, routine, operands); });
    };
    const bool is_slow =
        call.arguments[0].size() > 1 && cost_of(numbers.builder().capture(copies)) > most_cost_of_lanes;
    return is_slow ? call_in_loop(numbers, result, routine, call.arguments) : copies();
}

std::string_view without_prefix(std::string_view name) { return name.substr(name.find('_') + 1); }

}  // namespace

Parts from_library(const Call& call) { return on_lanes(call, call.builtin.result.scalar, call.name.stem); }

Parts with_second_result(const Call& call) {
    struct Pair {
        std::string_view name, returned, stored;
    };
    static constexpr std::array<Pair, 6> pairs = {{{"fract", "fract", "floor"},
                                                   {"modf", "modf", "trunc"},
                                                   {"sincos", "sin", "cos"},
                                                   {"frexp", "frexp", "frexp_exponent"},
                                                   {"lgamma_r", "lgamma", "gamma_sign"},
                                                   {"remquo", "remainder", "remquo_quotient"}}};
    const Pair& pair = *std::ranges::find(pairs, call.name.stem, &Pair::name);
    Call on_numbers = call;
    on_numbers.arguments = call.arguments.first(call.arguments.size() - 1);
    store_lanes(call, call.arguments.back(),
                on_lanes(on_numbers, call.builtin.parameters.back().element->scalar, pair.stored));
    return on_lanes(on_numbers, call.builtin.result.scalar, pair.returned);
}

Parts half_precision(const Call& call) {
    return on_lanes(call, ir::Type::f32, without_prefix(call.name.stem));
}

Parts native(const Call& call) {
    const Numbers fast(call.numbers.builder(), call.numbers.library(), Math::fast);
    return half_precision({fast, call.item, call.builtin, call.name, call.arguments});
}

/// Of reals these pass over a NaN, as `clamp` must.
Parts extreme(const Call& call) {
    const ir::Type type = call.builtin.result.scalar;
    const auto choose = [&](std::string_view which, const Number& a, const Number& b) {
        return call.numbers.call(type, concat(is_real(type) ? "f" : "", which), {a, b});
    };
    return call.each_lane([&](const Parts& x) {
        return x.size() == 2 ? choose(call.name.stem, x[0], x[1])
                             : choose("min", choose("max", x[0], x[1]), x[2]);
    });
}

Parts geometric(const Call& call) {
    Library& library = call.numbers.library();
    const Type& type = call.builtin.parameters[0];
    const std::size_t lanes = call.name.stem == "cross" ? 3 : type.length;
    std::string routine = routine_named(library, concat("fast_", call.name.stem));
    if (call.numbers.math() != Math::fast || !routine.starts_with("cl_"))
        routine = routine_named(library, call.name.stem);

    ir::Values scalars;
    for (const Parts& argument : call.arguments) {
        for (std::size_t lane = 0; lane < lanes; ++lane) scalars.push_back(argument[lane].low);
    }
    const Overloads all = library.overloads(routine, true);
    const Overload* overload = *std::ranges::find_if(all, [&](const Overload* each) {
        return each->formals[0].type.size == lanes && ir_type(each->formals[0].type.scalar) == type.scalar;
    });
    Parts results;
    for (const ir::Value value : library.call(call.numbers.builder(), *overload, scalars))
        results.push_back({type.scalar, value});
    results.resize(call.builtin.result.length, call.numbers.constant(type.scalar, 0));
    return results;
}

}  // namespace fragpu::compiler::clc::code

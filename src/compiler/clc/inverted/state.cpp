#include "compiler/clc/inverted/state.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

ir::Range range_of_cell(Unknowns& unknowns, const State::Cell& cell, ir::Type type, Context context) {
    if (!cell.form || !is_word(type)) return cell.range;
    Integers integers(unknowns);
    integers.move_to(context);
    const std::optional<Form> exact = integers.exact(*cell.form, type);
    return exact ? unknowns.bounds(*exact, context) : ir::Range();
}

}  // namespace

State merged(Unknowns& unknowns, const State& a, const State& b, Atom first_inner) {
    if (a.context == nowhere && b.context == nowhere) return {};
    const State& one = a.context != nowhere ? a : b;
    const State& other = b.context != nowhere ? b : a;
    State both{one.context};
    for (const auto& [variable, cell] : one.cells) {
        unknowns.count_step();
        const auto twin = other.cells.find(variable);
        if (twin == other.cells.end()) continue;
        if (cell.form && cell.form == twin->second.form && cell.form->is_older_than(first_inner)) {
            both.cells[variable] = cell;
        } else {
            both.cells[variable].range =
                hull(range_of_cell(unknowns, cell, variable->type, one.context),
                     range_of_cell(unknowns, twin->second, variable->type, other.context));
        }
    }
    return both;
}

void settle(State& state, Atom atom, std::int64_t number) {
    for (auto& [variable, cell] : state.cells) {
        if (cell.form) cell.form = cell.form->with(atom, Form::given(number));
    }
}

}  // namespace fragpu::compiler::clc::inverted

#include "compiler/clc/inverted/turns.hpp"

#include <algorithm>
#include <cmath>

#include "compiler/clc/declined.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

/// The library's longest loop goes through the exponents of doubles.
constexpr double most_library_turns = 2200;

bool holds_loop(ir::Value outer, ir::Value inner) {
    bool found = false;
    ir::walk({outer}, [&](const ir::Instruction& each) { found = found || &each == inner; });
    return found;
}

}  // namespace

std::optional<std::int64_t> Turns::most_in(const ir::Block& code) const {
    const double turns = count(code, {HUGE_VAL, most_library_turns});
    return std::isfinite(turns) ? std::optional(static_cast<std::int64_t>(std::min(turns, 0x1p62)))
                                : std::nullopt;
}

std::unordered_set<const ir::Variable*> Turns::long_loops_in(const ir::Block& code) const {
    constexpr double most_in_a_draw = 1 << 20;  // A GPU's thread takes up to half a second.
    std::unordered_set<const ir::Variable*> labels;
    walk(code, [&](const ir::Instruction& loop) {
        if (loop.op != ir::Op::loop || count({&loop}, {HUGE_VAL, 0}) <= most_in_a_draw) return;
        ir::walk({&loop}, [&](const ir::Instruction& each) {
            if (each.op == ir::Op::loop) labels.insert(each.variable.get());
        });
    });
    return labels;
}

void Turns::require_little_repeated(const Sweep& sweep, const ir::Block& code) const {
    constexpr double most_repeated = 1024;  // The general plan takes about as long.
    constexpr double usual_turns = 64;
    for (const ir::Value loop : sweep.lattice().loops) {
        const auto repeats = static_cast<double>(trace_.loops.at(loop).most_turns.value_or(0));
        if (std::min(repeats, count_beside(loop, code, {usual_turns, most_library_turns})) > most_repeated)
            throw Declined{"each turn of a loop that stores would repeat a long loop", loop->offset};
    }
    walk(code, [&](const ir::Instruction& each) {
        constexpr std::int64_t few_replayed = 8;
        const ir::Value loop = each.op == ir::Op::loop ? sources_.at(each.variable.get()) : nullptr;
        if (loop != nullptr && sweep.replays(loop) && trace_.loops.at(loop).most_turns > few_replayed &&
            count({&each}, {usual_turns, 0}) > most_repeated)
            throw Declined{"a long loop that stores has turns that depend on earlier ones", loop->offset};
    });
}

double Turns::count(const ir::Block& block, Guesses guesses) const {
    double turns = 0;
    for (const ir::Value each : block) {
        if (each->op == ir::Op::apply)
            turns += guesses.of_library_loop * static_cast<double>(each->function->loops);
        if (each->op == ir::Op::loop) {
            const std::optional<std::int64_t> own =
                trace_.loops.at(sources_.at(each->variable.get())).most_turns;
            turns += (own ? static_cast<double>(*own) + 1 : guesses.of_own_loop) *
                     (1 + count(each->blocks[0], guesses));
        } else {
            for (const ir::Block& side : each->blocks) turns += count(side, guesses);
        }
    }
    return turns;
}

double Turns::count_beside(ir::Value loop, const ir::Block& block, Guesses guesses) const {
    double turns = 0;
    for (const ir::Value each : block) {
        if (each->op != ir::Op::loop) {
            for (const ir::Block& side : each->blocks) turns += count_beside(loop, side, guesses);
        } else if (const ir::Value source = sources_.at(each->variable.get());
                   !holds_loop(loop, source) && !holds_loop(source, loop)) {
            turns += count({each}, guesses);
        }
    }
    return turns;
}

}  // namespace fragpu::compiler::clc::inverted

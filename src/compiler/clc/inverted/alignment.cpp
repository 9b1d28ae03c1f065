#include "compiler/clc/inverted/alignment.hpp"

#include <algorithm>
#include <unordered_map>

#include "compiler/clc/inverted/integers.hpp"
#include "compiler/ir/rewriter.hpp"

namespace fragpu::compiler::clc::inverted {
namespace {

using ZeroBits = std::unordered_map<const ir::Variable*, int>;

/// Takes the guesses at their word, and lowers those that a store does not bear out.
class Aligner : public ir::Rewriter {
public:
    Aligner(ir::Builder& builder, ZeroBits& guesses) : Rewriter(builder), guesses_(guesses) {}

private:
    ir::Value rewrite(const ir::Instruction& old) override {
        const auto guess = guesses_.find(old.variable.get());
        if (guess == guesses_.end()) return copy(old);
        if (old.op == ir::Op::store) {
            guess->second = std::min(guess->second, now(old.operands[0])->zero_bits);
            return copy(old);
        }
        ir::Instruction load = old;
        load.zero_bits = std::max(old.zero_bits, guess->second);
        return copy(load);
    }

    ZeroBits& guesses_;
};

}  // namespace

/// Guesses that a whole round leaves as they are hold by induction.
ir::Function with_aligned_cells(ir::Function code) {
    constexpr int of_a_word = 2;
    constexpr int most_rounds = 8;
    ZeroBits guesses;
    walk(code.body, [&](const ir::Instruction& each) {
        if (each.op == ir::Op::store && each.variable->length == 0 && is_word(each.variable->type))
            guesses[each.variable.get()] = of_a_word;
    });
    for (int round = 0; !guesses.empty() && round < most_rounds; ++round) {
        const ZeroBits before = guesses;
        ir::Function aligned = ir::run_pass<Aligner>(code, guesses);
        if (guesses == before) return aligned;
    }
    return code;
}

}  // namespace fragpu::compiler::clc::inverted

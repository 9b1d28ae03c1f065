// How long the loops that are left in an element's code are.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_set>

#include "compiler/clc/inverted/item_writer.hpp"

namespace fragpu::compiler::clc::inverted {

class Turns {
public:
    Turns(const Trace& trace, const LoopSources& sources) : trace_(trace), sources_(sources) {}

    /// In all, with those of the library's functions, if the host can tell.
    std::optional<std::int64_t> most_in(const ir::Block& code) const;

    /// The labels of the loops that may be too long for one draw, and of those inside them.
    std::unordered_set<const ir::Variable*> long_loops_in(const ir::Block& code) const;

    /// Each turn of a loop that stores runs the loops before it again, and if it is replayed, itself too.
    /// Throws Declined if that is too much.
    void require_little_repeated(const Sweep& sweep, const ir::Block& code) const;

private:
    /// What to take a loop's turns for, where the trace does not say.
    struct Guesses {
        double of_own_loop = 0, of_library_loop = 0;
    };

    double count(const ir::Block& block, Guesses guesses) const;

    /// Those of the outermost loops that are not inside `loop` or around it.
    double count_beside(ir::Value loop, const ir::Block& block, Guesses guesses) const;

    const Trace& trace_;
    const LoopSources& sources_;
};

}  // namespace fragpu::compiler::clc::inverted

#pragma once

#include "compiler/clc/inverted/inversion.hpp"

namespace fragpu::compiler::clc::inverted {

/// Those of the sweep's lattice in which the owner's turn needs nothing from the others, and so can run
/// alone. Throws Declined if an element cannot run the rest in full, or would take too long to.
ir::Values lone_loops_of(const Inversion& inversion, const Sweep& sweep);

}  // namespace fragpu::compiler::clc::inverted

#pragma once

#include <optional>

#include "compiler/clc/entry.hpp"

namespace fragpu::compiler::clc::lowering {

/// Has each store to local memory write 0 if no work-item can read it, so that what computed its value may be
/// dead. The store stays, since it may be a fault. Nothing if there is no such store.
std::optional<ir::Function> without_unread_values(const Entry& entry);

}  // namespace fragpu::compiler::clc::lowering

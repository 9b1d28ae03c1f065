#pragma once

#include <cstddef>
#include <span>

#include "compiler/clc/entry.hpp"

namespace fragpu::compiler::clc::groups {

/// Gives each local object and each tally of an entry with one item a private row of words, and checks its
/// accesses. `bytes` is GroupShape::own_bytes. Throws Declined.
Entry with_local_rows(Entry entry, std::span<const std::size_t> bytes);

}  // namespace fragpu::compiler::clc::groups

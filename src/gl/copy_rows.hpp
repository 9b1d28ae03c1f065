#pragma once

#include <cstddef>

#include "gl/transfer.hpp"

namespace fragpu::gl {

/// As copy(), between textures of one width, and to the rows from `first_row` on. If `from` has layers, they
/// have one layout and that row is 0.
void copy_to_rows(Driver& driver, const Texture& from, const Texture& to, std::size_t texels,
                  std::size_t first_row);

}  // namespace fragpu::gl

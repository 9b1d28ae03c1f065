#pragma once

#include "gl/driver.hpp"
#include "gl/pass.hpp"

namespace fragpu::gl {

/// Runs a pass as a compute shader that stores into its targets as images. Whatever comes after it, on
/// either engine, sees its results.
void run_compute(Driver& driver, const Pass& pass);

/// Runs a compute shader whose groups choose their own texels, in any layer of targets of any size.
/// `as_words` is as for Texture::bind_image(), and applies to the first target.
void run_groups(Driver& driver, const Pass& pass, std::size_t groups, bool as_words);

}  // namespace fragpu::gl

#pragma once

#include "core/array.hpp"

namespace fragpu::detail {

/// The same elements and verdicts, in a texture of their own.
ArrayData copy_of(Device& device, const ArrayData& data);

}  // namespace fragpu::detail

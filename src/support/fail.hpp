#pragma once

#include <fragpu/error.hpp>

#include "support/text.hpp"

namespace fragpu {

/// Throws an Error whose message is the parts, concatenated.
template <class... Parts>
[[noreturn]] void fail(Errc code, const Parts&... parts) {
    throw Error(code, concat(parts...));
}

}  // namespace fragpu

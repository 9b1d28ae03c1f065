#pragma once

#include <optional>

#include "core/array_data.hpp"

namespace fragpu::detail {

class Term;

/// Work whose results have been handed out, but which waits for the next call on its device, in case that can
/// share its pass over the data. The device owns it, so it must not own the device.
/// Whoever calls this has a Device::Call, and drops it once it is launched.
class Deferred {
public:
    Deferred() = default;
    Deferred(const Deferred&) = delete;
    Deferred& operator=(const Deferred&) = delete;
    virtual ~Deferred() = default;

    /// An Error becomes the verdict on its results.
    virtual void launch() = 0;

    /// Launches it in one pass with an expression that reads its results, and gives that expression's values.
    /// If they cannot share a pass, or if this throws, it is still to be launched.
    virtual std::optional<ArrayData> launch_with(const Term& reader) = 0;
};

}  // namespace fragpu::detail

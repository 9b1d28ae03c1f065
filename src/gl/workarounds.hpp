#pragma once

#include <bitset>
#include <string>
#include <vector>

namespace fragpu::gl {

enum class Workaround {
    // llvmpipe (Mesa 22.3) waits for the device when it reads into a buffer object, so read_async()
    // would block. Instead the read holds on to the texture. Test: Readback.*.
    deferred_reads,

    count,
};

/// The workarounds in use on one device.
class Workarounds {
public:
    bool has(Workaround workaround) const { return active_[static_cast<std::size_t>(workaround)]; }

    /// Turns a workaround on or off, unless FRAGPU_WORKAROUNDS ("name,-name") says otherwise.
    /// Throws Errc::bad_argument if the variable has an unknown name.
    void decide(Workaround workaround, bool needed);

    std::vector<std::string> names() const;

private:
    std::bitset<static_cast<std::size_t>(Workaround::count)> active_;
};

}  // namespace fragpu::gl

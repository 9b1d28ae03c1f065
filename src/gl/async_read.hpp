#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "gl/driver.hpp"
#include "gl/pool.hpp"
#include "gl/texture.hpp"

namespace fragpu::gl {

/// The first bytes of a texture, on their way to the host.
class AsyncRead {
public:
    /// It may keep its share of `texture`, so nobody may change a texture that is shared.
    AsyncRead(Driver& driver, Pool& pool, std::shared_ptr<const Texture> texture, std::size_t bytes);

    bool ready(Driver& driver) const;
    void get(Driver& driver, std::span<std::byte> out) const;

private:
    // One of these two has the values.
    std::shared_ptr<const Texture> texture_;
    std::shared_ptr<Handle> buffer_;
    Handle fence_;
};

}  // namespace fragpu::gl

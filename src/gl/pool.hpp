#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <variant>

#include "gl/driver.hpp"
#include "gl/storage_buffer.hpp"
#include "gl/texture.hpp"

namespace fragpu::gl {

/// Hands out textures and storage buffers, keeps a bounded number of spare ones, and accounts for all device
/// memory. What it hands out can be dropped on any thread, and must not outlive the pool.
class Pool {
public:
    /// The spares are at most this many,
    static constexpr std::size_t max_spare_textures = 32;
    /// and take at most this much, or as much as is in use if that is more.
    static constexpr std::size_t spare_bytes_allowance = std::size_t{256} << 20U;

    /// With no limit, a 32-bit program still holds no more than bytes() can count.
    Pool(Driver& driver, std::optional<std::size_t> memory_limit)
        : driver_(driver), limit_(memory_limit.value_or(SIZE_MAX)) {}

    /// A texture for `texels`, with undefined contents. It becomes a spare when its last user drops it.
    std::shared_ptr<Texture> texture(TexelFormat format, std::size_t texels);
    std::shared_ptr<Texture> texture(const Layout& layout);

    /// That of the texture for so many texels.
    Layout layout_of(TexelFormat format, std::size_t texels) const;

    /// A storage buffer of at least so many bytes, with undefined contents. It too becomes a spare.
    std::shared_ptr<StorageBuffer> storage(std::size_t bytes);

    /// A buffer for reading pixels into.
    std::shared_ptr<Handle> pack_buffer(std::size_t bytes);

    /// In use and spare.
    std::size_t bytes() const;

private:
    using Memories = std::list<std::variant<Texture, StorageBuffer>>;

    /// A spare that `fits`, or else a new one.
    template <class Memory, class Size, class Fits>
    std::shared_ptr<Memory> hand_out(const Size& size, std::size_t bytes, Fits fits);

    void give_back(Memories::iterator memory) noexcept;
    void drop_twins();
    void drop_oldest_spare() noexcept;
    void make_room(std::size_t bytes);

    template <class Allocate>
    auto allocate(std::size_t bytes, Allocate attempt);

    Driver& driver_;
    std::size_t limit_;
    mutable std::mutex mutex_;
    Memories used_;
    Memories spares_;  // Oldest first.
    std::size_t used_bytes_ = 0;
    std::size_t spare_bytes_ = 0;
};

}  // namespace fragpu::gl

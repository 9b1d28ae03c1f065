#include "gl/pool.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>
#include <vector>

#include "support/fail.hpp"
#include "support/fork.hpp"
#include "support/rounding.hpp"

namespace fragpu::gl {
namespace {

std::size_t pooled_bytes(const std::variant<Texture, StorageBuffer>& memory) noexcept {
    const auto* texture = std::get_if<Texture>(&memory);
    return texture != nullptr ? texture->layout().bytes() : std::get_if<StorageBuffer>(&memory)->bytes();
}

}  // namespace

/// Makes room within the limit and allocates. If the device is full, drops all twins and spares, and tries
/// again.
template <class Allocate>
auto Pool::allocate(std::size_t bytes, Allocate attempt) {
    make_room(bytes);
    driver_.objects.collect(driver_.gl);
    try {
        return attempt();
    } catch (const Error& error) {
        if (error.code() != Errc::out_of_memory) throw;
    }
    drop_twins();
    {
        const std::lock_guard lock(mutex_);
        while (!spares_.empty()) drop_oldest_spare();
    }
    driver_.objects.collect(driver_.gl);
    driver_.gl.Finish();  // Queued work may be holding deleted textures.
    return attempt();
}

template <class Memory, class Size, class Fits>
std::shared_ptr<Memory> Pool::hand_out(const Size& size, std::size_t bytes, Fits fits) {
    std::unique_lock lock(mutex_);
    const auto newest = std::find_if(spares_.rbegin(), spares_.rend(), [&fits](const auto& spare) {
        const Memory* memory = std::get_if<Memory>(&spare);
        return memory != nullptr && fits(*memory);
    });
    if (newest != spares_.rend()) {
        used_.splice(used_.end(), spares_, std::prev(newest.base()));
        spare_bytes_ -= bytes;
    } else {
        lock.unlock();
        Memory made = allocate(bytes, [&] { return Memory(driver_, size); });
        lock.lock();
        used_.emplace_back(std::move(made));
    }
    used_bytes_ += bytes;
    const auto position = std::prev(used_.end());
    lock.unlock();
    return {&std::get<Memory>(*position), [this, position](Memory*) { give_back(position); }};
}

Layout Pool::layout_of(TexelFormat format, std::size_t texels) const {
    const Capabilities& capabilities = driver_.capabilities;
    return layout_for(format, texels, capabilities.info.max_texture_size, capabilities.max_layers);
}

std::shared_ptr<Texture> Pool::texture(TexelFormat format, std::size_t texels) {
    return texture(layout_of(format, texels));
}

std::shared_ptr<Texture> Pool::texture(const Layout& layout) {
    const auto fits = [&layout](const Texture& spare) { return spare.layout() == layout; };
    std::shared_ptr<Texture> texture = hand_out<Texture>(layout, layout.bytes(), fits);
    texture->verdicts.clear();  // Its edition stays, as its contents do.
    return texture;
}

std::shared_ptr<StorageBuffer> Pool::storage(std::size_t bytes) {
    // Few distinct sizes let the pool reuse buffers. At most a sixteenth of a large one is padding.
    constexpr std::size_t least_step = 256;
    bytes = round_up(std::max<std::size_t>(bytes, 1), std::max(std::bit_floor(bytes) / 16, least_step));
    const auto fits = [bytes](const StorageBuffer& spare) { return spare.bytes() == bytes; };
    return hand_out<StorageBuffer>(bytes, bytes, fits);
}

std::shared_ptr<Handle> Pool::pack_buffer(std::size_t bytes) {
    auto buffer = std::make_unique<Handle>(allocate(bytes, [&] {
        Handle made = driver_.create(Objects::Kind::buffer);
        driver_.gl.BindBuffer(GL_PIXEL_PACK_BUFFER, made.name());
        driver_.gl.BufferData(GL_PIXEL_PACK_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_STREAM_READ);
        driver_.gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
        driver_.check_without_blocking(concat("allocating ", bytes, " bytes"));
        return made;
    }));
    {
        const std::lock_guard lock(mutex_);
        used_bytes_ += bytes;
    }
    return {buffer.release(), [this, bytes](Handle* handle) {
                delete handle;
                if (is_inherited(DriverKind::gl)) return;
                const std::lock_guard lock(mutex_);
                used_bytes_ -= bytes;
            }};
}

std::size_t Pool::bytes() const {
    const std::lock_guard lock(mutex_);
    return used_bytes_ + spare_bytes_;
}

void Pool::give_back(Memories::iterator memory) noexcept {
    if (is_inherited(DriverKind::gl)) return;
    Texture::Twin twin;  // It comes back too, once the lock is gone.
    const std::lock_guard lock(mutex_);
    if (auto* texture = std::get_if<Texture>(&*memory)) twin = std::exchange(texture->twin(), {});
    used_bytes_ -= pooled_bytes(*memory);
    spare_bytes_ += pooled_bytes(*memory);
    spares_.splice(spares_.end(), used_, memory);
    while (spares_.size() > max_spare_textures ||
           spare_bytes_ > std::max(spare_bytes_allowance, used_bytes_)) {
        drop_oldest_spare();
    }
}

void Pool::drop_oldest_spare() noexcept {
    spare_bytes_ -= pooled_bytes(spares_.front());
    spares_.pop_front();
}

/// Those that only repeat their textures.
void Pool::drop_twins() {
    std::vector<Texture::Twin> twins;  // They come back once the lock is gone.
    const std::lock_guard lock(mutex_);
    twins.reserve(used_.size());
    for (auto& memory : used_) {
        auto* texture = std::get_if<Texture>(&memory);
        if (texture != nullptr && !texture->twin().is_ahead())
            twins.push_back(std::exchange(texture->twin(), {}));
    }
}

void Pool::make_room(std::size_t bytes) {
    std::unique_lock lock(mutex_);
    if (bytes > limit_ - used_bytes_) {
        lock.unlock();
        drop_twins();
        lock.lock();
    }
    if (bytes > limit_ - used_bytes_) {
        fail(Errc::out_of_memory, "another ", bytes, " bytes would pass the memory_limit of ", limit_,
             " bytes; ", used_bytes_, " are in use");
    }
    while (bytes > limit_ - used_bytes_ - spare_bytes_) drop_oldest_spare();
}

}  // namespace fragpu::gl

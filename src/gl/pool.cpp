#include "gl/pool.hpp"

#include <algorithm>
#include <iterator>

#include "support/fail.hpp"
#include "support/fork.hpp"

namespace fragpu::gl {

/// Makes room within the limit and allocates. If the device is full, drops all spares and tries again.
template <class Allocate>
auto Pool::allocate(std::size_t bytes, Allocate attempt) {
    make_room(bytes);
    driver_.objects.collect(driver_.gl);
    try {
        return attempt();
    } catch (const Error& error) {
        if (error.code() != Errc::out_of_memory) throw;
    }
    {
        const std::lock_guard lock(mutex_);
        while (!spares_.empty()) drop_oldest_spare();
    }
    driver_.objects.collect(driver_.gl);
    driver_.gl.Finish();  // Queued work may be holding deleted textures.
    return attempt();
}

std::shared_ptr<Texture> Pool::texture(TexelFormat format, std::size_t texels) {
    const Capabilities& capabilities = driver_.capabilities;
    return texture(layout_for(format, texels, capabilities.info.max_texture_size, capabilities.max_layers));
}

std::shared_ptr<Texture> Pool::texture(const Layout& layout) {
    std::optional<Textures::iterator> texture = take_spare(layout);
    if (!texture) {
        Texture made = allocate(layout.bytes(), [&] { return Texture(driver_, layout); });
        const std::lock_guard lock(mutex_);
        texture = used_.insert(used_.end(), std::move(made));
        used_bytes_ += layout.bytes();
    }
    return {&**texture, [this, position = *texture](Texture*) { give_back(position); }};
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

std::optional<Pool::Textures::iterator> Pool::take_spare(const Layout& layout) {
    const std::lock_guard lock(mutex_);
    const auto newest = std::ranges::find(spares_.rbegin(), spares_.rend(), layout, &Texture::layout);
    if (newest == spares_.rend()) return std::nullopt;
    const auto texture = std::prev(newest.base());
    texture->verdicts.clear();  // Its edition stays, as its contents do.
    used_.splice(used_.end(), spares_, texture);
    spare_bytes_ -= layout.bytes();
    used_bytes_ += layout.bytes();
    return texture;
}

void Pool::give_back(Textures::iterator texture) noexcept {
    if (is_inherited(DriverKind::gl)) return;
    const std::lock_guard lock(mutex_);
    used_bytes_ -= texture->layout().bytes();
    spare_bytes_ += texture->layout().bytes();
    spares_.splice(spares_.end(), used_, texture);
    while (spares_.size() > max_spare_textures ||
           spare_bytes_ > std::max(spare_bytes_allowance, used_bytes_)) {
        drop_oldest_spare();
    }
}

void Pool::drop_oldest_spare() noexcept {
    spare_bytes_ -= spares_.front().layout().bytes();
    spares_.pop_front();
}

void Pool::make_room(std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    if (bytes > limit_ - used_bytes_) {
        fail(Errc::out_of_memory, "another ", bytes, " bytes would pass the memory_limit of ", limit_,
             " bytes; ", used_bytes_, " are in use");
    }
    while (bytes > limit_ - used_bytes_ - spare_bytes_) drop_oldest_spare();
}

}  // namespace fragpu::gl

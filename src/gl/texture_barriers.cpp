#include "gl/texture_barriers.hpp"

#include <algorithm>
#include <utility>

#include "gl/texture.hpp"

namespace fragpu::gl {
namespace {

/// The first bit shows earlier stores to fetches. The second makes stores wait for all earlier uses.
constexpr GLbitfield between_dispatches = GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT;
constexpr GLbitfield after_dispatches =
    between_dispatches | GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT;

}  // namespace

void TextureBarriers::before_dispatch(const Functions& gl, Textures inputs, Textures targets, Run stored) {
    const auto read = [](const Texture* input) { return Use{input->name(), false, {}}; };
    const auto store = [stored](const Texture* target) { return Use{target->name(), true, stored}; };
    const auto must_wait = [this](const Use& use) { return conflicts(use); };
    if (has_unlisted_uses_ || std::ranges::any_of(inputs, must_wait, read) ||
        std::ranges::any_of(targets, must_wait, store)) {
        gl.MemoryBarrier(between_dispatches);
        use_count_ = 0;
        has_unlisted_uses_ = false;
    }
    for (const Texture* input : inputs) note(read(input));
    for (const Texture* target : targets) note(store(target));
    follows_dispatch_ = true;
}

void TextureBarriers::before_other_use(const Functions& gl) {
    if (std::exchange(follows_dispatch_, false)) gl.MemoryBarrier(after_dispatches);
    has_unlisted_uses_ = true;
}

bool TextureBarriers::conflicts(const Use& use) const {
    return std::ranges::any_of(std::span(uses_.data(), use_count_), [&use](const Use& earlier) {
        return earlier.texture == use.texture && (earlier.is_store || use.is_store) &&
               earlier.run.first < use.run.end && use.run.first < earlier.run.end;
    });
}

void TextureBarriers::note(const Use& use) {
    for (Use& earlier : std::span(uses_.data(), use_count_)) {
        const bool touches = earlier.run.first <= use.run.end && use.run.first <= earlier.run.end;
        if (earlier.texture != use.texture || earlier.is_store != use.is_store || !touches) continue;
        earlier.run = {std::min(earlier.run.first, use.run.first), std::max(earlier.run.end, use.run.end)};
        return;
    }
    if (use_count_ < uses_.size()) {
        uses_[use_count_++] = use;
    } else {
        has_unlisted_uses_ = true;
    }
}

}  // namespace fragpu::gl

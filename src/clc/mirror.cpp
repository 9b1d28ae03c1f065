#include "clc/mirror.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "clc/rates.hpp"
#include "core/storage_copy.hpp"
#include "support/rounding.hpp"

namespace fragpu::clc {

bool Mirror::can_hold(detail::Device& device, std::size_t bytes) {
    return bound_bytes(bytes) <= device.driver().storage().limits.max_bytes;
}

std::size_t Mirror::bound_bytes(std::size_t bytes) { return round_up(std::max<std::size_t>(bytes, 1), 16); }

detail::ArrayData Mirror::in_storage(detail::Device& device, ElementType type, const Shape& shape) {
    const gl::Layout layout = device.pool().layout_of(texel_format(type), texels_for(type, shape.size()));
    detail::ArrayData data{type, shape, std::make_shared<gl::Texture>(layout)};
    data.texture->twin() = {.buffer = device.pool().storage(bound_bytes(data.bytes())),
                            .end_stale = data.texels()};
    return data;
}

bool Mirror::is_in(Home home) const {
    if (home == Home::texture) return !twin().is_ahead();
    return twin().is_ahead() || (twin().buffer && twin().edition == data_.texture->edition());
}

Home Mirror::home() const {
    return twin().is_ahead() || (is_in(Home::storage) && twin().was_used_last) ? Home::storage
                                                                               : Home::texture;
}

double Mirror::moving_time(Home home) const {
    if (is_in(home)) return 0;
    const double bytes_a_microsecond = device_.driver().capabilities.info.software ? 4e3 : 1.5e6;
    const std::size_t texels = home == Home::texture ? twin().end_stale - twin().first_stale : data_.texels();
    const std::size_t bytes = texels * texel_bytes(texel_format(data_.type));
    return rates_of(device_, Engine::compute).dispatch + static_cast<double>(bytes) / bytes_a_microsecond;
}

void Mirror::bring_to_texture() {
    twin().was_used_last = false;
    if (is_in(Home::texture)) return;
    detail::ArrayData moved = data_;
    if (!moved.texture->has_memory()) {
        moved.texture = device_.pool().texture(data_.texture->layout());
        moved.texture->verdicts = data_.texture->verdicts;
    }
    copy_from_storage(device_, *twin().buffer, moved, twin().first_stale,
                      twin().end_stale - twin().first_stale);
    moved.texture->twin() = {
        .buffer = twin().buffer, .edition = moved.texture->edition(), .was_used_last = false};
    data_ = std::move(moved);
}

std::shared_ptr<gl::StorageBuffer> Mirror::storage() {
    twin().was_used_last = true;
    if (is_in(Home::storage)) return twin().buffer;
    device_.loop_watch().settle();
    std::shared_ptr<gl::StorageBuffer> buffer = std::exchange(twin(), {}).buffer;
    if (!buffer || buffer->bytes() < bound_bytes(data_.bytes()))
        buffer = device_.pool().storage(bound_bytes(data_.bytes()));
    copy_to_storage(device_, data_, *buffer);
    twin() = {.buffer = buffer, .edition = data_.texture->edition()};
    return buffer;
}

std::shared_ptr<gl::StorageBuffer> Mirror::storage_to_write(std::size_t first, std::size_t count) {
    std::shared_ptr<gl::StorageBuffer> buffer = storage();
    if (data_.bytes() == 0) return buffer;
    // Even with no bytes to change, the array may get a verdict that is not for those who share its texture.
    first = std::min(first, data_.bytes() - 1);
    const std::size_t texel = texel_bytes(texel_format(data_.type));
    std::size_t end = divide_up(first + std::clamp<std::size_t>(count, 1, data_.bytes() - first), texel);
    first /= texel;
    if (twin().is_ahead()) {
        first = std::min(first, twin().first_stale);
        end = std::max(end, twin().end_stale);
    } else if (data_.is_shared()) {
        std::shared_ptr<gl::Texture> own = device_.pool().texture(data_.texture->layout());
        own->verdicts = data_.texture->verdicts;
        std::exchange(data_.texture, std::move(own))->twin() = {};
        first = 0;
        end = data_.texels();
    }
    twin() = {.buffer = buffer, .first_stale = first, .end_stale = end};
    return buffer;
}

void Mirror::drop_second_copy(std::size_t very_large) {
    constexpr std::size_t large = std::size_t{1} << 20U;
    if (data_.bytes() < large || !data_.texture->has_memory() || data_.is_shared()) return;
    const bool must_go = data_.bytes() > very_large;
    if (home() == Home::texture) {
        if (must_go || !is_in(Home::storage)) twin() = {};
        return;
    }
    if (!must_go && twin().end_stale - twin().first_stale < data_.texels() / 2) return;
    auto hollow = std::make_shared<gl::Texture>(data_.texture->layout());
    hollow->verdicts = data_.texture->verdicts;
    hollow->twin() = {.buffer = twin().buffer, .end_stale = data_.texels()};
    data_.texture = std::move(hollow);
}

double moving_time(std::span<const Bytes> objects, Home home) {
    double time = 0;
    for (const Bytes& object : objects) {
        if (object.array != nullptr && &*std::ranges::find(objects, object.array, &Bytes::array) == &object)
            time += Mirror(*object.array).moving_time(home);
    }
    return time;
}

std::shared_ptr<Verdict> submit_on_arrays(detail::Device& device, std::span<const ArrayUse> arrays,
                                          detail::GridDispatch dispatch) {
    device.loop_watch().settle();
    for (const ArrayUse& use : arrays) detail::Failures::refuse_if_failed(use.array->data.texture->verdicts);

    // An array that is written leaves a texture that it shares, before the others look for their buffers.
    dispatch.buffers.insert(dispatch.buffers.begin(), arrays.size(), {});
    for (const ArrayUse& use : arrays) {
        if (use.is_written) Mirror(*use.array).storage_to_write(use.first, use.count);
    }
    for (std::size_t at = 0; at < arrays.size(); ++at) {
        detail::ArrayState& array = *arrays[at].array;
        dispatch.buffers[at] = {Mirror(array).storage(), Mirror::bound_bytes(array.data.bytes()),
                                arrays[at].is_written};
    }
    std::shared_ptr<Verdict> verdict = device.submit_grid(std::move(dispatch));

    Verdicts verdicts;
    for (const ArrayUse& use : arrays) inherit(verdicts, use.array->data.texture->verdicts);
    if (verdict) verdicts.push_back(verdict);
    for (const ArrayUse& use : arrays) {
        if (use.is_written) use.array->data.texture->verdicts = verdicts;
    }
    return verdict;
}

}  // namespace fragpu::clc

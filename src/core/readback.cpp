#include <optional>

#include "core/array.hpp"
#include "gl/fence.hpp"
#include "gl/transfer.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {

struct ReadState {
    std::shared_ptr<Device> device;
    ArrayData data;                      // Its texture is kept only if there is no buffer.
    std::shared_ptr<gl::Handle> buffer;  // Where the device puts the values.
    std::optional<gl::Fence> fence;
};

namespace {

const ReadState& require(const std::shared_ptr<ReadState>& state, std::string_view call) {
    if (!state) fail(Errc::empty_handle, call, "() was called on an empty Readback");
    return *state;
}

bool can_read_into_buffer(Device& device, const ArrayData& data) {
    const gl::Driver& driver = device.driver();
    return data.bytes() > 0 && !driver.capabilities.workarounds.has(gl::Workaround::deferred_reads) &&
           gl::reads_directly(driver, texel_format(data.type)) &&
           !device.loop_watch().is_watching(*data.texture) && !data.texture->failure;
}

}  // namespace

PendingRead Array::read_async() const {
    const auto& [device, data] = require(*this, "read_async");
    const Device::Call call(*device, Device::Call::never_wait);
    auto state = std::make_shared<ReadState>(ReadState{device, data, nullptr, std::nullopt});
    if (can_read_into_buffer(*device, data)) {
        state->buffer = device->pool().pack_buffer(data.texels() * texel_bytes(texel_format(data.type)));
        gl::download_to_buffer(device->driver(), *data.texture, 0, data.texels(), state->buffer->name(), 0);
        state->data.texture.reset();
    }
    state->fence.emplace(device->driver());
    return PendingRead(std::move(state));
}

std::size_t PendingRead::size() const noexcept { return state_ ? state_->data.shape.size() : 0; }

bool PendingRead::ready() const {
    const auto& [device, data, buffer, fence] = require(state_, "ready");
    const Device::Call call(*device, Device::Call::never_wait);
    if (!buffer && device->loop_watch().is_watching(*data.texture) && !device->loop_watch().poll())
        return false;
    return fence->is_passed(device->driver());
}

void PendingRead::get(void* out) const {
    const auto& [device, data, buffer, fence] = require(state_, "get");
    const Device::Call call(*device, Device::Call::never_wait);
    const std::span bytes(static_cast<std::byte*>(out), data.bytes());
    if (buffer) return gl::read_buffer(device->driver(), *buffer, bytes);
    if (device->loop_watch().is_watching(*data.texture)) device->loop_watch().settle();
    device->loop_watch().refuse_if_failed(*data.texture);
    gl::download(device->driver(), *data.texture, 0, bytes);
}

}  // namespace fragpu::detail

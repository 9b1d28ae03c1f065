#include "core/download.hpp"

#include "core/device.hpp"
#include "gl/transfer.hpp"

namespace fragpu::detail {
namespace {

bool can_read_into_buffer(Device& device, const ArrayData& data) {
    const gl::Driver& driver = device.driver();
    // The host could fetch the error of a read that failed, and the buffer would pass for its values.
    if (device.is_adopted() && driver.defers_errors()) return false;
    return data.bytes() > 0 && !driver.capabilities.workarounds.has(gl::Workaround::deferred_reads) &&
           gl::reads_directly(driver, texel_format(data.type)) &&
           !device.loop_watch().is_watching(*data.texture);
}

}  // namespace

Download::Download(Device& device, ArrayData data) : data_(std::move(data)) {
    if (can_read_into_buffer(device, data_)) {
        buffer_ = device.pool().pack_buffer(data_.texels() * texel_bytes(texel_format(data_.type)));
        gl::download_to_buffer(device.driver(), *data_.texture, 0, data_.texels(), buffer_->name(), 0);
        verdicts_ = data_.texture->verdicts;
        data_.texture.reset();
    }
    fence_.emplace(device.driver());
}

bool Download::is_ready(Device& device) const {
    if (!buffer_ && device.loop_watch().is_watching(*data_.texture) && !device.loop_watch().poll())
        return false;
    return fence_->is_passed(device.driver());
}

void Download::get(Device& device, std::span<std::byte> bytes) const {
    if (!buffer_ && device.loop_watch().is_watching(*data_.texture)) device.loop_watch().settle();
    device.failures().refuse_unless_sound(verdicts());
    if (device.is_adopted()) device.driver().check_deferred();
    if (buffer_) return gl::read_buffer(device.driver(), *buffer_, bytes);
    gl::download(device.driver(), *data_.texture, 0, bytes);
}

}  // namespace fragpu::detail

#include "core/array.hpp"
#include "core/download.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {

struct ReadState {
    std::shared_ptr<Device> device;
    Download download;
};

namespace {

const ReadState& require(const std::shared_ptr<ReadState>& state, std::string_view call) {
    if (!state) fail(Errc::empty_handle, call, "() was called on an empty Readback");
    return *state;
}

}  // namespace

PendingRead Array::read_async() const try {
    const auto& [device, data, snapshot] = require(*this, "read_async");
    const Device::Call call(*device, Device::Call::never_wait);
    device->launch_deferred();
    return PendingRead(std::make_shared<ReadState>(ReadState{device, Download(*device, data)}));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

std::size_t PendingRead::size() const noexcept { return state_ ? state_->download.data().shape.size() : 0; }

bool PendingRead::ready() const try {
    const auto& [device, download] = require(state_, "ready");
    const Device::Call call(*device, Device::Call::never_wait);
    return download.is_ready(*device);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

void PendingRead::get(void* out) const try {
    const auto& [device, download] = require(state_, "get");
    const Device::Call call(*device, Device::Call::never_wait);
    device->launch_deferred();  // It must not meet a failure that this wait is the first to find.
    download.get(*device, {static_cast<std::byte*>(out), download.data().bytes()});
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail

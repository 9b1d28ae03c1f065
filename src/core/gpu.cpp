#include <fragpu/gpu.hpp>

#include "core/array.hpp"
#include "core/device.hpp"
#include "core/options.hpp"
#include "core/program.hpp"
#include "gl/fence.hpp"
#include "gl/transfer.hpp"
#include "support/fail.hpp"
#include "support/fork.hpp"

namespace fragpu {

using detail::Device;

GPU::Scope::Scope(std::shared_ptr<Device> device) : device_(std::move(device)) { device_->begin_scope(); }

GPU::Scope::~Scope() {
    if (device_) device_->end_scope();
}

GPU::GPU(const Options& options) try {
    const Options resolved = detail::resolve(options);
    if (resolved.context == Context::adopted) fail(Errc::bad_argument, "only GPU::adopt() adopts a context");
    note_start_of(DriverKind::gl);
    device_ = Device::make(gl::open_context(resolved), resolved);
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

GPU GPU::adopt_current(const Loader& loader, const Options& options) try {
    const Options resolved = detail::resolve(options);
    note_start_of(DriverKind::gl);
    return GPU(Device::make(gl::inspect_current_context(loader, resolved), resolved));
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

std::vector<DeviceInfo> GPU::devices() try {
    note_start_of(DriverKind::gl);
    std::vector<DeviceInfo> devices = gl::list_devices(detail::resolve({}));
    keep_forked_exits_from_the_driver();
    return devices;
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

DeviceInfo GPU::info() const try {
    return device()->driver().capabilities.info;
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

GPUProgram GPU::program(std::string_view parameters, std::string_view source,
                        const ProgramOptions& options) const try {
    return detail::Access::wrap<GPUProgram>(
        std::make_shared<detail::Program>(device(), parameters, source, options));
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

void GPU::finish() const try {
    const Device::Call call(*device());
    gl::finish(device_->driver());
    device_->driver().check_results("finishing its work");
    device_->failures().report();
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

std::size_t GPU::memory_in_use() const try {
    refuse_if_inherited(DriverKind::gl);
    device()->collect_garbage();
    return device_->is_closed() ? 0 : device_->pool().bytes();
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

GPU::Scope GPU::scope() const try { return Scope(device()); } catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

void GPU::detach() const try { device()->detach(); } catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

void GPU::close() const try { device()->close(); } catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

const std::shared_ptr<Device>& GPU::device() const try {
    if (!device_) fail(Errc::empty_handle, "this GPU handle was moved from");
    return device_;
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

detail::Array GPU::upload(detail::HostView values, const Shape& shape) const try {
    if (values.size != shape.size()) {
        fail(Errc::shape_mismatch, "shape ", to_string(shape), " has ",
             count_of(shape.size(), "element", "elements"), ", but there are ", values.size, " values");
    }
    const Device::Call call(*device());
    return make_array(device_, detail::upload(*device_, values, shape));
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

detail::Array GPU::cleared(ElementType type, const Shape& shape) const try {
    const Device::Call call(*device());
    detail::ArrayData data = allocate(*device_, type, shape);
    gl::clear(device_->driver(), *data.texture);
    return make_array(device_, std::move(data));
} catch (const std::bad_alloc&) {
    detail::refuse_host_allocation();
}

}  // namespace fragpu

#include <fragpu/gpu.hpp>

#include "core/array.hpp"
#include "core/device.hpp"
#include "core/options.hpp"
#include "core/program.hpp"
#include "gl/transfer.hpp"
#include "support/fail.hpp"
#include "support/fork.hpp"

namespace fragpu {

using detail::Device;

GPU::Scope::Scope(std::shared_ptr<Device> device) : device_(std::move(device)) { device_->begin_scope(); }

GPU::Scope::~Scope() {
    if (device_) device_->end_scope();
}

GPU::GPU(const Options& options) {
    const Options resolved = detail::resolve(options);
    if (resolved.context == Context::adopted) fail(Errc::bad_argument, "only GPU::adopt() adopts a context");
    note_start_of(DriverKind::gl);
    device_ = Device::make(gl::open_context(resolved), resolved);
}

GPU GPU::adopt_current(const Loader& loader, const Options& options) {
    const Options resolved = detail::resolve(options);
    note_start_of(DriverKind::gl);
    return GPU(Device::make(gl::inspect_current_context(loader, resolved), resolved));
}

std::vector<DeviceInfo> GPU::devices() {
    note_start_of(DriverKind::gl);
    return gl::list_devices(detail::resolve({}));
}

DeviceInfo GPU::info() const { return device()->driver().capabilities.info; }

GPUProgram GPU::program(std::string_view parameters, std::string_view source,
                        const ProgramOptions& options) const {
    return detail::Access::wrap<GPUProgram>(
        std::make_shared<detail::Program>(device(), parameters, source, options));
}

void GPU::finish() const {
    const Device::Call call(*device());
    device_->driver().gl.Finish();
    device_->driver().check_results("finishing its work");
    device_->failures().report();
}

std::size_t GPU::memory_in_use() const {
    refuse_if_inherited(DriverKind::gl);
    device()->collect_garbage();
    return device_->is_closed() ? 0 : device_->pool().bytes();
}

GPU::Scope GPU::scope() const { return Scope(device()); }

void GPU::detach() const { device()->detach(); }

void GPU::close() const { device()->close(); }

const std::shared_ptr<Device>& GPU::device() const {
    if (!device_) fail(Errc::empty_handle, "this GPU handle was moved from");
    return device_;
}

detail::Array GPU::upload(detail::HostView values, const Shape& shape) const {
    if (values.size != shape.size()) {
        fail(Errc::shape_mismatch, "shape ", to_string(shape), " has ",
             count_of(shape.size(), "element", "elements"), ", but there are ", values.size, " values");
    }
    const Device::Call call(*device());
    return make_array(device_, detail::upload(*device_, values, shape));
}

detail::Array GPU::cleared(ElementType type, const Shape& shape) const {
    const Device::Call call(*device());
    detail::ArrayData data = allocate(*device_, type, shape);
    gl::clear(device_->driver(), *data.texture);
    return make_array(device_, std::move(data));
}

}  // namespace fragpu

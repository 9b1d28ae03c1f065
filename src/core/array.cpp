#include "core/array.hpp"

#include <utility>

#include "core/copy.hpp"
#include "gl/transfer.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {
namespace {

std::span<const std::byte> bytes_of(HostView values) {
    return {static_cast<const std::byte*>(values.data), values.size * size_in_bytes(values.type)};
}

void check_range(const Shape& shape, std::string_view verb, std::size_t count, std::size_t offset) {
    if (offset > shape.size() || count > shape.size() - offset) {
        fail(Errc::out_of_range, "cannot ", verb, ' ', count_of(count, "element", "elements"), " at offset ",
             offset, " of an array of ", shape.size());
    }
}

}  // namespace

ArrayState::~ArrayState() {
    data.texture.reset();
    device->collect_garbage();
}

ArrayState& require(const Array& array, std::string_view call) {
    if (array.state() == nullptr) {
        fail(Errc::empty_handle, call, "() was called on an array that is freed, moved from or not yet made");
    }
    return *array.state();
}

ArrayData allocate(Device& device, ElementType type, const Shape& shape) {
    return {type, shape, device.pool().texture(texel_format(type), texels_for(type, shape.size()))};
}

ArrayData upload(Device& device, HostView values, const Shape& shape) {
    ArrayData data = allocate(device, values.type, shape);
    gl::upload(device.driver(), *data.texture, 0, bytes_of(values), data.bytes());
    return data;
}

void download(Device& device, const ArrayData& data, void* out, std::size_t count, std::size_t offset) {
    device.loop_watch().settle();
    device.failures().refuse_unless_sound(data.texture->verdicts);
    const std::size_t element = size_in_bytes(data.type);
    gl::download(device.driver(), *data.texture, offset * element,
                 {static_cast<std::byte*>(out), count * element});
}

Array::Array() noexcept = default;
Array::Array(std::unique_ptr<ArrayState> state) noexcept : state_(std::move(state)) {}
Array::Array(Array&& other) noexcept = default;
Array& Array::operator=(Array&& other) noexcept = default;
Array::~Array() = default;

Shape Array::shape() const noexcept { return state_ ? state_->data.shape : Shape(); }

std::shared_ptr<Device> Array::device() const try {
    return require(*this, "gpu").device;
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

void Array::read(void* out, std::size_t count, std::size_t offset) const try {
    const auto& [device, data, snapshot] = require(*this, "read");
    check_range(data.shape, "read", count, offset);
    const Device::Call call(*device);
    download(*device, data, out, count, offset);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

void Array::write(HostView values, std::size_t offset) try {
    auto& [device, data, snapshot] = require(*this, "write");
    check_range(data.shape, "write", values.size, offset);
    const Device::Call call(*device);
    const bool whole = values.size == data.shape.size();
    if (data.is_shared()) data = whole ? allocate(*device, data.type, data.shape) : copy_of(*device, data);
    gl::upload(device->driver(), *data.texture, offset * size_in_bytes(data.type), bytes_of(values),
               data.bytes());
    if (whole) data.texture->verdicts.clear();
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

void Array::reshape(const Shape& shape) try {
    Shape& own = require(*this, "reshape").data.shape;
    if (shape.size() != own.size()) {
        fail(Errc::shape_mismatch, "cannot reshape ", count_of(own.size(), "element", "elements"), " to ",
             to_string(shape), ", which has ", shape.size());
    }
    own = shape;
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Array Array::clone() const try {
    const auto& [device, data, snapshot] = require(*this, "clone");
    const Device::Call call(*device);
    return make_array(device, copy_of(*device, data));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail

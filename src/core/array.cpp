#include "core/array.hpp"

#include <utility>

#include "gl/async_read.hpp"
#include "gl/transfer.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {

struct ReadState {
    std::shared_ptr<Device> device;
    std::size_t size;
    std::size_t bytes;
    gl::AsyncRead read;
};

namespace {

std::span<const std::byte> bytes_of(HostView values) {
    return {static_cast<const std::byte*>(values.data), values.size * size_in_bytes(values.type)};
}

ArrayState& require(const std::unique_ptr<ArrayState>& state, std::string_view call) {
    if (!state)
        fail(Errc::empty_handle, call, "() was called on an array that is freed, moved from or not yet made");
    return *state;
}

const ReadState& require(const std::shared_ptr<ReadState>& state, std::string_view call) {
    if (!state) fail(Errc::empty_handle, call, "() was called on an empty Readback");
    return *state;
}

void check_range(const ArrayState& array, std::string_view verb, std::size_t count, std::size_t offset) {
    const std::size_t size = array.shape.size();
    if (offset > size || count > size - offset) {
        fail(Errc::out_of_range, "cannot ", verb, ' ', count_of(count, "element", "elements"), " at offset ",
             offset, " of an array of ", size);
    }
}

}  // namespace

ArrayState::ArrayState(std::shared_ptr<Device> owner, ElementType element_type, const Shape& extents)
    : device(std::move(owner)), type(element_type), shape(extents), texture(new_texture()) {}

ArrayState::~ArrayState() {
    texture.reset();
    device->collect_garbage();
}

std::unique_ptr<ArrayState> upload_array(std::shared_ptr<Device> device, HostView values,
                                         const Shape& shape) {
    auto array = std::make_unique<ArrayState>(std::move(device), values.type, shape);
    gl::upload(array->device->driver(), *array->texture, 0, bytes_of(values), array->bytes());
    return array;
}

Array::Array() noexcept = default;
Array::Array(std::unique_ptr<ArrayState> state) noexcept : state_(std::move(state)) {}
Array::Array(Array&& other) noexcept = default;
Array& Array::operator=(Array&& other) noexcept = default;
Array::~Array() = default;

Shape Array::shape() const noexcept { return state_ ? state_->shape : Shape(); }

std::shared_ptr<Device> Array::device() const { return require(state_, "gpu").device; }

void Array::read(void* out, std::size_t count, std::size_t offset) const {
    const ArrayState& array = require(state_, "read");
    check_range(array, "read", count, offset);
    const Device::Call call(*array.device);
    const std::size_t element = size_in_bytes(array.type);
    gl::download(array.device->driver(), *array.texture, offset * element,
                 {static_cast<std::byte*>(out), count * element});
}

PendingRead Array::read_async() const {
    const ArrayState& array = require(state_, "read_async");
    Device& device = *array.device;
    const Device::Call call(device);
    gl::AsyncRead read(device.driver(), device.pool(), array.texture, array.bytes());
    return PendingRead(std::make_shared<ReadState>(
        ReadState{array.device, array.shape.size(), array.bytes(), std::move(read)}));
}

void Array::write(HostView values, std::size_t offset) {
    ArrayState& array = require(state_, "write");
    check_range(array, "write", values.size, offset);
    const Device::Call call(*array.device);
    gl::Driver& driver = array.device->driver();
    if (array.is_shared()) {
        std::shared_ptr<gl::Texture> own = array.new_texture();
        if (values.size < array.shape.size()) gl::copy(driver, *array.texture, *own, array.texels());
        array.texture = std::move(own);
    }
    gl::upload(driver, *array.texture, offset * size_in_bytes(array.type), bytes_of(values), array.bytes());
}

void Array::reshape(const Shape& shape) {
    ArrayState& array = require(state_, "reshape");
    if (shape.size() != array.shape.size()) {
        fail(Errc::shape_mismatch, "cannot reshape ", count_of(array.shape.size(), "element", "elements"),
             " to ", to_string(shape), ", which has ", shape.size());
    }
    array.shape = shape;
}

Array Array::clone() const {
    const ArrayState& array = require(state_, "clone");
    const Device::Call call(*array.device);
    auto copy = std::make_unique<ArrayState>(array.device, array.type, array.shape);
    gl::copy(array.device->driver(), *array.texture, *copy->texture, array.texels());
    return Array(std::move(copy));
}

std::size_t PendingRead::size() const noexcept { return state_ ? state_->size : 0; }

bool PendingRead::ready() const {
    const ReadState& state = require(state_, "ready");
    const Device::Call call(*state.device);
    return state.read.ready(state.device->driver());
}

void PendingRead::get(void* out) const {
    const ReadState& state = require(state_, "get");
    const Device::Call call(*state.device);
    state.read.get(state.device->driver(), {static_cast<std::byte*>(out), state.bytes});
}

}  // namespace fragpu::detail

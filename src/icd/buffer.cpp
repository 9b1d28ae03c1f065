#include "icd/buffer.hpp"

#include <bit>
#include <utility>

#include "icd/device.hpp"
#include "icd/dispatch.hpp"
#include "icd/running.hpp"

namespace fragpu::icd {
namespace {

constexpr cl_mem_flags kernel_access = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
constexpr cl_mem_flags host_access = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
constexpr cl_mem_flags host_memory = CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;

void check_flags(cl_mem_flags flags, cl_mem_flags allowed) {
    const bool uses_host = (flags & CL_MEM_USE_HOST_PTR) != 0;
    require((flags & ~allowed) == 0 && std::popcount(flags & kernel_access) <= 1 &&
                std::popcount(flags & host_access) <= 1 &&
                (!uses_host || std::has_single_bit(flags & host_memory)),
            CL_INVALID_VALUE);
}

/// A GPU's driver takes milliseconds to find memory for a large buffer, which a launch should not wait for.
/// One that is allocated on the host may never be used on the device.
void allocate_ahead(Device& device, const Buffer& buffer) {
    constexpr std::size_t large = std::size_t{1} << 20U;
    if (buffer.size < large || (buffer.flags & CL_MEM_ALLOC_HOST_PTR) != 0 ||
        device.info().engine != Engine::compute)
        return;
    post_to_device([&device, wanted = std::weak_ptr(buffer.storage)] {
        try {
            const std::shared_ptr<Storage> storage = wanted.lock();
            if (storage) device.use([&](const GPU& gpu) { storage->reserve(gpu); });
        } catch (...) {
            // Its first use meets the failure again.
        }
    });
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, std::size_t size, void* host) {
    const auto buffer = std::make_shared<Buffer>();
    buffer->context = find<Context>(context);
    check_flags(flags, kernel_access | host_access | host_memory);
    Device& device = Device::get();
    require(size > 0 && size <= device.max_buffer_bytes(), CL_INVALID_BUFFER_SIZE);
    require((host != nullptr) == ((flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0),
            CL_INVALID_HOST_PTR);

    buffer->storage = device.make<Storage>(size);
    buffer->size = size;
    buffer->flags = flags == 0 ? CL_MEM_READ_WRITE : flags;
    auto* const bytes = static_cast<std::byte*>(host);
    if ((flags & CL_MEM_USE_HOST_PTR) != 0) buffer->host = bytes;
    if (host != nullptr) device.call([&](const GPU& gpu) { buffer->storage->write(gpu, 0, {bytes, size}); });
    if (host == nullptr) allocate_ahead(device, *buffer);
    return publish(buffer);
}

/// A sub-buffer may allow less than its parent, and takes over what it does not say.
cl_mem_flags flags_within(cl_mem_flags parents, cl_mem_flags asked) {
    check_flags(asked, kernel_access | host_access);
    const auto narrowed = [&](cl_mem_flags kind, cl_mem_flags widest, cl_mem_flags narrowest) {
        const cl_mem_flags had = parents & kind, wanted = asked & kind;
        if (wanted == 0) return had;
        require(had == 0 || had == widest || wanted == had || wanted == narrowest, CL_INVALID_VALUE);
        return wanted;
    };
    return narrowed(kernel_access, CL_MEM_READ_WRITE, 0) | narrowed(host_access, 0, CL_MEM_HOST_NO_ACCESS) |
           (parents & host_memory);
}

cl_mem create_sub_buffer(cl_mem handle, cl_mem_flags flags, cl_buffer_create_type type, const void* info) {
    const auto parent = find<Buffer>(handle);
    require(parent->parent == nullptr, CL_INVALID_MEM_OBJECT);
    require(type == CL_BUFFER_CREATE_TYPE_REGION && info != nullptr, CL_INVALID_VALUE);
    const auto [origin, size] = *static_cast<const cl_buffer_region*>(info);

    const auto buffer = std::make_shared<Buffer>();
    buffer->flags = flags_within(parent->flags, flags);
    require(size > 0, CL_INVALID_BUFFER_SIZE);
    parent->check_range(origin, size);
    require(origin % base_alignment == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET);
    buffer->context = parent->context;
    buffer->parent = parent;
    buffer->storage = parent->storage;
    buffer->origin = origin;
    buffer->size = size;
    if (parent->host != nullptr) buffer->host = parent->host + origin;
    return publish(buffer);
}

void release_buffer(cl_mem handle) {
    release_object<Buffer>(handle);
    wait_for_callbacks();
}

void set_destructor_callback(cl_mem handle, void(CL_CALLBACK* notify)(cl_mem, void*), void* data) {
    const auto buffer = find<Buffer>(handle);
    require(notify != nullptr, CL_INVALID_VALUE);
    const std::lock_guard lock(buffer->mutex);
    buffer->destructor_callbacks.emplace_back([=] { notify(handle, data); });
}

/// There are none, but the question must be a good one.
void get_image_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type, cl_uint room,
                       cl_image_format* formats, cl_uint* count) {
    find<Context>(context);
    check_flags(flags, kernel_access | host_access | host_memory);
    require(type >= CL_MEM_OBJECT_IMAGE2D && type <= CL_MEM_OBJECT_IMAGE1D_BUFFER, CL_INVALID_VALUE);
    require(formats == nullptr || room > 0, CL_INVALID_VALUE);
    if (count != nullptr) *count = 0;
}

void get_buffer_info(cl_mem handle, cl_mem_info name, std::size_t room, void* value, std::size_t* size) {
    const auto buffer = find<Buffer>(handle);
    const Answer answer(room, value, size);
    const std::lock_guard lock(buffer->mutex);
    switch (name) {
        case CL_MEM_TYPE: return answer.give<cl_mem_object_type>(CL_MEM_OBJECT_BUFFER);
        case CL_MEM_FLAGS: return answer.give(buffer->flags);
        case CL_MEM_SIZE: return answer.give(buffer->size);
        case CL_MEM_HOST_PTR: return answer.give<void*>(buffer->host);
        case CL_MEM_MAP_COUNT: return answer.give(static_cast<cl_uint>(buffer->mappings.size()));
        case CL_MEM_REFERENCE_COUNT: return answer.give(buffer->references());
        case CL_MEM_CONTEXT: return answer.give(buffer->context->handle());
        case CL_MEM_ASSOCIATED_MEMOBJECT:
            return answer.give(buffer->parent ? buffer->parent->handle() : nullptr);
        case CL_MEM_OFFSET: return answer.give(buffer->origin);
        default: throw Failure{CL_INVALID_VALUE};
    }
}

}  // namespace

Buffer::~Buffer() {
    try {
        for (; !destructor_callbacks.empty(); destructor_callbacks.pop_back())
            call_back(std::move(destructor_callbacks.back()));
    } catch (...) {
        // The host has no memory or thread left for them.
    }
}

void add_buffer_calls(cl_icd_dispatch& table) {
    table.clCreateBuffer = entry<create_buffer>;
    table.clCreateSubBuffer = entry<create_sub_buffer>;
    table.clRetainMemObject = entry<retain_object<Buffer>>;
    table.clReleaseMemObject = entry<release_buffer>;
    table.clSetMemObjectDestructorCallback = entry<set_destructor_callback>;
    table.clGetMemObjectInfo = entry<get_buffer_info>;
    table.clGetSupportedImageFormats = entry<get_image_formats>;
}

}  // namespace fragpu::icd

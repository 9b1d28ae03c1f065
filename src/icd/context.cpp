#include "icd/context.hpp"

#include <bit>
#include <cstdio>
#include <memory>
#include <set>

#include "icd/device.hpp"
#include "icd/dispatch.hpp"
#include "icd/running.hpp"

namespace fragpu::icd {
namespace {

/// With the 0 that ends them, if there are any.
std::vector<cl_context_properties> checked_properties(const cl_context_properties* first) {
    if (first == nullptr) return {};
    std::set<cl_context_properties> names;
    const cl_context_properties* pair = first;
    for (; pair[0] != 0; pair += 2) {
        require(names.insert(pair[0]).second, CL_INVALID_PROPERTY);
        if (pair[0] == CL_CONTEXT_PLATFORM) {
            require(std::bit_cast<cl_platform_id>(pair[1]) == platform_handle(), CL_INVALID_PLATFORM);
        } else {
            require(pair[0] == CL_CONTEXT_INTEROP_USER_SYNC && (pair[1] == CL_TRUE || pair[1] == CL_FALSE),
                    CL_INVALID_PROPERTY);
        }
    }
    return {first, pair + 1};
}

std::shared_ptr<Context> make_context(const cl_context_properties* properties, Context::Notify notify,
                                      void* data) {
    auto context = std::make_shared<Context>();
    context->properties = checked_properties(properties);
    require(notify != nullptr || data == nullptr, CL_INVALID_VALUE);
    context->notify = notify;
    context->notify_data = data;
    return context;
}

cl_context create_context(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                          Context::Notify notify, void* data) {
    const auto context = make_context(properties, notify, data);
    require(count > 0, CL_INVALID_VALUE);
    Device::check_list(count, devices);
    return publish(context);
}

cl_context create_context_from_type(const cl_context_properties* properties, cl_device_type type,
                                    Context::Notify notify, void* data) {
    const auto context = make_context(properties, notify, data);
    require(Device::is_of_type(type) && Device::open() != nullptr, CL_DEVICE_NOT_FOUND);
    return publish(context);
}

void get_context_info(cl_context handle, cl_context_info name, std::size_t room, void* value,
                      std::size_t* size) {
    const auto context = find<Context>(handle);
    const Answer answer(room, value, size);
    switch (name) {
        case CL_CONTEXT_REFERENCE_COUNT: return answer.give(context->references());
        case CL_CONTEXT_NUM_DEVICES: return answer.give<cl_uint>(1);
        case CL_CONTEXT_DEVICES: return answer.give(Device::handle());
        case CL_CONTEXT_PROPERTIES: return answer.give_all<cl_context_properties>(context->properties);
        default: throw Failure{CL_INVALID_VALUE};
    }
}

}  // namespace

void Context::report(const std::string& message) const {
    if (notify == nullptr) {
        std::fprintf(stderr, "fragpu: %s\n", message.c_str());
    } else {
        call_back([tell = notify, data = notify_data, message] { tell(message.c_str(), nullptr, 0, data); });
    }
}

void add_context_calls(cl_icd_dispatch& table) {
    table.clCreateContext = entry<create_context>;
    table.clCreateContextFromType = entry<create_context_from_type>;
    table.clRetainContext = entry<retain_object<Context>>;
    table.clReleaseContext = entry<release_object<Context>>;
    table.clGetContextInfo = entry<get_context_info>;
}

}  // namespace fragpu::icd

// The calls that make a program or ask about one. build.cpp has those that build it.
#include "icd/program.hpp"

#include <algorithm>
#include <cstring>
#include <span>
#include <string_view>

#include "icd/device.hpp"
#include "icd/dispatch.hpp"
#include "support/text.hpp"

namespace fragpu::icd {
namespace {

cl_program create_from_source(cl_context context, cl_uint count, const char** strings,
                              const std::size_t* lengths) {
    const auto program = std::make_shared<Program>();
    program->context = find<Context>(context);
    require(count > 0 && strings != nullptr, CL_INVALID_VALUE);
    std::string& source = program->source.emplace();
    for (cl_uint k = 0; k < count; ++k) {
        require(strings[k] != nullptr, CL_INVALID_VALUE);
        // Many programs count the terminator in a length.
        const bool has_length = lengths != nullptr && lengths[k] > 0;
        source.append(strings[k], has_length ? strnlen(strings[k], lengths[k]) : std::strlen(strings[k]));
    }
    return publish(program);
}

cl_program create_from_binary(cl_context context, cl_uint count, const cl_device_id* devices,
                              const std::size_t* lengths, const unsigned char** binaries, cl_int* statuses) {
    const auto program = std::make_shared<Program>();
    program->context = find<Context>(context);
    require(count > 0, CL_INVALID_VALUE);
    Device::check_list(count, devices);
    require(lengths != nullptr && binaries != nullptr, CL_INVALID_VALUE);

    cl_int worst = CL_SUCCESS;
    for (cl_uint k = 0; k < count; ++k) {
        cl_int status = CL_INVALID_VALUE;
        if (lengths[k] > 0 && binaries[k] != nullptr) {
            program->given_binary = read_binary({reinterpret_cast<const char*>(binaries[k]), lengths[k]});
            status = program->given_binary ? CL_SUCCESS : CL_INVALID_BINARY;
        }
        if (statuses != nullptr) statuses[k] = status;
        worst = std::min(worst, status);
    }
    require_success(worst);
    program->build.binary = program->given_binary;
    return publish(program);
}

std::string binary_of(const Build& build) { return build.binary ? write_binary(*build.binary) : ""; }

/// The value is the program's own list of places, with one for each device.
void give_binaries(const Build& build, const Answer& answer, void* places) {
    answer.reserve(sizeof(char*));
    if (places == nullptr) return;
    if (char* const place = *static_cast<char**>(places)) std::ranges::copy(binary_of(build), place);
}

std::vector<std::string_view> kernel_names(const Build& build) {
    require(build.unit != nullptr, CL_INVALID_PROGRAM_EXECUTABLE);
    std::vector<std::string_view> names(build.kernels.size());
    std::ranges::transform(build.kernels, names.begin(), &Function::name);
    return names;
}

void get_program_info(cl_program handle, cl_program_info name, std::size_t room, void* value,
                      std::size_t* size) {
    const auto program = find<Program>(handle);
    const Answer answer(room, value, size);
    const std::lock_guard lock(program->mutex);
    switch (name) {
        case CL_PROGRAM_REFERENCE_COUNT: return answer.give(program->references());
        case CL_PROGRAM_CONTEXT: return answer.give(program->context->handle());
        case CL_PROGRAM_NUM_DEVICES: return answer.give<cl_uint>(1);
        case CL_PROGRAM_DEVICES: return answer.give(Device::handle());
        case CL_PROGRAM_SOURCE: return answer.give_text(program->source.value_or(""));
        case CL_PROGRAM_BINARY_SIZES: return answer.give(binary_of(program->build).size());
        case CL_PROGRAM_BINARIES: return give_binaries(program->build, answer, value);
        case CL_PROGRAM_NUM_KERNELS: return answer.give(kernel_names(program->build).size());
        case CL_PROGRAM_KERNEL_NAMES: return answer.give_text(join(kernel_names(program->build), ";"));
        default: throw Failure{CL_INVALID_VALUE};
    }
}

void get_build_info(cl_program handle, cl_device_id device, cl_program_build_info name, std::size_t room,
                    void* value, std::size_t* size) {
    const auto program = find<Program>(handle);
    Device::find(device);
    const Answer answer(room, value, size);
    const std::lock_guard lock(program->mutex);
    const Build& build = program->build;
    switch (name) {
        case CL_PROGRAM_BUILD_STATUS: return answer.give(build.status);
        case CL_PROGRAM_BUILD_OPTIONS: return answer.give_text(build.options);
        case CL_PROGRAM_BUILD_LOG: return answer.give_text(build.log);
        case CL_PROGRAM_BINARY_TYPE:
            return answer.give(build.binary ? static_cast<cl_program_binary_type>(build.binary->kind)
                                            : cl_program_binary_type{CL_PROGRAM_BINARY_TYPE_NONE});
        default: throw Failure{CL_INVALID_VALUE};
    }
}

}  // namespace

void add_program_calls(cl_icd_dispatch& table) {
    table.clCreateProgramWithSource = entry<create_from_source>;
    table.clCreateProgramWithBinary = entry<create_from_binary>;
    table.clRetainProgram = entry<retain_object<Program>>;
    table.clReleaseProgram = entry<release_object<Program>>;
    table.clGetProgramInfo = entry<get_program_info>;
    table.clGetProgramBuildInfo = entry<get_build_info>;
}

}  // namespace fragpu::icd

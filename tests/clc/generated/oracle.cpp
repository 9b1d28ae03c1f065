// PoCL takes long over all code that asks for an id, since it wraps that in loops over the work-items, and
// version 5 miscompiles some in groups that are one item wide. So a sample is a function that is told its
// ids. One work-item runs all the items of each *loner*, a sample without barriers. A team is a kernel in one
// dimension, and shares it with no other: PoCL 5 follows every path through a kernel that has barriers.
#include "clc/generated/oracle.hpp"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <stdexcept>
#include <type_traits>

#include "support/rounding.hpp"

namespace fragpu::clc::generated {
namespace {

constexpr std::string_view prelude = R"(
typedef struct {
    size_t global_size[3], local_size[3], global_offset[3];
    size_t num_groups[3], group_id[3], local_id[3], global_id[3];
} Item;

void find_ids(Item* item, size_t group, size_t own) {
    for (int axis = 0; axis < 3; ++axis) {
        const size_t size = item->local_size[axis];
        item->num_groups[axis] = item->global_size[axis] / size;
        item->group_id[axis] = group % item->num_groups[axis];
        item->local_id[axis] = own % size;
        item->global_id[axis] = item->global_offset[axis] + item->group_id[axis] * size + own % size;
        group /= item->num_groups[axis];
        own /= size;
    }
}

size_t real_group() { return get_group_id(0); }
size_t real_item() { return get_local_id(0); }

// PoCL 5 takes abs() and abs_diff() of the least int or long for undefined. OpenCL gives an unsigned result.
#define OVERLOADED __attribute__((overloadable))
#define FOR_TYPE(T, U) \
    static OVERLOADED U distance_of(T a, T b) { return as_##U(max(a, b)) - as_##U(min(a, b)); } \
    static OVERLOADED U size_of(T a) { return distance_of(a, (T)0); }
#define FOR_SIGNS(T) FOR_TYPE(T, u##T) FOR_TYPE(u##T, u##T)
#define FOR_WIDTHS(T) FOR_SIGNS(T) FOR_SIGNS(T##2) FOR_SIGNS(T##3) FOR_SIGNS(T##4) FOR_SIGNS(T##8) FOR_SIGNS(T##16)
FOR_WIDTHS(char) FOR_WIDTHS(short) FOR_WIDTHS(int) FOR_WIDTHS(long)
#undef abs
#undef abs_diff
#define abs size_of
#define abs_diff distance_of

#define ORACLE
#define get_global_size(axis) item->global_size[axis]
#define get_local_size(axis) item->local_size[axis]
#define get_global_offset(axis) item->global_offset[axis]
#define get_num_groups(axis) item->num_groups[axis]
#define get_group_id(axis) item->group_id[axis]
#define get_local_id(axis) item->local_id[axis]
#define get_global_id(axis) item->global_id[axis]
)";

/// The program, and the two buffers that hold all those of the samples.
struct Combined {
    struct Launch {
        std::string kernel;
        std::size_t items, group_size;
    };

    static constexpr std::string_view parameters = "(global uchar* globals, constant uchar* constants) {\n";

    std::string functions{}, loners{};
    std::vector<Launch> launches{{"loners", 1, 1}};
    Memory global{}, constant{};
    std::vector<std::vector<std::size_t>> offsets{};  ///< In `global`, of each buffer of each sample.

    static std::size_t place(Memory& memory, const Memory& bytes) {
        const std::size_t offset = round_up(memory.size(), 128);
        memory.resize(offset);
        memory.insert(memory.end(), bytes.begin(), bytes.end());
        return offset;
    }

    void add(const Sample& sample) {
        functions += sample.source_as_function();
        const Grid& grid = sample.grid;
        const std::string item = concat("Item item = {{", join(grid.global), "}, {", join(grid.local), "}, {",
                                        join(grid.offset), "}};\n");
        const std::size_t size = grid.group_size();
        if (!sample.is_team()) {
            append(loners, "for (size_t at = 0; at < ", grid.items(), "; ++at) {\n", item,
                   "find_ids(&item, at / ", size, ", at % ", size, ");\n", call_of(sample), "}\n");
            return;
        }
        launches.push_back({concat("team", sample.seed), grid.items(), size});
        append(functions, "kernel void ", launches.back().kernel, parameters);
        for (const LocalArray& array : sample.locals)
            append(functions, "local ", array.element.name(), ' ', array.name, '[', array.count, "];\n");
        append(functions, item, "find_ids(&item, real_group(), real_item());\n", call_of(sample), "}\n");
    }

    std::string call_of(const Sample& sample) {
        std::vector<std::size_t>& starts = offsets.emplace_back();
        for (const Buffer& buffer : sample.buffers) starts.push_back(place(global, buffer.bytes));
        std::string call = sample.name() + '(';
        for (const auto& [type, name, buffer] : sample.pointers) {
            const std::string address =
                type.starts_with("constant")
                    ? concat("constants + ", place(constant, sample.buffers[buffer].bytes))
                    : concat("globals + ", starts[buffer]);
            append(call, '(', type, ")(", address, "), ");
        }
        for (const LocalArray& array : sample.locals) append(call, array.name, ", ");
        return concat(call, join(sample.n), ", ", sample.u, "u, ", sample.w, "l, ",
                      with_decimals(sample.f, 2), "f, &item);\n");
    }

    std::string source() const {
        return concat(prelude, functions, "kernel void loners", parameters, loners, "}\n");
    }
};

void check_status(cl_int status) {
    if (status != CL_SUCCESS)
        throw std::runtime_error(concat("the oracle fails with OpenCL's error ", status));
}

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

/// Calls one of OpenCL's functions whose last parameter is for the status.
template <class Handle, class Create, class... Arguments>
Owned<Handle> made(cl_int (*release)(Handle), Create create, Arguments... arguments) {
    cl_int status = CL_SUCCESS;
    Owned<Handle> handle(create(arguments..., &status), release);
    check_status(status);
    return handle;
}

cl_device_id first_processor() {
    std::array<cl_platform_id, 16> platforms{};
    check_status(clGetPlatformIDs(platforms.size(), platforms.data(), nullptr));
    for (cl_platform_id platform : platforms) {
        cl_device_id device = nullptr;
        if (platform != nullptr &&
            clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, nullptr) == CL_SUCCESS)
            return device;
    }
    throw std::runtime_error("no OpenCL device is a processor; install PoCL");
}

}  // namespace

struct Oracle::Handles {
    cl_device_id device = first_processor();
    Owned<cl_context> context =
        made(clReleaseContext, clCreateContext, nullptr, 1U, &device, nullptr, nullptr);
    Owned<cl_command_queue> queue =
        made(clReleaseCommandQueue, clCreateCommandQueue, context.get(), device, 0U);

    Owned<cl_mem> upload(Memory& bytes) const {
        return made(clReleaseMemObject, clCreateBuffer, context.get(), cl_mem_flags{CL_MEM_COPY_HOST_PTR},
                    bytes.size(), bytes.data());
    }

    Owned<cl_program> build(const std::string& source) const {
        const char* text = source.c_str();
        auto program = made(clReleaseProgram, clCreateProgramWithSource, context.get(), 1U, &text, nullptr);
        // Unoptimised it compiles three times as quickly, and memory can be read as any type.
        if (clBuildProgram(program.get(), 1, &device, "-w -cl-opt-disable", nullptr, nullptr) == CL_SUCCESS)
            return program;
        std::string log(1U << 20U, '\0');
        clGetProgramBuildInfo(program.get(), device, CL_PROGRAM_BUILD_LOG, log.size(), log.data(), nullptr);
        throw std::runtime_error(log);
    }
};

Oracle::Oracle() : handles_(std::make_unique<Handles>()) {}
Oracle::~Oracle() = default;

std::string Oracle::name() const {
    std::array<char, 1024> text{};
    check_status(clGetDeviceInfo(handles_->device, CL_DEVICE_NAME, text.size(), text.data(), nullptr));
    return text.data();
}

std::vector<Contents> Oracle::run(std::span<const Sample> samples) const {
    Combined combined;
    for (const Sample& sample : samples) combined.add(sample);
    const auto program = handles_->build(combined.source());
    const std::array buffers = {handles_->upload(combined.global), handles_->upload(combined.constant)};
    cl_command_queue queue = handles_->queue.get();
    for (const auto& [name, items, group_size] : combined.launches) {
        const auto kernel = made(clReleaseKernel, clCreateKernel, program.get(), name.c_str());
        for (cl_uint at = 0; at < buffers.size(); ++at) {
            cl_mem buffer = buffers[at].get();
            check_status(clSetKernelArg(kernel.get(), at, sizeof(cl_mem), &buffer));
        }
        check_status(clEnqueueNDRangeKernel(queue, kernel.get(), 1, nullptr, &items, &group_size, 0, nullptr,
                                            nullptr));
        check_status(clFinish(queue));
    }
    Memory& all = combined.global;
    check_status(clEnqueueReadBuffer(queue, buffers[0].get(), CL_TRUE, 0, all.size(), all.data(), 0, nullptr,
                                     nullptr));

    std::vector<Contents> results(samples.size());
    for (std::size_t at = 0; at < samples.size(); ++at) {
        for (std::size_t buffer = 0; buffer < samples[at].buffers.size(); ++buffer) {
            const std::uint8_t* first = &all[combined.offsets[at][buffer]];
            results[at].emplace_back(first, first + samples[at].buffers[buffer].bytes.size());
        }
    }
    return results;
}

}  // namespace fragpu::clc::generated

// From OpenCL C to a kernel.
#include <algorithm>
#include <string>
#include <utility>

#include "reference/state.hpp"
#include "reference/status.hpp"
#include "support/fail.hpp"

namespace fragpu::opencl::detail {
namespace {

cl::Program build(const Queue& queue, std::string_view source, std::string_view name,
                  std::string_view options) {
    if (source.empty()) fail(Errc::compile_failed, "the source of OpenCL kernel '", name, "' is empty");
    cl_int status = CL_SUCCESS;
    cl::Program program(queue.context, std::string(source), false, &status);
    check(status, "load the source of kernel '", name, "'");

    status = program.build(std::vector{queue.device}, concat("-cl-kernel-arg-info ", options).c_str());
    if (status == CL_INVALID_BUILD_OPTIONS) {
        fail(Errc::bad_argument, queue.info.name, " refuses the OpenCL build options '", options, "'");
    }
    if (status == CL_BUILD_PROGRAM_FAILURE) {
        std::string log = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(queue.device);
        log.erase(log.find_last_not_of(" \r\n") + 1);
        fail(Errc::compile_failed, "OpenCL kernel '", name, "' does not compile on ", queue.info.name, ":\n",
             log);
    }
    check(status, "build kernel '", name, "'");
    return program;
}

cl::Kernel find_kernel(const cl::Program& program, const std::string& name) {
    cl_int status = CL_SUCCESS;
    cl::Kernel kernel(program, name.c_str(), &status);
    if (status == CL_INVALID_KERNEL_NAME) {
        std::string names = program.getInfo<CL_PROGRAM_KERNEL_NAMES>();
        std::replace(names.begin(), names.end(), ';', ' ');
        fail(Errc::compile_failed, "the OpenCL source has no kernel '", name, "'; it has ",
             names.empty() ? "none" : names);
    }
    check(status, "make kernel '", name, "'");
    return kernel;
}

}  // namespace

KernelState::KernelState(std::shared_ptr<Queue> owner, std::string_view source, std::string_view kernel_name,
                         std::string_view options)
    : queue(std::move(owner)),
      name(kernel_name),
      kernel(find_kernel(build(*queue, source, name, options), name)),
      parameters(parameters_of(kernel)),
      max_group_size(kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(queue->device)) {}

}  // namespace fragpu::opencl::detail

#include "reference/status.hpp"

#include <array>

#include "support/fail.hpp"

namespace fragpu::opencl {
namespace {

struct Meaning {
    cl_int status;
    std::string_view name;
    Errc code;
};

constexpr std::array meanings{
    Meaning{CL_DEVICE_NOT_AVAILABLE, "CL_DEVICE_NOT_AVAILABLE", Errc::no_context},
    Meaning{CL_COMPILER_NOT_AVAILABLE, "CL_COMPILER_NOT_AVAILABLE", Errc::unsupported},
    Meaning{CL_MEM_OBJECT_ALLOCATION_FAILURE, "CL_MEM_OBJECT_ALLOCATION_FAILURE", Errc::out_of_memory},
    Meaning{CL_OUT_OF_HOST_MEMORY, "CL_OUT_OF_HOST_MEMORY", Errc::out_of_memory},
    Meaning{CL_INVALID_BUFFER_SIZE, "CL_INVALID_BUFFER_SIZE", Errc::out_of_memory},
    Meaning{CL_OUT_OF_RESOURCES, "CL_OUT_OF_RESOURCES", Errc::limit_exceeded},
    Meaning{CL_INVALID_GLOBAL_WORK_SIZE, "CL_INVALID_GLOBAL_WORK_SIZE", Errc::limit_exceeded},
    Meaning{CL_INVALID_WORK_ITEM_SIZE, "CL_INVALID_WORK_ITEM_SIZE", Errc::limit_exceeded},
    Meaning{CL_INVALID_WORK_GROUP_SIZE, "CL_INVALID_WORK_GROUP_SIZE", Errc::shape_mismatch},
    Meaning{CL_INVALID_ARG_SIZE, "CL_INVALID_ARG_SIZE", Errc::type_mismatch},
    Meaning{CL_INVALID_ARG_VALUE, "CL_INVALID_ARG_VALUE", Errc::type_mismatch},
    Meaning{CL_INVALID_MEM_OBJECT, "CL_INVALID_MEM_OBJECT", Errc::type_mismatch},
    Meaning{CL_INVALID_VALUE, "CL_INVALID_VALUE", Errc::bad_argument},
    Meaning{CL_INVALID_COMMAND_QUEUE, "CL_INVALID_COMMAND_QUEUE", Errc::context_lost},
};

}  // namespace

void fail_with_status(cl_int status, std::string_view action) {
    for (const Meaning& meaning : meanings) {
        if (meaning.status == status) fail(meaning.code, "OpenCL could not ", action, ": ", meaning.name);
    }
    fail(Errc::unsupported, "OpenCL could not ", action, ": status ", status);
}

}  // namespace fragpu::opencl

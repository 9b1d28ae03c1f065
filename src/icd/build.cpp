// The calls that build, compile and link a program. Each does its work before it returns, and then calls
// back.
#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

#include <fragpu/error.hpp>

#include "compiler/clc/front_end.hpp"
#include "icd/compile.hpp"
#include "icd/device.hpp"
#include "icd/dispatch.hpp"
#include "support/text.hpp"

namespace fragpu::icd {
namespace {

/// The parameters that the three calls share.
class BuildRequest {
public:
    using Notify = void(CL_CALLBACK*)(cl_program, void*);

    BuildRequest(cl_uint count, const cl_device_id* devices, const char* options, Notify notify, void* data)
        : options_(options == nullptr ? "" : options), notify_(notify), data_(data) {
        Device::check_list(count, devices);
        require(notify != nullptr || data == nullptr, CL_INVALID_VALUE);
    }

    const std::string& options() const { return options_; }

    /// Gives the program what `make` returns, and returns whether that is a success.
    bool carry_out(Program& program, const std::function<Build()>& make) const {
        {
            const std::lock_guard lock(program.mutex);
            require(program.build.status != CL_BUILD_IN_PROGRESS && program.live_kernels == 0,
                    CL_INVALID_OPERATION);
            program.build = {.status = CL_BUILD_IN_PROGRESS};
        }
        Build build{.status = CL_BUILD_ERROR};
        try {
            build = make();
            build.options = options_;
            if (!build.binary) build.binary = program.given_binary;
        } catch (...) {
            finish(program, {.status = CL_BUILD_ERROR});
            throw;
        }
        const bool has_succeeded = build.status == CL_BUILD_SUCCESS;
        finish(program, std::move(build));
        return has_succeeded;
    }

    /// Throws `code` if the compiler has no such options, and leaves the reason in the log.
    void check_options(Program& program, cl_int code) const {
        try {
            compiler::clc::check_options(options_);
        } catch (const Error& error) {
            carry_out(program,
                      [&] { return Build{.status = CL_BUILD_ERROR, .log = concat(error.what(), '\n')}; });
            throw Failure{code};
        }
    }

private:
    void finish(Program& program, Build build) const {
        {
            const std::lock_guard lock(program.mutex);
            program.build = std::move(build);
        }
        if (notify_ != nullptr) notify_(program.handle(), data_);
    }

    std::string options_;
    Notify notify_;
    void* data_;
};

void build_program(cl_program handle, cl_uint count, const cl_device_id* devices, const char* options,
                   BuildRequest::Notify notify, void* data) {
    const auto program = find<Program>(handle);
    const BuildRequest request(count, devices, options, notify, data);
    require(program->source || program->given_binary, CL_INVALID_OPERATION);
    request.check_options(*program, CL_INVALID_BUILD_OPTIONS);
    const auto make = [&] {
        constexpr auto kind = Binary::Kind::executable;
        return program->source ? compile_source(*program->source, request.options(), {}, kind)
                               : compile_binary({kind, program->given_binary->modules});
    };
    require(request.carry_out(*program, make), CL_BUILD_PROGRAM_FAILURE);
}

/// Of two with one name, the first counts.
Module::Files embedded_headers(cl_uint count, const cl_program* programs, const char** names) {
    require((count == 0) == (programs == nullptr) && (count == 0) == (names == nullptr), CL_INVALID_VALUE);
    Module::Files headers;
    for (cl_uint k = 0; k < count; ++k) {
        const auto header = find<Program>(programs[k]);
        require(names[k] != nullptr, CL_INVALID_VALUE);
        require(header->source.has_value(), CL_INVALID_OPERATION);
        headers.emplace(names[k], *header->source);
    }
    return headers;
}

void compile_program(cl_program handle, cl_uint count, const cl_device_id* devices, const char* options,
                     cl_uint header_count, const cl_program* header_programs, const char** header_names,
                     BuildRequest::Notify notify, void* data) {
    const auto program = find<Program>(handle);
    const BuildRequest request(count, devices, options, notify, data);
    const Module::Files headers = embedded_headers(header_count, header_programs, header_names);
    require(program->source.has_value(), CL_INVALID_OPERATION);
    request.check_options(*program, CL_INVALID_COMPILER_OPTIONS);
    const auto make = [&] {
        return compile_source(*program->source, request.options(), headers, Binary::Kind::object);
    };
    require(request.carry_out(*program, make), CL_COMPILE_PROGRAM_FAILURE);
}

/// The options about floats only allow shortcuts, and the linker takes none.
Binary::Kind kind_to_link(const std::string& options) {
    constexpr std::array<std::string_view, 6> about_floats = {
        "-cl-denorms-are-zero",          "-cl-no-signed-zeros",  "-cl-no-signed-zeroes",
        "-cl-unsafe-math-optimizations", "-cl-finite-math-only", "-cl-fast-relaxed-math"};
    bool is_library = false, needs_library = false;
    std::istringstream words(options);
    for (std::string word; words >> word;) {
        if (word == "-create-library") {
            is_library = true;
        } else if (word == "-enable-link-options") {
            needs_library = true;
        } else {
            require(std::ranges::count(about_floats, word) > 0, CL_INVALID_LINKER_OPTIONS);
        }
    }
    require(is_library || !needs_library, CL_INVALID_LINKER_OPTIONS);
    return is_library ? Binary::Kind::library : Binary::Kind::executable;
}

void add_modules(Binary& binary, Program& input) {
    const std::lock_guard lock(input.mutex);
    const std::optional<Binary>& own = input.build.binary;
    require(own && own->kind != Binary::Kind::executable, CL_INVALID_OPERATION);
    binary.modules.insert(binary.modules.end(), own->modules.begin(), own->modules.end());
}

/// Gives the program even if the link then fails, since it has the log.
void link_into(cl_program* linked, cl_context context, cl_uint count, const cl_device_id* devices,
               const char* options, cl_uint input_count, const cl_program* inputs,
               BuildRequest::Notify notify, void* data) {
    const auto program = std::make_shared<Program>();
    program->context = find<Context>(context);
    const BuildRequest request(count, devices, options, notify, data);
    require(input_count > 0 && inputs != nullptr, CL_INVALID_VALUE);
    Binary binary{kind_to_link(request.options())};
    for (cl_program input : std::span(inputs, input_count)) add_modules(binary, *find<Program>(input));
    *linked = publish(program);
    require(request.carry_out(*program, [&] { return compile_binary(std::move(binary)); }),
            CL_LINK_PROGRAM_FAILURE);
}

cl_program CL_API_CALL link_program(cl_context context, cl_uint count, const cl_device_id* devices,
                                    const char* options, cl_uint input_count, const cl_program* inputs,
                                    BuildRequest::Notify notify, void* data, cl_int* code) {
    cl_program linked = nullptr;
    const cl_int status =
        entry<link_into>(&linked, context, count, devices, options, input_count, inputs, notify, data);
    if (code != nullptr) *code = status;
    return linked;
}

}  // namespace

void add_build_calls(cl_icd_dispatch& table) {
    table.clBuildProgram = entry<build_program>;
    table.clCompileProgram = entry<compile_program>;
    table.clLinkProgram = link_program;
}

}  // namespace fragpu::icd

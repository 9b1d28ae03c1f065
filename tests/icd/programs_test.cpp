// Building, binaries, and compiling and linking apart.
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "icd/fixture.hpp"

namespace fragpu::icd_test {
namespace {

/// As version 0.2.0 writes it. Every later one must load it, so it never changes.
constexpr const char* first_binary = R"(fragpu program
1
4
1
77
#include "scale.h"
kernel void put(global int* x, int n) { *x = SCALE * n; }

9
-D BASE=5
1
7
scale.h
25
#define SCALE (BASE + 1)

5328607426900514085
)";

class Programs : public Platform {
protected:
    static std::string binary_of(cl_program program) {
        std::string bytes(ask<std::size_t>(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES), '?');
        char* place = bytes.data();
        EXPECT_OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof place, &place, nullptr));
        return bytes;
    }

    cl_program try_to_load(const std::string& binary, cl_int& status) {
        const std::size_t size = binary.size();
        const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
        cl_int code = 1;
        cl_program program = clCreateProgramWithBinary(context, 1, &device, &size, &bytes, &status, &code);
        EXPECT_EQ(code, status);
        return program;
    }

    cl_program load(const std::string& binary) {
        cl_int status = 1;
        return keep(try_to_load(binary, status));
    }

    static cl_int build(cl_program program, const char* options = nullptr) {
        return clBuildProgram(program, 0, nullptr, options, nullptr, nullptr);
    }

    cl_program compiled(const std::string& source, const char* options = nullptr) {
        cl_program program = unbuilt(source), header = unbuilt("int twice(int n);");
        const char* name = "lib/twice.h";
        EXPECT_OK(clCompileProgram(program, 0, nullptr, options, 1, &header, &name, nullptr, nullptr))
            << log_of(program);
        return program;
    }

    cl_program link(const std::vector<cl_program>& inputs, const char* options, cl_int& code) {
        return clLinkProgram(context, 0, nullptr, options, static_cast<cl_uint>(inputs.size()), inputs.data(),
                             nullptr, nullptr, &code);
    }

    /// What the program's kernel `put` stores for 7.
    cl_int result_of(cl_program program) {
        cl_mem buffer = buffer_of(Ints{0});
        EXPECT_OK(run(kernel_in(program, "put"), buffer, 7, 1));
        return ints_in(buffer)[0];
    }

    cl_program_binary_type type_of(cl_program program) {
        return ask<cl_program_binary_type>(clGetProgramBuildInfo, program, device, CL_PROGRAM_BINARY_TYPE);
    }
};

TEST_F(Programs, AMistakeIsInTheLogAndABuildCanBeRepeated) {
    cl_program program = unbuilt("kernel void put(global int* x, int n) {\n    *x = n + MORE;\n}");
    EXPECT_EQ(refusal_of(clCreateKernel, program, "put"), CL_INVALID_PROGRAM_EXECUTABLE);
    EXPECT_EQ(build(program), CL_BUILD_PROGRAM_FAILURE);
    EXPECT_TRUE(has(log_of(program), ":2:14: error: 'MORE'")) << log_of(program);
    EXPECT_EQ(ask<cl_build_status>(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_STATUS),
              CL_BUILD_ERROR);
    EXPECT_EQ(build(program, "-fast"), CL_INVALID_BUILD_OPTIONS);
    EXPECT_TRUE(has(log_of(program), "-fast"));

    cl_kernel made = nullptr;
    const auto make_kernel = [](cl_program ready, void* place) {
        *static_cast<cl_kernel*>(place) = clCreateKernel(ready, "put", nullptr);
    };
    EXPECT_OK(clBuildProgram(program, 1, &device, "-DMORE=1", make_kernel, &made));
    EXPECT_EQ(build(program, "-DMORE=2"), CL_INVALID_OPERATION);
    EXPECT_OK(clReleaseKernel(made));
    EXPECT_OK(build(program, "-DMORE=2"));
    EXPECT_EQ(ask_text(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_OPTIONS), "-DMORE=2");
    EXPECT_EQ(result_of(program), 9);
}

TEST_F(Programs, ARefusedKernelDoesNotStopTheOthers) {
    const std::string refused = "kernel void look(read_only image2d_t picture) {}\n";
    cl_program program = built(refused + "kernel void put(global int* x, int n) { *x = n; }");
    EXPECT_TRUE(has(log_of(program), "image2d_t")) << log_of(program);
    EXPECT_EQ(ask_text(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES), "put");
    EXPECT_EQ(refusal_of(clCreateKernel, program, "look"), CL_INVALID_KERNEL_DEFINITION);
    EXPECT_TRUE(has(messages(), "image2d_t"));
    EXPECT_EQ(refusal_of(clCreateKernel, program, "other"), CL_INVALID_KERNEL_NAME);
    cl_kernel kernel = nullptr;
    EXPECT_OK(clCreateKernelsInProgram(program, 1, &kernel, nullptr));
    EXPECT_EQ(ask_text(clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME), "put");
    EXPECT_OK(clReleaseKernel(kernel));
    EXPECT_EQ(result_of(program), 7);
    EXPECT_EQ(build(unbuilt(refused)), CL_BUILD_PROGRAM_FAILURE);
}

TEST_F(Programs, ABinaryHoldsItsOptionsAndWhatItIncluded) {
    std::string folder = std::filesystem::temp_directory_path() / "fragpu_icd_XXXXXX";
    ASSERT_NE(mkdtemp(folder.data()), nullptr);
    std::ofstream(folder + "/scale.h") << "#define SCALE (BASE + 1)\n";
    const std::string binary =
        binary_of(built("#include <scale.h>\nkernel void put(global int* x, int n) { *x = SCALE * n; }",
                        ("-DBASE=2 -I \"" + folder + '"').c_str()));
    std::filesystem::remove_all(folder);

    cl_program program = load(binary);
    EXPECT_EQ(type_of(program), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    EXPECT_OK(build(program));
    EXPECT_EQ(result_of(program), 21);
    EXPECT_EQ(binary_of(program), binary);
}

TEST_F(Programs, TheFirstReleasesBinaryLoads) {
    cl_program program = load(first_binary);
    EXPECT_OK(build(program));
    EXPECT_EQ(result_of(program), 42);
    EXPECT_EQ(result_of(load(first_binary)), 42) << "with no build";
}

TEST_F(Programs, ADamagedBinaryIsRefused) {
    const std::string good = first_binary;
    for (std::size_t at = 1; at < good.size(); ++at) {
        std::string changed = good;
        changed[at] ^= 1;
        for (const std::string& bad : {changed, good.substr(0, at), good + good[at]}) {
            cl_int status = CL_SUCCESS;
            EXPECT_EQ(try_to_load(bad, status), nullptr) << bad;
            EXPECT_EQ(status, CL_INVALID_BINARY);
        }
    }
}

TEST_F(Programs, ObjectsAndLibrariesLinkThroughTheirBinaries) {
    cl_program user = compiled(
        "#include \"lib/twice.h\"\nkernel void put(global int* x, int n) { *x = twice(n) + K; }", "-DK=100");
    EXPECT_EQ(type_of(user), CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    EXPECT_EQ(refusal_of(clCreateKernel, user, "put"), CL_INVALID_PROGRAM_EXECUTABLE);
    cl_int code = 1;
    cl_program library =
        keep(link({compiled("int twice(int n) { return K * n; }", "-DK=2")}, "-create-library", code));
    EXPECT_EQ(type_of(library), CL_PROGRAM_BINARY_TYPE_LIBRARY);
    cl_program whole =
        keep(link({load(binary_of(user)), load(binary_of(library))}, "-cl-finite-math-only", code));
    EXPECT_OK(code);
    EXPECT_EQ(result_of(whole), 114);

    EXPECT_TRUE(has(log_of(keep(link({user}, nullptr, code))), "twice"));
    EXPECT_EQ(code, CL_LINK_PROGRAM_FAILURE);
    EXPECT_EQ(link({user, library}, "-DK=1", code), nullptr);
    EXPECT_EQ(code, CL_INVALID_LINKER_OPTIONS);
    EXPECT_EQ(link({whole}, nullptr, code), nullptr);
    EXPECT_EQ(code, CL_INVALID_OPERATION);
}

}  // namespace
}  // namespace fragpu::icd_test

// The tests of the platform call it as any program does, through the system's loader if there is one.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_icd.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#define EXPECT_OK(call) EXPECT_EQ(call, CL_SUCCESS)

namespace fragpu::icd_test {

using Bytes = std::vector<std::uint8_t>;
using Ints = std::vector<cl_int>;

inline constexpr const char* add_source =
    "kernel void add(global int* x, int n) { x[get_global_id(0)] += n; }";

/// OpenCL's constants are ints, and its parameters unsigned.
template <class Result, class... Parameters, class... Arguments>
Result call_with(Result (*function)(Parameters...), Arguments... arguments) {
    return function(static_cast<Parameters>(arguments)...);
}

/// What a query gives. `keys` are its arguments up to the name.
template <class T, class Query, class... Keys>
T ask(Query query, Keys... keys) {
    T value{};
    std::size_t size = 0;
    EXPECT_OK(call_with(query, keys..., sizeof(T), &value, &size));  // NOLINT(bugprone-sizeof-expression)
    EXPECT_EQ(size, sizeof(T));                                      // NOLINT(bugprone-sizeof-expression)
    return value;
}

template <class Query, class... Keys>
std::string ask_text(Query query, Keys... keys) {
    std::size_t size = 1;
    EXPECT_OK(call_with(query, keys..., 0, nullptr, &size));
    std::string text(size, '?');
    EXPECT_OK(call_with(query, keys..., size, text.data(), nullptr));
    EXPECT_EQ(text.back(), '\0');
    text.pop_back();
    return text;
}

/// The code of a call that makes something. It must make nothing.
template <class Make, class... Arguments>
cl_int refusal_of(Make make, Arguments... arguments) {
    cl_int code = CL_SUCCESS;
    EXPECT_EQ(call_with(make, arguments..., &code), nullptr);
    return code;
}

inline bool has(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

/// A context and a queue. What its functions make is released after the test.
class Platform : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    cl_context new_context();
    cl_command_queue new_queue(cl_command_queue_properties properties);
    cl_event user_event();

    /// A place for a command to put its event.
    cl_event* keep_event();

    cl_mem buffer_of(const Bytes& bytes, cl_mem_flags flags = 0);
    cl_mem buffer_of(const Ints& numbers);
    cl_mem sub_buffer(cl_mem parent, std::size_t origin, std::size_t size, cl_mem_flags flags = 0);
    Bytes bytes_in(cl_mem buffer);
    Ints ints_in(cl_mem buffer);

    cl_program keep(cl_program program);
    cl_program unbuilt(const std::string& source);
    cl_program built(const std::string& source, const char* options = nullptr);
    std::string log_of(cl_program program);
    cl_kernel kernel_in(cl_program program, const char* name);

    /// Enqueues a kernel that takes a buffer and an int.
    cl_int run(cl_kernel kernel, cl_mem buffer, cl_int number, std::size_t items, cl_event* event = nullptr);

    /// All that the context's callback has been told.
    std::string messages();

    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
    cl_context context = nullptr;
    cl_command_queue queue = nullptr;

private:
    std::vector<std::function<cl_int()>> releases_;
    std::mutex mutex_;
    std::string messages_;
};

cl_int status_of(cl_event event);

/// Bytes that differ from their neighbours.
Bytes varied_bytes(std::size_t count, unsigned seed = 0);

}  // namespace fragpu::icd_test

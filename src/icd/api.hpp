// Khronos's headers, and how a call of the platform fails or answers a query.
#pragma once

// The dispatch table has slots for the calls of every version.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>

namespace fragpu::icd {

/// Ends a call with one of OpenCL's codes.
struct Failure {
    cl_int code;
};

inline void require(bool holds, cl_int code) {
    if (!holds) throw Failure{code};
}

inline void require_success(cl_int code) { require(code == CL_SUCCESS, code); }

/// The code for the exception that is being handled.
cl_int code_of_exception() noexcept;

/// Where the caller of a query wants its value, and the value's size. Either may be null.
class Answer {
public:
    Answer(std::size_t room, void* value, std::size_t* size) : room_(room), value_(value), size_(size) {}

    template <class T>
    void give(const T& value) const {
        give_all<T>({&value, 1});
    }

    template <class T>
    void give_all(std::span<const T> values) const {
        reserve(values.size_bytes());
        if (value_ != nullptr) std::ranges::copy(std::as_bytes(values), static_cast<std::byte*>(value_));
    }

    void give_text(const std::string& text) const { give_all<char>({text.c_str(), text.size() + 1}); }

    /// Gives only the size, for a value that the caller fills in.
    void reserve(std::size_t bytes) const {
        require(value_ == nullptr || room_ >= bytes, CL_INVALID_VALUE);
        if (size_ != nullptr) *size_ = bytes;
    }

private:
    std::size_t room_;
    void* value_;
    std::size_t* size_;
};

}  // namespace fragpu::icd

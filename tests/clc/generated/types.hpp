// The types that generated kernels use, with the sizes that OpenCL C gives them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace fragpu::clc::generated {

enum class Kind { signed_integer, unsigned_integer, floating };

/// A number, or a vector of them.
struct Type {
    Kind kind = Kind::unsigned_integer;
    std::size_t bytes = 4;  ///< Of one lane.
    std::size_t lanes = 1;

    std::string name() const;
    std::size_t size() const { return bytes * (lanes == 3 ? 4 : lanes); }
    bool is_floating() const { return kind == Kind::floating; }
    /// Whether operators work on it as an int.
    bool is_promoted() const { return lanes == 1 && bytes < 4; }

    Type with_kind(Kind other) const { return {other, bytes, lanes}; }
    Type with_bytes(std::size_t other) const { return {kind, other, lanes}; }
    Type with_lanes(std::size_t other) const { return {kind, bytes, other}; }

    friend bool operator==(const Type&, const Type&) = default;
};

inline constexpr Type uint_type{};

struct Record;

struct Member {
    std::string name;
    Type type{};
    std::size_t count = 0;                   ///< Of an array.
    std::shared_ptr<const Record> record{};  ///< In place of `type`.
};

/// A struct or a union of integers. All members of a union have one size.
struct Record {
    std::string name;
    bool is_union = false;
    std::vector<Member> members{};

    std::string definition() const;
    std::size_t size() const;
    std::size_t alignment() const;
};

}  // namespace fragpu::clc::generated

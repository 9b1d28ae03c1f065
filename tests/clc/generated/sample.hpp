// One random kernel, with all that it needs to be launched.
#pragma once

#include <array>

#include "clc/generated/author.hpp"

namespace fragpu::clc::generated {

using Memory = std::vector<std::uint8_t>;

/// The bytes of each of a sample's buffers.
using Contents = std::vector<Memory>;

struct Grid {
    explicit Grid(std::size_t seed);

    std::size_t dimensions;
    std::array<std::size_t, 3> global{1, 1, 1}, local{1, 1, 1}, offset{};

    std::size_t group_size() const { return local[0] * local[1] * local[2]; }
    std::size_t items() const { return global[0] * global[1] * global[2]; }

    /// Whether the general plan needs several batches for it.
    bool is_large() const { return items() > most_in_a_batch; }

    static constexpr std::size_t most_in_a_batch = 1U << 16U;
};

struct Buffer {
    Type number;  ///< What the array that holds it is made of.
    std::size_t count;
    Memory bytes{};
};

struct Pointer {
    std::string type;
    std::string name;
    std::size_t buffer;  ///< Two can have the same.
};

struct LocalArray {
    std::string name;
    Type element;
    std::size_t count;
    bool is_parameter = false;
};

/// Its parameters are the pointers, the local arrays that are parameters, and `value_parameters`.
struct Sample {
    static constexpr std::string_view value_parameters = "int n0, int n1, int n2, uint u, long w, float f";

    std::size_t seed;
    Grid grid{seed};
    std::vector<Buffer> buffers{};
    std::vector<Pointer> pointers{};
    std::vector<LocalArray> locals{};
    std::array<std::int32_t, 3> n{1, 1, 1};
    std::uint32_t u = 0;
    std::int64_t w = 0;
    float f = 0;
    bool needs_groups = false;  ///< Otherwise any size of group gives the same results.
    std::string preamble{};
    std::string body{};
    std::size_t pieces = 0;

    bool is_team() const { return !locals.empty(); }
    std::string name() const { return concat("kernel", seed); }
    std::string source() const;
    /// The same as a function, to which all local arrays are passed, and then `const Item* item`.
    std::string source_as_function() const;
    /// The launch and the source.
    std::string description() const;

    /// Adds a buffer of so many elements, and a parameter for it.
    void add_buffer(const std::string& pointer_type, const std::string& parameter, const Type& element,
                    std::size_t count);

    /// Gives random values to the buffers that have none.
    void fill_buffers();
};

// kernel.cpp
Sample random_sample(std::size_t seed, const Cuts& cuts = {});

// tiles.cpp
/// It has no pieces to cut.
Sample random_tiled_sample(std::size_t seed);

// groups.cpp
/// Statements in which the items of a group work together, between barriers. They get a buffer of their own.
std::string random_teamwork(Author& author, Sample& sample);

}  // namespace fragpu::clc::generated

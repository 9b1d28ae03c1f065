// The buffers that a kernel writes, and the statements that write them.
#pragma once

#include "clc/generated/layout.hpp"
#include "clc/generated/sample.hpp"

namespace fragpu::clc::generated {

/// The step of a grid-stride loop.
struct GridStride {
    std::string text;
    std::size_t axis;
    std::size_t items;
};

/// What the work is divided into. The variable `at` numbers the points.
struct Points {
    std::string index_type;
    Axes axes{};
    std::size_t count = 1;
    std::optional<GridStride> stride{};
};

/// Gives each point its own elements of one or more new buffers. All text goes to the end of the sample's
/// body.
class Outputs {
public:
    /// The scope can read those elements. Unless the kernel `is_plain`, it can write them too.
    Outputs(Author& author, Sample& sample, const Points& points, bool is_plain);

    /// Stores to all of them.
    void store();

private:
    void add_buffer(const std::string& name, bool has_alias);
    void add_alias(Region part, std::size_t shift);
    void reach_into_another_turn(Region part, const Layout& layout);
    void add_records();
    void store_from_one_point();

    Author& author_;
    Random& random_ = author_.random;
    Sample& sample_;
    const Points& points_;
    bool is_plain_;
    std::vector<Region> parts_;   ///< What a point owns of each buffer.
    std::vector<Place> members_;  ///< And of the structs.
};

}  // namespace fragpu::clc::generated

#pragma once

#include <string>
#include <vector>

#include "conformance/property/arrays.hpp"

namespace fragpu::schedules {

/// A random kernel of loops and branches round reads at mostly affine indices, and random arguments for it.
/// Its results are a hash of all that it reads, in order.
class LoopNest {
public:
    explicit LoopNest(Random& random);

    std::string description() const;

    /// Each result's numbers.
    std::vector<property::Numbers> run(const GPU& gpu) const;

private:
    struct Array {
        std::string name, edge;
        property::HostArray values;
    };

    void choose_shape();
    void choose_arrays();
    std::string parameters() const;
    std::string kernel();

    std::string own();
    std::string term();
    std::string index();
    std::string read();
    std::string condition();
    std::string loop(int depth);
    std::string statement(int depth);
    std::string statements(int depth);

    Random& random_;
    Shape shape_;
    std::vector<std::string> indices_;  // The kernel's own, or else the row and the column that it works out.
    std::vector<std::string> counters_;
    bool divides_index_ = false;
    int names_ = 0;
    int n_ = 0, m_ = 0;
    std::vector<Array> arrays_;
    std::vector<ElementType> results_;
    std::string source_;
};

}  // namespace fragpu::schedules

#pragma once

#include <map>
#include <string>
#include <vector>

#include <fragpu/fragpu.hpp>

#include "any_array.hpp"

namespace fragpu::playground {

struct Setup {
    std::string parameters;
    std::string source;
    ProgramOptions options;
    Shape shape;
    std::map<std::string, std::string> arrays;  ///< By parameter; see make_argument().
    std::string feed;  ///< The array parameter that each step's first result replaces, or nothing.
};

/// A kernel with its arguments and results, run a step at a time.
class Simulation {
public:
    Simulation(const GPU& gpu, const Setup& setup);

    /// The arguments refer to its own arrays.
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// Gives a scalar, vector or matrix parameter its value for the steps to come.
    void set(const std::string& name, std::vector<double> numbers);

    /// Runs the next step on a few elements, and throws if a loop does not end. That takes a moment, where
    /// all elements running to their limit would hold the device for long.
    void rehearse();

    void step();

    /// Starts to read the kernel's last result, which is the one to show.
    AnyReadback read_async() const;

private:
    ProgramOptions options_for(const Setup& setup);

    bool is_rehearsing_ = false;
    GPUProgram program_;
    std::map<std::string, AnyArray> inputs_;
    std::vector<AnyArray> results_;
    std::vector<Output> outputs_;
    std::vector<AnyArray> rehearsed_;  // Small results, or none if there is no need to rehearse.
    Args args_;
};

}  // namespace fragpu::playground

#pragma once

#include <emscripten/val.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace fragpu::playground {

/// A program in either language, with its arguments and results, run a step at a time.
/// A call may wait for the device; page/pacer.js sees to it that the device never has much to do.
class Simulation {
public:
    Simulation() = default;
    virtual ~Simulation() = default;

    /// Its arguments refer to its own arrays, and its programs print to it.
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// Gives a scalar, vector or matrix parameter its value for the steps to come.
    virtual void set(const std::string& name, std::vector<double> numbers) = 0;

    /// May throw at once what the next step would take long to find.
    virtual void rehearse() {}

    virtual void step() = 0;

    /// The array to show, as read_out() gives it. `shown` is the user's choice, where there is one.
    virtual emscripten::val read(const std::string& shown) const = 0;

    /// Whatever else the page shows of the latest step.
    virtual emscripten::val details() const { return emscripten::val::undefined(); }

    /// The shaders of the latest step.
    virtual std::string glsl() const = 0;

    /// What `printf` has written since the last call.
    std::string take_printed() { return std::exchange(printed_, {}); }

protected:
    /// Keeps only so much until it is taken, and a line to say so.
    void print(std::string_view text);

private:
    std::string printed_;
};

}  // namespace fragpu::playground

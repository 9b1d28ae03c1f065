// What JavaScript sees of the playground's C++; page/engine.d.ts has the types.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <exception>
#include <memory>
#include <optional>

#include <fragpu/fragpu.hpp>

#include "javascript.hpp"
#include "kernel_simulation.hpp"
#include "opencl_simulation.hpp"

namespace fragpu::playground {
namespace {

using emscripten::val;

/// Gives `{value}` or `{error}`: JavaScript cannot read a C++ exception.
template <class Work>
val outcome_of(const Work& work) {
    val outcome = val::object();
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
        } else {
            outcome.set("value", work());
        }
    } catch (const Error& error) {
        outcome.set("error", failure(to_string(error.code()), error.what()));
    } catch (const std::bad_alloc& error) {
        outcome.set("error", failure(to_string(Errc::out_of_memory), error.what()));
    } catch (const std::exception& error) {
        outcome.set("error", failure("crashed", error.what()));
    }
    return outcome;
}

bool is_opencl(const val& draft) { return draft["language"].as<std::string>() == "opencl"; }

/// The calls after start() need it to have succeeded, but for printed().
class Bindings {
public:
    val open() {
        // Not far above this, a browser drops the context instead of refusing an array.
        constexpr std::size_t memory_limit = 1536U << 20U;
        return outcome_of([&] { return gpu_.emplace(Options{.memory_limit = memory_limit}).info().name; });
    }

    val describe(const val& outline) {
        return outcome_of(
            [&] { return (is_opencl(outline) ? describe_opencl : describe_kernel)(gpu_.value(), outline); });
    }

    val start(const val& setup) {
        return outcome_of([&] {
            simulation_.reset();
            simulation_ = (is_opencl(setup) ? start_opencl : start_kernel)(gpu_.value(), setup);
        });
    }

    val set(const std::string& name, const val& numbers) {
        return outcome_of([&] { simulation_->set(name, emscripten::vecFromJSArray<double>(numbers)); });
    }

    val rehearse() {
        return outcome_of([&] { simulation_->rehearse(); });
    }

    val step() {
        return outcome_of([&] { simulation_->step(); });
    }

    val read(const std::string& shown) {
        return outcome_of([&] { return simulation_->read(shown); });
    }

    val details() {
        return outcome_of([&] { return simulation_->details(); });
    }

    val glsl() {
        return outcome_of([&] { return simulation_->glsl(); });
    }

    std::string printed() { return simulation_ ? simulation_->take_printed() : ""; }

private:
    std::optional<GPU> gpu_;
    std::unique_ptr<Simulation> simulation_;
};

EMSCRIPTEN_BINDINGS(playground) {
    emscripten::class_<Bindings>("Engine")
        .constructor()
        .function("open", &Bindings::open)
        .function("describe", &Bindings::describe)
        .function("start", &Bindings::start)
        .function("set", &Bindings::set)
        .function("rehearse", &Bindings::rehearse)
        .function("step", &Bindings::step)
        .function("read", &Bindings::read)
        .function("details", &Bindings::details)
        .function("glsl", &Bindings::glsl)
        .function("printed", &Bindings::printed);
}

}  // namespace
}  // namespace fragpu::playground

#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "benchmarks/measure.hpp"
#include "benchmarks/suite.hpp"
#include "support/fail.hpp"
#include "workloads/runner.hpp"

namespace fragpu::benchmarks {

/// Times the runners of one workload side by side, and checks each one's results.
template <class Value>
class Race {
public:
    using Runner = workloads::Runner<Value>;

    /// `right` is the result after `steps` from the start.
    Race(const GPU& gpu, std::vector<Value> right, std::size_t steps)
        : wait_for_each_(gpu.info().software), right_(std::move(right)), steps_(steps) {}

    /// fragpu, OpenCL and a C++ loop.
    template <class Workload>
    Race(const Workload& work, const GPU& gpu, const opencl::Device& peer)
        : Race(gpu, work.on_host()->run(3), 3) {
        add(contenders::fragpu, work.on(gpu));
        add(contenders::opencl, work.on(peer));
        add(contenders::loop, work.on_host());
    }

    /// A runner that needs `repeats` steps for one of the others' has its time multiplied by that.
    Race& add(std::string name, workloads::RunnerPtr<Value> runner, std::size_t repeats = 1) {
        entries_.push_back({std::move(name), std::move(runner), repeats});
        return *this;
    }

    /// One launch, on data that is already there.
    std::vector<Timing> resident() {
        return time([](Runner& runner) { runner.step(); });
    }

    /// Upload, one launch, and read-back.
    std::vector<Timing> round_trip() {
        std::vector<Value> out(right_.size());
        return time([&out](Runner& runner) {
            runner.load();
            runner.step();
            runner.read_into(out);
        });
    }

    std::vector<Timing> upload() {
        return time([](Runner& runner) { runner.load(); });
    }

    std::vector<Timing> read_back() {
        std::vector<Value> out(right_.size());
        return time([&out](Runner& runner) { runner.read_into(out); });
    }

private:
    struct Entry {
        std::string name;
        workloads::RunnerPtr<Value> runner;
        std::size_t repeats;
    };

    template <class Launch>
    std::vector<Timing> time(Launch launch) {
        std::vector<Contender> list;
        for (const Entry& entry : entries_) {
            Runner& runner = *entry.runner;
            runner.load();
            runner.step();
            const auto once = [&runner, launch, this] {
                launch(runner);
                if (wait_for_each_) runner.finish();
            };
            list.push_back({entry.name, once, [&runner] { runner.finish(); }});
        }
        std::vector<Timing> timings = measure(list);

        // Contenders take different numbers of launches while they are timed, so they start over.
        for (std::size_t at = 0; at < entries_.size(); ++at) {
            const auto& [name, runner, repeats] = entries_[at];
            const std::size_t wrong = workloads::count_mismatches(runner->run(steps_ * repeats), right_);
            if (wrong > 0)
                fail(Errc::unsupported, name, " got ", wrong, " of ", right_.size(), " elements wrong");
            timings[at].milliseconds *= static_cast<double>(repeats);
        }
        return timings;
    }

    // llvmpipe drops a queued draw that a later one covers, which would count as work done.
    bool wait_for_each_;
    std::vector<Value> right_;
    std::size_t steps_;
    std::vector<Entry> entries_;
};

}  // namespace fragpu::benchmarks

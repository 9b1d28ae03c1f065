#include "clc/generated/trial.hpp"

#include "conformance/suite.hpp"

namespace fragpu::clc::generated {

Verdict judge(const Sample& sample, const std::function<Contents()>& expected, const std::string& only_plan) {
    Verdict verdict;
    std::optional<Runner> runner;
    for (const std::string_view plan :
         {"general", "inverted", "staged", "direct", "phases", "groups", "automatic"}) {
        if (!only_plan.empty() && plan != only_plan) continue;
        const WithVariable forced("FRAGPU_PLAN", plan.data());
        Contents found;
        try {
            if (!runner) runner.emplace(runner_for(gpu(), sample));
            found = run_on_fragpu(gpu(), *runner, sample);
        } catch (const Error& error) {
            const bool may_decline = plan != "general" && plan != "automatic";
            if (runner && may_decline && error.code() == Errc::unsupported) continue;
            return {{}, std::string(plan), error.code(), concat(to_string(error.code()), ": ", error.what())};
        }
        verdict.takers.insert(plan);
        verdict.fault = difference(sample, found, expected());
        if (verdict.fault.empty()) continue;
        verdict.plan = plan;
        break;
    }
    return verdict;
}

Sample shrunk(const Oracle& oracle, std::size_t seed, const Verdict& verdict) {
    Cuts cuts;
    Sample smallest = random_sample(seed);
    for (std::size_t piece = 0; piece < smallest.pieces; ++piece) {
        cuts.insert(piece);
        const Sample smaller = random_sample(seed, cuts);
        if (smaller.source() == smallest.source()) continue;
        const auto expected = [&] { return oracle.run({&smaller, 1}).front(); };
        const Verdict again = judge(smaller, expected, verdict.plan);
        if (!again.fault.empty() && again.error == verdict.error) {
            smallest = smaller;
        } else {
            cuts.erase(piece);
        }
    }
    return smallest;
}

}  // namespace fragpu::clc::generated

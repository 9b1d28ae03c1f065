#include "benchmarks/row.hpp"

#include <algorithm>

#include "support/fail.hpp"

namespace fragpu::benchmarks {

std::optional<double> Row::milliseconds(std::string_view contender) const {
    const auto found = std::ranges::find(timings, contender, &Timing::name);
    return found == timings.end() ? std::nullopt : std::optional(found->milliseconds);
}

std::optional<double> Row::ratio(std::string_view contender) const {
    const auto theirs = milliseconds(contender);
    const auto ours = milliseconds(contenders::fragpu);
    return theirs && ours ? std::optional(*theirs / *ours) : std::nullopt;
}

std::vector<Case> select_cases(const std::vector<Case>& cases, std::string_view filter) {
    std::vector<Case> selected;
    std::string names;
    for (const Case& each : cases) {
        if (each.work.find(filter) != std::string::npos) selected.push_back(each);
        append(names, "\n  ", each.work);
    }
    if (selected.empty())
        fail(Errc::bad_argument, "no row has '", filter, "' in its name; the rows are:", names);
    return selected;
}

}  // namespace fragpu::benchmarks

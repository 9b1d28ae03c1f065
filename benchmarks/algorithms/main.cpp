// Times the algorithms beside Boost.Compute, CLBlast and VkFFT. A missed target is shown; a wrong result is
// an error.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <string_view>

#include "benchmarks/algorithms/cases.hpp"
#include "benchmarks/report.hpp"
#include "benchmarks/table.hpp"
#include "cli/files.hpp"
#include "cli/progress.hpp"

namespace fragpu::benchmarks {
namespace {

constexpr int usage_status = 2;

constexpr std::string_view usage = R"(Usage: algorithm_bench [NAME...] [--json FILE]
Times the algorithms beside Boost.Compute, CLBlast and VkFFT.

  NAME          Run only the row of this name, or else the rows whose names contain it
  --json FILE   Save the times as JSON too
)";

struct Request {
    std::vector<std::string_view> names;
    std::optional<std::string> json;
};

std::optional<Request> parse_request(const std::vector<std::string_view>& words) {
    Request request;
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (*word == "--json" && word + 1 != words.end()) {
            request.json = *++word;
        } else if (word->starts_with('-')) {
            return std::nullopt;
        } else {
            request.names.push_back(*word);
        }
    }
    return request;
}

std::vector<Case> named_cases(const std::vector<Case>& all, const std::vector<std::string_view>& names) {
    if (names.empty()) return all;
    std::vector<Case> cases;
    for (const std::string_view name : names) {
        const auto exact = std::ranges::find(all, name, &Case::work);
        const std::vector<Case> found = exact != all.end() ? std::vector{*exact} : select_cases(all, name);
        cases.insert(cases.end(), found.begin(), found.end());
    }
    return cases;
}

std::vector<Row> run_rows(const GPU& gpu, const std::vector<Case>& cases) {
    std::vector<Row> rows;
    cli::Progress progress("algorithm_bench", cases.size());
    for (const Case& each : cases) {
        rows.push_back(each.row(gpu));
        progress.update(rows.size());
    }
    return rows;
}

/// A row's peer, if it has one, is its second contender.
std::string peer_times_table(const std::vector<Row>& rows) {
    std::vector<TableRow> table = {
        {"median milliseconds", "size", "engine", "fragpu", "peer", "peer / fragpu", ""}};
    for (const Row& row : rows) {
        const std::string peer = row.timings.size() > 1 ? row.timings[1].name : "";
        table.push_back({row.work, row.size, std::string(to_string(row.engine)),
                         number_cell(row.milliseconds(contenders::fragpu)),
                         number_cell(row.milliseconds(peer)), number_cell(row.ratio(peer), "x"), peer});
    }
    return format_table(table);
}

void serve(const Request& request) {
    if (request.json) cli::check_writable(*request.json);
    const Contest contest;
    std::cout << contest.backends.describe() << std::flush;
    const std::vector<Row> rows = run_rows(contest.gpu, named_cases(algorithm_cases(contest), request.names));
    std::cout << '\n' << peer_times_table(rows) << targets_table(rows) << std::flush;
    if (request.json) cli::replace_file(*request.json, {to_json(contest.backends, rows)});
}

int run_program(const std::vector<std::string_view>& words) {
    if (std::ranges::count(words, "--help") > 0) {
        std::cout << usage;
        return EXIT_SUCCESS;
    }
    const std::optional<Request> request = parse_request(words);
    if (!request) {
        std::cerr << usage;
        return usage_status;
    }
    serve(*request);
    return EXIT_SUCCESS;
}

}  // namespace
}  // namespace fragpu::benchmarks

int main(int argc, char** argv) {
    try {
        return fragpu::benchmarks::run_program({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::cerr << "algorithm_bench: " << error.what() << '\n';
        return EXIT_FAILURE;
    }
}

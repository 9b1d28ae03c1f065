#include "benchmarks/report.hpp"

#include "benchmarks/table.hpp"
#include "support/text.hpp"

namespace fragpu::benchmarks {
namespace {

std::string json_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') quoted += '\\';
        quoted += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
    return quoted + '"';
}

std::string row_json(const Row& row) {
    std::vector<std::string> times;
    for (const auto& [name, milliseconds] : row.timings)
        times.push_back(concat(json_string(name), ": ", milliseconds));
    std::vector<std::string> targets;
    for (const auto& [against, ratio, is_ceiling] : row.targets)
        targets.push_back(concat(json_string(is_ceiling ? against + ", at most" : against), ": ", ratio));
    const std::string size = row.size.empty() ? "" : ", \"size\": " + json_string(row.size);
    return concat("{\"work\": ", json_string(row.work), size,
                  ", \"engine\": ", json_string(to_string(row.engine)), ", \"milliseconds\": {", join(times),
                  "}, \"targets\": {", join(targets), "}}");
}

}  // namespace

std::string number_cell(std::optional<double> value, std::string_view unit) {
    return value ? concat(three_digits(*value), unit) : "";
}

std::string targets_table(const std::vector<Row>& rows) {
    std::vector<TableRow> table = {{"their time over fragpu's", "against", "measured", "target", ""}};
    for (const Row& row : rows) {
        for (const Target& target : row.targets) {
            const std::optional<double> ratio = row.ratio(target.against);
            table.push_back({row.work, target.against, number_cell(ratio, "x"),
                             (target.is_ceiling ? "at most " : "") + number_cell(target.ratio, "x"),
                             ratio && target.is_met_by(*ratio) ? "met" : "MISSED"});
        }
    }
    return table.size() > 1 ? '\n' + format_table(table) : "";
}

std::string to_json(const Backends& backends, const std::vector<Row>& rows,
                    const std::vector<std::string>& more_members) {
    std::vector<std::string> lines;
    lines.reserve(rows.size());
    for (const Row& row : rows) lines.push_back("\n    " + row_json(row));
    const DeviceInfo gl = backends.gpu.info();
    std::string json =
        concat("{\n  \"gl_device\": ", json_string(gl.name), ",\n  \"gl_version\": ", json_string(gl.version),
               ",\n  \"engine\": ", json_string(to_string(gl.engine)),
               ",\n  \"opencl_device\": ", json_string(backends.peer.info().name), ",\n  \"rows\": [",
               join(lines, ","), "\n  ]");
    for (const std::string& member : more_members) append(json, ",\n  ", member);
    return json + "\n}\n";
}

}  // namespace fragpu::benchmarks

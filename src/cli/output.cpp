#include "cli/output.hpp"

#include <algorithm>
#include <iostream>

#include "cli/files.hpp"
#include "cli/paint.hpp"
#include "cli/print.hpp"
#include "cli/progress.hpp"
#include "formats/npy.hpp"
#include "formats/npy_header.hpp"
#include "formats/png.hpp"
#include "support/fail.hpp"

namespace fragpu::cli {
namespace {

bool is_png(const std::string& path) { return has_extension(path, ".png"); }

void check_paths(const std::vector<std::string>& paths) {
    std::vector<std::string> seen;
    for (const std::string& path : paths) {
        check_writable(path);
        if (is_stream(path)) continue;
        if (!has_extension(path, ".npy") && !is_png(path)) {
            fail(Errc::unsupported, "cannot write '", path,
                 "': results are saved as .npy or .png files only");
        }
        for (const std::string& earlier : seen) {
            if (!lead_to_one_file(earlier, path)) continue;
            fail(Errc::bad_argument, "-o '", path, "' is given twice",
                 earlier == path ? "" : concat(", first as '", earlier, "'"),
                 "; each result needs a file of its own");
        }
        seen.push_back(path);
    }
}

}  // namespace

Outputs::Outputs(const RunOptions& options) : paths_(options.outputs), style_(parse_style(options)) {
    check_paths(paths_);
    if ((options.colour_map || options.range || options.depth) && std::ranges::none_of(paths_, is_png)) {
        fail(Errc::bad_argument, "--colour-map, --range and --depth are for pictures; add -o NAME.png");
    }
}

void Outputs::check(const Job& job) const {
    const Extents& extents = job.result_extents;
    bool paints_scalars = false;
    for (std::size_t k = 0; k < paths_.size(); ++k) {
        if (!is_png(paths_[k])) continue;
        paints_scalars = paints_scalars || components_in(job.result_types[k]) == 1;
        if (extents.size() == 2 && extents[0] > 0 && extents[1] > 0) continue;
        const bool has_channels = extents.size() == 3 && (extents[2] == 3 || extents[2] == 4);
        fail(Errc::shape_mismatch, "cannot write '", paths_[k],
             "': a picture needs rows and columns, but the result has shape ", as_tuple(extents),
             has_channels
                 ? "; the prefix vec4: or rgba8: reads a last axis of 4 as red, green, blue and alpha"
                 : "; give --shape ROWS,COLUMNS or save it as .npy");
    }
    if (style_.map && !paints_scalars) {
        fail(Errc::type_mismatch, "--colour-map is for results of one number a pixel, not vectors; ",
             "the prefix float: reads a picture as grey");
    }
}

void Outputs::write(const Job& job, const std::vector<HostArray>& results) const {
    NewFiles files;
    for (std::size_t k = 0; k < results.size(); ++k) {
        if (paths_.empty()) {
            if (results.size() > 1) std::cout << concat("# result ", k + 1, '\n');
            print(std::cout, results[k]);
        } else if (is_png(paths_[k])) {
            const Painting painting = paint(results[k], style_, job.original);
            files.add(paths_[k], {formats::encode_png(painting.picture, file_progress("writing rows"))});
            for (const std::string& warning : painting.warnings) {
                std::cerr << "fragpu: warning: " << paths_[k] << ": " << warning << '\n';
            }
        } else {
            files.add(paths_[k], {formats::npy_header_for(results[k]), formats::npy_body_of(results[k])});
        }
    }
    files.commit();
}

}  // namespace fragpu::cli

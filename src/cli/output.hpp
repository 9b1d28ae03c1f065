// Where the results of `fragpu run` go.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/picture_output.hpp"
#include "cli/result_form.hpp"
#include "cli/run.hpp"
#include "cli/style.hpp"
#include "cli/types.hpp"
#include "formats/format.hpp"

namespace fragpu::cli {

class NewFiles;

/// Files, or else standard output. All but write() is for use before the work starts.
class Outputs {
public:
    /// Throws if a path cannot be written, or the flags for pictures are wrong.
    explicit Outputs(const RunOptions& options);

    /// Throws if a result cannot take the form asked of it.
    void plan(std::vector<ResultForm> forms);

    /// Whether a result goes to standard output, which must then carry nothing else.
    bool use_standard_output() const;

    void write(std::vector<HostArray> results) const;

private:
    /// Where one result goes. Those of one archive have equal paths.
    struct Destination {
        std::string path;
        formats::Format format = formats::Format::npy;
        std::string name{};         ///< Within an archive.
        bool keeps_others = false;  ///< The user gave the name, so an earlier archive's other arrays stay.
        std::optional<PictureOutput> picture{};
    };

    static Destination parse_destination(const std::string& word);
    void add(Destination destination);
    void name_array(std::size_t result);
    void write_archive(NewFiles& files, std::size_t first, const std::vector<HostArray>& results) const;

    std::vector<Destination> destinations_;
    std::vector<ResultForm> forms_;
    Style style_;
};

}  // namespace fragpu::cli

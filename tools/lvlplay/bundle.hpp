#pragma once

// The art, levels and sounds that are baked from the samples and compiled in.

#include "base/io.hpp"

namespace gk {

struct BundledFile {
    std::string_view name;
    std::string_view bytes;
};

extern const std::vector<BundledFile> bundled_files;

InputPtr open_bundled(const std::string& name);

/// A host whose files are the bundled ones, for those that refer to others.
class BundleHost : public Host {
public:
    InputPtr open(const std::string& path) override { return open_bundled(path); }
    void warn(const Location& /*where*/, std::string_view /*what*/) override {}
    void explain(const Location& /*where*/, std::string_view /*what*/) override {}
    void progress(int64_t /*done*/, int64_t /*total*/) override {}
    int threads() const override { return 1; }
};

}  // namespace gk

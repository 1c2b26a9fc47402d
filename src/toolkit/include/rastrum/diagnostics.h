// How loading and rendering report faults, doubts and progress.
#pragma once

#include <functional>
#include <string>

#include "rastrum/error.h"

namespace rastrum {

// An error in a file. `what()` reads "file:line: key: cause", without the parts that are unknown.
class FileError : public Error {
public:
    FileError(const std::string& file, const std::string& cause, int line = 0, const std::string& key = {});

    const std::string& file() const { return file_; }
    const std::string& cause() const { return cause_; }
    // From 1, or 0 if unknown.
    int line() const { return line_; }
    // Such as "nodes[2].material.color".
    const std::string& key() const { return key_; }

private:
    std::string file_, cause_;
    int line_;
    std::string key_;
};

// Told of what does not stop the work, such as a missing texture. It may be empty.
using WarningSink = std::function<void(const std::string& message)>;

// Told the share of the work that is done, from 0 to 1, by one thread at a time. It may be empty.
using Progress = std::function<void(double done)>;

}  // namespace rastrum

// The driver that belongs to this command: the libraries in ../lib from the executable.
#pragma once

#include <string>
#include <vector>

namespace rastrum::cli {

class Driver {
public:
    // Loads each door, since libglvnd lets another driver answer in silence if one fails. Throws Failure.
    Driver();

    const std::string& folder() const { return folder_; }

    struct Variable {
        std::string name, value;
    };
    // What makes a program, and its children, use this driver.
    std::vector<Variable> environment() const;

    // A function of libOSMesa.
    void* function(const char* name) const;

private:
    void* load(const char* library, const char* entry_point) const;

    std::string folder_;
    void* osmesa_ = nullptr;
};

}  // namespace rastrum::cli

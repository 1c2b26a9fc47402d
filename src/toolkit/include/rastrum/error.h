#pragma once

#include <stdexcept>

namespace rastrum {

// What the toolkit throws for bad input, a limit passed or a file it cannot use. The message names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace rastrum

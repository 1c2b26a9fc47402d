#include "rastrum/diagnostics.h"

namespace rastrum {

FileError::FileError(const std::string& file, const std::string& cause, int line, const std::string& key)
    : Error(file + (line > 0 ? ":" + std::to_string(line) : "") + ": " + (key.empty() ? "" : key + ": ") + cause),
      file_(file),
      cause_(cause),
      line_(line),
      key_(key) {}

}  // namespace rastrum

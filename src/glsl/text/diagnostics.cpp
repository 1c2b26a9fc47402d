#include "glsl/text/diagnostics.h"

#include "base/log.h"
#include "base/settings.h"

namespace rastrum::glsl {

void dump_source(Stage stage, std::string_view source, std::string_view log) {
    if (debug_enabled("source")) log_line(join(stage, ":\n", source, "\n", log));
}

void append(std::string& message, std::string_view text) { message += text; }

void append(std::string& message, int64_t number) { message += std::to_string(number); }

void append(std::string& message, Quoted quoted) {
    constexpr size_t kMaxShown = 200;
    constexpr std::string_view kDigits = "0123456789abcdef";
    message += '\'';
    for (const unsigned char byte : quoted.text.substr(0, kMaxShown)) {
        if (byte >= ' ' && byte <= '~') {
            message += static_cast<char>(byte);
        } else {
            message += {'\\', 'x', kDigits[byte >> 4], kDigits[byte & 15]};
        }
    }
    message += quoted.text.size() > kMaxShown ? "...'" : "'";
}

void append(std::string& message, const Type& type) { append(message, Quoted{type_name(type)}); }

void append(std::string& message, Stage stage) {
    static constexpr const char* kNames[kStageCount] = {"vertex", "geometry", "fragment"};
    message += kNames[static_cast<size_t>(stage)];
    message += " shader";
}

void append(std::string& message, Location location) {
    message += join(location.source, ":", location.line, "(", location.column, ")");
}

}  // namespace rastrum::glsl

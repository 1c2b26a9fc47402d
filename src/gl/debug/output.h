// The messages of KHR_debug: their filters, groups and log.
#pragma once

#include <array>
#include <list>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "gl/api.h"
#include "gl/debug/labels.h"

namespace rastrum::gl {

inline constexpr int kMaxDebugMessageLength = 4096;  // With its terminator.
inline constexpr int kMaxLoggedMessages = 256;
inline constexpr int kMaxDebugGroups = 64;

inline constexpr std::array<GLenum, 6> kDebugSources{
    GL_DEBUG_SOURCE_API,         GL_DEBUG_SOURCE_WINDOW_SYSTEM, GL_DEBUG_SOURCE_SHADER_COMPILER,
    GL_DEBUG_SOURCE_THIRD_PARTY, GL_DEBUG_SOURCE_APPLICATION,   GL_DEBUG_SOURCE_OTHER};
inline constexpr std::array<GLenum, 9> kDebugTypes{
    GL_DEBUG_TYPE_ERROR,       GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR,
    GL_DEBUG_TYPE_PORTABILITY, GL_DEBUG_TYPE_PERFORMANCE,         GL_DEBUG_TYPE_OTHER,
    GL_DEBUG_TYPE_MARKER,      GL_DEBUG_TYPE_PUSH_GROUP,          GL_DEBUG_TYPE_POP_GROUP};
inline constexpr std::array<GLenum, 4> kDebugSeverities{GL_DEBUG_SEVERITY_HIGH, GL_DEBUG_SEVERITY_MEDIUM,
                                                        GL_DEBUG_SEVERITY_LOW, GL_DEBUG_SEVERITY_NOTIFICATION};

struct DebugMessage {
    GLenum source = 0, type = 0;
    GLuint id = 0;
    GLenum severity = 0;
    std::string text;
};

// Which messages are wanted. The latest call that covers a message decides.
class DebugFilter {
public:
    // GL_DONT_CARE covers every source, type or severity.
    void set_all(GLenum source, GLenum type, GLenum severity, bool on);
    void set_one(GLenum source, GLenum type, GLuint id, bool on);
    bool passes(const DebugMessage& message) const;

private:
    using Severities = unsigned;  // A bit for each of kDebugSeverities.
    struct Kind {
        Severities usual = 0b1011;  // Low severity starts off.
        std::map<GLuint, Severities> by_id;
    };
    std::map<std::pair<GLenum, GLenum>, Kind> kinds_;  // By source and type.
};

struct DebugGroup {
    DebugMessage message;
    DebugFilter filter;
};

class DebugOutput {
public:
    explicit DebugOutput(const DebugOutput* share) : labels(share ? share->labels : std::make_shared<Labels>()) {}

    // Hands a message that the filter passes to the callback, or else to the log.
    void deliver(DebugMessage message);

    std::vector<DebugGroup> groups{1};
    std::list<DebugMessage> log;
    GLDEBUGPROC callback = nullptr;
    const void* callback_data = nullptr;
    bool has_unreported_reset = false;
    const std::shared_ptr<Labels> labels;
};

class Answer;
class Context;

// Delivers the message if GL_DEBUG_OUTPUT is on. Its text is cut to the limit.
void send_debug_message(Context& context, DebugMessage message);

// Tells the application, by a message and by the reset status.
void report_runaway_shader(Context& context);

// Whether a glGet name belongs here.
bool answer_debug_state(const Context& context, GLenum name, Answer& answer);

}  // namespace rastrum::gl

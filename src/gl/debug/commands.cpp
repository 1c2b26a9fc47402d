// KHR_debug and ARB_debug_output, but for labels.
#include <algorithm>
#include <cstring>
#include <optional>

#include "gl/context.h"
#include "gl/debug/output.h"

namespace rastrum::gl {
namespace {

constexpr Error kMessageTooLong{GL_INVALID_VALUE, "the message is not shorter than MAX_DEBUG_MESSAGE_LENGTH"};
constexpr Error kNotOwnSource{GL_INVALID_ENUM, "source must be DEBUG_SOURCE_APPLICATION or DEBUG_SOURCE_THIRD_PARTY"};

bool is_listed(std::span<const GLenum> names, GLenum name) { return std::ranges::find(names, name) != names.end(); }
bool is_pattern(std::span<const GLenum> names, GLenum name) { return name == GL_DONT_CARE || is_listed(names, name); }
bool is_own_source(GLenum name) { return name == GL_DEBUG_SOURCE_APPLICATION || name == GL_DEBUG_SOURCE_THIRD_PARTY; }

template <class T>
void write_element(T* array, GLuint index, T value) {
    if (array) array[index] = value;
}

}  // namespace

void apply_debug_message_callback(Context& context, GLDEBUGPROC callback, const void* data) noexcept {
    context.debug->callback = callback;
    context.debug->callback_data = data;
}

Error apply_debug_message_control(Context& context, GLenum source, GLenum type, GLenum severity, GLsizei count,
                                  const GLuint* ids, GLboolean on) {
    if (count < 0) return kNegativeCountError;
    if (!is_pattern(kDebugSources, source) || !is_pattern(kDebugTypes, type) || !is_pattern(kDebugSeverities, severity))
        return {GL_INVALID_ENUM, "the source, type or severity is unknown"};
    if (count > 0 && (source == GL_DONT_CARE || type == GL_DONT_CARE || severity != GL_DONT_CARE))
        return {GL_INVALID_OPERATION, "a list of ids needs one source, one type and a severity of DONT_CARE"};
    DebugFilter& filter = context.debug->groups.back().filter;
    if (count == 0) filter.set_all(source, type, severity, on);
    for (GLsizei i = 0; ids && i < count; ++i) filter.set_one(source, type, ids[i], on);
    return {};
}

Error apply_debug_message_insert(Context& context, GLenum source, GLenum type, GLuint id, GLenum severity,
                                 GLsizei length, const GLchar* text) {
    if (!is_own_source(source)) return kNotOwnSource;
    if (!is_listed(kDebugTypes, type) || !is_listed(kDebugSeverities, severity))
        return {GL_INVALID_ENUM, "the type or severity is unknown"};
    std::optional<std::string> copy = copy_text(text, length, kMaxDebugMessageLength);
    if (!copy) return kMessageTooLong;
    send_debug_message(context, {source, type, id, severity, std::move(*copy)});
    return {};
}

GLuint apply_get_debug_message_log(Context& context, GLuint count, GLsizei capacity, GLenum* sources, GLenum* types,
                                   GLuint* ids, GLenum* severities, GLsizei* lengths, GLchar* texts) {
    if (!check(context, require(!texts || capacity >= 0, GL_INVALID_VALUE, "bufSize is negative"))) return 0;
    std::list<DebugMessage>& log = context.debug->log;
    GLuint taken = 0;
    for (; taken < count && !log.empty(); ++taken, log.pop_front()) {
        const DebugMessage& message = log.front();
        const auto length = GLsizei(message.text.size() + 1);
        if (texts) {
            if (length > capacity) break;
            texts = std::copy_n(message.text.c_str(), length, texts);
            capacity -= length;
        }
        write_element(sources, taken, message.source);
        write_element(types, taken, message.type);
        write_element(ids, taken, message.id);
        write_element(severities, taken, message.severity);
        write_element(lengths, taken, length);
    }
    return taken;
}

Error apply_push_debug_group(Context& context, GLenum source, GLuint id, GLsizei length, const GLchar* text) {
    std::vector<DebugGroup>& groups = context.debug->groups;
    if (!is_own_source(source)) return kNotOwnSource;
    std::optional<std::string> copy = copy_text(text, length, kMaxDebugMessageLength);
    if (!copy) return kMessageTooLong;
    if (groups.size() == kMaxDebugGroups) return {GL_STACK_OVERFLOW, "the stack of debug groups is full"};
    const DebugMessage message{source, GL_DEBUG_TYPE_PUSH_GROUP, id, GL_DEBUG_SEVERITY_NOTIFICATION, std::move(*copy)};
    groups.push_back({message, groups.back().filter});
    send_debug_message(context, message);
    return {};
}

Error apply_pop_debug_group(Context& context) {
    std::vector<DebugGroup>& groups = context.debug->groups;
    if (groups.size() == 1) return {GL_STACK_UNDERFLOW, "no debug group has been pushed"};
    DebugMessage message = std::move(groups.back().message);
    groups.pop_back();
    message.type = GL_DEBUG_TYPE_POP_GROUP;
    send_debug_message(context, std::move(message));
    return {};
}

}  // namespace rastrum::gl
